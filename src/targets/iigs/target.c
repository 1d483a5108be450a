// The Apple IIGS in 320 mode. docs/iigs.md describes the routines and how to call them.
#include "targets/iigs/arrays.h"
#include "targets/iigs/disk.h"
#include "targets/iigs/harness.h"
#include "targets/iigs/names.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/scene.h"
#include "targets/iigs/sound.h"
#include "targets/iigs/tables.h"
#include "targets/raster/map_back_end.h"

// A frame as wide as the screen has one phase only, unless it is clipped.
static bool omits(const bs_raster_build *raster, const bs_raster_routine *routine) {
    if (iigs_build_of(raster)->options.scene && routine->action == BS_RESTORE && routine->style != BS_WHOLE)
        return true; // the kit restores a box instead
    int shift = bs_iigs_shift(bs_frame_box(routine->frame), routine->phase);
    return routine->style != BS_CLIPPED && routine->frame->width + shift > IIGS_WIDTH;
}

static bool prepare(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_sprite, sprite, raster->art.sprites) {
        const bs_frame *frame = sprite->frames.at;
        bool too_large =
            frame->width * frame->height > IIGS_MOST_SCENE_PIXELS || frame->width > IIGS_WIDTH - 2;
        if (iigs_build_of(raster)->options.scene && too_large)
            return bs_bad_input(
                diagnostics,
                "%s: a scene's sprite may have %d pixels and be %d wide, and this is %dx%d. Cut "
                "it up with --frame, or for scenery drop --calling.",
                sprite->source, IIGS_MOST_SCENE_PIXELS, IIGS_WIDTH - 2, frame->width, frame->height);
    }
    return bs_iigs_check_pattern(raster, diagnostics) && bs_iigs_check_arrays(raster, diagnostics) &&
           bs_iigs_order_palette(raster, diagnostics);
}

// Jobs that differ in pixels may be the same in bytes. A compact routine is a few instructions about data
// that its kinds share, so it has no alias.
static void key(const bs_raster_build *raster, const bs_raster_routine *routine, const bs_raster_job *job,
                bs_buffer *bytes) {
    if (routine->style == BS_CLIPPED)
        return;
    if (iigs_build_of(raster)->options.symbols) // each sprite's routines keep to one bank
        bs_buffer_printf(bytes, "%s ", routine->sprite->name);
    iigs_plan plan = bs_iigs_plan(job, NULL);
    bs_iigs_plan_key(&plan, bytes);
    free(plan.cells);
}

static bs_estimate estimate(const bs_raster_build *raster, const bs_raster_routine *routine) {
    (void)raster;
    const iigs_code *code = routine->code;
    return (bs_estimate){.cost = code->cost, .bytes = code->bytes};
}

static void describe(const bs_raster_build *raster, const bs_raster_routine *routine,
                     const bs_raster_job *job, bs_routine *row) {
    (void)raster;
    iigs_plan plan = bs_iigs_plan(job, NULL);
    row->bytes = (int32_t)iigs_code_of(routine)->bytes;
    row->floor = bs_iigs_floor(&plan);
    free(plan.cells);
}

static const char *segment_of(iigs_build *build) {
    if (build->options.segment)
        return build->options.segment;
    if (build->options.syntax == W65_CA65)
        return "CODE";
    return bs_strings_add(&build->raster.strings, "%s_code", build->raster.name);
}

// The output for ca65 has a header for cc65 beside it, if the art has anything to tell C.
static void add_header(const iigs_build *build, bs_files *files) {
    const bs_raster_build *raster = &build->raster;
    const bs_tables *tables = &raster->art.tables;
    if (build->options.syntax != W65_CA65 || bs_is_standard_stream(raster->request->output) ||
        !(tables->constants.count + tables->tables.count))
        return;
    char *path = bs_path_with_extension(raster->request->output, ".h");
    bs_iigs_write_table_header(tables, raster->name, bs_files_add(files, path));
    free(path);
}

static bool print(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    iigs_build *build = (iigs_build *)raster;
    const iigs_options *options = &build->options;
    BS_EACH(const bs_w65_piece, piece, build->program.pieces)
        result->total_bytes += piece->external ? 0 : piece->code.size;
    if (!raster->request->output)
        return true;
    bs_w65_code heading = {0};
    bs_iigs_write_heading(build, &heading);
    bs_w65_agreement work_page = {
        .name = "blit_work_page", .value = options->work_page >> 8, .usual = IIGS_USUAL_WORK_PAGE >> 8};
    bs_w65_printing printing = {.syntax = options->syntax,
                                .path = raster->request->output,
                                .segment = segment_of(build),
                                .heading = &heading,
                                .agreement = options->mr_sprite ? NULL : &work_page};
    bool printed = bs_w65_print(&build->program, &printing, &result->files, diagnostics);
    bs_w65_free(&heading);
    add_header(build, &result->files);
    return printed;
}

static void free_code(void *memory) {
    iigs_code *code = memory;
    free(code->plan.cells);
    bs_w65_free(&code->code);
}

static void free_build(bs_raster_build *raster) {
    bs_w65_program_free(&((iigs_build *)raster)->program);
}

const bs_back_end bs_iigs_back_end = {
    .build_size = sizeof(iigs_build),
    .code_size = sizeof(iigs_code),
    .configure = bs_iigs_configure,
    .compile_maps = bs_iigs_compile_maps,
    .prepare = prepare,
    .name = bs_iigs_name,
    .omits = omits,
    .key = key,
    .check = bs_iigs_check_demo,
    .search = bs_iigs_write_routine,
    .estimate = estimate,
    .link = bs_iigs_link,
    .describe = describe,
    .harness = &bs_iigs_harness,
    .print = print,
    .make_demo = bs_iigs_make_demo,
    .free_code = free_code,
    .free_build = free_build,
};

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    return bs_compile_raster(&bs_iigs_back_end, request, result, diagnostics);
}

static const char *side_extension(const bs_settings *settings) {
    bs_w65_syntax syntax;
    bs_diagnostics ignored = {0}; // the compilation reports a bad one
    bs_iigs_read_syntax(settings, &syntax, &ignored);
    bs_diagnostics_free(&ignored);
    return syntax == W65_BINARY ? ".sym" : NULL;
}

const bs_target bs_iigs_target = {
    .name = "iigs",
    .title = "Apple IIGS, 320 mode",
    .options = (const bs_option *const[]){bs_art_options, bs_routine_options, bs_screen_options,
                                          bs_map_reading_options, bs_map_options, bs_iigs_options, NULL},
    .figures = {{.key = "body_cycles", .whole = true}, {.key = "microseconds", .heading = "microseconds"}},
    .plain_method = "a plain masked loop",
    .compile = compile,
    .side_extension = side_extension,
    .convert_score = bs_iigs_convert_score,
    .pack = bs_iigs_pack,
};
