// The search can put a store off only to the latest site or to the last pass, but any point will do at which
// S or D reaches it. So each store is given a *slot*, and the code is written by replaying the moves and
// filling the slots on the way. Polishing tries each store in every other slot near it, and keeps what the
// replay prices lower. A replay works from any state or else says that it failed, so no choice can make wrong
// code.
#include "targets/iigs/schedule.h"

#include "targets/iigs/retime.h"

enum {
    // Slot 2n is just before move n. Slot 2n + 1 is the site within it, after its windows have moved.
    IN_TURN = -2,
    IN_LAST_PASS = -1,
    MOST_POLISHED_MOVES = 600, // polishing takes the square of their number
    IMPOSSIBLE = INT32_MAX,
};

typedef struct {
    int slot;
    iigs_route route;
} placement;

typedef struct {
    iigs_unit unit;
    iigs_route route;
    int slot, order;
} pending_store;

typedef struct {
    const iigs_choices *choices;
    const iigs_moves *moves;
    placement *places;    // by move
    bool from_first_byte; // the last pass points X there
    iigs_registers *seen; // by slot, in the latest replay that wanted them

    // The replay under way.
    pending_store *pending, *next, *end; // by slot
    int slot;
    bool failed, notes_registers;
} scheduler;

// ---- Replaying ----

// An insertion sort, as there are few and they are nearly in order.
static void sort_stores(pending_store *first, pending_store *end) {
    for (pending_store *store = first; store < end; store++) {
        pending_store moving = *store;
        pending_store *at = store;
        for (; at > first && at[-1].order > moving.order; at--)
            *at = at[-1];
        *at = moving;
    }
}

// Stores of A's present width come first, and those of one value stand together, so that A is loaded once.
// `last_value` comes at the end.
static int order_of(const iigs_coder *coder, const pending_store *store, int last_value) {
    int width = coder->now.mode_flags & W65_SHORT_A ? 1 : 2;
    int operand = bs_iigs_operand(coder, store->route, &store->unit);
    int order = operand;
    if (operand >= 0 && operand == last_value)
        order = 0x10000;
    else if (operand >= 0 && bs_iigs_holds(coder->now.a, operand, store->unit.width))
        order = -3;
    return order + (store->unit.width == width ? 0 : 0x20000);
}

static int compare_stores(const void *first, const void *second) {
    const pending_store *a = first;
    const pending_store *b = second;
    return a->order != b->order ? a->order - b->order : a->unit.offset - b->unit.offset;
}

static void write_stores(iigs_coder *coder, pending_store *first, pending_store *end, int last_value) {
    for (pending_store *store = first; store < end; store++)
        store->order = order_of(coder, store, last_value);
    if (end - first > 1)
        qsort(first, (size_t)(end - first), sizeof *first, compare_stores);
    for (const pending_store *store = first; store < end; store++) {
        bs_iigs_set_widths(coder, store->unit.width, 0);
        bs_iigs_store(coder, store->route, &store->unit);
    }
}

static bool suits(const iigs_registers *now, iigs_route route, const iigs_unit *unit) {
    int width = now->mode_flags & W65_SHORT_A ? 1 : 2;
    return width == unit->width && bs_iigs_reaches(route == IIGS_VIA_S ? now->s : now->d, unit->offset);
}

static void fill_slot(scheduler *schedule, iigs_coder *coder, int slot, int last_value) {
    if (schedule->notes_registers)
        schedule->seen[slot] = coder->now;
    pending_store *first = schedule->next;
    for (; schedule->next < schedule->end && schedule->next->slot <= slot; schedule->next++) {
        const pending_store *store = schedule->next;
        schedule->failed |= store->slot != slot || !suits(&coder->now, store->route, &store->unit);
    }
    if (!schedule->failed && first < schedule->next)
        write_stores(coder, first, schedule->next, last_value);
}

static void fill_site(iigs_stepper *stepper) {
    scheduler *schedule = stepper->context;
    fill_slot(schedule, &stepper->coder, schedule->slot + 1,
              stepper->site.count ? stepper->site.values[0] : -1);
}

// X can take the address as it stands in S. Going back to the first byte costs cycles, but lets the
// stores be a byte shorter, and be STZ.
static void point_x(iigs_coder *coder, bool from_first_byte) {
    iigs_registers *now = &coder->now;
    if (now->mode_flags & W65_SHORT_INDEX)
        bs_iigs_set_widths(coder, 2, 2);
    if (from_first_byte)
        bs_iigs_point_a(coder, 0);
    if (now->s && !bs_iigs_is_address(now->a)) {
        bs_iigs_transfer(coder, W65_TSX);
        now->x = now->s;
    } else {
        bs_iigs_fetch_address(coder);
        bs_iigs_transfer(coder, W65_TAX);
        now->x = now->a;
    }
    if (coder->code)
        bs_w65_comment(coder->code, "X reaches every row: scattered bytes go by it");
}

// Lists the stores that have slots, in order of those, and then the stores of the last pass. Gives their end.
static pending_store *list_pending(scheduler *schedule) {
    pending_store *end = schedule->pending;
    for (int last_pass = 0; last_pass < 2; last_pass++) {
        schedule->end = end;
        for (size_t i = 0; i < schedule->moves->count; i++) {
            placement place = schedule->places[i];
            if (last_pass ? place.slot == IN_LAST_PASS : place.slot >= 0)
                *end++ = (pending_store){.unit = schedule->moves->at[i].unit,
                                         .route = last_pass ? IIGS_VIA_X : place.route,
                                         .slot = place.slot,
                                         .order = place.slot};
        }
    }
    schedule->next = schedule->pending;
    sort_stores(schedule->pending, schedule->end);
    return end;
}

// With no `body`, it only counts.
static int32_t replay(scheduler *schedule, iigs_body *body) {
    const iigs_choices *choices = schedule->choices;
    iigs_stepper stepper = {.coder = bs_iigs_first_coder(choices, body ? &body->code : NULL),
                            .at_site = fill_site,
                            .context = schedule};
    iigs_coder *coder = &stepper.coder;
    pending_store *last_pass_end = list_pending(schedule);
    schedule->failed = false;
    for (size_t i = 0; i <= schedule->moves->count && !schedule->failed; i++) {
        schedule->slot = 2 * (int)i;
        fill_slot(schedule, coder, schedule->slot, -1);
        if (i < schedule->moves->count && schedule->places[i].slot == IN_TURN)
            schedule->failed |= !bs_iigs_make_move(&stepper, &schedule->moves->at[i]);
    }
    if (schedule->failed)
        return IMPOSSIBLE;
    if (schedule->end < last_pass_end) {
        point_x(coder, schedule->from_first_byte);
        write_stores(coder, schedule->end, last_pass_end, -1);
    }
    bs_iigs_set_widths(coder, 2, 2);
    bs_iigs_charge(coder, NULL);
    if (body)
        body->moves_stack = coder->now.s != IIGS_UNKNOWN;
    return coder->cost;
}

static iigs_body write_body(scheduler *schedule) {
    const iigs_prices *prices = schedule->choices->prices;
    iigs_body body = {0};
    body.cost = replay(schedule, &body);
    if (prices->bus_time)
        body.cost -= bs_iigs_retime(&body.code, prices);
    return body;
}

// Frees the loser.
static iigs_body better_of(iigs_body first, iigs_body second) {
    bool second_wins = second.cost < first.cost;
    bs_w65_free(second_wins ? &first.code : &second.code);
    return second_wins ? second : first;
}

// ---- Choosing slots ----

static void note_site(iigs_stepper *stepper) {
    bool *opened = stepper->context;
    *opened = true;
}

// As the search meant them.
static void place_stores(scheduler *schedule) {
    const iigs_choices *choices = schedule->choices;
    bool opened = false;
    iigs_stepper stepper = {
        .coder = bs_iigs_first_coder(choices, NULL), .at_site = note_site, .context = &opened};
    int latest_site = 0;
    for (size_t i = 0; i < schedule->moves->count; i++) {
        const iigs_move *move = &schedule->moves->at[i];
        opened = false;
        bs_iigs_make_move(&stepper, move);
        if (opened)
            latest_site = 2 * (int)i + 1;
        placement *place = &schedule->places[i];
        switch (move->method) {
        case IIGS_AT_SITE_VIA_S: *place = (placement){.slot = latest_site, .route = IIGS_VIA_S}; break;
        case IIGS_AT_SITE_VIA_D: *place = (placement){.slot = latest_site, .route = IIGS_VIA_D}; break;
        case IIGS_IN_LAST_PASS: place->slot = IN_LAST_PASS; break;
        default: place->slot = IN_TURN;
        }
    }
}

static int32_t survey(scheduler *schedule) {
    memset(schedule->seen, 0, (2 * schedule->moves->count + 1) * sizeof *schedule->seen);
    schedule->notes_registers = true;
    int32_t cost = replay(schedule, NULL);
    schedule->notes_registers = false;
    return cost;
}

// A slot before a move is only worth trying where A holds nothing that would have to be fetched again.
static bool may_gain(const scheduler *schedule, placement place, const iigs_unit *unit) {
    const iigs_registers *now = &schedule->seen[place.slot];
    return suits(now, place.route, unit) && (place.slot % 2 || !bs_iigs_is_address(now->a));
}

static int32_t try_place(scheduler *schedule, size_t move, placement place, int32_t best) {
    placement old = schedule->places[move];
    schedule->places[move] = place;
    int32_t cost = replay(schedule, NULL);
    if (cost < best)
        return survey(schedule);
    schedule->places[move] = old;
    return best;
}

static void polish(scheduler *schedule) {
    int32_t best = survey(schedule);
    for (size_t i = 0; i < schedule->moves->count; i++) {
        const iigs_move *move = &schedule->moves->at[i];
        bool plain_push = bs_iigs_is_push(move->method) && !move->unit.keep;
        if (plain_push || move->method == IIGS_SKIP)
            continue;
        if (schedule->places[i].slot != IN_LAST_PASS && !(schedule->choices->spared & IIGS_SPARE_X))
            best = try_place(schedule, i, (placement){.slot = IN_LAST_PASS}, best);
        for (int slot = 0; slot <= 2 * (int)schedule->moves->count; slot++)
            for (iigs_route route = IIGS_VIA_S; route <= IIGS_VIA_D; route++) {
                placement place = {.slot = slot, .route = route};
                if (may_gain(schedule, place, &move->unit))
                    best = try_place(schedule, i, place, best);
            }
    }
}

iigs_body bs_iigs_schedule(const iigs_choices *choices, const iigs_moves *moves, bool polishes) {
    scheduler schedule = {.choices = choices,
                          .moves = moves,
                          .places = bs_alloc(moves->count, sizeof(placement)),
                          .seen = bs_alloc(2 * moves->count + 1, sizeof(iigs_registers)),
                          .pending = bs_alloc(moves->count, sizeof(pending_store))};
    place_stores(&schedule);
    int32_t from_stack = replay(&schedule, NULL);
    schedule.from_first_byte = true;
    schedule.from_first_byte = replay(&schedule, NULL) < from_stack;
    iigs_body body = write_body(&schedule);
    if (polishes && moves->count <= MOST_POLISHED_MOVES) {
        polish(&schedule);
        body = better_of(body, write_body(&schedule)); // retiming may favour the old one
    }
    free(schedule.places);
    free(schedule.seen);
    free(schedule.pending);
    return body;
}
