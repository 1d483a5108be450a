#include "targets/iigs/search.h"

enum {
    NARROWEST_BEAM = 6,
    FULL_BEAM_STEPS = 120, // longer plans get a narrower beam, so that a routine's time stays bounded
    MOST_CREDIT = 3,       // in cycles: a constant is worth no more than loading it
    MARGIN = 22,           // in cycles or bytes: a state this far behind could be rebuilt from the best
    ENDINGS_TRIED = 4,
    NO_TRAIL = -1,
};

// Roughly what each condition is worth to the rest of the routine, in cycles. These only decide which
// states stay in the beam; they were fitted with a narrow one, where that matters most.
enum {
    ADDRESS_IN_A = 3,
    STACK_AT_RUN = 8,
    STACK_AT_EDGE = 2,
    WINDOW_OPEN = 1,
    NARROW_SITE = 2,
    WIDE_SITE = 1,
    NARROW_A = -1,
    NARROW_INDEX = -4,
    NARROW_LAST_PASS = 6,
    WIDE_LAST_PASS = 2,
};

// What lies before the states of one step.
typedef struct {
    int32_t stale;   // a window that begins below this reaches nothing more
    int32_t address; // of the next byte
    int steps;
    bool solid;
} outlook;

typedef struct {
    iigs_registers registers;
    iigs_site site;
    uint8_t last_pass;
    uint16_t move;
    int32_t cost, rank;
    int32_t trail; // of the state that it came from
    uint64_t identity;
} state;

// How a state that was expanded had been reached.
typedef struct {
    int32_t previous;
    uint16_t step, move;
} trail_mark;

// The states that have settled the same bytes.
typedef struct {
    BS_VECTOR(state) states;
    uint32_t *slots; // a hash table of state numbers, plus one
    int32_t cutoff;  // no state ranked beyond this can survive
} pool;

typedef struct {
    iigs_choices *choices;
    size_t beam, slot_count;
    int32_t margin, reuse_gain, load_cost;
    pool pools[3];
    BS_VECTOR(trail_mark) trail;
    uint64_t *keys;
} searcher;

// ---- States ----

static int32_t credit_for(const searcher *search, int32_t *contents, int width) {
    if (*contents == IIGS_UNKNOWN || bs_iigs_is_address(*contents))
        return 0;
    int uses = search->choices->ahead[bs_iigs_value_number(*contents & 0xFFFF, width)];
    if (!uses)
        *contents = IIGS_UNKNOWN;
    return BS_MIN(uses * search->reuse_gain / 2, search->load_cost);
}

// Credits a state for what it will save later. Constants that will not recur are taken out of `now`, so
// that states which differ only there become one.
static int32_t rank_of(const searcher *search, const outlook *ahead, const state *of, iigs_registers *now) {
    const iigs_site *site = &of->site;
    int index_width = now->mode_flags & W65_SHORT_INDEX ? 1 : 2;
    int cycles =
        (bs_iigs_is_address(now->a) ? ADDRESS_IN_A : 0) + (now->d >= ahead->stale ? WINDOW_OPEN : 0) +
        (now->s == ahead->address ? (ahead->solid ? STACK_AT_RUN : STACK_AT_EDGE) : 0) +
        (site->s >= ahead->stale || site->d >= ahead->stale ? (site->width == 1 ? NARROW_SITE : WIDE_SITE)
                                                            : 0) +
        (now->mode_flags & W65_SHORT_A ? NARROW_A : 0) + (index_width == 1 ? NARROW_INDEX : 0) +
        (of->last_pass & 1 ? NARROW_LAST_PASS
         : of->last_pass   ? WIDE_LAST_PASS
                           : 0) *
            ahead->steps / (ahead->steps + 5);
    return of->cost - cycles * search->choices->prices->cycle - credit_for(search, &now->x, index_width) -
           credit_for(search, &now->y, index_width) - credit_for(search, &now->d, 2);
}

// Windows that reach no byte still to come are forgotten likewise.
static void forget_windows(iigs_registers *now, iigs_site *site, int32_t stale) {
    if (now->s && bs_iigs_is_address(now->d) && now->d < stale)
        now->d = IIGS_UNKNOWN;
    site->s = site->s < stale ? IIGS_UNKNOWN : site->s;
    site->d = site->d < stale ? IIGS_UNKNOWN : site->d;
    if (!site->s && !site->d)
        *site = (iigs_site){0};
}

static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

static uint64_t packed(int32_t a, int32_t b, int32_t c) {
    return (uint64_t)a << 40 | (uint64_t)b << 20 | (uint64_t)c;
}

// Two states that collide lose one choice, and nothing else.
static uint64_t identity_of(const state *of, const iigs_registers *now) {
    const iigs_site *site = &of->site;
    uint64_t hash = mixed(0, packed(now->a, BS_MIN(now->x, now->y), BS_MAX(now->x, now->y)));
    hash = mixed(
        hash, packed(now->d, now->s, now->mode_flags | of->last_pass | site->width << 8 | site->count << 10));
    return mixed(hash, packed(site->s, site->d,
                              site->values[0] + site->values[1] * 3 + site->values[2] * 7 + site->masks[0] +
                                  site->masks[1]));
}

// ---- Pools ----

static uint32_t *slot_for(const searcher *search, const pool *among, uint64_t identity) {
    for (size_t at = identity >> 20;; at++) {
        uint32_t *slot = &among->slots[at & (search->slot_count - 1)];
        if (!*slot || among->states.at[*slot - 1].identity == identity)
            return slot;
    }
}

// Rearranges `keys` so that the `wanted` smallest come first. No two are equal.
static void select_smallest(uint64_t *keys, size_t count, size_t wanted) {
    for (size_t low = 0, high = count; low + 1 < high;) {
        uint64_t pivot = keys[low + (high - low) / 2];
        keys[low + (high - low) / 2] = keys[high - 1];
        size_t below = low;
        for (size_t i = low; i + 1 < high; i++) {
            uint64_t key = keys[i];
            keys[i] = keys[below];
            keys[below] = key;
            below += key < pivot;
        }
        keys[high - 1] = keys[below];
        keys[below] = pivot;
        if (below < wanted)
            low = below + 1;
        else
            high = below;
    }
}

static uint64_t key_of(const pool *among, size_t number) {
    return (uint64_t)(among->states.at[number].rank + (1 << 24)) << 24 | number;
}

// Keeps the best states, in the order that they had.
static void trim(searcher *search, pool *among, size_t wanted) {
    size_t count = among->states.count, kept = 0;
    uint64_t limit = UINT64_MAX;
    if (count > wanted) {
        for (size_t i = 0; i < count; i++)
            search->keys[i] = key_of(among, i);
        select_smallest(search->keys, count, wanted);
        limit = search->keys[wanted];
        among->cutoff = BS_MIN(among->cutoff, among->states.at[limit & 0xFFFFFF].rank);
    }
    memset(among->slots, 0, search->slot_count * sizeof *among->slots);
    for (size_t i = 0; i < count; i++)
        if (key_of(among, i) < limit && among->states.at[i].rank <= among->cutoff) {
            among->states.at[kept++] = among->states.at[i];
            *slot_for(search, among, among->states.at[kept - 1].identity) = (uint32_t)kept;
        }
    among->states.count = kept;
}

static void admit(searcher *search, pool *among, state *next, const outlook *ahead) {
    iigs_registers essence = next->registers;
    next->rank = rank_of(search, ahead, next, &essence);
    if (next->rank > among->cutoff)
        return;
    forget_windows(&essence, &next->site, ahead->stale);
    among->cutoff = BS_MIN(among->cutoff, next->rank + search->margin);
    next->identity = identity_of(next, &essence);
    uint32_t *slot = slot_for(search, among, next->identity);
    if (!*slot) {
        among->states.at[among->states.count++] = *next;
        *slot = (uint32_t)among->states.count;
    } else if (next->cost < among->states.at[*slot - 1].cost) {
        among->states.at[*slot - 1] = *next;
    }
    if (among->states.count == among->states.capacity)
        trim(search, among, search->beam);
}

static void empty(searcher *search, pool *among) {
    among->states.count = 0;
    among->cutoff = INT32_MAX;
    memset(among->slots, 0, search->slot_count * sizeof *among->slots);
}

// ---- One pass over the plan ----

static outlook outlook_at(const iigs_choices *choices, size_t step) {
    outlook ahead = {.stale = IIGS_ADDRESS + bs_iigs_lowest_offset(choices, step) - 0xFF, .address = -1};
    if (step < choices->order.count) {
        iigs_place at = choices->order.at[step];
        ahead.steps = (int)(choices->order.count - step);
        ahead.address = IIGS_ADDRESS + at.row * IIGS_ROW_BYTES + at.column;
        ahead.solid = !bs_iigs_cell(choices->plan, at.row, at.column)->keep;
    }
    return ahead;
}

static void expand(searcher *search, size_t step, const iigs_moves *moves) {
    const iigs_choices *choices = search->choices;
    pool *current = &search->pools[step % 3];
    outlook ahead[2] = {outlook_at(choices, step + 1), outlook_at(choices, step + 2)};
    iigs_stepper start = {.coder = bs_iigs_coder(choices->plan, choices->prices, choices->data_bank_1, NULL)};
    trim(search, current, search->beam);
    BS_EACH(const state, from, current->states) {
        *BS_APPEND(search->trail) = (trail_mark){from->trail, (uint16_t)step, from->move};
        start.coder.now = from->registers;
        start.coder.cost = from->cost;
        start.site = from->site;
        start.last_pass = from->last_pass;
        for (size_t i = 0; i < moves->count; i++) {
            const iigs_unit *unit = &moves->at[i].unit;
            bool recurs =
                choices->ahead[bs_iigs_value_number(unit->keep ? unit->keep : unit->value, unit->width)];
            if (!bs_iigs_is_promising(&from->registers, &from->site, &moves->at[i], recurs))
                continue;
            iigs_stepper stepper = start;
            int advance = moves->at[i].advance;
            pool *target = &search->pools[(step + (size_t)advance) % 3];
            if (!bs_iigs_make_move(&stepper, &moves->at[i]))
                continue;
            state next = {stepper.coder.now, stepper.site,       stepper.last_pass,
                          (uint16_t)i,       stepper.coder.cost, .trail = (int32_t)search->trail.count - 1};
            admit(search, target, &next, &ahead[advance - 1]);
        }
    }
    empty(search, current);
}

static iigs_moves moves_to(const searcher *search, const state *end) {
    iigs_moves path = {0}, listed = {0};
    uint16_t move = end->move;
    for (int32_t at = end->trail; at != NO_TRAIL && search->trail.at; at = search->trail.at[at].previous) {
        bs_iigs_list_moves(search->choices, search->trail.at[at].step, &listed);
        *BS_APPEND(path) = listed.at[move];
        move = search->trail.at[at].move;
    }
    for (size_t i = 0; i < path.count / 2; i++) {
        iigs_move swapped = path.at[i];
        path.at[i] = path.at[path.count - 1 - i];
        path.at[path.count - 1 - i] = swapped;
    }
    free(listed.at);
    return path;
}

typedef struct {
    iigs_body body;
    iigs_moves moves;
} solution;

static void consider(const iigs_choices *choices, iigs_moves moves, solution *best) {
    solution found = {bs_iigs_schedule(choices, &moves), moves}, beaten = found;
    if (found.body.cost < best->body.cost) {
        beaten = *best;
        *best = found;
    }
    bs_w65_free(&beaten.body.code);
    free(beaten.moves.at);
}

// Narrow registers need a REP at the end, unless the last pass wanted them narrow anyway.
static int ending_cycles(const state *end) {
    if (end->last_pass & 1 && end->registers.mode_flags == W65_SHORT_A)
        return -3;
    return end->registers.mode_flags ? 3 : 0;
}

static void run_pass(iigs_choices *choices, size_t beam, size_t endings, solution *best) {
    const iigs_prices *prices = choices->prices;
    searcher search = {choices,
                       beam,
                       .slot_count = 64,
                       MARGIN * (prices->cycle + prices->byte),
                       prices->wait[3] - prices->wait[2] + 2 * prices->byte,
                       MOST_CREDIT * (prices->cycle + prices->byte)};
    size_t capacity = 3 * beam, steps = choices->order.count;
    while (search.slot_count < 2 * capacity)
        search.slot_count *= 2;
    search.keys = bs_alloc(capacity, sizeof *search.keys);
    for (pool *each = search.pools; each < search.pools + BS_COUNT(search.pools); each++)
        *each = (pool){{bs_alloc(capacity, sizeof(state)), 0, capacity},
                       bs_alloc(search.slot_count, sizeof(uint32_t)),
                       INT32_MAX};
    admit(&search, &search.pools[0],
          &(state){bs_iigs_coder(choices->plan, prices, false, NULL).now, .trail = NO_TRAIL}, &(outlook){0});

    iigs_moves moves = {0};
    for (size_t step = 0; step < steps; step++)
        bs_iigs_count_values(choices, step, 1);
    for (size_t step = 0; step < steps; step++) {
        bs_iigs_count_values(choices, step, -1);
        bs_iigs_list_moves(choices, step, &moves);
        expand(&search, step, &moves);
    }
    pool *ends = &search.pools[steps % 3];
    BS_EACH(state, end, ends->states)
        end->rank = end->cost + ending_cycles(end) * prices->cycle;
    ends->cutoff = INT32_MAX;
    trim(&search, ends, endings);
    BS_EACH(const state, end, ends->states)
        consider(choices, moves_to(&search, end), best);

    for (pool *each = search.pools; each < search.pools + BS_COUNT(search.pools); each++) {
        free(each->states.at);
        free(each->slots);
    }
    free(moves.at);
    free(search.keys);
    free(search.trail.at);
}

// ---- The passes ----

// What a store in the last pass costs depends on how many share its load, which only a finished search
// knows. The first pass supposes that all do; each later one goes by the best so far.
static void expect_sharing(iigs_choices *choices, const iigs_moves *best) {
    memset(choices->in_last_pass, 0, IIGS_VALUES * sizeof *choices->in_last_pass);
    BS_EACH(const iigs_move, move, *best)
        if (move->method == IIGS_IN_LAST_PASS && !move->unit.keep)
            choices->in_last_pass[bs_iigs_value_number(move->unit.value, move->unit.width)]++;
}

static void expect_all_to_share(iigs_choices *choices) {
    for (size_t step = 0; step < choices->order.count; step++)
        bs_iigs_count_values(choices, step, 1);
    uint16_t *zeros = choices->in_last_pass;
    choices->in_last_pass = choices->ahead;
    choices->ahead = zeros;
}

iigs_body bs_iigs_search(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1, int effort) {
    static const size_t beams[] = {32, 64, 160, 320, 700, 1400, 3000, 7000, 16000, 40000};
    iigs_choices choices = bs_iigs_choices(plan, prices, data_bank_1);
    size_t beam = beams[effort] * FULL_BEAM_STEPS / BS_MAX(choices.order.count, FULL_BEAM_STEPS);
    solution best = {.body.cost = INT32_MAX};
    expect_all_to_share(&choices);
    for (size_t share = effort ? 16 : 1; share > 0; share /= 4) {
        run_pass(&choices, BS_MAX(beam / share, NARROWEST_BEAM), effort ? ENDINGS_TRIED : 1, &best);
        expect_sharing(&choices, &best.moves);
    }
    free(best.moves.at);
    bs_iigs_choices_free(&choices);
    return best.body;
}
