// Writes each routine's code, and trades speed for bytes if there is a budget.
#include "targets/budget.h"
#include "targets/iigs/clip.h"
#include "targets/iigs/copy.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/search.h"

// What a byte is worth in the versions tried under a budget, in IIGS_CYCLE_COST to a cycle.
static const int byte_prices[] = {1, 12, 32, 64, 128, 320, 32 * IIGS_CYCLE_COST};
enum { VERSIONS = BS_COUNT(byte_prices) };

static bool is_searched(const iigs_routine *routine) {
    return routine->style == IIGS_WHOLE && routine->action <= IIGS_ERASE;
}

static iigs_body copying_body(const iigs_build *build, iigs_routine *routine, const iigs_prices *prices) {
    iigs_body body = {0};
    iigs_coder coder = bs_iigs_coder(&routine->plan, prices, !build->options.mr_sprite, &body.code);
    if (routine->action == IIGS_RESTORE)
        bs_iigs_write_restore(&coder, &routine->plan, build->options.restore);
    else
        routine->saved_bytes = (routine->action == IIGS_SAVE ? bs_iigs_write_save : bs_iigs_write_put_back)(
            &coder, &routine->plan);
    body.moves_stack = coder.now.s != IIGS_UNKNOWN;
    return body;
}

// Returns the cost in time alone, where a search found one.
static int64_t write_routine(const iigs_build *build, iigs_routine *routine, const iigs_prices *prices,
                             bs_w65_code *code) {
    if (routine->style == IIGS_CLIPPED)
        bs_iigs_write_clipped(build, routine, code);
    if (routine->style == IIGS_BY_ROWS)
        bs_iigs_write_by_rows(routine, code);
    if (routine->style != IIGS_WHOLE)
        return 0;
    iigs_body body = is_searched(routine) ? bs_iigs_search(&routine->plan, prices, !build->options.mr_sprite,
                                                           build->request->effort)
                                          : copying_body(build, routine, prices);
    bs_iigs_wrap(build, &body.code, body.moves_stack, code);
    int64_t cost = body.cost - prices->byte * (int64_t)(body.code.size + (body.moves_stack ? 4 : 0));
    bs_w65_free(&body.code);
    return cost;
}

typedef struct {
    iigs_build *build;
    bs_versions *versions;
    bs_w65_code (*codes)[VERSIONS]; // version 0 stays in the routine
} writer;

static void write_first_version(void *context, size_t index, int worker) {
    (void)worker;
    const writer *write = context;
    iigs_routine *routine = &write->build->routines.at[index];
    iigs_prices prices = bs_iigs_goal_prices(write->build->request->goal);
    write->versions[index].count = 1;
    if (!routine->twin)
        write->versions[index].cost[0] = write_routine(write->build, routine, &prices, &routine->code);
    write->versions[index].bytes[0] = routine->code.size;
}

static void write_smaller_versions(void *context, size_t index, int worker) {
    (void)worker;
    const writer *write = context;
    iigs_routine *routine = &write->build->routines.at[index];
    bs_versions *versions = &write->versions[index];
    for (; is_searched(routine) && !routine->twin && versions->count < VERSIONS; versions->count++) {
        int version = versions->count;
        iigs_prices prices = bs_iigs_prices(
            write->build->request->goal == BS_FOR_TIME && version < VERSIONS - 1, byte_prices[version]);
        bs_w65_code *code = &write->codes[index][version];
        versions->cost[version] = write_routine(write->build, routine, &prices, code);
        versions->bytes[version] = code->size;
        if (version == VERSIONS - 1) // the very code of --optimize size, priced as the last resort
            versions->cost[version] = INT32_MAX;
    }
}

static bool fit(writer *write, bs_diagnostics *diagnostics) {
    iigs_build *build = write->build;
    size_t count = build->routines.count;
    write->codes = bs_alloc(count, sizeof *write->codes);
    if (build->request->goal != BS_FOR_SIZE)
        bs_run_tasks(&build->request->workers, "fitting the budget", count, write_smaller_versions, write);
    bool fits = bs_fit_budget(write->versions, count, (size_t)build->request->max_bytes, diagnostics);
    for (size_t i = 0; i < count; i++) {
        write->codes[i][0] = build->routines.at[i].code;
        build->routines.at[i].code = write->codes[i][write->versions[i].chosen];
        for (int version = 0; version < VERSIONS; version++)
            if (version != write->versions[i].chosen)
                bs_w65_free(&write->codes[i][version]);
    }
    free(write->codes);
    return fits;
}

bool bs_iigs_write_routines(iigs_build *build, bs_diagnostics *diagnostics) {
    writer write = {build, .versions = bs_alloc(build->routines.count, sizeof(bs_versions))};
    bs_run_tasks(&build->request->workers, "searching", build->routines.count, write_first_version, &write);
    size_t total = 0, budget = (size_t)build->request->max_bytes;
    BS_EACH(const iigs_routine, routine, build->routines)
        total += routine->code.size;
    bool good = !budget || total <= budget || fit(&write, diagnostics);
    free(write.versions);
    BS_EACH(iigs_routine, routine, build->routines) {
        routine->bytes = routine->twin ? routine->twin->bytes : routine->code.size;
        routine->saved_bytes = routine->twin ? routine->twin->saved_bytes : routine->saved_bytes;
        if (good && routine->saved_bytes > IIGS_MOST_SAVED)
            good = bs_bad_input(diagnostics,
                                "%s: saving what is under it takes %zu bytes, and bank $01 has room for %d. "
                                "Use --restore.",
                                routine->sprite->source, routine->saved_bytes, IIGS_MOST_SAVED);
    }
    return good;
}
