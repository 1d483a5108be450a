// Method: simulated annealing. The route starts greedily, from each stroke to the nearest one left, with a
// zero whenever a batch is full. Then random moves reverse a run of strokes, carry it elsewhere, or swap it
// with a run of another batch. A move that estimate.c finds cheaper is always taken. A dearer one is taken if
// it costs less than a random threshold, which shrinks from stage to stage, so the search can at first climb
// out of a poor route. Most moves bring the ends of two nearby strokes together, and all touch two batches at
// most, so a move costs the same however large the drawing is.
//
// Invariants:
// - Every stroke is in exactly one batch, and `homes` says which.
// - A batch's cost and travel are those of its present order. Its vectors are empty if that order has
// changed.
// - A batch may be too long for the rules, at a price. plan.c repairs those that still are once they are
// tuned.
// - The number of moves depends only on the strokes and the effort, and the random numbers only on the seed.
#include "targets/vectrex/route.h"

#include "targets/vectrex/estimate.h"

#define HOT 18.0f // cycles
#define COLD 1.5f
#define OVERRUN_PRICE 2.0f
#define TRAVEL_SLACK 45.0f // a move that adds this much more travel than it can afford is not priced

enum { NEIGHBOURS = 24, STAGES = 32, COOLING_ROOTS = 5 }; // 2 ^ COOLING_ROOTS = STAGES

static int below(vx_route *route, int limit) {
    return (int)((bs_random_next(&route->random) >> 32) * (uint64_t)limit >> 32);
}

// ---- Orders ----

static void measure_travel(const vx_task *task, vx_order *order) {
    double steps = 0;
    bs_point at = {0};
    for (int i = 0; i < order->count; i++) {
        steps += vx_span(at, vx_start(task, order->passes[i]));
        at = vx_end(task, order->passes[i]);
    }
    order->travel =
        (float)steps / (float)task->pace->rules->strongest + (order->count ? (float)task->batch_cost : 0);
}

// Returns the cycles that it has to spare.
static float price(const vx_route *route, vx_order *order) {
    const vx_task *task = route->task;
    float cycles = order->count ? bs_vx_estimate(task, order->passes, order->count) : 0,
          over = cycles - (float)task->most_cycles;
    for (int i = 0; i < order->count; i++)
        over += route->surcharges[order->passes[i] >> 1];
    order->cost = order->count ? cycles + (float)task->batch_cost + OVERRUN_PRICE * BS_MAX(over, 0) : 0;
    return -over;
}

static void adopt(vx_route *route, size_t index, const vx_order *order) {
    vx_batch *batch = &route->batches.at[index];
    batch->order = *order;
    batch->vectors.count = 0;
    for (int i = 0; i < order->count; i++)
        route->homes[order->passes[i] >> 1] = (uint16_t)index;
}

static void settle(vx_route *route, size_t index, vx_order *order) {
    measure_travel(route->task, order);
    price(route, order);
    adopt(route, index, order);
}

static size_t empty_batch(vx_route *route) {
    for (size_t i = route->batches.count; i--;)
        if (!route->batches.at[i].order.count)
            return i;
    (void)BS_APPEND(route->batches);
    return route->batches.count - 1;
}

typedef struct {
    int from, to;
} range;

enum { BACKWARDS = 1, FLIPPED = 2, REVERSED = BACKWARDS | FLIPPED };

static void append(vx_order *order, const vx_order *source, range part, int how) {
    for (int i = part.from; i < part.to; i++) {
        vx_pass pass = source->passes[how & BACKWARDS ? part.from + part.to - 1 - i : i];
        order->passes[order->count++] = how & FLIPPED ? pass ^ 1 : pass;
    }
}

// `target` with its `hole` filled by a part of `source`.
static void splice(vx_order *order, const vx_order *target, range hole, const vx_order *source, range part,
                   int how) {
    order->count = 0;
    append(order, target, (range){0, hole.from}, 0);
    append(order, source, part, how);
    append(order, target, (range){hole.to, target->count}, 0);
}

// ---- Moves ----

typedef struct {
    int count;
    size_t batches[2];
    vx_order orders[2];
} proposal;

// The gap between two passes at which a stroke's end lies.
typedef struct {
    size_t batch;
    const vx_order *order;
    int gap;
    bool stroke_follows;
} cut;

static cut cut_at(const vx_route *route, vx_pass end) {
    size_t batch = route->homes[end >> 1];
    const vx_order *order = &route->batches.at[batch].order;
    int i = 0;
    while (order->passes[i] >> 1 != end >> 1)
        i++;
    return (cut){.batch = batch,
                 .order = order,
                 .gap = i + (order->passes[i] != end),
                 .stroke_follows = order->passes[i] == end};
}

// Some passes beside a cut. Half of the time they end where a long move begins, as a ladder does.
static range run_from(vx_route *route, cut at, bool forwards) {
    const vx_task *task = route->task;
    const vx_pass *passes = at.order->passes;
    int room = forwards ? at.order->count - at.gap : at.gap, kind = below(route, 8), length = 1;
    if (kind < 4) {
        double far = VECTREX_UNIT * (kind ? 2 + below(route, 30) : 0.1);
        for (int next; length < room; length++) {
            next = forwards ? at.gap + length : at.gap - length;
            if (vx_span(vx_end(task, passes[next - 1]), vx_start(task, passes[next])) > far)
                break;
        }
    } else if (kind > 4) {
        length = kind == 5 ? room : 1 + below(route, room);
    }
    length = BS_MIN(length, room);
    return forwards ? (range){at.gap, at.gap + length} : (range){at.gap - length, at.gap};
}

static int any_way(vx_route *route) {
    return below(route, 4) ? REVERSED * below(route, 2) : 1 + below(route, 2);
}

static bool move_within(vx_route *route, cut from, cut to, range part, int how, proposal *move) {
    const vx_order *order = from.order;
    if (below(route, 3) == 0) {
        range between = {BS_MIN(from.gap, to.gap), BS_MAX(from.gap, to.gap)};
        splice(move->orders, order, between, order, between, REVERSED);
        return between.from < between.to;
    }
    if (to.gap > part.from && to.gap < part.to)
        return false;
    vx_order rest = {0};
    int gap = to.gap <= part.from ? to.gap : to.gap - (part.to - part.from);
    splice(&rest, order, part, order, (range){0}, 0);
    splice(move->orders, &rest, (range){gap, gap}, order, part, how);
    return true;
}

static bool propose(vx_route *route, int stroke, proposal *move) {
    vx_pass end = (vx_pass)(2 * stroke + below(route, 2));
    cut from = cut_at(route, end);
    range part = run_from(route, from, from.stroke_follows);
    int kind = below(route, 64);
    move->count = 1;
    move->batches[0] = from.batch;
    if (kind < 8 || !route->neighbours_each) {
        splice(move->orders, from.order, part, from.order, part, 1 + below(route, 3));
        return true;
    }
    cut to;
    if (kind == 8 && !route->task->is_glyph) {
        size_t fresh = empty_batch(route);
        from = cut_at(route, end);
        to = (cut){.batch = fresh, .order = &route->batches.at[fresh].order};
    } else {
        int rank = below(route, 1 + below(route, route->neighbours_each));
        to = cut_at(route, kind < 16 ? (vx_pass)below(route, 2 * (int)route->task->strokes.count)
                                     : route->neighbours[end * NEIGHBOURS + rank]);
    }
    int how = (from.stroke_follows == to.stroke_follows ? REVERSED : 0) ^ (below(route, 5) ? 0 : FLIPPED);
    if (to.batch == from.batch)
        return move_within(route, from, to, part, how, move);
    range displaced = below(route, 2) ? run_from(route, to, !to.stroke_follows) : (range){to.gap, to.gap};
    int growth = (part.to - part.from) - (displaced.to - displaced.from);
    if (to.order->count + growth > VX_MOST_IN_BATCH || from.order->count - growth > VX_MOST_IN_BATCH)
        return false;
    move->count = 2;
    move->batches[1] = to.batch;
    splice(&move->orders[0], from.order, part, to.order, displaced, any_way(route));
    splice(&move->orders[1], to.order, displaced, from.order, part, how);
    return true;
}

static void try_move(vx_route *route, int stroke, float allowance) {
    proposal move;
    if (!propose(route, stroke, &move))
        return;
    float travel = 0, overrun = 0;
    for (int i = 0; i < move.count; i++) {
        const vx_order *old = &route->batches.at[move.batches[i]].order;
        measure_travel(route->task, &move.orders[i]);
        travel += move.orders[i].travel - old->travel;
        overrun += BS_MAX(old->cost - (float)(route->task->most_cycles + route->task->batch_cost), 0);
    }
    if (travel > allowance + overrun + TRAVEL_SLACK)
        return;
    for (int i = 0; i < move.count; i++) {
        price(route, &move.orders[i]);
        allowance -= move.orders[i].cost - route->batches.at[move.batches[i]].order.cost;
    }
    for (int i = 0; i < move.count && allowance > 0; i++)
        adopt(route, move.batches[i], &move.orders[i]);
}

// About the negative logarithm of a random share, with arithmetic that is the same on every computer.
static float random_threshold(vx_route *route) {
    int exponent;
    float share = frexpf((float)(1 + below(route, 1 << 20)), &exponent);
    return 0.693f * ((float)(22 - exponent) - 2 * share);
}

static void anneal(vx_route *route) {
    const vx_task *task = route->task;
    int count = (int)task->strokes.count;
    int64_t moves = ((int64_t)count * BS_MIN(count * count / 96 + 8, 96) * 4 << task->effort) / STAGES;
    float heat = HOT, cooling = COLD / HOT;
    for (int i = 0; i < COOLING_ROOTS; i++)
        cooling = sqrtf(cooling);
    for (int stage = 0; stage <= STAGES; stage++) {
        for (int64_t i = 0; i < moves; i++)
            try_move(route, below(route, count), stage < STAGES ? heat * random_threshold(route) : 0);
        heat *= cooling;
    }
}

// ---- Starting ----

static void find_neighbours(vx_route *route) {
    const vx_task *task = route->task;
    int ends = 2 * (int)task->strokes.count;
    route->neighbours_each = BS_MIN(NEIGHBOURS, ends - 2);
    for (int end = 0; end < ends; end++) {
        vx_pass *nearest = &route->neighbours[end * NEIGHBOURS];
        double spans[NEIGHBOURS];
        bs_point here = vx_start(task, (vx_pass)end);
        for (int other = 0, found = 0; other < ends; other++) {
            double span = vx_span(here, vx_start(task, (vx_pass)other));
            if (other >> 1 == end >> 1 || (found == NEIGHBOURS && span >= spans[found - 1]))
                continue;
            found = BS_MIN(found + 1, NEIGHBOURS);
            int rank = found - 1;
            for (; rank && spans[rank - 1] > span; rank--) {
                spans[rank] = spans[rank - 1];
                nearest[rank] = nearest[rank - 1];
            }
            spans[rank] = span;
            nearest[rank] = (vx_pass)other;
        }
    }
}

static vx_pass nearest_left(const vx_task *task, const bool *taken, bs_point at) {
    vx_pass best = 0;
    double least = INFINITY;
    for (size_t pass = 0; pass < 2 * task->strokes.count; pass++) {
        double span = taken[pass >> 1] ? INFINITY : vx_span(at, vx_start(task, (vx_pass)pass));
        best = span < least ? (vx_pass)pass : best;
        least = BS_MIN(span, least);
    }
    return best;
}

static void start_greedily(vx_route *route) {
    const vx_task *task = route->task;
    bool *taken = bs_alloc(task->strokes.count + 1, sizeof *taken);
    vx_order order = {0};
    for (size_t left = task->strokes.count; left;) {
        vx_pass next = nearest_left(
            task, taken, order.count ? vx_end(task, order.passes[order.count - 1]) : (bs_point){0});
        order.passes[order.count++] = next;
        if (order.count > 1 && !task->is_glyph &&
            (price(route, &order) < 0 || order.count == VX_MOST_IN_BATCH)) {
            order.count--;
            settle(route, empty_batch(route), &order);
            order.count = 0;
        } else {
            taken[next >> 1] = true;
            left--;
        }
    }
    settle(route, empty_batch(route), &order);
    free(taken);
}

vx_route bs_vx_find_route(const vx_task *task, uint64_t seed) {
    size_t room = task->strokes.count + 1;
    vx_route route = {.task = task,
                      .random = {seed},
                      .neighbours = bs_alloc(2 * room * NEIGHBOURS, sizeof(vx_pass)),
                      .homes = bs_alloc(room, sizeof(uint16_t)),
                      .surcharges = bs_alloc(room, sizeof(float))};
    find_neighbours(&route);
    start_greedily(&route);
    anneal(&route);
    return route;
}

// ---- Repairs ----

void bs_vx_halve_batch(vx_route *route, size_t batch) {
    vx_order whole = route->batches.at[batch].order, half = {0};
    append(&half, &whole, (range){whole.count / 2, whole.count}, 0);
    whole.count /= 2;
    settle(route, batch, &whole);
    settle(route, empty_batch(route), &half);
}

void bs_vx_relieve_batch(vx_route *route, size_t batch, int excess) {
    enum { MOVES = 4000, MARGIN = 6 };
    vx_order order = route->batches.at[batch].order;
    float spare = price(route, &order);
    for (int i = 0; i < order.count; i++)
        route->surcharges[order.passes[i] >> 1] +=
            (BS_MAX(spare, 0) + (float)(excess + MARGIN)) / (float)order.count;
    settle(route, batch, &order);
    for (int i = 0; i < MOVES; i++)
        try_move(route, order.passes[below(route, order.count)] >> 1, 0);
}

void bs_vx_route_free(vx_route *route) {
    BS_EACH(vx_batch, batch, route->batches)
        free(batch->vectors.at);
    free(route->batches.at);
    free(route->neighbours);
    free(route->homes);
    free(route->surcharges);
}
