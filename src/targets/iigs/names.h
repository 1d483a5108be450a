// --symbols: routines under the names that a program already uses.
#pragma once

#include "targets/iigs/build.h"

// Refuses a pattern that is malformed, or that would give two routines of the art one name.
bool bs_iigs_check_pattern(const bs_raster_build *raster, bs_diagnostics *diagnostics);

// The pattern's name for the routine, with `kind` in place of its own. Newly allocated; NULL with no pattern.
char *bs_iigs_name(const bs_raster_build *raster, const bs_raster_routine *routine, const char *kind);
