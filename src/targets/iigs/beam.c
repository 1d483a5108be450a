#include "targets/iigs/beam.h"

enum {
    MOST_CREDIT = 3, // in cycles: a constant is worth no more than loading it
    RANK_BUCKETS = 32,
};

// Roughly what each condition is worth to the rest of the routine, in cycles. They were fitted with a narrow
// beam, where they matter most.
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

iigs_lookahead bs_iigs_look_ahead(const iigs_choices *choices, size_t step) {
    const iigs_prices *prices = choices->prices;
    iigs_lookahead ahead = {.choices = choices,
                            .stale = IIGS_ADDRESS + bs_iigs_lowest_offset(choices, step) - 0xFF,
                            .address = -1,
                            .reuse_gain = prices->wait[3] - prices->wait[2] + 2 * prices->byte,
                            .load_cost = MOST_CREDIT * (prices->cycle + prices->byte)};
    if (step >= choices->order.count)
        return ahead;
    iigs_place at = choices->order.at[step];
    ahead.address = IIGS_ADDRESS + at.row * IIGS_ROW_BYTES + at.column;
    ahead.solid = !bs_iigs_cell(choices->plan, at.row, at.column)->keep;
    // A last pass that is paid for is worth less as the steps that could use it run out.
    int steps = (int)(choices->order.count - step);
    for (int widths = 1; widths < 4; widths++)
        ahead.last_pass_worth[widths] =
            (widths & 1 ? NARROW_LAST_PASS : WIDE_LAST_PASS) * steps / (steps + 5);
    return ahead;
}

// ---- Ranks and identities ----

// A constant that will not recur is taken out of `contents`.
static int32_t credit_for(const iigs_lookahead *ahead, int32_t *contents, int width) {
    if (*contents == IIGS_UNKNOWN || bs_iigs_is_address(*contents))
        return 0;
    int uses = ahead->choices->ahead[bs_iigs_value_number(*contents & 0xFFFF, width)];
    if (!uses)
        *contents = IIGS_UNKNOWN;
    return BS_MIN(uses * ahead->reuse_gain / 2, ahead->load_cost);
}

// In cycles.
static int worth_of_conditions(const iigs_state *state, const iigs_lookahead *ahead) {
    const iigs_registers *now = &state->registers;
    const iigs_site *site = &state->site;
    int worth = ahead->last_pass_worth[state->last_pass];
    worth += bs_iigs_is_address(now->a) ? ADDRESS_IN_A : 0;
    worth += now->d >= ahead->stale ? WINDOW_OPEN : 0;
    worth += now->mode_flags & W65_SHORT_A ? NARROW_A : 0;
    worth += now->mode_flags & W65_SHORT_INDEX ? NARROW_INDEX : 0;
    if (now->s == ahead->address)
        worth += ahead->solid ? STACK_AT_RUN : STACK_AT_EDGE;
    if (site->s >= ahead->stale || site->d >= ahead->stale)
        worth += site->width == 1 ? NARROW_SITE : WIDE_SITE;
    return worth;
}

// Takes windows that reach no byte still to come out of both.
static void forget_windows(iigs_registers *now, iigs_site *site, int32_t stale) {
    if (now->s && bs_iigs_is_address(now->d) && now->d < stale)
        now->d = IIGS_UNKNOWN;
    site->s = site->s < stale ? IIGS_UNKNOWN : site->s;
    site->d = site->d < stale ? IIGS_UNKNOWN : site->d;
    if (!site->s && !site->d)
        *site = (iigs_site){0};
}

static uint64_t mix_in(uint64_t hash, int32_t a, int32_t b, int32_t c) {
    hash ^= (uint64_t)a << 40 | (uint64_t)b << 20 | (uint64_t)c;
    hash *= 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

// X and Y are alike, so their order does not count. Two states that collide lose one choice, and nothing
// else.
static uint64_t identity_of(const iigs_state *state, const iigs_registers *useful) {
    const iigs_site *site = &state->site;
    int32_t flags = useful->mode_flags | state->last_pass | site->width << 8 | site->count << 10;
    int32_t site_values =
        site->values[0] + site->values[1] * 3 + site->values[2] * 7 + site->masks[0] + site->masks[1];
    uint64_t hash = mix_in(0, useful->a, BS_MIN(useful->x, useful->y), BS_MAX(useful->x, useful->y));
    hash = mix_in(hash, useful->d, useful->s, flags);
    return mix_in(hash, site->s, site->d, site_values);
}

// ---- Pools ----

iigs_pool bs_iigs_pool(size_t width, int32_t margin) {
    iigs_pool pool = {
        .capacity = 2 * width, .width = width, .margin = margin, .cutoff = INT32_MAX, .slot_count = 64};
    while (pool.slot_count < 3 * pool.capacity)
        pool.slot_count *= 2;
    pool.states = bs_alloc(pool.capacity, sizeof *pool.states);
    pool.keys = bs_alloc(pool.capacity, sizeof *pool.keys);
    pool.slots = bs_alloc(pool.slot_count, sizeof *pool.slots);
    return pool;
}

void bs_iigs_empty_pool(iigs_pool *pool) {
    pool->count = 0;
    pool->cutoff = INT32_MAX;
    memset(pool->slots, 0, pool->slot_count * sizeof *pool->slots);
}

void bs_iigs_pool_free(iigs_pool *pool) {
    free(pool->states);
    free(pool->keys);
    free(pool->slots);
}

static uint32_t *slot_for(const iigs_pool *pool, uint64_t identity) {
    for (uint64_t at = identity >> 20;; at++) {
        uint32_t *slot = &pool->slots[at & (pool->slot_count - 1)];
        if (!*slot || pool->states[*slot - 1].identity == identity)
            return slot;
    }
}

// Quickselect: the key that would be at `place` if they were sorted. No two are equal.
static uint64_t select_key(uint64_t *keys, size_t count, size_t place) {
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
        if (below < place)
            low = below + 1;
        else
            high = below;
    }
    return keys[place];
}

// By rank, and then by age.
static uint64_t key_of(const iigs_pool *pool, size_t number) {
    return (uint64_t)(pool->states[number].rank + (1 << 24)) << 24 | number;
}

// Keeps the best states, in the order that they had. It leaves the hash table out of date.
static void trim(iigs_pool *pool, size_t wanted) {
    uint64_t limit = UINT64_MAX;
    if (pool->count > wanted) {
        for (size_t i = 0; i < pool->count; i++)
            pool->keys[i] = key_of(pool, i);
        limit = select_key(pool->keys, pool->count, wanted);
        pool->cutoff = BS_MIN(pool->cutoff, pool->states[limit & 0xFFFFFF].rank);
    }
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        bool stays = key_of(pool, i) < limit && pool->states[i].rank <= pool->cutoff;
        pool->states[kept] = pool->states[i];
        kept += stays;
    }
    pool->count = kept;
}

static void make_room(iigs_pool *pool) {
    trim(pool, pool->width);
    memset(pool->slots, 0, pool->slot_count * sizeof *pool->slots);
    for (size_t i = 0; i < pool->count; i++)
        *slot_for(pool, pool->states[i].identity) = (uint32_t)i + 1;
}

void bs_iigs_admit(iigs_pool *pool, iigs_state *state, const iigs_lookahead *ahead) {
    iigs_registers useful = state->registers;
    int index_width = useful.mode_flags & W65_SHORT_INDEX ? 1 : 2;
    state->rank = state->cost - worth_of_conditions(state, ahead) * ahead->choices->prices->cycle;
    state->rank -= credit_for(ahead, &useful.x, index_width);
    state->rank -= credit_for(ahead, &useful.y, index_width);
    state->rank -= credit_for(ahead, &useful.d, 2);
    if (state->rank > pool->cutoff)
        return;
    pool->cutoff = BS_MIN(pool->cutoff, state->rank + pool->margin);

    forget_windows(&useful, &state->site, ahead->stale);
    state->identity = identity_of(state, &useful);
    uint32_t *slot = slot_for(pool, state->identity);
    if (!*slot) {
        pool->states[pool->count++] = *state;
        *slot = (uint32_t)pool->count;
    } else if (state->cost < pool->states[*slot - 1].cost) {
        pool->states[*slot - 1] = *state;
    }
    if (pool->count == pool->capacity)
        make_room(pool);
}

// A counting sort by the ranks' leading bits.
size_t bs_iigs_take_best(iigs_pool *pool, size_t wanted, iigs_state *best) {
    trim(pool, wanted);
    const iigs_state *end = pool->states + pool->count;
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (const iigs_state *state = pool->states; state < end; state++) {
        lowest = BS_MIN(lowest, state->rank);
        highest = BS_MAX(highest, state->rank);
    }
    int shift = 0;
    while (pool->count && (highest - lowest) >> shift >= RANK_BUCKETS)
        shift++;
    size_t starts[RANK_BUCKETS + 1] = {0};
    for (const iigs_state *state = pool->states; state < end; state++)
        starts[((state->rank - lowest) >> shift) + 1]++;
    for (int i = 0; i < RANK_BUCKETS; i++)
        starts[i + 1] += starts[i];
    for (const iigs_state *state = pool->states; state < end; state++)
        best[starts[(state->rank - lowest) >> shift]++] = *state;
    return pool->count;
}
