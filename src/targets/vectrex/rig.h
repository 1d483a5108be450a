// A console on which routines are called one at a time, with the rules checked and the beam followed.
#pragma once

#include "art/vector/geometry.h"
#include "machines/vectrex/rules.h"
#include "targets/story.h"

typedef struct {
    bs_vectrex_console *console;
    bs_vectrex_checker checker;
    bs_strokes lit;  // since the caller last emptied it, in units
    char *fault;     // the first
    bs_story *story; // to be told; or NULL
    bs_point origin; // of `lit` and the story

    BS_VECTOR(uint64_t) step_ends;
} vx_rig;

// The image lies at address 0.
vx_rig *bs_vx_rig_new(const bs_buffer *image, int profile, int ramp);
void bs_vx_rig_free(vx_rig *rig);

// Calls a routine with D, after `delay` cycles of which the call itself is the last. Returns its cycles.
long bs_vx_call(vx_rig *rig, int address, int d, int delay);

// Lets the beam catch up, and ends the story.
void bs_vx_rest(vx_rig *rig);
void bs_vx_fault(vx_rig *rig, const char *format, ...) BS_PRINTF(2, 3);
