// Chooses each function's memory and method. Its phases stay together: a branch cannot reach from IWRAM to
// ROM.
#include "targets/budget.h"
#include "targets/gba/build.h"
#include "targets/raster/moves.h"

// A sprite takes any one step about this many times less often than it is drawn.
enum { STEP_RARITY = 16 };

// ---- IWRAM ----

static int by_gain_a_byte(const void *first, const void *second) {
    const gba_claim *a = first, *b = second;
    int64_t order = b->gain * (int64_t)a->bytes - a->gain * (int64_t)b->bytes;
    if (order)
        return order < 0 ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

void bs_gba_grant(gba_claims *claims, size_t *room) {
    if (claims->at)
        qsort(claims->at, claims->count, sizeof *claims->at, by_gain_a_byte);
    BS_EACH(gba_claim, claim, *claims) {
        claim->granted = claim->bytes <= *room;
        if (claim->granted)
            *room -= claim->bytes;
    }
}

void bs_gba_grant_iwram(gba_build *build, gba_claims *claims) {
    bs_gba_grant(claims, &build->iwram_left);
    BS_EACH(const gba_claim, claim, *claims)
        *BS_APPEND(build->claims) = *claim;
}

void bs_gba_prefer_iwram(gba_build *build, size_t first) {
    bs_arm_program *program = &build->program;
    size_t bytes = 0;
    for (size_t i = first; i < program->pieces.count; i++)
        bytes += 4 * program->pieces.at[i].code.count;
    gba_claim claim = {.gain = INT32_MAX, .bytes = bytes};
    bs_gba_grant_iwram(build, &(gba_claims){.at = &claim, .count = 1});
    for (size_t i = first; i < program->pieces.count && claim.granted; i++)
        program->pieces.at[i].section = ARM_IN_IWRAM;
}

// ---- Functions ----

typedef BS_VECTOR(gba_function) function_list;

// Those with code of their own, among the routines from `first` up to `end`.
static function_list list_functions(const bs_raster_build *raster, size_t first, size_t end) {
    function_list functions = {0};
    while (first < end) {
        gba_function function = bs_gba_function_of(raster, &raster->routines.at[first]);
        if (!function.routines->alias_of)
            *BS_APPEND(functions) = function;
        first += (size_t)function.count;
    }
    return functions;
}

static size_t bytes_of(gba_function function, gba_method method) {
    size_t bytes = 0;
    for (int i = 0; i < function.count; i++)
        bytes += 4 * gba_version_of(function.routines[i].code, method)->code.count;
    return bytes;
}

// Each phase is taken to be as likely as another.
static int64_t cycles_of(gba_function function, gba_method method, bs_arm_section section) {
    int64_t cycles = 0;
    for (int i = 0; i < function.count; i++)
        cycles += gba_version_of(function.routines[i].code, method)->estimate.cycles[section];
    return cycles * BS_MOST_PHASES / function.count;
}

static gba_method best_method(const gba_build *build, gba_function function, bs_arm_section section) {
    gba_method best = GBA_FASTEST;
    for (gba_method method = 0; method < GBA_METHODS; method++)
        if (build->raster.request->goal == BS_FOR_SIZE
                ? bytes_of(function, method) < bytes_of(function, best)
                : cycles_of(function, method, section) < cycles_of(function, best, section))
            best = method;
    return best;
}

static void settle(gba_function function, gba_method method, bs_arm_section section) {
    for (int i = 0; i < function.count; i++) {
        gba_code *code = function.routines[i].code;
        code->method = method;
        code->section = section;
    }
}

static void choose_memory(gba_build *build, size_t first, size_t end, int rarity) {
    function_list functions = list_functions(&build->raster, first, end);
    gba_claims claims = {0};
    for (size_t i = 0; i < functions.count; i++) {
        gba_function function = functions.at[i];
        gba_method slow = best_method(build, function, ARM_IN_ROM),
                   fast = best_method(build, function, ARM_IN_IWRAM);
        int64_t gain = cycles_of(function, slow, ARM_IN_ROM) - cycles_of(function, fast, ARM_IN_IWRAM);
        *BS_APPEND(claims) =
            (gba_claim){.gain = gain / rarity, .bytes = bytes_of(function, fast), .number = i};
    }
    bs_gba_grant_iwram(build, &claims);
    BS_EACH(const gba_claim, claim, claims) {
        gba_function function = functions.at[claim->number];
        bs_arm_section section = claim->granted ? ARM_IN_IWRAM : ARM_IN_ROM;
        settle(function, best_method(build, function, section), section);
    }
    free(claims.at);
    free(functions.at);
}

// ---- Moves ----

static int64_t placed_cycles(const bs_raster_routine *routine) {
    const gba_code *code = gba_code_of(routine);
    return gba_version_of(code, code->method)->estimate.cycles[code->section];
}

// A step that is left in ROM may be slower than erasing and drawing from IWRAM.
static void drop_slow_steps(bs_raster_build *raster) {
    bool *kept = bs_alloc(raster->routines.count, sizeof *kept);
    for (size_t i = raster->first_step; i < raster->routines.count; i++) {
        const bs_raster_routine *move = &raster->routines.at[i];
        int new_phase = (move->phase + move->step.dx) & (raster->screen.alignments[BS_WHOLE] - 1);
        int64_t slow_way = placed_cycles(bs_find_routine(raster, move->sprite, move->frame_number, BS_WHOLE,
                                                         bs_slow_wipe(raster), move->phase));
        if (move->action == BS_MOVE)
            slow_way += placed_cycles(
                bs_find_routine(raster, move->sprite, move->step.to_frame, BS_WHOLE, BS_DRAW, new_phase));
        kept[i] = placed_cycles(move) < slow_way;
    }
    bs_keep_moves(raster, kept);
    free(kept);
}

// ---- --max-bytes ----

// A function may only shrink here, so IWRAM cannot overflow.
static gba_method no_larger(gba_function function, gba_method method) {
    gba_method present = gba_code_of(function.routines)->method;
    return bytes_of(function, method) <= bytes_of(function, present) ? method : present;
}

static bool fit_max_bytes(gba_build *build, bs_diagnostics *diagnostics) {
    function_list functions = list_functions(&build->raster, 0, build->raster.routines.count);
    bs_versions *choices = bs_alloc(functions.count, sizeof *choices);
    for (size_t i = 0; i < functions.count; i++) {
        gba_function function = functions.at[i];
        choices[i].count = GBA_METHODS;
        for (gba_method method = 0; method < GBA_METHODS; method++) {
            gba_method allowed = no_larger(function, method);
            choices[i].bytes[method] = bytes_of(function, allowed);
            choices[i].cost[method] = cycles_of(function, allowed, gba_code_of(function.routines)->section);
        }
    }
    bool fits =
        bs_fit_budget(choices, functions.count, (size_t)build->raster.request->max_bytes, diagnostics);
    for (size_t i = 0; i < functions.count && fits; i++) {
        gba_function function = functions.at[i];
        settle(function, no_larger(function, (gba_method)choices[i].chosen),
               gba_code_of(function.routines)->section);
    }
    free(choices);
    free(functions.at);
    return fits;
}

// Steps get only the IWRAM that is left.
bool bs_gba_place_routines(gba_build *build, bs_diagnostics *diagnostics) {
    bs_raster_build *raster = &build->raster;
    choose_memory(build, 0, raster->first_step, 1);
    if (bs_has_moves(raster)) {
        choose_memory(build, raster->first_step, raster->routines.count, STEP_RARITY);
        drop_slow_steps(raster);
    }
    return !raster->request->max_bytes || fit_max_bytes(build, diagnostics);
}
