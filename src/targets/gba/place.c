// Chooses each routine's memory and method. Its phases stay together: a branch cannot reach from IWRAM to
// ROM.
#include "targets/budget.h"
#include "targets/gba/clip.h"

typedef struct {
    gba_routine *routine;
    gba_method method; // if it goes in IWRAM
    int64_t gain, bytes;
} candidate;

static size_t bytes_of(const gba_routine *routine, gba_method method) {
    size_t bytes = 0;
    for (int phase = 0; phase < routine->phases; phase++)
        bytes += 4 * bs_gba_version(routine, method, phase)->code.count;
    return bytes;
}

// Each phase is taken to be as likely as another.
static int64_t cycles_of(const gba_routine *routine, gba_method method, bs_arm_section section) {
    int64_t cycles = 0;
    for (int phase = 0; phase < routine->phases; phase++)
        cycles += bs_gba_version(routine, method, phase)->estimate.cycles[section];
    return cycles * GBA_MOST_PHASES / routine->phases;
}

static gba_method best_method(const gba_build *build, const gba_routine *routine, bs_arm_section section) {
    gba_method best = GBA_FASTEST;
    for (gba_method method = 0; method < GBA_METHODS; method++)
        if (build->request->goal == BS_FOR_SIZE
                ? bytes_of(routine, method) < bytes_of(routine, best)
                : cycles_of(routine, method, section) < cycles_of(routine, best, section))
            best = method;
    return best;
}

static int by_gain_a_byte(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    int64_t order = b->gain * a->bytes - a->gain * b->bytes;
    return order ? (order < 0 ? -1 : 1) : (a->routine > b->routine) - (a->routine < b->routine);
}

static void fill_iwram(gba_build *build, size_t room) {
    BS_VECTOR(candidate) candidates = {0};
    BS_EACH(gba_routine, routine, build->routines) {
        routine->method = best_method(build, routine, ARM_IN_ROM);
        gba_method method = best_method(build, routine, ARM_IN_IWRAM);
        if (!routine->same_as)
            *BS_APPEND(candidates) = (candidate){.routine = routine,
                                                 .method = method,
                                                 .gain = cycles_of(routine, routine->method, ARM_IN_ROM) -
                                                         cycles_of(routine, method, ARM_IN_IWRAM),
                                                 .bytes = (int64_t)bytes_of(routine, method)};
    }
    if (candidates.at)
        qsort(candidates.at, candidates.count, sizeof *candidates.at, by_gain_a_byte);
    BS_EACH(const candidate, each, candidates)
        if ((size_t)each->bytes <= room) {
            room -= (size_t)each->bytes;
            each->routine->section = ARM_IN_IWRAM;
            each->routine->method = each->method;
        }
    free(candidates.at);
}

// A routine may only shrink here, so IWRAM cannot overflow.
static bool fit_max_bytes(gba_build *build, bs_diagnostics *diagnostics) {
    size_t count = build->routines.count;
    bs_versions *choices = bs_alloc(count, sizeof *choices);
    for (size_t i = 0; i < count; i++) {
        const gba_routine *routine = &build->routines.at[i];
        choices[i].count = GBA_METHODS;
        for (gba_method method = 0; method < GBA_METHODS; method++) {
            gba_method allowed =
                bytes_of(routine, method) <= bytes_of(routine, routine->method) ? method : routine->method;
            choices[i].bytes[method] = bytes_of(routine, allowed);
            choices[i].cost[method] = cycles_of(routine, allowed, routine->section);
        }
    }
    bool fits = bs_fit_budget(choices, count, (size_t)build->request->max_bytes, diagnostics);
    for (size_t i = 0; i < count && fits; i++) {
        gba_routine *routine = &build->routines.at[i];
        gba_method method = (gba_method)choices[i].chosen;
        if (bytes_of(routine, method) <= bytes_of(routine, routine->method))
            routine->method = method;
    }
    free(choices);
    return fits;
}

bool bs_gba_place_routines(gba_build *build, bs_diagnostics *diagnostics) {
    size_t room = (size_t)build->options.iwram;
    bs_gba_add_clipping(build, &room);
    fill_iwram(build, room);
    return !build->request->max_bytes || fit_max_bytes(build, diagnostics);
}
