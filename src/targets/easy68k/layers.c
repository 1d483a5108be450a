#include "targets/easy68k/layers.h"

#include "base/random.h"

// In instructions, roughly.
enum { SHAPE_PRICE = 5, COLOUR_PRICE = 4 };

typedef struct {
    int32_t colour, cell;
} entry;

typedef struct {
    const entry *first, *end;
} layer;

typedef struct {
    const easy_grid *grid;
    BS_VECTOR(layer) layers;
    int *rank;   // for each cell, the place of its layer; -1 where nothing may be painted
    bool *right; // it shows its colour
    int *column_gains;
    int64_t work;
} painter;

static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->colour != b->colour ? a->colour - b->colour : a->cell - b->cell;
}

static int compare_layers(const void *first, const void *second) {
    const layer *a = first, *b = second;
    ptrdiff_t difference = (b->end - b->first) - (a->end - a->first);
    return difference ? (int)difference : a->first->colour - b->first->colour;
}

static bool is_missing(const painter *paint, int cell, int rank) {
    return paint->rank[cell] == rank && !paint->right[cell];
}

// Of the rectangles whose top row holds the cell, the one that covers most of what its layer lacks.
static bs_box best_box(painter *paint, int x, int y, int rank) {
    const easy_grid *grid = paint->grid;
    bs_box best = {x, y, x, y}, reach = {0, y, grid->width - 1, y};
    int most = 0;
    for (; reach.bottom < grid->height && paint->rank[reach.bottom * grid->width + x] >= rank;
         reach.bottom++) {
        int row = reach.bottom * grid->width, left = x, right = x, gain = 0, first = x, last = x;
        while (left > reach.left && paint->rank[row + left - 1] >= rank)
            left--;
        while (right < reach.right && paint->rank[row + right + 1] >= rank)
            right++;
        for (int column = left; column <= right; column++) {
            int *gains = &paint->column_gains[column];
            *gains = (reach.bottom > y ? *gains : 0) + is_missing(paint, row + column, rank);
            gain += *gains;
            first = *gains ? BS_MIN(first, column) : first;
            last = *gains ? BS_MAX(last, column) : last;
        }
        if (gain > most) {
            most = gain;
            best = (bs_box){first, y, last, reach.bottom};
        }
        reach.left = left;
        reach.right = right;
        paint->work += right - left + 4;
    }
    return best;
}

// Gives the price, and adds the shapes unless that is NULL.
static int paint_layer(painter *paint, int rank, easy_shapes *shapes) {
    const easy_grid *grid = paint->grid;
    const layer *own = &paint->layers.at[rank];
    int price = 0;
    bool fills = false;
    for (const entry *each = own->first; each < own->end; each++) {
        if (paint->right[each->cell])
            continue;
        bs_box cells = best_box(paint, each->cell % grid->width, each->cell / grid->width, rank);
        for (int y = cells.top; y <= cells.bottom; y++)
            for (int cell = y * grid->width + cells.left; cell <= y * grid->width + cells.right; cell++)
                paint->right[cell] = paint->rank[cell] == rank;
        bs_box box = easy_pixels_of(grid, cells);
        fills |= easy_has_inside(box);
        price += SHAPE_PRICE;
        if (shapes)
            *BS_APPEND(*shapes) =
                (easy_shape){box, each->colour, easy_has_inside(box) ? each->colour : EASY_NO_FILL};
    }
    return price + COLOUR_PRICE * ((price > 0) + fills);
}

static int paint_all(painter *paint, easy_shapes *shapes) {
    int price = 0;
    memcpy(paint->right, paint->grid->given, easy_cells(paint->grid) * sizeof(bool));
    for (int rank = 0; rank < (int)paint->layers.count; rank++)
        for (const entry *each = paint->layers.at[rank].first; each < paint->layers.at[rank].end; each++)
            paint->rank[each->cell] = rank;
    for (int rank = 0; rank < (int)paint->layers.count; rank++)
        price += paint_layer(paint, rank, shapes);
    paint->work += (int64_t)easy_cells(paint->grid);
    return price;
}

static void move_layer(layer *layers, int from, int to) {
    layer moved = layers[from];
    for (int step = from < to ? 1 : -1; from != to; from += step)
        layers[from] = layers[from + step];
    layers[to] = moved;
}

static void climb(painter *paint, int64_t work, uint64_t seed) {
    int count = (int)paint->layers.count;
    if (count < 2 || work < 4 * (int64_t)easy_cells(paint->grid))
        return;
    bs_random random = {seed};
    for (int i = 1; i < count && seed; i++)
        move_layer(paint->layers.at, i, i - bs_random_below(&random, BS_MIN(i + 1, 3)));
    int price = paint_all(paint, NULL);
    for (int64_t failures = 0; paint->work < work && failures < 3 * (int64_t)count * count; failures++) {
        int from = bs_random_below(&random, count),
            to = (from + 1 + bs_random_below(&random, count - 1)) % count;
        move_layer(paint->layers.at, from, to);
        int tried = paint_all(paint, NULL);
        if (tried > price)
            move_layer(paint->layers.at, to, from);
        else if (tried < price)
            failures = 0;
        price = BS_MIN(price, tried);
    }
}

easy_shapes bs_easy_paint_layers(const easy_grid *grid, int64_t work, uint64_t seed) {
    size_t cells = easy_cells(grid), count = 0;
    entry *entries = bs_alloc(cells, sizeof *entries);
    painter paint = {grid, .rank = bs_alloc(cells, sizeof(int)), bs_alloc(cells, sizeof(bool)),
                     bs_alloc((size_t)grid->width, sizeof(int))};
    for (size_t cell = 0; cell < cells; cell++) {
        paint.rank[cell] = -1;
        if (grid->wanted[cell] != BS_CLEAR)
            entries[count++] = (entry){grid->wanted[cell], (int32_t)cell};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].colour == entries[first].colour)
            end++;
        *BS_APPEND(paint.layers) = (layer){&entries[first], &entries[end]};
    }
    easy_shapes shapes = {0};
    if (paint.layers.count) {
        qsort(paint.layers.at, paint.layers.count, sizeof(layer), compare_layers);
        climb(&paint, work, seed);
        paint_all(&paint, &shapes);
    }
    free(entries);
    free(paint.layers.at);
    free(paint.rank);
    free(paint.right);
    free(paint.column_gains);
    return shapes;
}
