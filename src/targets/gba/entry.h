// How a routine begins: called from C with x in r0 and y in r1, it picks its phase and finds its address.
#pragma once

#include "targets/gba/build.h"

// The indices of the addresses that are kept before the entry.
typedef struct {
    size_t screen, backdrop, window;
} gba_literals;

gba_literals bs_gba_add_literals(const gba_build *build, bs_action action, bool clips, bs_arm_code *code);

// Branches to a later phase if x is its.
void bs_gba_add_dispatch(const gba_build *build, const bs_raster_routine *routine, bs_arm_code *code);

// Turns the register `x` into the screen's address and, to restore, `y` into the backdrop's.
void bs_gba_add_address(const gba_build *build, bs_action action, const gba_literals *literals, int x, int y,
                        int scratch, bs_arm_code *code);

// Stores the pixel in `value` at the address in `to`, which goes on to the next.
void bs_gba_add_pixel_store(const gba_build *build, int value, int to, int scratch, bs_arm_code *code);
