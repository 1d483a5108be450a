// Routines for --calling scene, which the kit's scenes use.
//
// A write to the screen in bank $01 is copied to bank $E1, which is shown, but not the other way. So a sprite
// is drawn in bank $E1 alone, and bank $01 keeps the scenery. To restore it, those bytes of bank $01 are
// written onto themselves. The stack cannot reach bank $E1, so drawing goes through X and the data bank.
#pragma once

#include "targets/iigs/build.h"

enum {
    IIGS_SCENE_BANK = 0xE1,
    IIGS_MOST_SCENE_PIXELS = 16384, // in a frame, so that its code is sure to lie within one bank
};

// Fills in the routine's code from its plan, and gives its cost in time.
int64_t bs_iigs_write_scene_routine(const iigs_build *build, const bs_raster_routine *routine);

// scene_clip.c: a frame's data for any edge, and the loop that draws it.
void bs_iigs_write_scene_clipped(const bs_raster_routine *routine);
void bs_iigs_write_scene_walker(bs_w65_code *code, int work_page);
