// A patch is a job like any other: the pixels that do not change are known, so they may be stored again where
// that saves an instruction.
#include "targets/gba/map_runtime.h"
#include "targets/gba/maps.h"
#include "targets/gba/stores.h"

// A level has hundreds of patches, each a small part of a step, so each gets a shorter search than a sprite.
enum { EFFORT_SPARED = 3 };

// What the walk spends, in cycles: on calling a patch; and on a copy, each of its lines, and each halfword.
enum {
    CALL_CYCLES = 35,
    COPY_CYCLES = 50,
    LINE_CYCLES = 14,
    HALFWORD_CYCLES = 3,
    HALFWORD_CYCLES_WITHOUT_DMA = 12
};

static bs_raster_job job_of(const bs_patch *patch, int phase) {
    const bs_frame *cell = patch->cell;
    bs_raster_job job = bs_raster_job_new(bs_box_at(0, 0, cell->width, cell->height), phase);
    for (int i = 0; i < cell->width * cell->height; i++) {
        job.before[i] = patch->changed[i] ? BS_UNKNOWN : cell->pixels[i];
        job.after[i] = cell->pixels[i];
    }
    return job;
}

// The walk saves the registers.
static gba_estimate estimate_of(gba_body body) {
    body.used = 0;
    return bs_gba_estimate(&body);
}

// Each way to cut it into chunks gets a first attempt, and only the best a search. Most patches stay in ROM.
static gba_body write_body(const gba_build *build, const bs_raster_job *job) {
    const bs_request *request = build->raster.request;
    gba_store_options options = {
        .for_size = request->goal == BS_FOR_SIZE, .registers = GBA_PATCH_REGISTERS, .all_free = true};
    gba_plan best_plan = {0};
    gba_body best = {0};
    int64_t least = INT64_MAX;
    for (int way = 0; way < 3; way++) {
        gba_layout layout = {.pixel_bytes = build->options.pixel_bytes,
                             .colours = build->raster.colours,
                             .whole_words = way > 0,
                             .bridges = way > 1};
        gba_plan plan = bs_gba_plan(job, &layout);
        gba_body body = bs_gba_store(&plan, &options);
        int64_t cycles = estimate_of(body).cycles[ARM_IN_ROM];
        bs_gba_body_free(cycles < least ? &best : &body);
        free(cycles < least ? best_plan.chunks.at : plan.chunks.at);
        if (cycles < least) {
            least = cycles;
            best = body;
            best_plan = plan;
        }
    }
    if (request->effort > EFFORT_SPARED) {
        options.effort = request->effort - EFFORT_SPARED;
        options.cache = request->cache;
        bs_gba_body_free(&best);
        best = bs_gba_store(&best_plan, &options);
    }
    free(best_plan.chunks.at);
    return best;
}

static void write_patch(void *context, size_t index, int worker) {
    (void)worker;
    const gba_maps *maps = context;
    const bs_map_screen *screen = &maps->shared->screen;
    gba_patch *patch = &maps->patches.at[index];
    bs_arm_code *code = &patch->code, ending = {0};
    bs_arm_add(&ending, ARM_RETURN);
    size_t branch = 0;
    if (screen->phases > 1) {
        bs_arm_add(code, bs_arm_alu(ARM_TST, 0, 0, bs_arm_immediate(2)));
        bs_arm_comment(code, "does it begin in the middle of a word?");
        branch = bs_arm_branch_to(code, ARM_NE, 0);
    }
    for (int phase = 0; phase < screen->phases; phase++) {
        if (phase)
            bs_arm_land(code, branch);
        bs_raster_job job = job_of(patch->patch, phase * screen->alignment);
        gba_body body = write_body(maps->build, &job);
        bs_gba_place_body(code, &body, &ending);
        gba_estimate estimate = estimate_of(body);
        for (size_t i = 0; i < BS_COUNT(patch->cycles); i++)
            patch->cycles[i] += estimate.cycles[i] / screen->phases;
        bs_gba_body_free(&body);
        bs_raster_job_free(&job);
    }
    free(ending.at);
}

void bs_gba_write_patches(gba_maps *maps) {
    BS_EACH(const bs_level, level, maps->shared->levels)
        BS_EACH(const bs_patch, patch, level->patches)
            *BS_APPEND(maps->patches) = (gba_patch){.level = level, .patch = patch};
    bs_run_tasks(&maps->shared->request->workers, "searching", maps->patches.count, write_patch, maps);
}

// ---- Choosing ----

static int64_t copy_cycles(const gba_options *options, const bs_frame *cell) {
    int halfwords = cell->width * options->pixel_bytes / 2;
    return COPY_CYCLES +
           cell->height *
               (LINE_CYCLES + halfwords * (options->dma ? HALFWORD_CYCLES : HALFWORD_CYCLES_WITHOUT_DMA));
}

// Over a copy, at all its places.
static int64_t saving_of(const gba_maps *maps, const gba_patch *patch, bs_arm_section section) {
    int64_t each =
        copy_cycles(&maps->build->options, patch->patch->cell) - CALL_CYCLES - patch->cycles[section];
    return BS_MAX(each, 0) * (int64_t)patch->patch->uses;
}

// A game's sections share IWRAM by gain, so this puts a patch's on the scale of a sprite that is drawn once a
// frame.
static int64_t in_a_frame(const bs_level *level, int64_t saving) {
    int64_t in_view =
        saving * BS_MOST_PHASES * level->view_width / level->width * level->view_height / level->height;
    return in_view / (int64_t)level->scrolls.count;
}

void bs_gba_place_patches(gba_maps *maps, size_t most_bytes) {
    gba_claims claims = {0};
    for (size_t i = 0; i < maps->patches.count; i++)
        *BS_APPEND(claims) = (gba_claim){.gain = saving_of(maps, &maps->patches.at[i], ARM_IN_IWRAM),
                                         .bytes = 4 * maps->patches.at[i].code.count,
                                         .number = i};
    bs_gba_grant(&claims, &most_bytes);

    gba_claims for_iwram = {0};
    BS_EACH(const gba_claim, claim, claims) {
        gba_patch *patch = &maps->patches.at[claim->number];
        if (claim->granted && claim->gain)
            *BS_APPEND(for_iwram) = (gba_claim){
                .gain = in_a_frame(patch->level, claim->gain - saving_of(maps, patch, ARM_IN_ROM)),
                .bytes = claim->bytes,
                .number = claim->number};
        else
            patch->code.count = 0;
    }
    bs_gba_grant_iwram(maps->build, &for_iwram);
    BS_EACH(const gba_claim, claim, for_iwram) {
        gba_patch *patch = &maps->patches.at[claim->number];
        patch->section = claim->granted ? ARM_IN_IWRAM : ARM_IN_ROM;
        if (!saving_of(maps, patch, patch->section))
            patch->code.count = 0;
    }
    free(for_iwram.at);
    free(claims.at);
}
