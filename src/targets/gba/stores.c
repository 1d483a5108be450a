// More registers keep more values at hand, but all beyond four must be saved. So searches with different
// numbers race: each round drops the worst, and gives the rest longer.
#include "targets/gba/stores.h"

#include "targets/gba/coder.h"
#include "targets/gba/search.h"

enum { MOVES_A_CELL = 24, MOST_CELLS = 600, MOST_ENTRANTS = 32 };

typedef struct {
    const gba_plan *plan;
    int slots;
    int64_t rank;
} entrant;

static int compare_entrants(const void *first, const void *second) {
    const entrant *a = first, *b = second;
    return a->rank != b->rank   ? (a->rank < b->rank ? -1 : 1)
           : a->plan != b->plan ? (a->plan < b->plan ? -1 : 1)
                                : a->slots - b->slots;
}

static void run(entrant *runner, const gba_aims *aims, int64_t moves, gba_body *best) {
    gba_plan plan = bs_gba_copy_plan(runner->plan);
    bs_gba_search(&plan, &(gba_search){runner->slots, aims->for_size ? 1 : 2, moves});
    gba_body body = bs_gba_code(&plan, aims->registers, aims->for_size);
    runner->rank = bs_gba_rank(&body, aims->for_size);
    bs_gba_keep_better(best, &body, aims->for_size);
    free(plan.cells.at);
}

gba_body bs_gba_store(const gba_plan *plans, int count, const gba_aims *aims) {
    entrant entrants[MOST_ENTRANTS];
    size_t left = 0, cells = plans->cells.count;
    int most = __builtin_popcount(aims->registers);
    for (int i = 0; i < count; i++)
        for (int slots = 3; slots <= most; slots++)
            if (slots >= most - 1 || slots % (cells > MOST_CELLS || !aims->effort ? 4 : 1) == 0)
                entrants[left++] = (entrant){&plans[i], slots};
    int64_t moves = aims->effort ? (int64_t)BS_MIN(cells, MOST_CELLS) * MOVES_A_CELL << aims->effort : 0;
    gba_body best = {0};
    // Shares of the moves, in sixteenths.
    static const struct {
        size_t entrants;
        int share;
    } rounds[] = {{MOST_ENTRANTS, 3}, {3, 4}, {1, 9}};
    for (size_t round = 0; round < (moves ? BS_COUNT(rounds) : 1); round++) {
        left = BS_MIN(left, rounds[round].entrants);
        for (size_t i = 0; i < left; i++)
            run(&entrants[i], aims, moves * rounds[round].share / 16 / (int64_t)left, &best);
        qsort(entrants, left, sizeof *entrants, compare_entrants);
    }
    return best;
}
