// Writes each routine in every way that might be chosen.
#include "targets/gba/clip.h"
#include "targets/gba/copy.h"
#include "targets/gba/dma.h"
#include "targets/gba/entry.h"
#include "targets/gba/stores.h"

// Takes over the body.
static gba_version wrap(const gba_build *build, const gba_routine *routine, int phase, gba_body body) {
    gba_version version = {.estimate = bs_gba_estimate(&body)};
    bs_arm_code *code = &version.code, ending = {0};
    unsigned saved = body.used & ~(unsigned)GBA_FREE_REGISTERS;
    gba_literals literals = bs_gba_add_literals(build, routine->action, false, code);
    version.entry = code->count;
    bs_gba_add_dispatch(build, routine, phase, code);
    if (body.code.count)
        bs_gba_add_address(build, routine->action, &literals, 0, 1, 3, code);
    version.body = code->count;
    bs_arm_push(code, saved);
    bs_arm_pop(&ending, saved);
    bs_arm_add(&ending, ARM_RETURN);
    bs_gba_place_body(code, &body, &ending);
    free(ending.at);
    bs_gba_body_free(&body);
    return version;
}

// A known background may complete the words at the edges, which is sometimes quicker and sometimes not.
static gba_version write_with_stores(const gba_build *build, const gba_routine *routine, gba_layout layout,
                                     const gba_store_options *options) {
    gba_body best = {0};
    for (int filled = 0; filled <= (layout.filler != BS_CLEAR); filled++) {
        layout.whole_words = filled;
        gba_plan plan = bs_gba_plan(routine->frame, &layout);
        gba_body body = bs_gba_store(&plan, options);
        bs_gba_keep_better(&best, &body, options->for_size);
        free(plan.chunks.at);
    }
    return wrap(build, routine, layout.phase, best);
}

static void write_stores(const gba_build *build, gba_routine *routine, int phase) {
    const bs_request *request = build->request;
    gba_layout layout = bs_gba_layout(build, routine, phase);
    layout.filler = build->art.background;
    gba_store_options options = {
        .effort = request->effort, .for_size = request->goal == BS_FOR_SIZE, .registers = GBA_ALL_REGISTERS};
    routine->versions[GBA_FASTEST][phase] = write_with_stores(build, routine, layout, &options);
    for (gba_method method = GBA_DMA_COPIES; method <= GBA_DMA_FILLS && build->options.dma; method++) {
        gba_plan rest = bs_gba_plan(routine->frame, &layout);
        gba_body body = method == GBA_DMA_COPIES ? bs_gba_dma_copies(&rest) : bs_gba_dma_fills(&rest);
        if (body.code.count) {
            gba_body stores = bs_gba_store(&rest, &options);
            bs_gba_join_bodies(&body, &stores);
            bs_gba_body_free(&stores);
            routine->versions[method][phase] = wrap(build, routine, phase, body);
        }
        free(rest.chunks.at);
    }
    if (request->max_bytes && !options.for_size) {
        options.for_size = true;
        routine->versions[GBA_SMALLEST][phase] = write_with_stores(build, routine, layout, &options);
    }
}

static void write_copies(const gba_build *build, gba_routine *routine, int phase) {
    gba_layout layout = bs_gba_layout(build, routine, phase);
    gba_plan plan = bs_gba_plan(routine->frame, &layout);
    routine->versions[GBA_FASTEST][phase] =
        wrap(build, routine, phase, bs_gba_copy(&plan, routine->action, build->request->goal == BS_FOR_SIZE));
    free(plan.chunks.at);
}

static void write_phase(void *context, size_t index, int worker) {
    (void)worker;
    gba_build *build = context;
    gba_routine *routine = &build->routines.at[index / (size_t)build->options.phases];
    int phase = (int)(index % (size_t)build->options.phases);
    if (routine->same_as || phase >= routine->phases)
        return;
    if (routine->style == GBA_CLIPPED)
        routine->versions[GBA_FASTEST][phase] = bs_gba_write_clipped(build, routine);
    else if (routine->style == GBA_BY_ROWS)
        routine->versions[GBA_FASTEST][phase] = bs_gba_write_by_rows(build, routine, phase);
    else if (routine->action == GBA_DRAW || routine->action == GBA_ERASE)
        write_stores(build, routine, phase);
    else
        write_copies(build, routine, phase);
}

void bs_gba_write_routines(gba_build *build) {
    bs_run_tasks(&build->request->workers, "searching", build->routines.count * (size_t)build->options.phases,
                 write_phase, build);
}

const gba_version *bs_gba_version(const gba_routine *routine, gba_method method, int phase) {
    return &routine->versions[routine->versions[method][phase].code.count ? method : GBA_FASTEST][phase];
}
