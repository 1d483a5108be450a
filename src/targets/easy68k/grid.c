#include "targets/easy68k/grid.h"

static easy_grid new_grid(int width, int height) {
    size_t cells = (size_t)width * (size_t)height;
    return (easy_grid){.width = width,
                       .height = height,
                       .wanted = bs_alloc(cells, sizeof(int32_t)),
                       .given = bs_alloc(cells, sizeof(bool)),
                       .lefts = bs_alloc((size_t)width + 1, sizeof(int)),
                       .tops = bs_alloc((size_t)height + 1, sizeof(int))};
}

static int count_starts(const bool *starts, int size) {
    int count = 0;
    for (int i = 0; i < size; i++)
        count += starts[i];
    return count;
}

// Lists the places where `starts` is set, counting from `first`, and then the end.
static void list_starts(const bool *starts, int size, int first, int *places) {
    for (int i = 0; i < size; i++)
        if (starts[i])
            *places++ = first + i;
    *places = first + size;
}

static bool differ(const bs_raster_job *job, int a, int b) {
    return job->after[a] != job->after[b] || job->before[a] != job->before[b];
}

easy_grid bs_easy_grid(const bs_raster_job *job) {
    int width = bs_box_width(job->box);
    int height = bs_box_height(job->box);
    bool *new_column = bs_alloc((size_t)width, sizeof(bool));
    bool *new_row = bs_alloc((size_t)height, sizeof(bool));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int at = y * width + x;
            new_column[x] |= x == 0 || differ(job, at, at - 1);
            new_row[y] |= y == 0 || differ(job, at, at - width);
        }
    easy_grid grid = new_grid(count_starts(new_column, width), count_starts(new_row, height));
    list_starts(new_column, width, job->box.left, grid.lefts);
    list_starts(new_row, height, job->box.top, grid.tops);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++) {
            int32_t colour = bs_job_colour(job, grid.lefts[x], grid.tops[y]);
            grid.wanted[y * grid.width + x] = colour < 0 ? BS_CLEAR : colour;
            grid.given[y * grid.width + x] = !bs_job_needs(job, grid.lefts[x], grid.tops[y]);
        }
    free(new_column);
    free(new_row);
    return grid;
}

easy_grid bs_easy_grid_part(const easy_grid *grid, bs_box cells) {
    easy_grid part = new_grid(bs_box_width(cells), bs_box_height(cells));
    size_t width = (size_t)part.width;
    for (int y = 0; y < part.height; y++) {
        int from = (cells.top + y) * grid->width + cells.left;
        int to = y * part.width;
        memcpy(&part.wanted[to], &grid->wanted[from], width * sizeof(int32_t));
        memcpy(&part.given[to], &grid->given[from], width * sizeof(bool));
    }
    memcpy(part.lefts, &grid->lefts[cells.left], (width + 1) * sizeof(int));
    memcpy(part.tops, &grid->tops[cells.top], ((size_t)part.height + 1) * sizeof(int));
    return part;
}

int32_t *bs_easy_grid_pixels(const easy_grid *grid, bs_box cells, bool only_needed) {
    bs_box box = easy_pixels_of(grid, cells);
    int32_t *pixels = bs_alloc((size_t)bs_box_width(box) * (size_t)bs_box_height(box), sizeof *pixels);
    int32_t *next = pixels;
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int y = grid->tops[row]; y < grid->tops[row + 1]; y++)
            for (int column = cells.left; column <= cells.right; column++) {
                int cell = row * grid->width + column;
                for (int x = grid->lefts[column]; x < grid->lefts[column + 1]; x++)
                    *next++ = only_needed && grid->given[cell] ? BS_CLEAR : grid->wanted[cell];
            }
    return pixels;
}

void bs_easy_grid_free(easy_grid *grid) {
    free(grid->wanted);
    free(grid->given);
    free(grid->lefts);
    free(grid->tops);
}

void bs_easy_grid_key(const easy_grid *grid, bs_buffer *key) {
    bs_buffer_printf(key, "%d %d ", grid->width, grid->height);
    bs_buffer_add(key, grid->wanted, easy_cells(grid) * sizeof *grid->wanted);
    bs_buffer_add(key, grid->given, easy_cells(grid) * sizeof *grid->given);
    bs_buffer_add(key, grid->lefts, ((size_t)grid->width + 1) * sizeof *grid->lefts);
    bs_buffer_add(key, grid->tops, ((size_t)grid->height + 1) * sizeof *grid->tops);
}

static bool is_forbidden(const easy_grid *grid, int x, int y) {
    return x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
           grid->wanted[y * grid->width + x] == BS_CLEAR;
}

// A colour and a shape each take a load and a trap. A shape has two colours at most, and each corner of
// the silhouette must be the same corner of some shape.
int32_t bs_easy_floor(const easy_grid *grid, size_t colours) {
    bool *seen = bs_alloc(colours + 1, sizeof(bool));
    int32_t used = 0;
    int32_t corners[4] = {0};
    for (int y = 0, cell = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++, cell++) {
            if (grid->given[cell])
                continue;
            used += !seen[grid->wanted[cell]];
            seen[grid->wanted[cell]] = true;
            for (int i = 0; i < 4; i++)
                corners[i] += is_forbidden(grid, i & 1 ? x + 1 : x - 1, y) &&
                              is_forbidden(grid, x, i & 2 ? y + 1 : y - 1);
        }
    free(seen);
    int32_t shapes = (used + 1) / 2;
    for (int i = 0; i < 4; i++)
        shapes = BS_MAX(shapes, corners[i]);
    return 2 * (used + shapes) + 1;
}
