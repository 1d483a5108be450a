// Routines that stay inside the window in blit_clip_left, _right, _top and _bottom.
#pragma once

#include "targets/gba/build.h"

// A list of spans, and a few instructions that hand it to the loop for its action.
gba_version bs_gba_write_clipped(const gba_build *build, const bs_raster_routine *routine);

// Compiled rows, any stretch of which can be run.
gba_version bs_gba_write_by_rows(const gba_build *build, const bs_raster_routine *routine,
                                 const bs_raster_job *job);

// The window's variables, and the loops. These go in IWRAM if they fit.
void bs_gba_add_clipping(gba_build *build);
