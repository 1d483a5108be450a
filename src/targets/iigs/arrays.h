// --arrays: each frame and phase as plain pixels and a mask, for a program's own clipping or collision loops.
#pragma once

#include "targets/iigs/build.h"

// Of every array of the sprite: the fewest that hold its frames, and their art at an odd x.
int bs_iigs_array_row_bytes(const bs_raster_build *raster, const bs_sprite *sprite);

// Refuses a sprite whose arrays would not fit one bank.
bool bs_iigs_check_arrays(const bs_raster_build *raster, bs_diagnostics *diagnostics);
void bs_iigs_add_arrays(iigs_build *build, const bs_sprite *sprite);
