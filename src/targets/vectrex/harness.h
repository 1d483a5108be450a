// A console on which routines are called one at a time, with the rules checked and the beam followed.
#pragma once

#include "art/vector/geometry.h"
#include "machines/vectrex/rules.h"
#include "targets/trace.h"

typedef struct {
    bs_vectrex_console *console;
    bs_vectrex_checker checker;
    bs_strokes lit;  // since the caller last emptied it, in units
    bs_bounds reach; // of the beam, lit or dark, in units from the centre
    char *fault;     // the first
    bs_trace *trace; // to be filled in; or NULL
    bs_point origin; // of `lit` and the trace
    uint16_t x;      // for the next call; if 0, X holds rubbish
    bool from_c;     // the call is to a function, which has more stack and must keep U
    bool owns_ram;   // a whole program is running, which may write anywhere

    // What the last call did.
    int64_t idle;                   // cycles that routines of the user's could have had
    int first_stand_in;             // the address from which code stands in for those; 0 if none does
    BS_VECTOR(uint16_t) idle_calls; // the stand-ins that it entered

    // The rest is private.
    BS_VECTOR(uint64_t) step_ends;
    int64_t waited;          // in a row, during a ramp
    uint16_t stand_in_stack; // S on entering one; 0 outside
    bool touched_via;
} vx_harness;

// The image lies at address 0.
vx_harness *bs_vx_harness_new(const bs_buffer *image, int profile, int ramp);
void bs_vx_harness_free(vx_harness *harness);
void bs_vx_step(vx_harness *harness);

// Calls a routine with D, after `delay` cycles of which the call itself is the last. Returns its cycles.
int64_t bs_vx_call(vx_harness *harness, int address, int d, int delay);

// Lets the beam catch up, and ends the trace.
void bs_vx_rest(vx_harness *harness);
void bs_vx_fault(vx_harness *harness, const char *format, ...) BS_PRINTF(2, 3);

// Makes a fault of a broken rule, of a beam that is not being zeroed, or of light that is not `expected`.
void bs_vx_judge(vx_harness *harness, const bs_strokes *expected);
