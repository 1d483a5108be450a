// A first drawing: one layer of solid rectangles for each colour, free to run under later layers.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/shapes.h"

// Tries other orders of the layers until it has looked at about `work` cells. A seed other than 0 also
// starts it from another order.
easy_shapes bs_easy_paint_layers(const easy_grid *grid, int64_t work, uint64_t seed);
