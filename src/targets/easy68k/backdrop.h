// A background of which any rectangle can be restored. It is halved, and halved again, for as long as that
// pays; the code descends to the tiles that the rectangle touches, and cuts their shapes to it.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/lists.h"

// The side of the square for which the tiles are chosen, and the cost is stated.
enum { EASY_TYPICAL_SIDE = 32 };

typedef struct easy_tile {
    bs_box box;
    struct easy_tile *halves[2]; // or NULL, if it has shapes
    easy_shapes shapes;
    size_t all_shapes;
    int64_t price; // of a visit, times how many places the square can have that need one
} easy_tile;

easy_tile *bs_easy_cut_tiles(const easy_grid *grid);
void bs_easy_free_tiles(easy_tile *tile);

// The loops that every backdrop of a file shares. Gives the label that bs_easy_write_restore takes.
int bs_easy_write_clippers(const char *stem, bs_m68_draft *draft);
void bs_easy_write_restore(const bs_art *art, const easy_tile *tiles, const char *name, int clippers,
                           bs_m68_draft *draft);

// A routine that has `restore` draw it all.
void bs_easy_write_whole_restore(const bs_frame *frame, const char *name, const char *restore,
                                 bs_m68_draft *draft);
