// Method. Simulated annealing: make a small random change, keep it if the code gets no dearer, and sometimes
// keep it anyway, less often as the temperature falls. The pixels themselves cost the same in any routine, so
// the cost here is the rest: a cycle for each store, each addition to the pointer and each value put in a
// register, and two for each LDM.
//
// Chunks that touch on the screen make a *run*. A move reorders runs or regroups one's chunks, and leaves the
// chunks that it disturbs unassigned. Evaluation gives those the slots that best suit what is in the
// registers and what comes next. It starts at the first change, and stops when the registers and the pointer
// are as they were, so a move takes no longer in a large picture than in a small one.
//
// Invariants, between moves:
// - every order of the runs draws the picture, since no two chunks overlap;
// - no chunk is unassigned, and the slots within an STM rise;
// - each run holds the registers and the pointer as they are after it, and its own cost;
// - all chance comes from one generator, seeded by the number of moves, so the result is always the same.
#include "targets/gba/search.h"

#include "base/random.h"
#include "targets/gba/reach.h"
#include "targets/gba/registers.h"

enum { MOST_WORDS = 2 * GBA_MOST_SLOTS, MOST_CHUNKS = MOST_WORDS + 4 }; // in a run
enum { FARTHEST_MOVE = 48, LOOK_AHEAD = 48 };                           // in runs, and in chunks
enum { HOT = 5000, COLD = 250, CERTAIN = 65536 };                       // chances
enum { LOAD_COST = 16, TOUCHED_COST = 4, NOISE = 12 };                  // for choosing a slot
enum { REORDERS = 35, REGROUPS = 20, EDGE_MOVES = 8 }; // in a hundred moves; the rest reassign

typedef struct {
    gba_register_state registers; // after it
    gba_reach pointer;            // after it
    int register_cost, pointer_cost;
    bool registers_stale, pointer_stale; // it must be evaluated again
    int count;
    gba_chunk chunks[MOST_CHUNKS];
} run;

typedef struct {
    run *changed;
    run was;
} undo_entry;

typedef struct {
    const gba_search *search;
    gba_reach start;
    bs_random random;
    int count;
    run *runs, **order; // a *place* is an index in `order`

    // The move being tried:
    uint32_t move;   // its number
    int first, last; // the places that it changed
    int reordered;   // how many places, from `first` on, `old_order` has
    run *old_order[FARTHEST_MOVE + 8];
    undo_entry *undo_log;
    int undo_count;
    uint32_t *logged_in; // for each run, the last move that logged it
} annealer;

// Faster than a division, which would be much of a move's time.
static int random_below(annealer *anneal, int limit) {
    return (int)((bs_random_next(&anneal->random) >> 32) * (uint64_t)limit >> 32);
}

// ---- Undoing ----

static size_t bytes_in_use(const run *each) {
    return offsetof(run, chunks) + sizeof(gba_chunk) * (size_t)each->count;
}

static void begin_move(annealer *anneal, int place) {
    anneal->move++;
    anneal->undo_count = 0;
    anneal->reordered = 0;
    anneal->first = place;
    anneal->last = place;
}

// The run at a place, logged so that it may be changed.
static run *edit(annealer *anneal, int place) {
    run *each = anneal->order[place];
    uint32_t *logged_in = &anneal->logged_in[each - anneal->runs];
    if (*logged_in != anneal->move) {
        *logged_in = anneal->move;
        undo_entry *entry = &anneal->undo_log[anneal->undo_count++];
        entry->changed = each;
        memcpy(&entry->was, each, bytes_in_use(each));
    }
    return each;
}

static void undo_move(annealer *anneal) {
    for (const undo_entry *entry = anneal->undo_log; entry < anneal->undo_log + anneal->undo_count; entry++)
        memcpy(entry->changed, &entry->was, bytes_in_use(&entry->was));
    for (int i = 0; i < anneal->reordered; i++)
        anneal->order[anneal->first + i] = anneal->old_order[i];
}

// ---- Register allocation ----

// The next value that each slot must hold, as far as the assigned chunks say. With a mask of 0, any will do.
typedef struct {
    uint32_t values[GBA_LANES], masks[GBA_LANES];
} next_uses;

static void find_next_uses(const annealer *anneal, int place, int index, next_uses *next) {
    unsigned unseen = (1u << anneal->search->slots) - 1;
    for (int left = LOOK_AHEAD; place < anneal->count && unseen && left > 0; place++) {
        const run *each = anneal->order[place];
        for (const gba_chunk *chunk = each->chunks + index; chunk < each->chunks + each->count; chunk++)
            if (!chunk->unassigned && unseen >> chunk->slot & 1) {
                unseen &= ~(1u << chunk->slot);
                next->values[chunk->slot] = chunk->value;
                next->masks[chunk->slot] = gba_is_merged(chunk) ? 0 : gba_stored_bits(chunk);
            }
        left -= each->count - index;
        index = 0;
    }
}

// What it costs to put a chunk's value in a slot: its own load, and one more or fewer for the slot's next
// use.
static int slot_cost(const gba_register_state *registers, const next_uses *next, const gba_chunk *chunk,
                     int slot) {
    bool known = registers->known >> slot & 1, scratch = gba_is_merged(chunk);
    uint32_t held = registers->values[slot];
    if (known && !scratch && !((held ^ chunk->value) & gba_stored_bits(chunk)))
        return 0;
    uint32_t mask = next->masks[slot], wanted = next->values[slot];
    bool was_ready = !mask || (known && !((held ^ wanted) & mask));
    bool is_ready = !mask || (!scratch && !((chunk->value ^ wanted) & mask & gba_stored_bits(chunk)));
    bool touched = registers->touched >> slot & 1;
    return LOAD_COST * (1 + was_ready - is_ready) + (touched != scratch ? TOUCHED_COST : 0);
}

// Chooses the slots of one store. An STM takes its registers in rising order, so this aligns two sequences,
// by dynamic programming on the number of slots skipped. A little noise breaks ties differently each time.
static void assign_slots(annealer *anneal, const gba_register_state *registers, int place, gba_chunk *chunks,
                         int count) {
    next_uses next = {0};
    find_next_uses(anneal, place, (int)(chunks + count - anneal->order[place]->chunks), &next);
    int spare = anneal->search->slots - count, costs[GBA_MOST_SLOTS] = {0};
    // For each chunk, how many slots are best skipped before it, if at most so many may be.
    uint8_t skips[GBA_MOST_SLOTS][GBA_MOST_SLOTS];
    for (int i = 0; i < count; i++) {
        uint64_t noise = bs_random_next(&anneal->random);
        for (int skipped = 0; skipped <= spare; skipped++) {
            costs[skipped] += slot_cost(registers, &next, &chunks[i], i + skipped);
            costs[skipped] += (int)(noise & 15) * NOISE / 16;
            skips[i][skipped] = (uint8_t)skipped;
            if (skipped && costs[skipped - 1] < costs[skipped] + (int)(noise >> 59 & 1)) {
                costs[skipped] = costs[skipped - 1];
                skips[i][skipped] = skips[i][skipped - 1];
            }
            noise >>= 4;
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        spare = skips[i][spare];
        chunks[i].slot = (uint8_t)(i + spare);
        chunks[i].unassigned = false;
    }
    if (chunks->kind == GBA_HALF) { // it may as well bring a word that is wanted later
        uint32_t wanted = next.masks[chunks->slot] ? next.values[chunks->slot] : 0;
        chunks->value = (wanted ^ chunks->value) & 0xFFFF ? chunks->value & 0xFFFF : wanted;
    }
}

// ---- Evaluation ----

// Steps the registers through a run, and returns the cost of its stores and their values.
static int register_cost(annealer *anneal, int place, gba_register_state *registers) {
    run *each = anneal->order[place];
    int cost = 0;
    for (gba_chunk *chunk = each->chunks, *end = chunk + each->count; chunk < end;) {
        int count = gba_store_length(chunk, end);
        if (count == 1 && !gba_is_merged(chunk)) { // one that has just lost its value needs a new slot
            bool misses = !gba_slots_holding(registers, chunk->value, gba_stored_bits(chunk));
            chunk->unassigned = misses && (chunk->unassigned || !chunk->missed);
            chunk->missed = misses;
        }
        if (chunk->unassigned)
            assign_slots(anneal, registers, place, chunk, count);
        gba_setup setup;
        bs_gba_set_up_store(registers, chunk, count, &setup);
        cost += 1 + setup.op_count + setup.opens_ldm * anneal->search->ldm_cost;
        for (unsigned loaded = setup.loaded; loaded; loaded &= loaded - 1)
            cost++;
        chunk += count;
    }
    return cost;
}

// Steps the pointer through a run, and returns its additions.
static int pointer_cost(const run *each, gba_reach *pointer) {
    int cost = 0;
    for (const gba_chunk *chunk = each->chunks, *end = chunk + each->count; chunk < end;) {
        int count = gba_store_length(chunk, end);
        cost += bs_gba_reach(pointer, chunk, count);
        chunk += count;
    }
    return cost;
}

// These two bring the runs up to date after a move, and return the change in cost.
static int update_registers(annealer *anneal) {
    int change = 0;
    bool differs = false; // what the run before leaves has changed
    for (int place = anneal->first; place < anneal->count && (differs || place <= anneal->last); place++) {
        if (!differs && !anneal->order[place]->registers_stale)
            continue;
        run *each = edit(anneal, place);
        gba_register_state registers = place ? anneal->order[place - 1]->registers : GBA_UNKNOWN_REGISTERS;
        int cost = register_cost(anneal, place, &registers);
        change += cost - each->register_cost;
        differs = memcmp(&registers, &each->registers, sizeof registers) != 0;
        each->register_cost = cost;
        each->registers = registers;
        each->registers_stale = false;
    }
    return change;
}

static int update_pointer(annealer *anneal) {
    int change = 0;
    bool differs = false;
    for (int place = anneal->first; place < anneal->count && (differs || place <= anneal->last); place++) {
        if (!differs && !anneal->order[place]->pointer_stale)
            continue;
        run *each = edit(anneal, place);
        gba_reach pointer = place ? anneal->order[place - 1]->pointer : anneal->start;
        int cost = pointer_cost(each, &pointer);
        change += cost - each->pointer_cost;
        differs = memcmp(&pointer, &each->pointer, sizeof pointer) != 0;
        each->pointer_cost = cost;
        each->pointer = pointer;
        each->pointer_stale = false;
    }
    return change;
}

static int evaluate(annealer *anneal) {
    int change = update_pointer(anneal);
    return change + update_registers(anneal);
}

// ---- Moves. Each returns false if it cannot be made, and is then undone ----

static run *mark_stale(annealer *anneal, int place, bool moves_pointer) {
    run *each = edit(anneal, place);
    each->registers_stale = true;
    each->pointer_stale |= moves_pointer;
    anneal->last = BS_MAX(anneal->last, place);
    return each;
}

static void unassign(run *each) {
    for (int i = 0; i < each->count; i++)
        each->chunks[i].unassigned = true;
}

// Chooses new slots for one store, or for up to three runs.
static bool reassign(annealer *anneal, int place) {
    int runs = random_below(anneal, 4);
    run *each = mark_stale(anneal, place, false);
    if (!runs) {
        gba_chunk *chunk = &each->chunks[random_below(anneal, each->count)];
        while (chunk->joined)
            chunk--;
        chunk->unassigned = true;
    }
    for (int i = place; i < place + runs && i < anneal->count; i++)
        unassign(mark_stale(anneal, i, false));
    return true;
}

static bool can_join(const run *each, int index) {
    return index > 0 && index < each->count && each->chunks[index].kind == GBA_WORD &&
           each->chunks[index - 1].kind == GBA_WORD;
}

// Joins the first two words that are apart, looking round from an index. False if there are none.
static bool join_any(run *each, int from) {
    for (int i = 0; i < each->count; i++) {
        int index = (from + i) % each->count;
        if (can_join(each, index) && !each->chunks[index].joined) {
            each->chunks[index].joined = true;
            return true;
        }
    }
    return false;
}

// Splits an STM, joins two stores, or moves the split between two.
static bool regroup(annealer *anneal, int place) {
    run *each = anneal->order[place];
    int index = random_below(anneal, each->count);
    int other = random_below(anneal, each->count);
    if (!can_join(each, index))
        return false;
    each = mark_stale(anneal, place, true);
    bool joined_another = false;
    if (each->chunks[index].joined && random_below(anneal, 4))
        joined_another = join_any(each, other);
    if (!joined_another || random_below(anneal, 3))
        each->chunks[index].joined = !each->chunks[index].joined;
    unassign(each);
    for (int i = 0; i < each->count; i++)
        if (gba_store_length(&each->chunks[i], each->chunks + each->count) > anneal->search->slots)
            return false;
    return true;
}

// Takes a halfword from one end of its run to the other.
static bool move_edge(annealer *anneal, int place) {
    run *each = anneal->order[place];
    int from = random_below(anneal, 2) ? 0 : each->count - 1, to = each->count - 1 - from;
    if (each->chunks[from].kind == GBA_WORD || from == to)
        return false;
    each = mark_stale(anneal, place, true);
    gba_chunk edge = each->chunks[from];
    size_t others = sizeof edge * (size_t)(each->count - 1);
    if (from == 0)
        memmove(each->chunks, each->chunks + 1, others);
    else
        memmove(each->chunks + 1, each->chunks, others);
    each->chunks[to] = edge;
    each->chunks[to].unassigned = true;
    return true;
}

// Reverses the runs of a stretch, or takes a block of a few from one of its ends to the other.
static bool reorder(annealer *anneal, int place) {
    int longest = random_below(anneal, 4) ? 8 : FARTHEST_MOVE;
    int length = 2 + random_below(anneal, 1 + random_below(anneal, longest)); // short ones are likelier
    if (place + length > anneal->count)
        return false;
    run **order = anneal->order + place;
    memcpy(anneal->old_order, order, sizeof(run *) * (size_t)length);
    anneal->reordered = length;
    int block = random_below(anneal, 3) ? 1 : 1 + random_below(anneal, BS_MIN(4, length - 1));
    int way = random_below(anneal, 7);
    bool reverses = way == 0 && length <= 6, forward = way & 1;
    int rotation = forward ? block : length - block;
    for (int i = 0; i < length; i++)
        order[i] = anneal->old_order[reverses ? length - 1 - i : (i + rotation) % length];
    for (int i = 0; i <= length && place + i < anneal->count; i++) {
        bool moved = i < length && (reverses || (forward ? i >= length - block : i < block));
        bool follows_another = i == 0 || i == length || i == length - rotation;
        if (moved)
            unassign(mark_stale(anneal, place + i, true));
        else if (follows_another)
            mark_stale(anneal, place + i, true);
    }
    return true;
}

static bool make_move(annealer *anneal, int place, int kind) {
    if (kind < REORDERS)
        return reorder(anneal, place);
    if (kind < REORDERS + REGROUPS)
        return regroup(anneal, place);
    if (kind < REORDERS + REGROUPS + EDGE_MOVES)
        return move_edge(anneal, place);
    return reassign(anneal, place);
}

// Returns the change in cost. A move that costs n cycles is kept with the chance (temperature / CERTAIN) to
// the power n.
static int try_move(annealer *anneal, int temperature) {
    int place = random_below(anneal, anneal->count);
    int kind = random_below(anneal, 100);
    int allowed = 0;
    while (random_below(anneal, CERTAIN) < temperature)
        allowed++;
    begin_move(anneal, place);
    if (make_move(anneal, place, kind)) {
        int change = evaluate(anneal);
        if (change <= allowed)
            return change;
    }
    undo_move(anneal);
    return 0;
}

// ---- The whole search ----

// The first attempt: in screen order, with every STM as long as it can be. A run has one stretch of words.
static void list_runs(annealer *anneal, const gba_plan *plan) {
    int slots = anneal->search->slots, words = 0;
    BS_VECTOR(run) runs = {0};
    run *each = NULL;
    BS_EACH(const gba_chunk, chunk, plan->chunks) {
        bool is_word = chunk->kind == GBA_WORD;
        bool touches = each && gba_chunk_end(chunk - 1) == chunk->offset;
        bool words_are_over = words && (chunk[-1].kind != GBA_WORD || words == MOST_WORDS / slots * slots);
        if (!touches || each->count == MOST_CHUNKS || (is_word && words_are_over)) {
            each = BS_APPEND(runs);
            each->registers_stale = true;
            each->pointer_stale = true;
            words = 0;
        }
        each->chunks[each->count++] = (gba_chunk){.offset = chunk->offset,
                                                  .value = chunk->value,
                                                  .kind = chunk->kind,
                                                  .joined = is_word && words % slots,
                                                  .unassigned = true};
        words += is_word;
    }
    anneal->runs = runs.at;
    anneal->count = (int)runs.count;
}

static void write_back(const annealer *anneal, gba_plan *plan) {
    gba_chunk *chunk = plan->chunks.at;
    for (int place = 0; place < anneal->count; place++) {
        const run *each = anneal->order[place];
        memcpy(chunk, each->chunks, sizeof *chunk * (size_t)each->count);
        chunk += each->count;
    }
}

void bs_gba_search(gba_plan *plan, const gba_search *search) {
    annealer anneal = {
        .search = search, .start = gba_reach_at(plan->base), .random = {(uint64_t)search->moves}};
    list_runs(&anneal, plan);
    size_t count = (size_t)anneal.count;
    if (!count)
        return;
    anneal.order = bs_alloc(count, sizeof(run *));
    anneal.undo_log = bs_alloc(count, sizeof *anneal.undo_log);
    anneal.logged_in = bs_alloc(count, sizeof *anneal.logged_in);
    for (size_t i = 0; i < count; i++)
        anneal.order[i] = &anneal.runs[i];
    begin_move(&anneal, 0);
    anneal.last = anneal.count - 1;
    int cost = evaluate(&anneal), best = cost;
    write_back(&anneal, plan);

    // With few moves for each run, there is no time to repair what heat breaks.
    int64_t hot = BS_MIN(HOT, COLD + search->moves / anneal.count * 10);
    for (int64_t left = search->moves - 1; left >= 0; left--) {
        int64_t temperature = COLD + (hot - COLD) * left / search->moves * left / search->moves;
        cost += try_move(&anneal, (int)temperature);
        if (cost < best && left % anneal.count == 0) { // copying it every time would cost more than the moves
            best = cost;
            write_back(&anneal, plan);
        }
    }
    free(anneal.logged_in);
    free(anneal.undo_log);
    free(anneal.order);
    free(anneal.runs);
}
