// The 68000 under EASy68K. docs/easy68k.md describes the routines and how to call them.
#include "targets/easy68k/build.h"
#include "targets/easy68k/sound.h"
#include "targets/raster/map_back_end.h"
#include "targets/raster/routines.h"

enum { MOST_CELLS = 2 << 20, ROOM_TO_MOVE = 64 };

// The window can have any size, so the proof's screen is made large enough for the art.
static bool prepare(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    easy_build *build = (easy_build *)raster;
    bs_screen *screen = &raster->screen;
    screen->width = build->window[0];
    screen->height = build->window[1];
    BS_EACH(const bs_sprite, sprite, raster->art.sprites) {
        screen->width = BS_MAX(screen->width, sprite->frames.at->width + ROOM_TO_MOVE);
        screen->height = BS_MAX(screen->height, sprite->frames.at->height + ROOM_TO_MOVE);
    }
    bs_easy_settle_names(build, diagnostics);
    return true;
}

static uint32_t same_colour(uint32_t rgb) {
    return rgb;
}

// The routine that --restore names clips by itself.
static bool omits(const bs_raster_build *raster, const bs_raster_routine *routine) {
    (void)raster;
    return routine->action == BS_RESTORE && routine->style == BS_CLIPPED;
}

// Only the first kind of routine counts.
static bool check(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    size_t cells = 0;
    BS_EACH(const bs_raster_routine, routine, raster->routines) {
        if (routine->action != raster->routines.at->action || routine->style != BS_WHOLE)
            continue;
        bs_raster_job job = bs_job_of(raster, routine);
        easy_grid grid = bs_easy_grid(&job);
        cells += easy_cells(&grid);
        bs_easy_grid_free(&grid);
        bs_raster_job_free(&job);
        if (cells > MOST_CELLS)
            return bs_bad_input(
                diagnostics,
                "%s: this brings the art to over %d pixels, not counting rows and columns that "
                "repeat, which is more than EASy68K has room for. Compile less at once.",
                routine->sprite->source, MOST_CELLS);
    }
    return true;
}

static void search(const bs_raster_build *raster, bs_raster_routine *routine, const bs_raster_job *job) {
    easy_code *code = routine->code;
    if (job->operation == BS_RESTORES) {
        code->restored = bs_easy_choose_boxes(job);
        return;
    }
    code->grid = bs_easy_grid(job);
    if (routine->action == BS_REPAINT || routine->style == BS_CLIPPED) {
        code->tiles = bs_easy_cut_tiles(&code->grid, routine->action == BS_REPAINT);
        return;
    }
    bs_request request = *raster->request;
    if (bs_actions[routine->action].steps) // there are dozens for each frame
        request.effort = BS_MAX(request.effort - 3, BS_MIN(request.effort, 1));
    code->drawing =
        bs_easy_search(&code->grid, &raster->art, &request, raster->screen.fixed, &code->without_table);
}

static void describe(const bs_raster_build *raster, const bs_raster_routine *routine,
                     const bs_raster_job *job, bs_routine *row) {
    const easy_code *code = easy_code_of(routine);
    bool draws_all = job->operation == BS_PAINTS && routine->action != BS_REPAINT;
    row->floor = draws_all ? bs_easy_floor(&code->grid, raster->art.palette.count) : 1;
    if (!routine->alias_of)
        row->bytes = (int32_t)bs_easy_bytes_at(&((const easy_build *)raster)->program, code->first_label);
}

static bool print(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    (void)diagnostics;
    const easy_build *build = (const easy_build *)raster;
    bs_buffer declarations = {0};
    bs_easy_declare_routines(build, &declarations);
    bs_easy_add_files(&build->program, raster->request, &raster->art.tables, bs_buffer_text(&declarations),
                      result);
    bs_buffer_free(&declarations);
    return true;
}

static void free_code(void *memory) {
    easy_code *code = memory;
    bs_easy_grid_free(&code->grid);
    bs_easy_free_tiles(code->tiles);
    free(code->drawing.shapes.at);
    free(code->without_table.at);
    free(code->restored.at);
}

static void free_build(bs_raster_build *raster) {
    bs_easy_program_free(&((easy_build *)raster)->program);
}

const bs_back_end bs_easy_back_end = {
    .build_size = sizeof(easy_build),
    .code_size = sizeof(easy_code),
    .configure = bs_easy_configure,
    .compile_maps = bs_easy_compile_maps,
    .prepare = prepare,
    .pixel_of = same_colour,
    .rgb_of = same_colour,
    .omits = omits,
    .check = check,
    .search = search,
    .estimate = bs_easy_estimate,
    .link = bs_easy_link,
    .describe = describe,
    .harness = &bs_easy_harness,
    .print = print,
    .make_demo = bs_easy_make_demo,
    .free_code = free_code,
    .free_build = free_build,
};

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    return bs_compile_raster(&bs_easy_back_end, request, result, diagnostics);
}

static const bs_refusal refusals[] = {
    {.options = "clip-rows",
     .reason = "the window clips all drawing itself, and --clip keeps within any box"},
    {.options = "calling", .reason = "the syntax decides how the routines are called"},
    {.options = "aligned", .reason = "one routine serves every x"},
    {.options = "save",
     .reason =
         "reading the window back is slow. Compile the background with --backdrop, and restore from that"},
    {.options = "or", .reason = "plain drawing lets outlines overlap too"},
    {.options = "no-runtime", .reason = "each file stands alone"},
    {.options = "org", .reason = "the output is source, which your ORG places"},
    {0},
};

const bs_target bs_easy68k_target = {
    .name = "easy68k",
    .title = "68000 under EASy68K",
    .options = (const bs_option *const[]){bs_art_options, bs_map_reading_options, bs_map_options,
                                          bs_routine_options, bs_easy_options, NULL},
    .refusals = refusals,
    .figures = {{.key = "instructions", .heading = "instructions", .whole = true},
                {.key = "traps", .heading = "traps", .whole = true}},
    .unit = "instructions",
    .plain_method = "the usual loop over the pixels",
    .compile = compile,
    .side_extension = bs_easy_side_extension,
    .convert_score = bs_easy68k_convert_score,
};
