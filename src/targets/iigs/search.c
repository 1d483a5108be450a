// A beam search for the cheapest code that does a plan. docs/optimiser-iigs.md follows an example.
//
// The plan's bytes are met in one fixed order (choices.h), a byte to a step. A state is what the registers
// hold after some code, and what that code cost. At each step every surviving state tries the moves that
// write the next byte or word (moves.h), and the best of the results form the next beam (beam.h).
//
// Invariants:
//  - All states in one pool have settled the same bytes, so their costs can be compared.
//  - Every state's path is right code. Ranks and forecasts (forecast.h) only decide which paths are kept.
//  - A move settles one step or two, so three pools are enough, used in turn.
//  - The work depends on the plan and the effort alone, never on the clock or on an address.
//
// The search runs three times, each with a wider beam, since the price of a store in the last pass depends on
// how many others share its load. The best path is then polished and written out (schedule.h).
#include "targets/iigs/search.h"

#include "targets/iigs/forecast.h"

enum {
    NARROWEST_BEAM = 6,
    FULL_BEAM_STEPS = 250, // longer plans get a narrower beam, so that a routine's time stays bounded
    WIDEST_MARGIN = 22,    // in cycles or bytes: a state this far behind could be rebuilt from the best
    SPARE_MARGIN = 4,      // likewise, beyond the spread of the last beam
    ENDINGS_TRIED = 4,
    POOLS = 3,
    NO_PARENT = -1,
};

// How a state that was expanded had been reached.
typedef struct {
    int32_t parent;
    uint16_t step, move;
} history_entry;

typedef struct {
    iigs_choices *choices;
    iigs_forecaster *forecaster;
    iigs_pool pools[POOLS];
    iigs_state *beam; // the states being expanded, best first
    size_t beam_count;
    BS_VECTOR(history_entry) history;
    iigs_moves moves; // of the step under way
} searcher;

// ---- One step ----

// The moves that write one unit, and where their results go.
typedef struct {
    const iigs_move *moves; // all of the step's
    size_t first, end;
    bool recurs; // the value or mask that a move could keep in a register comes again
    iigs_pool *pool;
    iigs_lookahead ahead;
    iigs_coder coder;
} unit_moves;

// Gives what the move added to the rank, or INT32_MAX if it cannot be made.
static int32_t try_move(const unit_moves *unit, const iigs_state *from, int32_t parent, size_t move) {
    if (!bs_iigs_is_promising(&from->registers, &from->site, &unit->moves[move], unit->recurs))
        return INT32_MAX;
    iigs_stepper stepper = {.coder = unit->coder, .site = from->site, .last_pass = from->last_pass};
    stepper.coder.now = from->registers;
    stepper.coder.cost = from->cost;
    if (!bs_iigs_make_move(&stepper, &unit->moves[move]))
        return INT32_MAX;
    iigs_state next = {.registers = stepper.coder.now,
                       .site = stepper.site,
                       .last_pass = stepper.last_pass,
                       .move = (uint16_t)move,
                       .cost = stepper.coder.cost,
                       .parent = parent};
    bs_iigs_admit(unit->pool, &next, &unit->ahead);
    return next.rank - from->rank;
}

static void try_every_move(const unit_moves *unit, const iigs_state *from, int32_t parent,
                           iigs_class *class) {
    for (size_t move = unit->first; move < unit->end; move++) {
        int32_t rise = try_move(unit, from, parent, move);
        if (rise == INT32_MAX)
            continue;
        class->moves[class->count].move = (uint16_t)move;
        bs_iigs_note_rise(class, class->count++, rise);
    }
}

static void try_likely_moves(const unit_moves *unit, const iigs_state *from, int32_t parent,
                             iigs_class *class) {
    for (int i = 0; i < class->count && from->rank + class->moves[i].rise <= unit->pool->cutoff; i++) {
        int32_t rise = try_move(unit, from, parent, class->moves[i].move);
        if (rise < class->moves[i].rise)
            bs_iigs_note_rise(class, i, rise);
    }
}

static unit_moves moves_of_unit(searcher *search, size_t step, size_t first) {
    const iigs_choices *choices = search->choices;
    const iigs_move *moves = search->moves.at;
    const iigs_unit *unit = &moves[first].unit;
    size_t next_step = step + (size_t)moves[first].advance;
    size_t end = first + 1;
    while (end < search->moves.count && moves[end].unit.offset == unit->offset &&
           moves[end].unit.width == unit->width)
        end++;
    return (unit_moves){
        .moves = moves,
        .first = first,
        .end = end,
        .recurs = choices->ahead[bs_iigs_value_number(unit->keep ? unit->keep : unit->value, unit->width)],
        .pool = &search->pools[next_step % POOLS],
        .ahead = bs_iigs_look_ahead(choices, next_step),
        .coder = bs_iigs_first_coder(choices, NULL)};
}

// A full beam spreads about as far from one step to the next, which gives a cutoff before a pool has filled.
static void set_margins(searcher *search) {
    const iigs_prices *prices = search->choices->prices;
    int32_t unit_price = prices->cycle + prices->byte;
    int32_t margin = WIDEST_MARGIN * unit_price;
    if (search->beam_count == search->pools->width) {
        int32_t spread = search->beam[search->beam_count - 1].rank - search->beam->rank;
        margin = BS_MIN(margin, spread + SPARE_MARGIN * unit_price);
    }
    for (int i = 0; i < POOLS; i++)
        search->pools[i].margin = margin;
}

static void expand(searcher *search, size_t step) {
    iigs_pool *current = &search->pools[step % POOLS];
    search->beam_count = bs_iigs_take_best(current, current->width, search->beam);
    bs_iigs_empty_pool(current);
    set_margins(search);
    int32_t first_parent = (int32_t)search->history.count;
    for (const iigs_state *state = search->beam; state < search->beam + search->beam_count; state++)
        *BS_APPEND(search->history) =
            (history_entry){.parent = state->parent, .step = (uint16_t)step, .move = state->move};

    bs_iigs_list_moves(search->choices, step, &search->moves);
    for (size_t first = 0; first < search->moves.count;) {
        unit_moves unit = moves_of_unit(search, step, first);
        bs_iigs_new_round(search->forecaster);
        for (size_t i = 0; i < search->beam_count; i++) {
            const iigs_state *from = &search->beam[i];
            iigs_class *class =
                bs_iigs_class_of(search->forecaster, from, &unit.moves[first].unit, &unit.ahead);
            if (class->known)
                try_likely_moves(&unit, from, first_parent + (int32_t)i, class);
            else
                try_every_move(&unit, from, first_parent + (int32_t)i, class);
        }
        first = unit.end;
    }
}

// ---- One pass over the plan ----

typedef struct {
    iigs_moves moves;
    int32_t cost;
} solution;

static iigs_moves path_to(searcher *search, const iigs_state *end) {
    const history_entry *history = search->history.at;
    iigs_moves path = {0};
    for (int32_t at = end->parent; at != NO_PARENT && history; at = history[at].parent)
        (void)BS_APPEND(path);
    size_t left = path.count;
    uint16_t move = end->move;
    for (int32_t at = end->parent; left; at = history[at].parent) {
        bs_iigs_list_moves(search->choices, history[at].step, &search->moves);
        path.at[--left] = search->moves.at[move];
        move = history[at].move;
    }
    return path;
}

// Takes over the path.
static void keep_if_better(const iigs_choices *choices, iigs_moves path, solution *best) {
    iigs_body body = bs_iigs_schedule(choices, &path, false);
    bs_w65_free(&body.code);
    if (body.cost >= best->cost) {
        free(path.at);
        return;
    }
    free(best->moves.at);
    *best = (solution){.moves = path, .cost = body.cost};
}

// Narrow registers need a REP at the end, unless the last pass wanted them narrow anyway.
static int ending_cycles(const iigs_state *end) {
    if (end->last_pass & 1 && end->registers.mode_flags == W65_SHORT_A)
        return -3;
    return end->registers.mode_flags ? 3 : 0;
}

static void try_endings(searcher *search, size_t endings, solution *best) {
    iigs_pool *ends = &search->pools[search->choices->order.count % POOLS];
    for (iigs_state *end = ends->states; end < ends->states + ends->count; end++)
        end->rank = end->cost + ending_cycles(end) * search->choices->prices->cycle;
    ends->cutoff = INT32_MAX;
    size_t count = bs_iigs_take_best(ends, endings, search->beam);
    for (size_t i = 0; i < count; i++)
        keep_if_better(search->choices, path_to(search, &search->beam[i]), best);
}

static void run_pass(iigs_choices *choices, iigs_forecaster *forecaster, size_t width, size_t endings,
                     solution *best) {
    const iigs_prices *prices = choices->prices;
    searcher search = {
        .choices = choices, .forecaster = forecaster, .beam = bs_alloc(width, sizeof(iigs_state))};
    for (int i = 0; i < POOLS; i++)
        search.pools[i] = bs_iigs_pool(width, WIDEST_MARGIN * (prices->cycle + prices->byte));
    iigs_state start = {.registers = bs_iigs_first_coder(choices, NULL).now, .parent = NO_PARENT};
    iigs_lookahead ahead = bs_iigs_look_ahead(choices, 0);
    bs_iigs_admit(&search.pools[0], &start, &ahead);

    for (size_t step = 0; step < choices->order.count; step++)
        bs_iigs_count_values(choices, step, 1);
    for (size_t step = 0; step < choices->order.count; step++) {
        bs_iigs_count_values(choices, step, -1);
        expand(&search, step);
    }
    try_endings(&search, endings, best);

    for (int i = 0; i < POOLS; i++)
        bs_iigs_pool_free(&search.pools[i]);
    free(search.beam);
    free(search.moves.at);
    free(search.history.at);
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

iigs_body bs_iigs_search(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1, unsigned spared,
                         int effort) {
    static const size_t widths[] = {24, 64, 100, 150, 260, 440, 1000, 2200, 5000, 12000};
    iigs_choices choices = bs_iigs_choices(plan, prices, data_bank_1);
    choices.spared = spared;
    iigs_forecaster *forecaster = bs_alloc(1, sizeof *forecaster);
    size_t width = widths[effort] * FULL_BEAM_STEPS / BS_MAX(choices.order.count, FULL_BEAM_STEPS);
    solution best = {.cost = INT32_MAX};
    expect_all_to_share(&choices);
    for (size_t share = effort ? 16 : 1; share > 0; share /= 4) {
        run_pass(&choices, forecaster, BS_MAX(width / share, NARROWEST_BEAM), effort ? ENDINGS_TRIED : 1,
                 &best);
        expect_sharing(&choices, &best.moves);
    }
    iigs_body body = bs_iigs_schedule(&choices, &best.moves, effort > 0);
    free(best.moves.at);
    free(forecaster);
    bs_iigs_choices_free(&choices);
    return body;
}
