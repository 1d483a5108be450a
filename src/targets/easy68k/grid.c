#include "targets/easy68k/grid.h"

#include "base/random.h"

static easy_grid new_grid(int width, int height) {
    size_t cells = (size_t)width * (size_t)height;
    return (easy_grid){width,
                       height,
                       bs_alloc(cells, sizeof(int32_t)),
                       bs_alloc(cells, sizeof(bool)),
                       bs_alloc((size_t)width + 1, sizeof(int)),
                       bs_alloc((size_t)height + 1, sizeof(int))};
}

// Lists the places where `starts` is set, and then the end. Gives the number of runs.
static int list_runs(const bool *starts, int size, int *places) {
    int count = 0;
    for (int i = 0; i < size; i++)
        if (i == 0 || starts[i])
            places[count++] = i;
    places[count] = size;
    return count;
}

easy_grid bs_easy_grid(const bs_frame *frame, int erase, int background) {
    bool new_column[BS_LONGEST_SIDE] = {0}, new_row[BS_LONGEST_SIDE] = {0};
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const int32_t *pixel = &frame->pixels[y * frame->width + x];
            int32_t colour = easy_painted(*pixel, erase);
            new_column[x] |= x && colour != easy_painted(pixel[-1], erase);
            new_row[y] |= y && colour != easy_painted(pixel[-frame->width], erase);
        }
    int lefts[BS_LONGEST_SIDE + 1], tops[BS_LONGEST_SIDE + 1];
    easy_grid grid =
        new_grid(list_runs(new_column, frame->width, lefts), list_runs(new_row, frame->height, tops));
    for (int y = 0, cell = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++, cell++) {
            int32_t colour = easy_painted(frame->pixels[tops[y] * frame->width + lefts[x]], erase);
            grid.wanted[cell] = colour == BS_CLEAR ? background : colour;
            grid.given[cell] = colour == BS_CLEAR || (colour == background && erase == BS_CLEAR);
        }
    for (int x = 0; x <= grid.width; x++)
        grid.lefts[x] = lefts[x] - frame->origin_x;
    for (int y = 0; y <= grid.height; y++)
        grid.tops[y] = tops[y] - frame->origin_y;
    return grid;
}

easy_grid bs_easy_grid_part(const easy_grid *grid, bs_box cells) {
    easy_grid part = new_grid(cells.right - cells.left + 1, cells.bottom - cells.top + 1);
    size_t width = (size_t)part.width;
    for (int y = 0; y < part.height; y++) {
        int from = (cells.top + y) * grid->width + cells.left, to = y * part.width;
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

bool bs_easy_same_grid(const easy_grid *a, const easy_grid *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->wanted, b->wanted, easy_cells(a) * sizeof(int32_t)) == 0 &&
           memcmp(a->given, b->given, easy_cells(a) * sizeof(bool)) == 0 &&
           memcmp(a->lefts, b->lefts, ((size_t)a->width + 1) * sizeof(int)) == 0 &&
           memcmp(a->tops, b->tops, ((size_t)a->height + 1) * sizeof(int)) == 0;
}

uint64_t bs_easy_hash_grid(const easy_grid *grid) {
    return bs_hash((uint64_t)grid->width, grid->wanted, easy_cells(grid) * sizeof(int32_t));
}

static bool is_forbidden(const easy_grid *grid, int x, int y) {
    return x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
           grid->wanted[y * grid->width + x] == BS_CLEAR;
}

// A colour and a shape each take a load and a trap. A shape has two colours at most, and each corner of
// the silhouette must be the same corner of some shape.
long bs_easy_floor(const easy_grid *grid, size_t colours) {
    bool *seen = bs_alloc(colours + 1, sizeof(bool));
    long used = 0, corners[4] = {0};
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
    long shapes = (used + 1) / 2;
    for (int i = 0; i < 4; i++)
        shapes = BS_MAX(shapes, corners[i]);
    return 2 * (used + shapes) + 1;
}
