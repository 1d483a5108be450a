// The list of routines that the options ask for, and the job of each.
#pragma once

#include "targets/raster/build.h"

// Lists the routines, moves too, and finds their aliases.
bool bs_list_routines(bs_raster_build *build, bs_diagnostics *diagnostics);
void bs_free_routines(bs_raster_build *build);

// NULL if there is none. Routines that step are found through moves.h.
const bs_raster_routine *bs_find_routine(const bs_raster_build *build, const bs_sprite *sprite, int frame,
                                         bs_style style, bs_action action, int phase);

// Only its frame, phase, action, style and step count, so it need not be in the list.
bs_raster_job bs_job_of(const bs_raster_build *build, const bs_raster_routine *routine);

// SPRITE_FRAME_KIND and the phase, unless the back end has another name. Newly allocated.
char *bs_name_routine(const bs_raster_build *build, const bs_raster_routine *routine, const char *kind);

// For moves.c. Names the routine and adds it, unless the back end omits it.
bool bs_add_raster_routine(bs_raster_build *build, bs_raster_routine routine, const char *kind);
