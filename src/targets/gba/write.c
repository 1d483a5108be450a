// Writes each routine in every way that might be chosen.
#include "targets/gba/clip.h"
#include "targets/gba/copy.h"
#include "targets/gba/dma.h"
#include "targets/gba/entry.h"
#include "targets/gba/stores.h"

// Takes over the body.
static gba_version wrap(const gba_build *build, const bs_raster_routine *routine, gba_body body) {
    gba_version version = {.estimate = bs_gba_estimate(&body)};
    bs_arm_code *code = &version.code, ending = {0};
    unsigned saved = body.used & ~(unsigned)GBA_FREE_REGISTERS;
    gba_literals literals = bs_gba_add_literals(build, routine->action, false, code);
    version.entry = code->count;
    bs_gba_add_dispatch(build, routine, code);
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
static gba_body write_with_stores(const gba_build *build, const bs_raster_job *job, gba_layout layout,
                                  const gba_store_options *options) {
    gba_body best = {0};
    for (int whole_words = 0; whole_words <= (build->raster.art.background != BS_CLEAR); whole_words++) {
        layout.whole_words = whole_words;
        gba_plan plan = bs_gba_plan(job, &layout);
        gba_body body = bs_gba_store(&plan, options);
        bs_gba_keep_better(&best, &body, options->for_size);
        free(plan.chunks.at);
    }
    return best;
}

static void write_stores(const gba_build *build, bs_raster_routine *routine, const bs_raster_job *job,
                         const gba_layout *layout) {
    const bs_request *request = build->raster.request;
    gba_version *versions = gba_code_of(routine)->versions;
    gba_store_options options = {.effort = request->effort,
                                 .for_size = request->goal == BS_FOR_SIZE,
                                 .registers = GBA_ALL_REGISTERS,
                                 .cache = request->cache};
    versions[GBA_FASTEST] = wrap(build, routine, write_with_stores(build, job, *layout, &options));
    for (gba_method method = GBA_DMA_COPIES; method <= GBA_DMA_FILLS && build->options.dma; method++) {
        gba_plan rest = bs_gba_plan(job, layout);
        gba_body body = method == GBA_DMA_COPIES ? bs_gba_dma_copies(&rest) : bs_gba_dma_fills(&rest);
        if (body.code.count) {
            gba_body stores = bs_gba_store(&rest, &options);
            bs_gba_join_bodies(&body, &stores);
            bs_gba_body_free(&stores);
            versions[method] = wrap(build, routine, body);
        }
        free(rest.chunks.at);
    }
    if (request->max_bytes && !options.for_size && !bs_actions[routine->action].steps) {
        options.for_size = true;
        versions[GBA_SMALLEST] = wrap(build, routine, write_with_stores(build, job, *layout, &options));
    }
}

void bs_gba_write_routine(const bs_raster_build *raster, bs_raster_routine *routine,
                          const bs_raster_job *job) {
    const gba_build *build = (const gba_build *)raster;
    gba_version *fastest = &gba_code_of(routine)->versions[GBA_FASTEST];
    gba_layout layout = {.pixel_bytes = build->options.pixel_bytes, .colours = raster->colours};
    if (routine->style == BS_CLIPPED) {
        *fastest = bs_gba_write_clipped(build, routine);
    } else if (routine->style == BS_BY_ROWS) {
        *fastest = bs_gba_write_by_rows(build, routine, job);
    } else if (bs_copies(job->operation)) {
        gba_plan plan = bs_gba_plan(job, &layout);
        *fastest =
            wrap(build, routine, bs_gba_copy(&plan, job->operation, raster->request->goal == BS_FOR_SIZE));
        free(plan.chunks.at);
    } else {
        write_stores(build, routine, job, &layout);
    }
}
