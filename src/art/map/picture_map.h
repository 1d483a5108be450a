// Takes a picture as a map.
#pragma once

#include "art/art.h"
#include "art/census.h"

// Fills the cells with census numbers.
bool bs_cut_map(const bs_picture *picture, const int cell[2], int channel_bits, bs_census *census,
                bs_map *map, bs_diagnostics *diagnostics);
