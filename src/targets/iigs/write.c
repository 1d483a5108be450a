// Writes each routine's code, and trades speed for bytes if there is a budget.
#include "targets/budget.h"
#include "targets/iigs/clip.h"
#include "targets/iigs/copy.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/scene.h"
#include "targets/iigs/standalone.h"

// What a byte is worth in the versions tried under a budget, in IIGS_CYCLE_COST to a cycle.
static const int byte_prices[] = {1, 12, 32, 64, 128, 320, 32 * IIGS_CYCLE_COST};
enum { VERSIONS = BS_COUNT(byte_prices), STACK_RESET_BYTES = 4 };

static bool is_searched(const bs_raster_routine *routine) {
    return routine->style == BS_WHOLE && !bs_copies(bs_actions[routine->action].operation);
}

static iigs_body copying_body(const iigs_build *build, bs_operation operation, const iigs_prices *prices,
                              iigs_code *own) {
    iigs_body body = {0};
    iigs_coder coder = bs_iigs_coder(&own->plan, prices, !build->options.mr_sprite, &body.code);
    if (operation == BS_RESTORES)
        bs_iigs_write_restore(&coder, &own->plan, build->options.restore);
    else if (operation == BS_SAVES)
        own->saved_bytes = bs_iigs_write_save(&coder, &own->plan);
    else
        own->saved_bytes = bs_iigs_write_put_back(&coder, &own->plan);
    body.moves_stack = coder.now.s != IIGS_UNKNOWN;
    body.cost = coder.cost + (body.moves_stack ? bs_iigs_stack_cost(prices) : 0);
    return body;
}

static iigs_body searched_body(const iigs_build *build, const iigs_plan *plan, const iigs_prices *prices) {
    if (build->options.mr_sprite)
        return bs_iigs_search_standalone(build, plan, prices);
    return bs_iigs_cached_search(build, plan, prices, 0, build->raster.request->effort);
}

// Returns the cost in time alone.
static int64_t write_whole(const iigs_build *build, const bs_raster_routine *routine,
                           const iigs_prices *prices, bs_w65_code *code) {
    iigs_code *own = routine->code;
    iigs_body body = is_searched(routine)
                         ? searched_body(build, &own->plan, prices)
                         : copying_body(build, bs_actions[routine->action].operation, prices, own);
    bs_iigs_wrap(build, &body.code, body.moves_stack, code);
    size_t priced_bytes = body.code.size + (body.moves_stack ? STACK_RESET_BYTES : 0);
    bs_w65_free(&body.code);
    return body.cost - prices->byte * (int64_t)priced_bytes;
}

void bs_iigs_write_routine(const bs_raster_build *raster, bs_raster_routine *routine,
                           const bs_raster_job *job) {
    const iigs_build *build = iigs_build_of(raster);
    iigs_code *own = routine->code;
    own->plan = bs_iigs_plan(job, NULL);
    if (build->options.scene) {
        own->cost = bs_iigs_write_scene_routine(build, routine);
    } else if (routine->style == BS_CLIPPED) {
        bs_iigs_write_clipped(build, routine);
    } else if (routine->style == BS_BY_ROWS) {
        bs_iigs_write_by_rows(routine);
    } else {
        iigs_prices prices = bs_iigs_goal_prices(raster->request->goal);
        own->cost = write_whole(build, routine, &prices, &own->code);
    }
    own->bytes = own->code.size;
}

typedef struct {
    const iigs_build *build;
    bs_versions *versions;
    bs_w65_code (*codes)[VERSIONS]; // version 0 stays in the routine
} fitter;

static void write_smaller_versions(void *context, size_t index, int worker) {
    (void)worker;
    const fitter *fit = context;
    const bs_raster_routine *routine = &fit->build->raster.routines.at[index];
    bs_versions *versions = &fit->versions[index];
    if (!is_searched(routine) || routine->alias_of || fit->build->options.scene)
        return;
    for (int version = 1; version < VERSIONS; version++) {
        bool smallest =
            version == VERSIONS - 1; // the very code of --optimize size, priced as the last resort
        bool bus_time = fit->build->raster.request->goal == BS_FOR_TIME && !smallest;
        iigs_prices prices = bs_iigs_prices(bus_time, byte_prices[version]);
        bs_w65_code *code = &fit->codes[index][version];
        int64_t cost = write_whole(fit->build, routine, &prices, code);
        versions->cost[version] = smallest ? INT32_MAX : cost;
        versions->bytes[version] = code->size;
    }
    versions->count = VERSIONS;
}

static void keep_version(iigs_code *own, bs_w65_code *codes, int chosen) {
    codes[0] = own->code;
    own->code = codes[chosen];
    own->bytes = own->code.size;
    for (int version = 0; version < VERSIONS; version++)
        if (version != chosen)
            bs_w65_free(&codes[version]);
}

bool bs_iigs_fit_budget(iigs_build *build, bs_diagnostics *diagnostics) {
    const bs_raster_build *raster = &build->raster;
    size_t count = raster->routines.count;
    size_t budget = (size_t)raster->request->max_bytes;
    size_t total = 0;
    BS_EACH(const bs_raster_routine, routine, raster->routines)
        total += ((const iigs_code *)routine->code)->bytes;
    if (!budget || total <= budget)
        return true;

    fitter fit = {.build = build,
                  .versions = bs_alloc(count, sizeof *fit.versions),
                  .codes = bs_alloc(count, sizeof *fit.codes)};
    for (size_t i = 0; i < count; i++) {
        const iigs_code *own = raster->routines.at[i].code;
        fit.versions[i] = (bs_versions){.count = 1, .cost = {own->cost}, .bytes = {own->bytes}};
    }
    if (raster->request->goal != BS_FOR_SIZE)
        bs_run_tasks(&raster->request->workers, "fitting the budget", count, write_smaller_versions, &fit);
    bool fits = bs_fit_budget(fit.versions, count, budget, diagnostics);
    for (size_t i = 0; i < count; i++)
        keep_version(raster->routines.at[i].code, fit.codes[i], fit.versions[i].chosen);
    free(fit.codes);
    free(fit.versions);
    return fits;
}
