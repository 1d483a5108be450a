// More registers keep more values at hand, but all beyond four must be saved. So searches with different
// numbers race: each round drops the worst, and gives the rest longer.
#include "targets/gba/stores.h"

#include "targets/gba/coder.h"
#include "targets/gba/registers.h"
#include "targets/gba/search.h"

// A small picture gets more than its share of moves, since each cycle is a larger part of it.
enum { MOVES_A_CELL = 24, MOST_CELLS = 600, SMALL_CELLS = 160, MOST_FAVOUR = 4 };

typedef struct {
    int slots;
    int64_t rank;
} entrant;

static int compare_entrants(const void *first, const void *second) {
    const entrant *a = first, *b = second;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : a->slots - b->slots;
}

static void run(const gba_plan *original, entrant *runner, const gba_aims *aims, int64_t moves,
                gba_body *best) {
    gba_plan plan = bs_gba_copy_plan(original);
    bs_gba_search(&plan, &(gba_search){runner->slots, aims->for_size ? 1 : 2, moves});
    gba_body body = bs_gba_code(&plan, aims->registers, aims->for_size);
    runner->rank = bs_gba_rank(&body, aims->for_size);
    bs_gba_keep_better(best, &body, aims->for_size);
    free(plan.cells.at);
}

gba_body bs_gba_store(const gba_plan *plan, const gba_aims *aims) {
    entrant entrants[GBA_MOST_SLOTS];
    size_t left = 0, cells = plan->cells.count;
    int most = __builtin_popcount(aims->registers);
    for (int slots = 3; slots <= most; slots++)
        if (slots >= most - 1 || slots % (cells > MOST_CELLS || !aims->effort ? 4 : 1) == 0)
            entrants[left++] = (entrant){slots};
    size_t weight =
        cells < SMALL_CELLS ? BS_MIN(MOST_FAVOUR * cells, SMALL_CELLS) : BS_MIN(cells, MOST_CELLS);
    int64_t moves = aims->effort ? (int64_t)weight * MOVES_A_CELL << aims->effort : 0;
    gba_body best = {0};
    // Shares of the moves, in sixteenths.
    static const struct {
        size_t entrants;
        int share;
    } rounds[] = {{GBA_MOST_SLOTS, 1}, {3, 3}, {1, 12}};
    for (size_t round = 0; round < (moves ? BS_COUNT(rounds) : 1); round++) {
        left = BS_MIN(left, rounds[round].entrants);
        for (size_t i = 0; i < left; i++)
            run(plan, &entrants[i], aims, moves * rounds[round].share / 16 / (int64_t)left, &best);
        qsort(entrants, left, sizeof *entrants, compare_entrants);
    }
    return best;
}
