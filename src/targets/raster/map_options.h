// Makes a level of each map, as --view and --scroll ask.
#pragma once

#include "targets/raster/map_back_end.h"

// The levels have no patches yet.
bool bs_read_levels(bs_map_build *build, bs_diagnostics *diagnostics);

// The width of --view and the DX of each --scroll, ORed, for a back end that lets them choose its alignment.
int bs_map_option_widths(const bs_settings *settings);
