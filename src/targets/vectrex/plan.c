// From a frame's strokes to its batches.
//
// Method: route.c orders the strokes by an estimate, tune.c gives each batch its vectors, and the code is
// written to learn the true cycles. A batch that then runs too long between zeros loses some strokes or is
// halved, and the last two steps repeat. A few such attempts are made, with other movers and seeds, and the
// fastest is kept.
//
// Invariant: a plan that is returned has been written whole, and every batch of it kept the rules.
#include "targets/vectrex/routine.h"
#include "targets/vectrex/tune.h"

#define MOST_MISS (0.97 * VECTREX_UNIT)
#define MISS_CYCLES 3.0 // what it is worth to miss by the tolerance
enum { PATIENT_ROUNDS = 6, SMALL = 48, HUGE_DRAWING = 700 };

void bs_vx_plan_free(vx_plan *plan) {
    if (!plan)
        return;
    bs_vx_route_free(&plan->route);
    free(plan->task.strokes.at);
    free(plan);
}

static void set_task(const vx_build *build, vx_plan *plan) {
    enum { MARGIN = 8, LIST_CALLS = 110, ZERO_SET_UP = 52 };
    const vx_options *options = &build->options;
    const bs_vectrex_profile *rules = plan->pace.rules;
    const vx_mover *mover = plan->mover;
    vx_task *task = &plan->task;
    double tolerance = build->art.tolerance * VECTREX_UNIT;
    int ending = rules->lit_after + (plan->pace.compact ? LIST_CALLS : 0),
        start = mover ? mover->since_zero + BS_MAX(mover->ramp_left, options->moved + 20) +
                            plan->pace.gaps[VX_STAYS_DARK][1]
                      : VX_STORE;
    *task = (vx_task){.strokes = task->strokes,
                      .pace = &plan->pace,
                      .effort = task->effort,
                      .most_sum = rules->most_strength_sum,
                      .most_cycles = rules->zero_interval - start - ending - MARGIN,
                      .batch_cost = start + ending + BS_MAX(rules->least_zero, ZERO_SET_UP),
                      .most_miss = MOST_MISS,
                      .stiffness = MISS_CYCLES / (tolerance * tolerance),
                      .fixed = !mover,
                      .is_glyph = options->kind == VX_GLYPH,
                      .advance = options->advance * VECTREX_UNIT};
    // A glyph inherits what the others of its run left over.
    if (mover && task->most_sum != VECTREX_UNBOUNDED)
        task->most_sum -= mover->sum + task->is_glyph * (VX_LONGEST_RUN - 1) * VX_GLYPH_SUM;
    task->most_miss -= task->is_glyph * (VX_LONGEST_RUN - 1) * VX_GLYPH_MISS * sqrt(2);
    for (size_t i = 0; i < task->strokes.count && (options->keeps_brightness || task->is_glyph); i++)
        task->strokes.at[i].brightness = BS_BRIGHTEST;
}

static bool can_halve(const vx_plan *plan, size_t batch) {
    return !plan->task.is_glyph && plan->route.batches.at[batch].order.count > 1;
}

static bool tune_batches(vx_plan *plan) {
    for (size_t i = 0; i < plan->route.batches.count; i++) {
        vx_batch *batch = &plan->route.batches.at[i];
        if (batch->vectors.count || (!batch->order.count && !plan->task.is_glyph) ||
            bs_vx_tune(&plan->task, batch->order.passes, batch->order.count, &batch->vectors))
            continue;
        if (!can_halve(plan, i))
            return false;
        bs_vx_halve_batch(&plan->route, i);
        i = SIZE_MAX; // the other half may lie before this one
    }
    return true;
}

// Returns the routine's cycles, or 0 if it cannot keep the rules.
static int finish(const vx_build *build, vx_plan *plan) {
    for (int round = 0; tune_batches(plan); round++) {
        vx_parts parts = {0};
        bs_vx_add_parts(&parts, plan, SIZE_MAX);
        vx_version version = bs_vx_write_parts(build, &parts);
        bs_buffer_free(&version.code.text);
        size_t count = plan->route.batches.count;
        int *excesses = bs_alloc(count, sizeof *excesses);
        for (size_t i = 0, part = 0; i < count; i++)
            if (plan->route.batches.at[i].vectors.count)
                excesses[i] = parts.at[part++].cycles - plan->pace.rules->zero_interval;
        free(parts.at);
        bool fits = true, hopeless = false;
        for (size_t i = 0; i < count; i++) {
            fits &= excesses[i] <= 0;
            if (excesses[i] <= 0 ||
                !plan->route.batches.at[i].vectors.count) // or another's repair changed it
                continue;
            if (!can_halve(plan, i))
                hopeless = true;
            else if (round < PATIENT_ROUNDS)
                bs_vx_relieve_batch(&plan->route, i, excesses[i]);
            else
                bs_vx_halve_batch(&plan->route, i);
        }
        free(excesses);
        if (fits || hopeless)
            return fits ? version.code.clock : 0;
    }
    return 0;
}

vx_plan *bs_vx_new_plan(const vx_build *build, const bs_strokes *strokes, vx_attempt attempt) {
    static const double longest_pieces[VX_CUTS] = {INFINITY, 64, 20};
    const vx_options *options = &build->options;
    vx_plan *plan = bs_alloc(1, sizeof *plan);
    plan->attempt = attempt;
    plan->pace = bs_vx_pace(options->profile, options->ramp, attempt.compact);
    plan->task.effort = attempt.effort;
    plan->mover = options->kind == VX_SCENE ? NULL : &build->runtime.movers[attempt.mover];
    plan->task.strokes = bs_vx_drawable(strokes, &plan->pace, longest_pieces[attempt.cut]);
    set_task(build, plan);
    return plan;
}

// NULL if it cannot keep the rules.
static vx_plan *try_plan(const vx_build *build, const bs_strokes *strokes, vx_attempt how) {
    vx_plan *plan = bs_vx_new_plan(build, strokes, how);
    if (plan->task.strokes.count <= (plan->task.is_glyph ? VX_MOST_IN_BATCH : VX_MOST_STROKES)) {
        plan->route = bs_vx_find_route(&plan->task, (uint64_t)how.seed);
        plan->cycles = finish(build, plan);
    }
    if (plan->cycles)
        return plan;
    bs_vx_plan_free(plan);
    return NULL;
}

static vx_plan *better_of(vx_plan *best, vx_plan *other) {
    bool wins = other && (!best || other->cycles < best->cycles);
    bs_vx_plan_free(wins ? best : other);
    return wins ? other : best;
}

vx_plan *bs_vx_search(const vx_build *build, const bs_strokes *strokes, bool compact, int effort) {
    const vx_options *options = &build->options;
    int first = options->kind == VX_GLYPH ? build->runtime.mover_count - 1 : 0,
        last = options->kind == VX_SCENE || options->moved ? 0 : build->runtime.mover_count - 1;
    // In a small drawing, routes that the estimate cannot tell apart differ by more than a longer search
    // gains.
    int seeds = strokes->count <= SMALL ? 1 + effort * 3 / 5 : 1;
    // A huge drawing cannot be shown at 50 Hz, however well it is ordered, so the wait for it is kept short.
    for (size_t count = strokes->count; count > HUGE_DRAWING; count /= 2)
        effort = BS_MAX(effort - (count == strokes->count ? 1 : 4), 0);
    vx_plan *best = NULL;
    // Where whole strokes cannot be drawn within the rules, shorter pieces of them may be.
    for (int cut = 0; !best && cut < VX_CUTS; cut++) {
        vx_attempt how = {.compact = compact, .effort = effort, .cut = cut};
        for (how.mover = first; how.mover <= last; how.mover++)
            best = better_of(best, try_plan(build, strokes, how));
        how.mover = best ? best->attempt.mover : 0;
        for (how.seed = 1; best && how.seed < seeds; how.seed++)
            best = better_of(best, try_plan(build, strokes, how));
    }
    return best;
}
