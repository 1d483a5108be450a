// The Game Boy Advance in modes 3 and 4. docs/gba.md describes the routines and how to call them.
#include "targets/gba/demo.h"
#include "targets/gba/harness.h"
#include "targets/gba/header.h"
#include "targets/gba/maps.h"
#include "targets/gba/output.h"
#include "targets/gba/pack.h"
#include "targets/gba/sound.h"
#include "targets/raster/back_end.h"

static bool prepare(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    (void)diagnostics;
    gba_build *build = (gba_build *)raster;
    if (build->options.mode == 4 && raster->art.sprites.count)
        bs_gba_order_palette(build);
    return true;
}

static uint32_t rgb_of(uint32_t pixel) {
    uint32_t red = pixel & 31, green = pixel >> 5 & 31, blue = pixel >> 10 & 31;
    return bs_reduce_colour(red << 19 | green << 11 | blue << 3, 5);
}

// A frame about as wide as the screen cannot lie on it at every phase.
static bool omits(const bs_raster_build *raster, const bs_raster_routine *routine) {
    int leftmost =
        (routine->phase - routine->frame->origin_x) & (raster->screen.alignments[routine->style] - 1);
    return leftmost + routine->frame->width > GBA_WIDTH;
}

static bs_estimate estimate(const bs_raster_build *raster, const bs_raster_routine *routine) {
    (void)raster;
    const gba_version *version = gba_version_of(gba_code_of(routine), GBA_FASTEST);
    return (bs_estimate){.cost = version->estimate.cycles[ARM_IN_IWRAM], .bytes = 4 * version->code.count};
}

// For the floor, video memory takes a cycle a halfword, and EWRAM three more.
static void describe(const bs_raster_build *raster, const bs_raster_routine *routine,
                     const bs_raster_job *job, bs_routine *row) {
    const gba_code *code = gba_code_of(routine);
    int32_t bytes = 0;
    for (int y = job->box.top; y <= job->box.bottom; y++)
        for (int x = job->box.left; x <= job->box.right; x++)
            bytes += bs_job_needs(job, x, y) ? ((const gba_build *)raster)->options.pixel_bytes : 0;
    row->floor = (bytes + 1) / 2 * (bs_copies(job->operation) ? 4 : 1);
    row->bytes = 4 * (int32_t)gba_version_of(code, code->method)->code.count;
    row->memory = code->section == ARM_IN_IWRAM ? "iwram" : "rom";
    row->approximate = code->section != ARM_IN_IWRAM;
}

static bool print(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    (void)diagnostics;
    const gba_build *build = (const gba_build *)raster;
    bs_gba_add_compiled_output(build, bs_gba_sprite_header(build), result);
    return true;
}

static void free_code(void *code) {
    for (gba_method method = 0; method < GBA_METHODS; method++)
        free(((gba_code *)code)->versions[method].code.at);
}

static void free_build(bs_raster_build *raster) {
    gba_build *build = (gba_build *)raster;
    bs_arm_program_free(&build->program);
    free(build->claims.at);
    free(build->save_bytes);
}

const bs_back_end bs_gba_back_end = {
    .build_size = sizeof(gba_build),
    .code_size = sizeof(gba_code),
    .configure = bs_gba_configure,
    .prepare = prepare,
    .pixel_of = bs_gba_colour,
    .rgb_of = rgb_of,
    .compile_maps = bs_gba_compile_maps,
    .omits = omits,
    .search = bs_gba_write_routine,
    .estimate = estimate,
    .link = bs_gba_link,
    .describe = describe,
    .harness = &bs_gba_harness,
    .print = print,
    .make_demo = bs_gba_make_sprite_demo,
    .free_code = free_code,
    .free_build = free_build,
};

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    return bs_compile_raster(&bs_gba_back_end, request, result, diagnostics);
}

static const char *side_extension(const bs_settings *settings) {
    (void)settings;
    return ".h";
}

const bs_target bs_gba_target = {
    .name = "gba",
    .title = "Game Boy Advance, modes 3 and 4",
    .options = (const bs_option *const[]){bs_art_options, bs_routine_options, bs_screen_options,
                                          bs_map_reading_options, bs_map_options, bs_gba_options, NULL},
    .refusals =
        (const bs_refusal[]){
            {"or", "plain drawing is faster here, and lets outlines overlap too"},
            {"calling", "C and assembly call the routines in one way, the ARM's standard one"},
            {"no-runtime org",
             "the linker places the code, and keeps one copy of the variables that files share"},
            {0}},
    .figures = {{.key = "from_address_cycles", .whole = true}},
    .plain_method = "a plain loop in IWRAM",
    .compile = compile,
    .side_extension = side_extension,
    .convert_score = bs_gba_convert_score,
    .pack = bs_gba_pack,
    .pack_options = bs_gba_pack_options,
};
