// What one routine must paint. Equal rows and columns side by side are merged, so large pixels are free.
#pragma once

#include "targets/raster/job.h"

typedef struct {
    int width, height;
    int32_t *wanted;   // each cell's colour, or BS_CLEAR where nothing may be painted
    bool *given;       // it has that colour before the routine runs
    int *lefts, *tops; // each column's and row's first pixel, from the origin; and one more for the end
} easy_grid;

easy_grid bs_easy_grid(const bs_raster_job *job);
easy_grid bs_easy_grid_part(const easy_grid *grid, bs_box cells);
void bs_easy_grid_free(easy_grid *grid);

// The colours of those cells' pixels, row by row, newly allocated. With `only_needed`, those that are right
// already are BS_CLEAR.
int32_t *bs_easy_grid_pixels(const easy_grid *grid, bs_box cells, bool only_needed);

// Adds bytes that are the same for two grids just when the grids are.
void bs_easy_grid_key(const easy_grid *grid, bs_buffer *key);

// No routine could take fewer instructions.
int32_t bs_easy_floor(const easy_grid *grid, size_t colours);

static inline size_t easy_cells(const easy_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

static inline bs_box easy_pixels_of(const easy_grid *grid, bs_box cells) {
    return (bs_box){.left = grid->lefts[cells.left],
                    .top = grid->tops[cells.top],
                    .right = grid->lefts[cells.right + 1] - 1,
                    .bottom = grid->tops[cells.bottom + 1] - 1};
}

// All its pixels.
static inline bs_box easy_grid_box(const easy_grid *grid) {
    return easy_pixels_of(grid, bs_box_at(0, 0, grid->width, grid->height));
}
