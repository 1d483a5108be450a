// EASy68K's back end for maps: the proof's machine, the files and the demo.
#include "targets/easy68k/map.h"
#include "targets/easy68k/runner.h"

enum { SLEEP = 23, HUNDREDTHS_A_STEP = 2 };

typedef struct {
    easy_runner runner;
    uint32_t entries[BS_MAP_ROUTINES];
    uint64_t calls;
} map_harness;

static const easy_level *own_level(const easy_maps *maps, const bs_level *level) {
    return &maps->levels.at[level - maps->levels.at->level];
}

static bool write_maps(void *maps, const bs_map_build *map_build, bs_diagnostics *diagnostics) {
    return bs_easy_link_maps(maps, map_build, diagnostics);
}

// A patch counts for the first scroll that uses it.
static size_t bytes_of(const void *target, const bs_level *level, const bs_scroll *scroll) {
    const easy_maps *maps = target;
    const easy_program *program = &maps->build->program;
    const easy_level *own = own_level(maps, level);
    bool *counted = bs_alloc(level->patches.count + 1, sizeof *counted);
    size_t rest = bs_easy_bytes_at(program, own->first_label);
    size_t asked = 0;
    BS_EACH(const bs_scroll, each, level->scrolls) {
        size_t bytes = 2 * bs_level_places(level);
        for (const int32_t *patch = each->places; patch < each->places + bs_level_places(level); patch++)
            if (*patch >= 0 && !counted[*patch]) {
                counted[*patch] = true;
                bytes += bs_easy_bytes_at(program, own->patches[*patch].first_label);
            }
        rest -= bytes;
        if (each == scroll)
            asked = bytes;
    }
    free(counted);
    return scroll ? asked : rest;
}

static uint32_t pixel_of(const void *maps, int32_t index) {
    return ((const easy_maps *)maps)->build->raster.art.palette.at[index].rgb;
}

// ---- The harness ----

static void *open_harness(const void *target, const bs_level *level) {
    const easy_maps *maps = target;
    const easy_program *program = &maps->build->program;
    int variables = own_level(maps, level)->variables_label;
    map_harness *harness = bs_alloc(1, sizeof *harness);
    bs_easy_open_runner(&harness->runner, program);
    harness->runner.canvas.bitmap = bs_picture_new(maps->build->window[0], maps->build->window[1]);
    harness->runner.variables = bs_easy_address_of_label(program, variables);
    harness->runner.variables_end = bs_easy_address_of_label(program, variables + 1);
    for (bs_map_routine routine = 0; routine < BS_MAP_ROUTINES; routine++) {
        char *name = bs_format("%s_%s", level->map->name, bs_map_routine_name(routine));
        harness->entries[routine] = bs_easy_address_of(program, name);
        free(name);
    }
    return harness;
}

static void close_harness(void *harness) {
    bs_easy_close_runner(&((map_harness *)harness)->runner);
    free(harness);
}

static void put_screen(void *harness, const uint32_t *pixels) {
    bs_easy_put_pixels(&((map_harness *)harness)->runner, pixels);
}

static void get_screen(void *harness, uint32_t *pixels) {
    bs_easy_get_pixels(&((map_harness *)harness)->runner, pixels);
}

static char *call_routine(void *context, const bs_map_call *call, bs_map_outcome *outcome) {
    map_harness *harness = context;
    easy_runner *runner = &harness->runner;
    const int by_register[] = {call->number, call->width, call->height, call->x, call->y};
    easy_call own = {.entry = harness->entries[call->routine],
                     .registers = bs_easy_map_signatures[call->routine].registers,
                     .seed = harness->calls++};
    for (int i = 0; own.registers[i]; i++)
        own.arguments[i] = by_register[own.registers[i] - '0'];
    // Nothing shows above the window or to its left, whatever its size.
    runner->allowed = call->may_touch;
    if (!bs_box_is_empty(call->may_touch)) {
        runner->allowed.left = call->may_touch.left ? call->may_touch.left : -BS_LONGEST_CELL_SIDE;
        runner->allowed.top = call->may_touch.top ? call->may_touch.top : -BS_LONGEST_CELL_SIDE;
    }
    char *fault = bs_easy_call(runner, &own);
    *outcome = (bs_map_outcome){.value = (int32_t)runner->cpu->r[0],
                                .cycles = (double)runner->cycles,
                                .figures = {(double)runner->instructions, (double)runner->traps},
                                .time = (double)runner->instructions};
    return fault;
}

// ---- Files ----

static void write_demo_call(const bs_level *level, bs_map_routine routine, const int *arguments,
                            bs_m68_draft *main) {
    const char *registers = bs_easy_map_signatures[routine].registers;
    int count = (int)strlen(registers);
    for (int i = count - 1; i >= 0; i--)
        if (main->for_c)
            bs_m68_say(main, " pea (%d).w", arguments[i]);
        else
            bs_m68_say(main, " move.w #%d,d%c", arguments[i], registers[i]);
    bs_m68_say(main, " jsr %s_%s", level->map->name, bs_map_routine_name(routine));
    if (main->for_c && count)
        bs_m68_say(main, " addq.l #%d,sp", 4 * count);
}

static bool make_demo(const easy_build *build, const bs_level *level, bs_buffer *image,
                      bs_diagnostics *diagnostics) {
    const int none[2] = {0};
    bs_pan pan = bs_demo_pan(level, level->scrolls.at);
    bs_m68_draft main = {.for_c = build->program.draft.for_c};
    write_demo_call(level, BS_MAP_RESET, none, &main);
    bs_m68_say(&main, "again move.w #%d,d7", pan.steps);
    write_demo_call(level, BS_MAP_DRAW, (const int[]){pan.x, pan.y}, &main);
    bs_m68_say(&main, " bra show\nstep");
    write_demo_call(level, BS_MAP_SCROLL, none, &main);
    bs_m68_say(&main, "show moveq #%d,d0\n trap #15\n moveq #%d,d1\n moveq #%d,d0\n trap #15", EASY_SHOW,
               HUNDREDTHS_A_STEP, SLEEP);
    bs_m68_say(&main, " dbra d7,step\n bra again");
    bool good =
        bs_easy_link_demo(&build->program, build->window[0], build->window[1], &main, image, diagnostics);
    bs_buffer_free(&main.text);
    return good;
}

static bool finish(void *maps, const bs_map_build *map_build, bs_result *result,
                   bs_diagnostics *diagnostics) {
    const easy_build *build = ((easy_maps *)maps)->build;
    const char *demo = bs_setting(map_build->request->settings, "demo");
    bs_buffer declarations = {0};
    BS_EACH(const bs_level, level, map_build->levels) {
        bs_buffer_printf(&declarations, "\nextern const short %s_map[]; /* for the kit */\n",
                         level->map->name);
        for (bs_map_routine routine = 0; routine < BS_MAP_ROUTINES; routine++)
            bs_buffer_printf(&declarations, "%s %s_%s(%s);\n", routine == BS_MAP_GET_CELL ? "int" : "void",
                             level->map->name, bs_map_routine_name(routine),
                             bs_easy_map_signatures[routine].parameters);
    }
    bs_easy_add_files(&build->program, map_build->request, &map_build->art->tables,
                      bs_buffer_text(&declarations), result);
    bs_buffer_free(&declarations);
    result->palette.count = 0; // the colours are direct
    return !demo || make_demo(build, map_build->levels.at, bs_files_add(&result->files, demo), diagnostics);
}

static const bs_map_back_end back_end = {
    .write = write_maps,
    .bytes = bytes_of,
    .pixel = pixel_of,
    .open_harness = open_harness,
    .close_harness = close_harness,
    .put_screen = put_screen,
    .get_screen = get_screen,
    .call = call_routine,
    .finish = finish,
};

bool bs_easy_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    easy_maps maps = {.build = (easy_build *)raster};
    if (easy_is_backdrop(maps.build))
        return bs_bad_usage(
            diagnostics, "--backdrop is for a picture. A map always has a routine that restores. Drop it.");
    bs_easy_settle_names(maps.build, diagnostics);
    bs_map_screen screen = {.width = maps.build->window[0],
                            .height = maps.build->window[1],
                            .alignment = 1,
                            .phases = 1,
                            .largest_cell = BS_LONGEST_CELL_SIDE,
                            .most_cells = EASY_MOST_PIECES,
                            .pixel_mask = BS_RGB,
                            .time_unit = "instructions"};
    bool good =
        bs_compile_maps(&back_end, &maps, &screen, raster->request, &raster->art, result, diagnostics);
    bs_easy_free_maps(&maps);
    return good;
}
