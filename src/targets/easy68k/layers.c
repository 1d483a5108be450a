// The painter's algorithm. Colours are painted one after another, each as a greedy cover of its cells by
// rectangles. A rectangle may also cover cells of later layers, which will hide it, but never those of an
// earlier layer, nor one where nothing may be painted. So the picture is right in any order of the layers,
// and hill climbing looks for the order that needs the fewest shapes.
#include "targets/easy68k/layers.h"

#include "base/random.h"

// In instructions, roughly.
enum { SHAPE_COST = 5, COLOUR_COST = 4 };
enum { FORBIDDEN = -1 }; // the rank of a cell where nothing may be painted

typedef struct {
    int32_t colour, cell;
} entry;

// The cells of one colour, row after row.
typedef struct {
    const entry *first, *end;
} layer;

typedef struct {
    const easy_grid *grid;
    BS_VECTOR(layer) layers; // in the order of painting
    int *rank;               // for each cell, its layer's place in that order
    bool *right;             // it shows its colour
    int *column_gains;
    int64_t work;
} painter;

static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->colour != b->colour ? a->colour - b->colour : a->cell - b->cell;
}

// The largest comes first.
static int compare_layers(const void *first, const void *second) {
    const layer *a = first, *b = second;
    ptrdiff_t difference = (b->end - b->first) - (a->end - a->first);
    return difference ? (int)difference : a->first->colour - b->first->colour;
}

static bool is_missing(const painter *paint, int cell, int rank) {
    return paint->rank[cell] == rank && !paint->right[cell];
}

// Of the rectangles whose top row holds the cell, the one that covers most of what its layer lacks.
// It tries each bottom row in turn, as wide as all the rows so far allow.
static bs_box best_box(painter *paint, int x, int y, int rank) {
    const easy_grid *grid = paint->grid;
    bs_box best = bs_box_at(x, y, 1, 1);
    int best_gain = 0;
    int leftmost = 0;
    int rightmost = grid->width - 1;
    for (int bottom = y; bottom < grid->height && paint->rank[bottom * grid->width + x] >= rank; bottom++) {
        int row = bottom * grid->width;
        int left = x;
        int right = x;
        while (left > leftmost && paint->rank[row + left - 1] >= rank)
            left--;
        while (right < rightmost && paint->rank[row + right + 1] >= rank)
            right++;
        bs_box useful = {.left = x, .top = y, .right = x, .bottom = bottom};
        int gain = 0;
        for (int column = left; column <= right; column++) {
            int above = bottom > y ? paint->column_gains[column] : 0;
            int column_gain = above + is_missing(paint, row + column, rank);
            paint->column_gains[column] = column_gain;
            gain += column_gain;
            if (column_gain) {
                useful.left = BS_MIN(useful.left, column);
                useful.right = BS_MAX(useful.right, column);
            }
        }
        if (gain > best_gain) {
            best_gain = gain;
            best = useful;
        }
        leftmost = left;
        rightmost = right;
        paint->work += right - left + 4;
    }
    return best;
}

static void paint_cells(painter *paint, bs_box cells, int rank) {
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++) {
            int cell = y * paint->grid->width + x;
            paint->right[cell] = paint->rank[cell] == rank;
        }
}

// Gives the cost, and adds the shapes unless that is NULL.
static int paint_layer(painter *paint, int rank, easy_shapes *shapes) {
    const easy_grid *grid = paint->grid;
    const layer *own = &paint->layers.at[rank];
    int count = 0;
    bool needs_fill = false;
    for (const entry *each = own->first; each < own->end; each++) {
        if (paint->right[each->cell])
            continue;
        bs_box cells = best_box(paint, each->cell % grid->width, each->cell / grid->width, rank);
        paint_cells(paint, cells, rank);
        bs_box box = easy_pixels_of(grid, cells);
        bool filled = easy_has_inside(box);
        needs_fill |= filled;
        count++;
        if (shapes)
            *BS_APPEND(*shapes) =
                (easy_shape){.box = box, .pen = each->colour, .fill = filled ? each->colour : EASY_NO_FILL};
    }
    return SHAPE_COST * count + COLOUR_COST * ((count > 0) + needs_fill);
}

static int paint_all(painter *paint, easy_shapes *shapes) {
    int cost = 0;
    memcpy(paint->right, paint->grid->given, easy_cells(paint->grid) * sizeof(bool));
    for (int rank = 0; rank < (int)paint->layers.count; rank++)
        for (const entry *each = paint->layers.at[rank].first; each < paint->layers.at[rank].end; each++)
            paint->rank[each->cell] = rank;
    for (int rank = 0; rank < (int)paint->layers.count; rank++)
        cost += paint_layer(paint, rank, shapes);
    paint->work += (int64_t)easy_cells(paint->grid);
    return cost;
}

static void move_layer(layer *layers, int from, int to) {
    layer moved = layers[from];
    int step = from < to ? 1 : -1;
    for (int at = from; at != to; at += step)
        layers[at] = layers[at + step];
    layers[to] = moved;
}

// Moves one layer at a time, and keeps each move that is no worse.
static void climb(painter *paint, int64_t work, uint64_t seed) {
    int count = (int)paint->layers.count;
    if (count < 2 || work < 4 * (int64_t)easy_cells(paint->grid))
        return;
    bs_random random = {seed};
    for (int i = 1; i < count && seed; i++)
        move_layer(paint->layers.at, i, i - bs_random_below(&random, BS_MIN(i + 1, 3)));
    int cost = paint_all(paint, NULL);
    int64_t patience = 3 * (int64_t)count * count;
    for (int64_t failures = 0; paint->work < work && failures < patience; failures++) {
        int from = bs_random_below(&random, count);
        int to = (from + 1 + bs_random_below(&random, count - 1)) % count;
        move_layer(paint->layers.at, from, to);
        int tried = paint_all(paint, NULL);
        if (tried > cost) {
            move_layer(paint->layers.at, to, from);
        } else if (tried < cost) {
            cost = tried;
            failures = 0;
        }
    }
}

// Fills `entries`, which has room for every cell, and makes the layers of them.
static void find_layers(painter *paint, entry *entries) {
    size_t count = 0;
    for (size_t cell = 0; cell < easy_cells(paint->grid); cell++) {
        paint->rank[cell] = FORBIDDEN;
        if (paint->grid->wanted[cell] != BS_CLEAR)
            entries[count++] = (entry){.colour = paint->grid->wanted[cell], .cell = (int32_t)cell};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].colour == entries[first].colour)
            end++;
        *BS_APPEND(paint->layers) = (layer){.first = &entries[first], .end = &entries[end]};
    }
}

easy_shapes bs_easy_paint_layers(const easy_grid *grid, int64_t work, uint64_t seed) {
    size_t cells = easy_cells(grid);
    entry *entries = bs_alloc(cells, sizeof *entries);
    painter paint = {.grid = grid,
                     .rank = bs_alloc(cells, sizeof(int)),
                     .right = bs_alloc(cells, sizeof(bool)),
                     .column_gains = bs_alloc((size_t)grid->width, sizeof(int))};
    find_layers(&paint, entries);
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
