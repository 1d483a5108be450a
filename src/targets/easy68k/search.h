// Finds the shapes for a grid.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/shapes.h"
#include "targets/target.h"

enum { EASY_MOST_UNROLLED = 20000 }; // shapes in one routine

typedef struct {
    easy_shapes shapes;
    easy_method method;
} easy_drawing;

// `about` is how many shapes bs_easy_paint_layers gives with no work. It goes through the cache.
easy_shapes bs_easy_find_shapes(const easy_grid *grid, size_t about, easy_method method, int effort,
                                bs_cache *cache);

// Chooses the method too. A drawing that is `fixed` never moves. Under --max-bytes, one that uses the table
// comes with shapes that do `without_table`.
easy_drawing bs_easy_search(const easy_grid *grid, const bs_art *art, const bs_request *request, bool fixed,
                            easy_shapes *without_table);
