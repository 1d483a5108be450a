// Improves a drawing by simulated annealing.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/shapes.h"

// Replaces the shapes with the cheapest right drawing that it meets, and gives the cost of that.
// `work` is about the cells that it may look at.
int bs_easy_anneal(const easy_grid *grid, easy_shapes *shapes, easy_method method, int64_t work,
                   uint64_t seed);
