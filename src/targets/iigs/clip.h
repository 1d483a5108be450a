// Routines for a sprite that crosses an edge of the clip window.
#pragma once

#include "targets/iigs/build.h"

// The window's edges, which both styles read.
void bs_iigs_write_clip_window(bs_w65_code *code);

// The compact style: each frame is a mask and pixels, and one loop walks any of them.
void bs_iigs_write_clip_walker(bs_w65_code *code, int work_page);
void bs_iigs_write_clipped(const iigs_build *build, const bs_raster_routine *routine);

// The fast style: compiled rows, entered at the first that shows and left after the last.
void bs_iigs_write_by_rows(const bs_raster_routine *routine);
