// Finds each routine's shapes, and whether the table is worth its setting up.
//
// layers.c gives a first drawing and anneal.c improves it, by the estimates of cost.h. Since the best shapes
// depend on where the coordinates come from, a small sprite is searched once for each method, and the
// coder's true count decides. Every drawing on the way is a right one, so less effort only costs speed.
#include "targets/easy68k/search.h"

#include "targets/easy68k/anneal.h"
#include "targets/easy68k/coder.h"
#include "targets/easy68k/layers.h"

enum {
    WORK_A_SHAPE = 20000, // at effort 1
    FULLY_SEARCHED = 300, // shapes. A routine with more gets no more work
    MOST_ANNEALED = 4000, // shapes
    MOST_ANNEALED_CELLS = 1 << 17,
    FEW_SHAPES = 16, // so few that the table may not pay
    MANY_SHAPES = 100,
    MOST_ROUNDS = 4,
};

typedef struct {
    easy_shapes shapes;
    int cost, number;
} candidate;

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return a->cost != b->cost ? a->cost - b->cost : a->number - b->number;
}

static int count_rounds(size_t about, int effort) {
    if (effort < 4)
        return 1;
    return about > MANY_SHAPES ? 2 : MOST_ROUNDS;
}

// Annealing seldom changes the order of whole layers. So several orders are each given a short run, the
// better half go on for longer, and so on until one is left: successive halving.
static easy_shapes find_shapes(const easy_grid *grid, size_t about, easy_method method, int effort) {
    int64_t work = effort ? (int64_t)BS_MIN(about, FULLY_SEARCHED) * WORK_A_SHAPE << (effort - 1) : 0;
    if (!work || about > MOST_ANNEALED || easy_cells(grid) > MOST_ANNEALED_CELLS)
        return bs_easy_paint_layers(grid, work, 0);
    int rounds = count_rounds(about, effort);
    int count = 1 << (rounds - 1);
    candidate candidates[1 << (MOST_ROUNDS - 1)];
    for (int i = 0; i < count; i++)
        candidates[i] =
            (candidate){.shapes = bs_easy_paint_layers(grid, work / 8 / count, (uint64_t)i), .number = i};
    for (; count; count /= 2) {
        for (int i = 0; i < count; i++)
            candidates[i].cost = bs_easy_anneal(grid, &candidates[i].shapes, method, work / rounds / count,
                                                (uint64_t)(count + i));
        qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);
        for (int i = (count + 1) / 2; i < count; i++)
            free(candidates[i].shapes.at);
    }
    return candidates->shapes;
}

// ---- The cache ----

// The search sees colours by their order of appearance, so that its key owes nothing to the other frames.
typedef struct {
    easy_grid grid;
    BS_VECTOR(int32_t) colours; // the palette index of each
    size_t about;
    easy_method method;
    int effort;
} problem;

static void renumber_colours(problem *task) {
    int32_t *wanted = task->grid.wanted;
    size_t cells = easy_cells(&task->grid);
    int32_t highest = 0;
    for (size_t cell = 0; cell < cells; cell++)
        highest = BS_MAX(highest, wanted[cell]);
    int32_t *numbers = bs_alloc((size_t)highest + 1, sizeof *numbers); // from 1
    for (size_t cell = 0; cell < cells; cell++) {
        if (wanted[cell] == BS_CLEAR)
            continue;
        if (!numbers[wanted[cell]]) {
            *BS_APPEND(task->colours) = wanted[cell];
            numbers[wanted[cell]] = (int32_t)task->colours.count;
        }
        wanted[cell] = numbers[wanted[cell]] - 1;
    }
    free(numbers);
}

static void search_and_pack(const void *context, bs_buffer *bytes) {
    const problem *task = context;
    easy_shapes shapes = find_shapes(&task->grid, task->about, task->method, task->effort);
    BS_EACH(const easy_shape, shape, shapes) {
        const int32_t values[] = {shape->box.left,   shape->box.top, shape->box.right,
                                  shape->box.bottom, shape->pen,     shape->fill};
        for (size_t i = 0; i < BS_COUNT(values); i++)
            bs_buffer_add_le(bytes, (uint32_t)values[i], 4);
    }
    free(shapes.at);
}

static bool unpack_shape(const problem *task, bs_reader *bytes, easy_shape *shape) {
    int32_t values[6];
    for (size_t i = 0; i < BS_COUNT(values); i++)
        values[i] = (int32_t)bs_take_le(bytes, 4);
    bs_box box = {.left = values[0], .top = values[1], .right = values[2], .bottom = values[3]};
    bs_box whole = easy_grid_box(&task->grid);
    int32_t pen = values[4];
    int32_t fill = values[5];
    int32_t colours = (int32_t)task->colours.count;
    if (bytes->overrun || bs_box_is_empty(box) || !bs_box_holds(whole, box.left, box.top) ||
        !bs_box_holds(whole, box.right, box.bottom) || pen < 0 || pen >= colours || fill < EASY_ANY_FILL ||
        fill >= colours)
        return false;
    *shape = (easy_shape){
        .box = box, .pen = task->colours.at[pen], .fill = fill < 0 ? fill : task->colours.at[fill]};
    return true;
}

static bool unpack(const void *context, bs_reader *bytes, void *result) {
    easy_shapes shapes = {0};
    while (bytes->left)
        if (!unpack_shape(context, bytes, BS_APPEND(shapes))) {
            free(shapes.at);
            return false;
        }
    *(easy_shapes *)result = shapes;
    return true;
}

easy_shapes bs_easy_find_shapes(const easy_grid *grid, size_t about, easy_method method, int effort,
                                bs_cache *cache) {
    problem task = {.grid = bs_easy_grid_part(grid, bs_box_at(0, 0, grid->width, grid->height)),
                    .about = about,
                    .method = method,
                    .effort = effort};
    renumber_colours(&task);
    bs_buffer key = {0};
    bs_buffer_printf(&key, "easy68k shapes %zu %d %d ", about, (int)method, effort);
    bs_easy_grid_key(&task.grid, &key);
    easy_shapes shapes = {0};
    bs_cached(cache, &key, &(bs_search){.context = &task, .search = search_and_pack, .unpack = unpack},
              &shapes);
    bs_buffer_free(&key);
    bs_easy_grid_free(&task.grid);
    free(task.colours.at);
    return shapes;
}

// ---- The method ----

static bool may_win(const bs_request *request, easy_method method, size_t about) {
    if (request->goal == BS_FOR_CYCLES) // adding takes fewer cycles than MOVEM does
        return method == EASY_ADDED;
    return about <= FEW_SHAPES || method == EASY_TABLED;
}

static easy_drawing search_sprite(const easy_grid *grid, const bs_art *art, const bs_request *request,
                                  size_t about, easy_shapes *without_table) {
    easy_drawing best = {0};
    int64_t least = INT64_MAX;
    for (easy_method method = EASY_ADDED; method <= EASY_TABLED; method++) {
        bool is_spare = method == EASY_ADDED && request->max_bytes;
        if (!may_win(request, method, about) && !is_spare)
            continue;
        easy_shapes shapes = bs_easy_find_shapes(grid, about, method, request->effort, request->cache);
        int64_t count = bs_easy_count_code(&(easy_coding){.art = art, .shapes = &shapes, .method = method});
        for (size_t i = 0; i < shapes.count && is_spare; i++)
            *BS_APPEND(*without_table) = shapes.at[i];
        if (count >= least) {
            free(shapes.at);
            continue;
        }
        least = count;
        free(best.shapes.at);
        best = (easy_drawing){.shapes = shapes, .method = method};
    }
    return best;
}

easy_drawing bs_easy_search(const easy_grid *grid, const bs_art *art, const bs_request *request, bool fixed,
                            easy_shapes *without_table) {
    easy_shapes quick = bs_easy_paint_layers(grid, 0, 0);
    size_t about = quick.count;
    if (about > EASY_MOST_UNROLLED)
        return (easy_drawing){.shapes = quick, .method = EASY_LISTED};
    free(quick.at);
    bool small = request->goal == BS_FOR_SIZE;
    if (!fixed && (!small || !about))
        return search_sprite(grid, art, request, about, without_table);
    easy_method method = small ? EASY_LISTED : EASY_FIXED;
    return (easy_drawing){.shapes = bs_easy_find_shapes(grid, about, method, request->effort, request->cache),
                          .method = method};
}
