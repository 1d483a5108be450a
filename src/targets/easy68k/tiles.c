// The picture is halved, and halved again, down to small tiles. On the way back up, each pair of halves is
// weighed against one tile in the best of its forms, and the cheaper is kept.
//
// All of a tile's shapes must be looked at if the rectangle touches it at all, so shapes favour small tiles.
// Runs and pixels cost only what is inside the rectangle, and pixels cost under half of what the usual loop
// does. That bounds every picture, however detailed.
#include "targets/easy68k/tiles.h"

#include "targets/easy68k/layers.h"

enum { LONGEST_UNCUT = 12, MOST_SHAPES = 256, WORK_A_TILE = 4096, LONGEST_PACKED = 64 };
// In instructions, as clipper.c writes them.
enum { BRANCH_COST = 4, TILE_COST = 12, SHAPE_COST = 11, COLOUR_COST = 7 };
enum { PACKED_COST = 36, PIXEL_ROW_COST = 5, PIXEL_COST = 5, RUN_ROW_COST = 18, RUN_COST = 8, SKIP_COST = 3 };
enum {
    BRANCH_BYTES = 24,
    TILE_BYTES = 28,
    SHAPE_BYTES = 10,
    COLOUR_BYTES = 6,
    RUN_BYTES = 6,
    PIXEL_BYTES = 4
};

typedef struct {
    const easy_grid *grid;
    bool may_pack;
} cutter;

// How many places of the square touch the box.
static int64_t visits(bs_box box) {
    return (int64_t)(bs_box_width(box) + EASY_TYPICAL_SIDE - 1) *
           (bs_box_height(box) + EASY_TYPICAL_SIDE - 1);
}

// ---- One tile, in each form ----

static easy_tile *new_tile(easy_tile tile) {
    return bs_duplicate(&tile, sizeof tile);
}

static easy_tile *as_shapes(const easy_grid *grid, bs_box cells) {
    easy_grid part = bs_easy_grid_part(grid, cells);
    easy_shapes shapes = bs_easy_paint_layers(&part, WORK_A_TILE, 0);
    bs_easy_grid_free(&part);
    size_t colours = 0;
    for (size_t i = 0; i < shapes.count; i++)
        colours += i == 0 || shapes.at[i].pen != shapes.at[i - 1].pen;
    bs_box box = easy_pixels_of(grid, cells);
    int64_t a_visit =
        shapes.count ? (int64_t)(TILE_COST + SHAPE_COST * shapes.count + COLOUR_COST * colours) : 1;
    return new_tile((easy_tile){.box = box,
                                .form = EASY_AS_SHAPES,
                                .shapes = shapes,
                                .all_shapes = shapes.count,
                                .bytes = TILE_BYTES + SHAPE_BYTES * shapes.count + COLOUR_BYTES * colours,
                                .cost = a_visit * visits(box)});
}

// NULL if the tile cannot be packed.
static easy_tile *as_runs_or_pixels(const easy_grid *grid, bs_box cells) {
    bs_box box = easy_pixels_of(grid, cells);
    int64_t width = bs_box_width(box);
    int64_t height = bs_box_height(box);
    if (BS_MAX(width, height) > LONGEST_PACKED)
        return NULL;
    int32_t *pixels = bs_easy_grid_pixels(grid, cells, false);
    int64_t runs = 0;
    for (int64_t i = 0; i < width * height; i++) {
        if (pixels[i] == BS_CLEAR) {
            free(pixels);
            return NULL;
        }
        runs += i % width == 0 || pixels[i] != pixels[i - 1];
    }
    // Each pixel lies in as many squares as a square has pixels. Runs to the left of a square are skipped.
    int64_t side = EASY_TYPICAL_SIDE;
    int64_t rows_met = height * side * (width + side - 1);
    int64_t pixels_cost = PIXEL_ROW_COST * rows_met + PIXEL_COST * width * height * side * side;
    int64_t runs_cost =
        RUN_ROW_COST * rows_met + (runs - height) * side * (RUN_COST * side + SKIP_COST * width / 2);
    // These costs are exact, where that of shapes allows for the worst cut, so they are raised to match.
    bool by_pixel = width <= EASY_WIDEST_PIXELS && pixels_cost < runs_cost;
    return new_tile((easy_tile){
        .box = box,
        .form = by_pixel ? EASY_AS_PIXELS : EASY_AS_RUNS,
        .pixels = pixels,
        .bytes =
            (size_t)(TILE_BYTES + (by_pixel ? PIXEL_BYTES * width * height : RUN_BYTES * runs + 2 * height)),
        .cost = (PACKED_COST * visits(box) + (by_pixel ? pixels_cost : runs_cost)) * 5 / 4});
}

// Frees the other. Either may be NULL.
static easy_tile *cheaper_of(easy_tile *first, easy_tile *second) {
    bool takes_second = second && (!first || second->cost <= first->cost);
    bs_easy_free_tiles(takes_second ? first : second);
    return takes_second ? second : first;
}

// ---- Halving ----

// How many runs of colour a cut before this column or row would part.
static int count_crossings(const easy_grid *grid, bs_box cells, bool upright, int cut) {
    int across = upright ? 1 : grid->width;
    int along = upright ? grid->width : 1;
    int length = upright ? bs_box_height(cells) : bs_box_width(cells);
    const int32_t *cell = &grid->wanted[cut * across + (upright ? cells.top : cells.left) * along];
    int crossings = 0;
    for (int i = 0; i < length; i++, cell += along)
        crossings += *cell == cell[-across] && (i == 0 || *cell != cell[-along]);
    return crossings;
}

// The line in the middle half that the fewest runs of colour cross; or else the one nearest the middle.
static int choose_cut(const easy_grid *grid, bs_box cells, bool upright) {
    const int *starts = upright ? grid->lefts : grid->tops;
    int first = upright ? cells.left : cells.top;
    int last = upright ? cells.right : cells.bottom;
    int size = starts[last + 1] - starts[first];
    int length = upright ? bs_box_height(cells) : bs_box_width(cells);
    int best = 0;
    int64_t least = INT64_MAX;
    for (int cut = first + 1; cut <= last; cut++) {
        int64_t off_centre = abs(starts[first] + starts[last + 1] - 2 * starts[cut]);
        int64_t cost = INT32_MAX + off_centre;
        if (off_centre <= size / 2)
            cost = (int64_t)count_crossings(grid, cells, upright, cut) * size +
                   off_centre * ((length - 1) / 8 + 2);
        if (cost < least) {
            least = cost;
            best = cut;
        }
    }
    return best;
}

static bool is_plain(const easy_grid *grid, bs_box cells) {
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++)
            if (grid->wanted[y * grid->width + x] != grid->wanted[cells.top * grid->width + cells.left])
                return false;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): each cut takes a quarter or more off a side, or leaves one cell
static easy_tile *best_tile(const cutter *cut, bs_box cells);

static easy_tile *as_halves(const cutter *cut, bs_box cells, bool upright) {
    int line = choose_cut(cut->grid, cells, upright);
    bs_box halves[2] = {cells, cells};
    if (upright) {
        halves[0].right = line - 1;
        halves[1].left = line;
    } else {
        halves[0].bottom = line - 1;
        halves[1].top = line;
    }
    bs_box box = easy_pixels_of(cut->grid, cells);
    easy_tile tile = {
        .box = box, .form = EASY_HALVED, .bytes = BRANCH_BYTES, .cost = BRANCH_COST * visits(box)};
    for (int i = 0; i < 2; i++) {
        tile.halves[i] = best_tile(cut, halves[i]);
        tile.all_shapes += tile.halves[i]->all_shapes;
        tile.bytes += tile.halves[i]->bytes;
        tile.cost += tile.halves[i]->cost;
    }
    return new_tile(tile);
}

static easy_tile *best_tile(const cutter *cut, bs_box cells) {
    const easy_grid *grid = cut->grid;
    bs_box box = easy_pixels_of(grid, cells);
    // A side of one cell cannot be cut.
    int width = cells.left < cells.right ? bs_box_width(box) : 0;
    int height = cells.top < cells.bottom ? bs_box_height(box) : 0;
    easy_tile *best = NULL;
    if (BS_MAX(width, height) > LONGEST_UNCUT && !is_plain(grid, cells))
        best = as_halves(cut, cells, width >= height);
    size_t shapes = best ? best->all_shapes : 0;
    if (shapes <= MOST_SHAPES) {
        easy_tile *whole = as_shapes(grid, cells);
        shapes = whole->all_shapes;
        best = cheaper_of(best, whole);
    }
    if (cut->may_pack)
        best = cheaper_of(best, as_runs_or_pixels(grid, cells));
    best->all_shapes = shapes;
    return best;
}

easy_tile *bs_easy_cut_tiles(const easy_grid *grid, bool may_pack) {
    return best_tile(&(cutter){.grid = grid, .may_pack = may_pack},
                     bs_box_at(0, 0, grid->width, grid->height));
}

void bs_easy_free_tiles(easy_tile *tile) {
    if (!tile)
        return;
    bs_easy_free_tiles(tile->halves[0]);
    bs_easy_free_tiles(tile->halves[1]);
    free(tile->shapes.at);
    free(tile->pixels);
    free(tile);
}

// NOLINTEND(misc-no-recursion)
