// A picture of which any rectangle can be drawn: a backdrop, a cell of a map, or a sprite that is clipped.
// It is a k-d tree of tiles. clipper.h writes the code, which descends to those that the rectangle touches.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/shapes.h"

enum {
    EASY_TYPICAL_SIDE = 32, // of the square for which the tiles are chosen, and the cost is stated
    EASY_WIDEST_PIXELS = 48,
};

// How a tile is kept. Flat colours suit shapes, strokes and stripes suit runs, and a photograph suits pixels.
typedef enum { EASY_HALVED, EASY_AS_SHAPES, EASY_AS_RUNS, EASY_AS_PIXELS } easy_tile_form;

typedef struct easy_tile {
    bs_box box;
    easy_tile_form form;
    struct easy_tile *halves[2];
    easy_shapes shapes; // each of one colour
    int32_t *pixels;    // row by row, for runs too

    // These count its halves too.
    size_t all_shapes; // that it would take, in whatever form it is
    size_t bytes;
    int64_t cost; // in instructions, summed over every place that the square can have
} easy_tile;

// Only shapes are used unless it `may_pack`, and wherever something may not be painted.
easy_tile *bs_easy_cut_tiles(const easy_grid *grid, bool may_pack);
void bs_easy_free_tiles(easy_tile *tile);
