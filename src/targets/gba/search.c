// The pixels themselves cost the same in any routine, so the cost here is the rest: a cycle for each store,
// each addition to the pointer and each value put in a register, and two for each LDM.
//
// Cells that touch on the screen make a run. A move reorders runs or regroups one's cells, and lets loose the
// cells that it disturbs. The walk gives loose cells the registers that best suit what is there and what
// comes next. It starts at the first change and stops when the registers and the pointer are as they were, so
// a move takes no longer in a large picture than in a small one.
#include "targets/gba/search.h"

#include "base/random.h"
#include "targets/gba/reach.h"
#include "targets/gba/registers.h"

enum { MOST_WORDS = 2 * GBA_MOST_SLOTS, MOST_CELLS = MOST_WORDS + 4, FARTHEST_MOVE = 48, LOOK_AHEAD = 48 };
enum { HOT = 5000, COLD = 250 };                       // in 65,536ths
enum { LOAD_COST = 16, CLOSED_COST = 4, NOISE = 12 };  // for choosing a slot
enum { REORDERS = 35, REGROUPS = 20, EDGE_MOVES = 8 }; // in a hundred moves; the rest reassign

typedef struct {
    gba_file file; // after it
    gba_reach reach;
    int file_cost, reach_cost;
    bool new_file, new_reach; // it must be walked again
    int count;
    gba_cell cells[MOST_CELLS];
} run;

typedef struct {
    run *changed;
    run was;
} undo;

typedef struct {
    const gba_search *search;
    gba_reach start;
    bs_random random;
    int count;
    run *runs, **order;
    // The move being tried:
    int first, last; // the places that it changed
    bool reordered;
    run *old_order[FARTHEST_MOVE + 8];
    undo *undos;
    int undo_count;
    uint32_t *saved_in, move;
} annealer;

// Faster than a division, which would be much of a move's time.
static int below(annealer *anneal, int limit) {
    return (int)((bs_random_next(&anneal->random) >> 32) * (uint64_t)limit >> 32);
}

static size_t bytes_in_use(const run *each) {
    return offsetof(run, cells) + sizeof(gba_cell) * (size_t)each->count;
}

static run *edit(annealer *anneal, int place) {
    run *each = anneal->order[place];
    uint32_t *saved_in = &anneal->saved_in[each - anneal->runs];
    if (*saved_in != anneal->move) {
        *saved_in = anneal->move;
        undo *entry = &anneal->undos[anneal->undo_count++];
        entry->changed = each;
        memcpy(&entry->was, each, bytes_in_use(each));
    }
    return each;
}

// The next value that each slot must hold, as far as the cells that are not loose say.
typedef struct {
    gba_file file;
    uint32_t care[GBA_LANES];
} outlook;

static void look_ahead(const annealer *anneal, int place, int index, outlook *next) {
    unsigned unseen = (1u << anneal->search->slots) - 1;
    for (int left = LOOK_AHEAD; place < anneal->count && unseen && left > 0; place++, index = 0) {
        const run *each = anneal->order[place];
        left -= each->count - index;
        for (const gba_cell *cell = each->cells + index; cell < each->cells + each->count; cell++)
            if (!cell->loose && unseen >> cell->slot & 1) {
                unseen &= ~(1u << cell->slot);
                next->file.values[cell->slot] = cell->value;
                next->care[cell->slot] = cell->kind < GBA_LOW_BYTE ? gba_care(cell) : 0;
            }
    }
}

// What it costs to have a cell's value in a slot between what is there and what must come.
static int slot_cost(const gba_file *file, const outlook *next, const gba_cell *cell, int slot) {
    bool known = file->known >> slot & 1, scratch = cell->kind >= GBA_LOW_BYTE;
    if (known && !scratch && !((file->values[slot] ^ cell->value) & gba_care(cell)))
        return 0;
    uint32_t care = next->care[slot], wanted = care ? next->file.values[slot] : 0;
    bool was_ready = !care || (known && !((file->values[slot] ^ wanted) & care));
    bool is_ready = !care || (!scratch && !((cell->value ^ wanted) & care & gba_care(cell)));
    bool closed = file->touched >> slot & 1;
    return LOAD_COST * (1 + was_ready - is_ready) + (closed != scratch ? CLOSED_COST : 0);
}

// An STM takes its registers in rising order, so this is an alignment of two sequences.
static void assign(annealer *anneal, const gba_file *file, int place, gba_cell *cells, int count) {
    outlook next = {0};
    look_ahead(anneal, place, (int)(cells + count - anneal->order[place]->cells), &next);
    int spare = anneal->search->slots - count, costs[GBA_MOST_SLOTS] = {0};
    // For each cell, how many slots are best skipped before it, if at most so many may be.
    uint8_t skips[GBA_MOST_SLOTS][GBA_MOST_SLOTS];
    for (int i = 0; i < count; i++) {
        uint64_t noise = bs_random_next(&anneal->random);
        for (int skipped = 0; skipped <= spare; skipped++, noise >>= 4) {
            costs[skipped] += slot_cost(file, &next, &cells[i], i + skipped) + (int)(noise & 15) * NOISE / 16;
            skips[i][skipped] = (uint8_t)skipped;
            if (skipped && costs[skipped - 1] < costs[skipped] + (int)(noise >> 59 & 1)) {
                costs[skipped] = costs[skipped - 1];
                skips[i][skipped] = skips[i][skipped - 1];
            }
        }
    }
    for (int i = count; i-- > 0;) {
        spare = skips[i][spare];
        cells[i].slot = (uint8_t)(i + spare);
        cells[i].loose = false;
    }
    if (cells->kind == GBA_HALF) { // it may as well bring a word that is wanted later
        uint32_t wanted = next.care[cells->slot] ? next.file.values[cells->slot] : 0;
        cells->value = (wanted ^ cells->value) & 0xFFFF ? cells->value & 0xFFFF : wanted;
    }
}

static int walk_file(annealer *anneal, int place, gba_file *file) {
    run *each = anneal->order[place];
    int cost = 0, count;
    for (gba_cell *cell = each->cells, *end = cell + each->count; cell < end; cell += count) {
        count = gba_store_length(cell, end);
        if (count == 1 && cell->kind < GBA_LOW_BYTE) {
            bool misses = !gba_holders(file, cell->value, gba_care(cell));
            cell->loose = misses && (cell->loose || !cell->missed);
            cell->missed = misses;
        }
        if (cell->loose)
            assign(anneal, file, place, cell, count);
        gba_supply supply;
        bs_gba_supply(file, cell, count, &supply);
        cost += 1 + supply.made + supply.opens * anneal->search->ldm_cost;
        for (; supply.loaded; supply.loaded &= supply.loaded - 1)
            cost++;
    }
    return cost;
}

static int walk_reach(const run *each, gba_reach *reach) {
    int cost = 0, count;
    for (const gba_cell *cell = each->cells, *end = cell + each->count; cell < end; cell += count) {
        count = gba_store_length(cell, end);
        cost += bs_gba_reach(reach, cell, count);
    }
    return cost;
}

// Each returns the change in cost.
static int walk_files(annealer *anneal) {
    int change = 0;
    bool differs = false;
    for (int place = anneal->first; place < anneal->count && (differs || place <= anneal->last); place++) {
        if (!differs && !anneal->order[place]->new_file)
            continue;
        run *each = edit(anneal, place);
        gba_file file = place ? anneal->order[place - 1]->file : GBA_EMPTY_FILE;
        change -= each->file_cost;
        change += each->file_cost = walk_file(anneal, place, &file);
        differs = memcmp(&file, &each->file, sizeof file) != 0;
        each->file = file;
        each->new_file = false;
    }
    return change;
}

static int walk_reaches(annealer *anneal) {
    int change = 0;
    bool differs = false;
    for (int place = anneal->first; place < anneal->count && (differs || place <= anneal->last); place++) {
        if (!differs && !anneal->order[place]->new_reach)
            continue;
        run *each = edit(anneal, place);
        gba_reach reach = place ? anneal->order[place - 1]->reach : anneal->start;
        change -= each->reach_cost;
        change += each->reach_cost = walk_reach(each, &reach);
        differs = memcmp(&reach, &each->reach, sizeof reach) != 0;
        each->reach = reach;
        each->new_reach = false;
    }
    return change;
}

static run *disturb(annealer *anneal, int place, bool moves_pointer) {
    run *each = edit(anneal, place);
    each->new_file = true;
    each->new_reach |= moves_pointer;
    anneal->last = BS_MAX(anneal->last, place);
    return each;
}

static void loosen(run *each) {
    for (int i = 0; i < each->count; i++)
        each->cells[i].loose = true;
}

static bool reassign(annealer *anneal, int place) {
    int runs = below(anneal, 4);
    run *each = disturb(anneal, place, false);
    if (!runs) {
        gba_cell *cell = &each->cells[below(anneal, each->count)];
        while (cell->joined)
            cell--;
        cell->loose = true;
    }
    for (int i = place; i < place + runs && i < anneal->count; i++)
        loosen(disturb(anneal, i, false));
    return true;
}

static bool can_join(const run *each, int index) {
    return index > 0 && index < each->count && each->cells[index].kind == GBA_WORD &&
           each->cells[index - 1].kind == GBA_WORD;
}

// Parts or joins two words, or moves a parting.
static bool regroup(annealer *anneal, int place) {
    run *each = anneal->order[place];
    int index = below(anneal, each->count), other = below(anneal, each->count);
    if (!can_join(each, index))
        return false;
    each = disturb(anneal, place, true);
    if (each->cells[index].joined && below(anneal, 4))
        for (int i = 0; i < each->count; i++, other = (other + 1) % each->count)
            if (can_join(each, other) && !each->cells[other].joined) {
                each->cells[other].joined = true;
                if (below(anneal, 3) == 0)
                    index = 0;
                break;
            }
    if (index)
        each->cells[index].joined ^= true;
    loosen(each);
    for (int i = 0; i < each->count; i++)
        if (gba_store_length(&each->cells[i], each->cells + each->count) > anneal->search->slots)
            return false;
    return true;
}

// Stores an edge first or last.
static bool move_edge(annealer *anneal, int place) {
    run *each = anneal->order[place];
    int from = below(anneal, 2) ? 0 : each->count - 1, to = each->count - 1 - from;
    if (each->cells[from].kind == GBA_WORD || from == to)
        return false;
    each = disturb(anneal, place, true);
    gba_cell edge = each->cells[from];
    memmove(each->cells + (to ? 0 : 1), each->cells + (to ? 1 : 0), sizeof edge * (size_t)(each->count - 1));
    each->cells[to] = edge;
    each->cells[to].loose = true;
    return true;
}

// Reverses the runs of a stretch, or takes a few from one of its ends to the other.
static bool reorder(annealer *anneal, int place) {
    int length = 2 + below(anneal, 1 + below(anneal, below(anneal, 4) ? 8 : FARTHEST_MOVE));
    if (place + length > anneal->count)
        return false;
    run **order = anneal->order + place;
    memcpy(anneal->old_order, order, sizeof(run *) * (size_t)length);
    anneal->reordered = true;
    int block = below(anneal, 3) ? 1 : 1 + below(anneal, BS_MIN(4, length - 1));
    int way = below(anneal, 7);
    bool reverses = way == 0 && length <= 6, forward = way & 1;
    int turn = forward ? block : length - block;
    for (int i = 0; i < length; i++)
        order[i] = anneal->old_order[reverses ? length - 1 - i : (i + turn) % length];
    for (int i = 0; i <= length && place + i < anneal->count; i++) {
        bool moved = i < length && (reverses || (forward ? i >= length - block : i < block));
        if (moved)
            loosen(disturb(anneal, place + i, true));
        else if (i == 0 || i == length || i == length - turn)
            disturb(anneal, place + i, true);
    }
    anneal->old_order[length] = NULL;
    return true;
}

static void begin_move(annealer *anneal, int place) {
    anneal->move++;
    anneal->undo_count = 0;
    anneal->reordered = false;
    anneal->first = anneal->last = place;
}

static void take_back(annealer *anneal) {
    for (const undo *entry = anneal->undos; entry < anneal->undos + anneal->undo_count; entry++)
        memcpy(entry->changed, &entry->was, bytes_in_use(&entry->was));
    for (int i = 0; anneal->reordered && anneal->old_order[i]; i++)
        anneal->order[anneal->first + i] = anneal->old_order[i];
}

// A move that costs n cycles is taken with the chance (heat / 65536) to the power n.
static int try_move(annealer *anneal, int heat) {
    int place = below(anneal, anneal->count), kind = below(anneal, 100), allowed = 0;
    while (below(anneal, 65536) < heat)
        allowed++;
    begin_move(anneal, place);
    bool possible = kind < REORDERS                           ? reorder(anneal, place)
                    : kind < REORDERS + REGROUPS              ? regroup(anneal, place)
                    : kind < REORDERS + REGROUPS + EDGE_MOVES ? move_edge(anneal, place)
                                                              : reassign(anneal, place);
    int change = possible ? walk_reaches(anneal) : 0;
    if (possible && (change += walk_files(anneal)) <= allowed)
        return change;
    take_back(anneal);
    return 0;
}

// The first attempt: in screen order, with every STM as long as it can be.
static void list_runs(annealer *anneal, const gba_plan *plan) {
    int slots = anneal->search->slots, words = 0;
    BS_VECTOR(run) runs = {0};
    run *each = NULL;
    BS_EACH(const gba_cell, cell, plan->cells) {
        bool word = cell->kind == GBA_WORD, after_word = each && cell[-1].kind == GBA_WORD;
        if (!each || gba_cell_end(cell - 1) != cell->offset || each->count == MOST_CELLS ||
            (word && words && (!after_word || words == MOST_WORDS / slots * slots))) {
            each = BS_APPEND(runs);
            each->new_file = each->new_reach = true;
            words = 0;
        }
        gba_cell *added = &each->cells[each->count++];
        *added = (gba_cell){cell->offset, cell->value, cell->kind, .joined = word && words % slots, true};
        words += word;
    }
    anneal->runs = runs.at;
    anneal->count = (int)runs.count;
}

static void write_back(const annealer *anneal, gba_plan *plan) {
    gba_cell *cell = plan->cells.at;
    for (int place = 0; place < anneal->count; cell += anneal->order[place++]->count)
        memcpy(cell, anneal->order[place]->cells, sizeof *cell * (size_t)anneal->order[place]->count);
}

void bs_gba_search(gba_plan *plan, const gba_search *search) {
    annealer anneal = {search, gba_reach_at(plan->base), {(uint64_t)search->moves}};
    list_runs(&anneal, plan);
    size_t count = (size_t)anneal.count;
    if (!count)
        return;
    anneal.order = bs_alloc(count, sizeof(run *));
    anneal.undos = bs_alloc(count, sizeof *anneal.undos);
    anneal.saved_in = bs_alloc(count, sizeof *anneal.saved_in);
    for (size_t i = 0; i < count; i++)
        anneal.order[i] = &anneal.runs[i];
    begin_move(&anneal, 0);
    anneal.last = anneal.count - 1;
    int cost = walk_reaches(&anneal) + walk_files(&anneal), best = cost;
    write_back(&anneal, plan);
    // With few moves for each run, there is no time to repair what heat breaks.
    int64_t hot = BS_MIN(HOT, COLD + search->moves / anneal.count * 10);
    for (int64_t left = search->moves; left-- > 0;) {
        cost += try_move(&anneal, (int)(COLD + (hot - COLD) * left / search->moves * left / search->moves));
        if (cost < best && left % anneal.count == 0) {
            best = cost;
            write_back(&anneal, plan);
        }
    }
    free(anneal.saved_in);
    free(anneal.undos);
    free(anneal.order);
    free(anneal.runs);
}
