#include "targets/iigs/schedule.h"

#include "targets/iigs/retime.h"

typedef struct {
    iigs_unit unit;
    iigs_route route;
    int rank;
} pending_store;

typedef BS_VECTOR(pending_store) pending_stores;

typedef struct {
    const iigs_moves *moves;
    size_t current;
    size_t *site_ends; // by the move that opens a site
    size_t latest_site;
} replay;

static int compare_stores(const void *first, const void *second) {
    const pending_store *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : a->unit.offset - b->unit.offset;
}

// Stores of one value stand together, so that A is loaded once. `last_value` comes at the end.
static void write_stores(iigs_coder *coder, pending_stores *stores, int last_value) {
    int first_width = coder->now.mode_flags & W65_SHORT_A ? 1 : 2;
    BS_EACH(pending_store, store, *stores) {
        int operand = bs_iigs_operand(coder, store->route, &store->unit);
        bool loaded = operand >= 0 && bs_iigs_holds(coder->now.a, operand, store->unit.width);
        store->rank = (operand >= 0 && operand == last_value ? 0x10000
                       : loaded                              ? -3
                                                             : operand) +
                      (store->unit.width == first_width ? 0 : 0x20000);
    }
    if (stores->at)
        qsort(stores->at, stores->count, sizeof *stores->at, compare_stores);
    BS_EACH(const pending_store, store, *stores) {
        bs_iigs_set_widths(coder, store->unit.width, 0);
        bs_iigs_store(coder, store->route, &store->unit);
    }
    free(stores->at);
}

static bool is_at_site(const iigs_move *move) {
    return move->method == IIGS_AT_SITE_VIA_S || move->method == IIGS_AT_SITE_VIA_D;
}

static void note_site(iigs_stepper *stepper) {
    replay *play = stepper->context;
    play->latest_site = play->current;
}

// The stores of a site are the moves at a site from here up to the next that opens one.
static size_t *find_site_ends(const iigs_choices *choices, const iigs_moves *moves) {
    size_t *ends = bs_alloc(moves->count, sizeof *ends);
    replay play = {.moves = moves};
    iigs_stepper stepper = {bs_iigs_coder(choices->plan, choices->prices, choices->data_bank_1, NULL),
                            .at_site = note_site, &play};
    for (; play.current < moves->count; play.current++) {
        bs_iigs_make_move(&stepper, &moves->at[play.current]);
        ends[play.latest_site] = play.current + 1;
    }
    return ends;
}

static void fill_site(iigs_stepper *stepper) {
    const replay *play = stepper->context;
    pending_stores stores = {0};
    for (size_t i = play->current; i < play->site_ends[play->current]; i++) {
        const iigs_move *move = &play->moves->at[i];
        if (is_at_site(move))
            *BS_APPEND(stores) = (pending_store){
                move->unit, .route = move->method == IIGS_AT_SITE_VIA_S ? IIGS_VIA_S : IIGS_VIA_D};
    }
    write_stores(&stepper->coder, &stores, stepper->site.count ? stepper->site.values[0] : -1);
}

// X can take the address as it stands in S. Going back to the first byte costs cycles, but lets the
// stores be a byte shorter, and be STZ.
static void write_last_pass(iigs_coder *coder, const iigs_moves *moves, bool from_first_byte) {
    pending_stores stores = {0};
    BS_EACH(const iigs_move, move, *moves)
        if (move->method == IIGS_IN_LAST_PASS)
            *BS_APPEND(stores) = (pending_store){move->unit, .route = IIGS_VIA_X};
    if (!stores.count)
        return;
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
    bs_w65_comment(coder->code, "X reaches every row: scattered bytes go by it");
    write_stores(coder, &stores, -1);
}

static iigs_body write_body(const iigs_choices *choices, const iigs_moves *moves, size_t *site_ends,
                            bool from_first_byte) {
    iigs_body body = {0};
    replay play = {.moves = moves, .site_ends = site_ends};
    iigs_stepper stepper = {bs_iigs_coder(choices->plan, choices->prices, choices->data_bank_1, &body.code),
                            .at_site = fill_site, &play};
    iigs_coder *coder = &stepper.coder;
    for (; play.current < moves->count; play.current++)
        if (moves->at[play.current].method < IIGS_AT_SITE_VIA_S)
            bs_iigs_make_move(&stepper, &moves->at[play.current]);
    write_last_pass(coder, moves, from_first_byte);
    bs_iigs_set_widths(coder, 2, 2);
    bs_iigs_charge(coder, NULL);
    if (choices->prices->bus_time)
        coder->cost -= bs_iigs_retime(&body.code, choices->prices);
    body.moves_stack = coder->now.s != IIGS_UNKNOWN;
    body.cost = coder->cost + (body.moves_stack ? bs_iigs_stack_cost(choices->prices) : 0);
    return body;
}

iigs_body bs_iigs_schedule(const iigs_choices *choices, const iigs_moves *moves) {
    size_t *site_ends = find_site_ends(choices, moves);
    iigs_body direct = write_body(choices, moves, site_ends, false),
              rebased = write_body(choices, moves, site_ends, true);
    bool rebase = rebased.cost < direct.cost;
    free(site_ends);
    bs_w65_free(rebase ? &direct.code : &rebased.code);
    return rebase ? rebased : direct;
}
