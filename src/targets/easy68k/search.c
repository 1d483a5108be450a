// Finds each routine's shapes, and whether the table is worth its setting up.
//
// layers.c gives a first drawing and anneal.c improves it, by the estimates of cost.h. Since the best shapes
// depend on where the coordinates come from, a small sprite is searched once for each method, and the
// coder's true count decides. Every drawing on the way is a right one, so less effort only costs speed.
#include "targets/easy68k/anneal.h"
#include "targets/easy68k/build.h"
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

static void search_sprite(const easy_build *build, easy_routine *routine, size_t about) {
    const bs_request *request = build->request;
    int64_t least = 0;
    for (easy_method method = EASY_ADDED; method <= EASY_TABLED; method++) {
        bool may_win = request->goal == BS_FOR_CYCLES ? method == EASY_ADDED
                                                      : about <= FEW_SHAPES || method == EASY_TABLED;
        bool spare = method == EASY_ADDED && request->max_bytes;
        if (!may_win && !spare)
            continue;
        easy_shapes shapes = find_shapes(&routine->grid, about, method, request->effort);
        int64_t count =
            bs_easy_count_code(&(easy_coding){.art = &build->art, .shapes = &shapes, .method = method});
        for (size_t i = 0; i < shapes.count && spare; i++)
            *BS_APPEND(routine->without_table) = shapes.at[i];
        if (least && count >= least) {
            free(shapes.at);
            continue;
        }
        least = count;
        free(routine->drawing.shapes.at);
        routine->drawing = (easy_drawing){.shapes = shapes, .method = method};
    }
}

static void search_routine(void *context, size_t index, int worker) {
    (void)worker;
    const easy_build *build = context;
    easy_routine *routine = &build->routines.at[index];
    if (routine->twin)
        return;
    if (routine->action == EASY_RESTORE) {
        routine->tiles = bs_easy_cut_tiles(&routine->grid, true);
        return;
    }
    routine->drawing = (easy_drawing){bs_easy_paint_layers(&routine->grid, 0, 0), EASY_LISTED};
    size_t about = routine->drawing.shapes.count;
    bool small = build->request->goal == BS_FOR_SIZE;
    if (about > EASY_MOST_UNROLLED)
        return;
    if (!build->options.backdrop && (!small || !about)) {
        search_sprite(build, routine, about);
        return;
    }
    free(routine->drawing.shapes.at);
    easy_method method = small ? EASY_LISTED : EASY_FIXED;
    routine->drawing =
        (easy_drawing){find_shapes(&routine->grid, about, method, build->request->effort), method};
}

void bs_easy_search(easy_build *build) {
    bs_run_tasks(&build->request->workers, "searching", build->routines.count, search_routine, build);
}
