// Method. A beam search, with a layer for each store. A state is where the pointer is after that store, and
// its cost is the additions so far. From each state the store is tried in every addressing mode; from the
// cheapest, also after an addition. The positions tried are the *targets*: those from which one of the next
// few stores needs no addition. The route is read backwards from the cheapest state of the last layer.
//
// Invariants. A layer is never empty, since an addition can always put the pointer on the store. Its states
// have different positions.
#include "targets/gba/route.h"

enum { BEAM = 24, LOOK_AHEAD = 4, MOST_TARGETS = LOOK_AHEAD + 5 };

typedef struct {
    int before, after; // the pointer, on either side of the store
    int cost;
    int parent; // its index in the layer before
} state;

typedef struct {
    state states[BEAM];
    int count, least_cost;
} layer;

// The making of one layer from the one before.
typedef struct {
    const gba_access *access;
    int targets[MOST_TARGETS], target_count;
    const layer *previous;
    layer *next;
} expansion;

// The nearest position to `wanted` from which a single store reaches. A merged byte is held back by its
// halfword's store, since a byte load reaches as far as a word's.
static int within_reach(const gba_access *access, int wanted) {
    int at = access->chunks->offset;
    int reach = access->chunks->kind == GBA_WORD ? ARM_WORD_REACH : ARM_HALF_REACH;
    return BS_MAX(at - reach, BS_MIN(wanted, at + reach));
}

static void add_state(layer *next, state added) {
    if (next->count && added.cost > next->least_cost + 1)
        return;
    next->least_cost = next->count ? BS_MIN(next->least_cost, added.cost) : added.cost;
    int worst = 0;
    for (int i = 0; i < next->count; i++) {
        if (next->states[i].after == added.after) {
            if (added.cost < next->states[i].cost)
                next->states[i] = added;
            return;
        }
        if (next->states[i].cost > next->states[worst].cost)
            worst = i;
    }
    if (next->count < BEAM)
        next->states[next->count++] = added;
    else if (added.cost < next->states[worst].cost)
        next->states[worst] = added;
}

// Tries the store with the pointer at `before`: as it is, with write-back, and post-indexed.
static void try_store(const expansion *step, int parent, int before) {
    const gba_access *access = step->access;
    const state *from = &step->previous->states[parent];
    int at = access->chunks->offset, size = 4 * access->count;
    int word = before - (before & 3); // an STM ignores the low bits
    bool is_stm = access->count > 1;
    bool at_start = word == at || word == at - 4, at_end = word == at + size || word == at + size - 4;
    if (is_stm ? !at_start && !at_end : within_reach(access, before) != before)
        return;
    int additions = before == from->after ? 0 : bs_arm_move_by(NULL, 0, 0, before - from->after);
    state tried = {.before = before, .after = before, .cost = from->cost + additions, .parent = parent};
    add_state(step->next, tried);
    tried.after = is_stm ? before + (at_start ? size : -size) : at;
    add_state(step->next, tried);
    if (is_stm || before != at)
        return;
    for (int i = 0; i < step->target_count; i++) {
        tried.after = within_reach(access, step->targets[i]);
        add_state(step->next, tried);
    }
}

// An addition holds only eight bits. Tries the two that come nearest to a position, and says whether they
// hit.
static bool try_near(const expansion *step, int parent, int position) {
    int from = step->previous->states[parent].after, distance = position - from, grain = 1;
    while (abs(distance) > 255 * grain)
        grain *= 4;
    int short_of_it = from + distance / grain * grain;
    try_store(step, parent, short_of_it);
    if (short_of_it != position)
        try_store(step, parent, short_of_it + (distance < 0 ? -grain : grain));
    return short_of_it == position;
}

static void try_additions(const expansion *step, int parent) {
    const gba_access *access = step->access;
    int at = access->chunks->offset, end = at + 4 * access->count;
    if (access->count > 1) {
        const int words[] = {at, end, at - 4, end - 4};
        int low_bits = step->previous->states[parent].after & 3;
        for (size_t i = 0; i < BS_COUNT(words); i++) {
            try_store(step, parent, words[i] + low_bits);
            try_store(step, parent, words[i] + (low_bits ? 0 : 2));
        }
        return;
    }
    if (!try_near(step, parent, at))
        try_store(step, parent, at);
    for (int i = 0; i < step->target_count; i++)
        try_near(step, parent, within_reach(access, step->targets[i]));
}

// As far as the next STM, which fixes the pointer.
static void list_targets(expansion *step, const gba_access *end) {
    for (const gba_access *next = step->access + 1; next < end && next <= step->access + LOOK_AHEAD; next++) {
        int at = next->chunks->offset, size = 4 * next->count;
        step->targets[step->target_count++] = at;
        if (next->count == 1)
            continue;
        const int others[] = {at - 4, at - 2, at + size - 4, at + size};
        for (size_t i = 0; i < BS_COUNT(others); i++)
            step->targets[step->target_count++] = others[i];
        return;
    }
}

static void read_backwards(gba_route *route, const layer *layers) {
    const layer *last = &layers[route->count];
    const state *taken = last->states;
    while (taken->cost > last->least_cost)
        taken++;
    for (size_t i = route->count; i-- > 0;) {
        const state *parent = &layers[i].states[taken->parent];
        route->at[i].addition = taken->before - parent->after;
        route->at[i].before = taken->before;
        route->at[i].after = taken->after;
        taken = parent;
    }
}

gba_route bs_gba_route(const gba_plan *plan) {
    gba_route route = {0};
    for (size_t i = 0; i < plan->chunks.count;) {
        const gba_chunk *chunk = &plan->chunks.at[i];
        int count = gba_store_length(chunk, plan->chunks.at + plan->chunks.count);
        *BS_APPEND(route) = (gba_access){.chunks = chunk, .count = count};
        i += (size_t)count;
    }
    layer *layers = bs_alloc(route.count + 1, sizeof *layers);
    add_state(layers, (state){.after = plan->base});
    for (size_t i = 0; i < route.count; i++) {
        const layer *previous = &layers[i];
        expansion step = {.access = &route.at[i], .previous = previous, .next = &layers[i + 1]};
        list_targets(&step, route.at + route.count);
        for (int j = 0; j < previous->count; j++)
            try_store(&step, j, previous->states[j].after);
        for (int j = 0; j < previous->count; j++)
            if (previous->states[j].cost == previous->least_cost)
                try_additions(&step, j);
    }
    read_backwards(&route, layers);
    free(layers);
    return route;
}

static bs_arm_direction direction_of(const gba_access *access) {
    int at = access->chunks->offset, word = access->before - (access->before & 3);
    if (word == at)
        return ARM_IA;
    if (word == at - 4)
        return ARM_IB;
    return word == at + 4 * access->count ? ARM_DB : ARM_DA;
}

uint32_t bs_gba_transfer(const gba_access *access, int base, unsigned registers) {
    if (access->count > 1)
        return bs_arm_multiple(direction_of(access), base, registers) |
               (access->after == access->before ? 0 : ARM_WRITE_BACK);
    bs_arm_size size = access->chunks->kind == GBA_WORD ? ARM_WORD : ARM_HALF;
    int at = access->chunks->offset, source = __builtin_ctz(registers);
    if (access->before == at)
        return bs_arm_single(size, source, base, access->after - at, ARM_POST_INDEX);
    return bs_arm_single(size, source, base, at - access->before,
                         access->after == at ? ARM_PRE_INDEX : ARM_OFFSET);
}
