// What a file says of a sprite's timing and parts, as tables for the game. kit/animation.h plays them.
#pragma once

#include "art/layout.h"

// Durations and tags, once for all the sprites of a picture. Each has `cells` frames for each of the
// picture's.
bool bs_add_timing_tables(const bs_sheet *sheet, const char *name, int cells, bs_tables *tables);

// Pivots, slices' boxes and offsets, in the sprite's finished frames.
bool bs_add_position_tables(const bs_sheet *sheet, const bs_layout *layout, const char *name,
                            bs_tables *tables);
