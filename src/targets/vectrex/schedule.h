// Turns a batch's vectors into unrolled code: which register carries each write to the VIA, when it is
// loaded, and in what order the writes go, so that each ramp starts as soon as the beam rules allow.
#pragma once

#include "art/vector/geometry.h"
#include "targets/vectrex/code.h"
#include "targets/vectrex/pace.h"

// A routine of the user's, to be run while the beam is busy.
typedef struct {
    const char *name;
    int cycles;
} vx_idle_call;

typedef struct {
    const vx_idle_call *next, *end;
} vx_idle_queue;

typedef struct {
    const vx_pace *pace;
    const bs_strokes *strokes; // for the comments
    // Times on the code's clock.
    bool zeroing;
    int zero_began; // if zeroing
    int ramp_ends;  // if not
    int brightness; // that the beam has; 0 if unknown. It is updated
    bool keeps_brightness;
    bool ends_moving; // rather than with a zero begun
    vx_idle_queue *idle_calls;

    int released; // set to when the zero ended, if the batch began in one
} vx_scheduling;

// The last instruction is the write that begins the next zero. After `ends_moving`, `ramp_ends` is set.
void bs_vx_schedule(vx_scheduling *how, const vx_vectors *vectors, vx_code *code);

void bs_vx_write_idle_call(const vx_idle_call *call, vx_code *code);
