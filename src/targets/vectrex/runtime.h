// The blit_ routines, which a program has once. docs/vectrex.md says how they are called.
#pragma once

#include "targets/vectrex/code.h"
#include "targets/vectrex/pace.h"

// A routine that ends a zero, starts a move to a sprite's position, and returns.
typedef struct {
    const char *name; // with "_lit" after it, it sets the brightness too
    int cycles[2];    // without and with that
    int since_zero;   // at its return
    int ramp_left;    // from its return to E
    int sum;          // the most that it leaves of the sum of strengths
} vx_mover;

enum { VX_SWEEP_REACH = 127 * 255 }; // steps, as the BIOS has it
enum { VX_PLAIN_MOVE, VX_STEADY_MOVE, VX_MOVES };

typedef struct {
    vx_code code;
    vx_mover movers[VX_MOVES];
    int mover_count;
    int brightness_cycles, release_cycles, zero_cycles;
} vx_runtime;

vx_runtime bs_vx_runtime(int profile, int ramp);

// The constants that all the code uses.
void bs_vx_write_names(vx_code *code);

enum { VX_AFTER_POLL = 3 }; // cycles from E to the code after a poll, at the least

// Polls T1.
void bs_vx_await_ramp(vx_code *code);
