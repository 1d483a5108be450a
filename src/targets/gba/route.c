// A beam search whose state is the pointer's position. The positions tried are those that coming stores wish
// for.
#include "targets/gba/route.h"

enum { BEAM = 24, LOOK_AHEAD = 4, MOST_WISHES = LOOK_AHEAD + 5 };

typedef struct {
    int before, after, cost, parent;
} state;

typedef struct {
    state states[BEAM];
    int count, least;
} layer;

typedef struct {
    const gba_stop *stop;
    int wishes[MOST_WISHES], wish_count;
    layer *next;
} stepper;

static int clamp(int value, int middle, int distance) {
    return BS_MAX(middle - distance, BS_MIN(value, middle + distance));
}

// A merged byte is held back by its halfword's store, since a byte load reaches as far as a word's.
static int reach_of(const gba_stop *stop) {
    return stop->cells->kind == GBA_WORD ? ARM_WORD_REACH : ARM_HALF_REACH;
}

static void offer(layer *next, state offered) {
    int worst = 0;
    if (next->count && offered.cost > next->least + 1)
        return;
    next->least = next->count ? BS_MIN(next->least, offered.cost) : offered.cost;
    for (int i = 0; i < next->count; i++) {
        if (next->states[i].after == offered.after) {
            next->states[i] = offered.cost < next->states[i].cost ? offered : next->states[i];
            return;
        }
        worst = next->states[i].cost > next->states[worst].cost ? i : worst;
    }
    if (next->count < BEAM)
        next->states[next->count++] = offered;
    else if (offered.cost < next->states[worst].cost)
        next->states[worst] = offered;
}

static void try_from(const stepper *step, const state *from, int parent, int before) {
    const gba_stop *stop = step->stop;
    int at = stop->cells->offset, size = 4 * stop->count, word = before - (before & 3);
    bool at_start = word == at || word == at - 4, at_end = word == at + size || word == at + size - 4;
    if (stop->count > 1 ? !at_start && !at_end : abs(before - at) > reach_of(stop))
        return;
    int cost = from->cost + (before == from->after ? 0 : bs_arm_move_by(NULL, 0, 0, before - from->after));
    offer(step->next, (state){before, before, cost, parent});
    offer(step->next, (state){before,
                              stop->count == 1 ? at
                              : at_start       ? before + size
                                               : before - size,
                              cost, parent});
    for (int i = 0; i < step->wish_count && stop->count == 1 && before == at; i++)
        offer(step->next, (state){before, clamp(step->wishes[i], at, reach_of(stop)), cost, parent});
}

static void try_additions(const stepper *step, const state *from, int parent) {
    const gba_stop *stop = step->stop;
    int at = stop->cells->offset;
    if (stop->count > 1) {
        for (int i = 0; i < 4; i++) {
            int word = at + (i & 1) * 4 * stop->count - (i & 2) * 2;
            try_from(step, from, parent, word + (from->after & 3));
            try_from(step, from, parent, word + (from->after & 3 ? 0 : 2));
        }
        return;
    }
    for (int i = -1; i < step->wish_count; i++) {
        int move = (i < 0 ? at : clamp(step->wishes[i], at, reach_of(stop))) - from->after, grain = 1;
        while (abs(move) > 255 * grain)
            grain *= 4;
        try_from(step, from, parent, from->after + move / grain * grain);
        if (move % grain)
            try_from(step, from, parent, from->after + (move / grain + (move < 0 ? -1 : 1)) * grain);
        if (move % grain && i < 0)
            try_from(step, from, parent, at);
    }
}

static void list_wishes(stepper *step, const gba_stop *end) {
    for (const gba_stop *stop = step->stop + 1; stop < end && stop <= step->stop + LOOK_AHEAD; stop++) {
        int at = stop->cells->offset, size = 4 * stop->count;
        step->wishes[step->wish_count++] = at;
        if (stop->count == 1)
            continue;
        const int others[] = {at - 4, at - 2, at + size - 4, at + size};
        for (size_t i = 0; i < BS_COUNT(others); i++)
            step->wishes[step->wish_count++] = others[i];
        return;
    }
}

gba_route bs_gba_route(const gba_plan *plan) {
    gba_route route = {0};
    for (size_t i = 0; i < plan->cells.count; i += (size_t)route.at[route.count - 1].count) {
        const gba_cell *cell = &plan->cells.at[i];
        *BS_APPEND(route) = (gba_stop){cell, gba_store_length(cell, plan->cells.at + plan->cells.count)};
    }
    layer *layers = bs_alloc(route.count + 1, sizeof *layers);
    offer(layers, (state){.after = plan->base});
    for (size_t i = 0; i < route.count; i++) {
        stepper step = {&route.at[i], .next = &layers[i + 1]};
        list_wishes(&step, route.at + route.count);
        const layer *now = &layers[i];
        for (int j = 0; j < now->count; j++)
            try_from(&step, &now->states[j], j, now->states[j].after);
        for (int j = 0; j < now->count; j++)
            if (now->states[j].cost == now->least)
                try_additions(&step, &now->states[j], j);
    }
    int chosen = 0;
    while (layers[route.count].states[chosen].cost > layers[route.count].least)
        chosen++;
    for (size_t i = route.count; i-- > 0;) {
        const state *taken = &layers[i + 1].states[chosen];
        chosen = taken->parent;
        route.at[i].move = taken->before - layers[i].states[chosen].after;
        route.at[i].before = taken->before;
        route.at[i].after = taken->after;
    }
    free(layers);
    return route;
}

uint32_t bs_gba_transfer(const gba_stop *stop, int base, unsigned registers) {
    int at = stop->cells->offset, word = stop->before - (stop->before & 3);
    if (stop->count > 1) {
        bs_arm_direction direction = word == at                     ? ARM_IA
                                     : word == at - 4               ? ARM_IB
                                     : word == at + 4 * stop->count ? ARM_DB
                                                                    : ARM_DA;
        return bs_arm_multiple(direction, base, registers) |
               (stop->after == stop->before ? 0 : ARM_WRITE_BACK);
    }
    bs_arm_size size = stop->cells->kind == GBA_WORD ? ARM_WORD : ARM_HALF;
    int source = __builtin_ctz(registers);
    if (stop->before == at)
        return bs_arm_single(size, source, base, stop->after - at, ARM_POST_INDEX);
    return bs_arm_single(size, source, base, at - stop->before,
                         stop->after == at ? ARM_PRE_INDEX : ARM_OFFSET);
}
