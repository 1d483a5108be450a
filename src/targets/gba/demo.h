// Cartridges for --demo. They poll the beam, and so need no interrupts and no BIOS.
#pragma once

#include "targets/gba/build.h"
#include "targets/raster/map_back_end.h"

// Shows every frame, a screenful at a time.
bool bs_gba_make_sprite_demo(bs_raster_build *raster, bs_buffer *image, bs_diagnostics *diagnostics);

// Pans over the level by its first scroll, a step a frame, and stays at the end.
bool bs_gba_make_map_demo(gba_build *build, const bs_level *level, bs_buffer *image,
                          bs_diagnostics *diagnostics);
