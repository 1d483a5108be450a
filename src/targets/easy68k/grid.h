// What one routine must paint. Equal rows and columns side by side are merged, so large pixels are free.
#pragma once

#include "art/art.h"
#include "machines/easy68k/canvas.h"

typedef struct {
    int width, height;
    int32_t *wanted;   // each cell's colour, or BS_CLEAR where nothing may be painted
    bool *given;       // it has that colour before the routine runs
    int *lefts, *tops; // each column's and row's first pixel, from the origin; and one more for the end
} easy_grid;

// What a pixel of the frame must become: the colour to `erase` to, if any, or its own.
static inline int32_t easy_painted(int32_t pixel, int erase) {
    return pixel != BS_CLEAR && erase != BS_CLEAR ? erase : pixel;
}

// `erase` and `background` are palette indices, or BS_CLEAR.
easy_grid bs_easy_grid(const bs_frame *frame, int erase, int background);
easy_grid bs_easy_grid_part(const easy_grid *grid, bs_box cells);
void bs_easy_grid_free(easy_grid *grid);

// The colours of those cells' pixels, row by row, newly allocated. With `only_needed`, those that are right
// already are BS_CLEAR.
int32_t *bs_easy_grid_pixels(const easy_grid *grid, bs_box cells, bool only_needed);

bool bs_easy_same_grid(const easy_grid *a, const easy_grid *b);
uint64_t bs_easy_hash_grid(const easy_grid *grid);

// No routine could take fewer instructions.
long bs_easy_floor(const easy_grid *grid, size_t colours);

static inline size_t easy_cells(const easy_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

static inline bs_box easy_pixels_of(const easy_grid *grid, bs_box cells) {
    return (bs_box){grid->lefts[cells.left], grid->tops[cells.top], grid->lefts[cells.right + 1] - 1,
                    grid->tops[cells.bottom + 1] - 1};
}
