// Makes a level of each map, as --view and --scroll ask.
#pragma once

#include "targets/raster/map_back_end.h"

// The levels have no patches yet.
bool bs_read_levels(bs_map_build *build, bs_diagnostics *diagnostics);
