// The stages of compiling maps, in order, and the figures that they give.
#include "targets/raster/map_options.h"
#include "targets/raster/map_proof.h"
#include "targets/routines.h"

#include <math.h>

typedef struct {
    const bs_map_back_end *back_end;
    void *target;
    bs_map_build build;
    bs_level_measures *measures; // for each level
    size_t *first_rows;          // of each level, among the result's routines
} compiler;

const char *bs_map_routine_name(bs_map_routine routine) {
    static const char *const names[] = {
        [BS_MAP_RESET] = "reset",     [BS_MAP_PLACE] = "place",       [BS_MAP_LOOK] = "look",
        [BS_MAP_DRAW] = "draw",       [BS_MAP_RESTORE] = "restore",   [BS_MAP_SCROLL] = "scroll",
        [BS_MAP_REFRESH] = "refresh", [BS_MAP_SET_CELL] = "set_cell", [BS_MAP_GET_CELL] = "get_cell",
        [BS_MAP_ANIMATE] = "animate"};
    return names[routine];
}

bs_pan bs_demo_pan(const bs_level *level, const bs_scroll *scroll) {
    if (!scroll)
        return (bs_pan){0};
    bs_box cameras = bs_cameras(level);
    int across = scroll->dx ? cameras.right / abs(scroll->dx) : INT32_MAX;
    int down = scroll->dy ? cameras.bottom / abs(scroll->dy) : INT32_MAX;
    return (bs_pan){.x = scroll->dx < 0 ? cameras.right : 0,
                    .y = scroll->dy < 0 ? cameras.bottom : 0,
                    .steps = BS_MIN(across, down)};
}

static void add_constants(const bs_level *level, bs_tables *tables) {
    const bs_map *map = level->map;
    const struct {
        const char *name, *note;
        int value;
    } constants[] = {
        {"WIDTH", "of the map, in pixels", level->width},
        {"HEIGHT", "", level->height},
        {"VIEW_WIDTH", "", level->view_width},
        {"VIEW_HEIGHT", "", level->view_height},
        {"CELL_WIDTH", "", map->cell_width},
        {"CELL_HEIGHT", "", map->cell_height},
        {"COLUMNS", "", map->columns},
        {"ROWS", "", map->rows},
        {"CELLS", "the animations are numbered on from here", (int)map->cells.count},
        {"ANIMATIONS", "", (int)map->animations.count},
        {"SCROLLS", "", (int)level->scrolls.count},
    };
    for (size_t i = 0; i < BS_COUNT(constants); i++)
        bs_add_constant(tables, constants[i].value, constants[i].note, "%s_%s", map->name, constants[i].name);
    BS_EACH(const bs_scroll, scroll, level->scrolls)
        bs_add_constant(tables, (int32_t)(scroll - level->scrolls.at), "a scroll's number", "%s",
                        scroll->name);
}

// A level's rows: each of its scrolls, and then these. The first has the bytes of them all.
static const bs_map_routine other_rows[] = {BS_MAP_DRAW,     BS_MAP_RESTORE,  BS_MAP_REFRESH,
                                            BS_MAP_SET_CELL, BS_MAP_GET_CELL, BS_MAP_ANIMATE,
                                            BS_MAP_LOOK,     BS_MAP_PLACE,    BS_MAP_RESET};

static void add_rows(compiler *compile, const bs_level *level, bs_result *result) {
    const bs_map *map = level->map;
    bs_routine row = {.source = map->source, .kind = "scroll"};
    BS_EACH(const bs_scroll, scroll, level->scrolls) {
        row.name = scroll->name;
        row.bytes = (int32_t)compile->back_end->bytes(compile->target, level, scroll);
        bs_add_routine(compile->build.request, result, row);
    }
    for (size_t i = 0; i < BS_COUNT(other_rows); i++) {
        row.kind = bs_map_routine_name(other_rows[i]);
        row.name = bs_strings_add(&compile->build.strings, "%s_%s", map->name, row.kind);
        row.bytes = i ? 0 : (int32_t)compile->back_end->bytes(compile->target, level, NULL);
        bs_add_routine(compile->build.request, result, row);
    }
}

// Among its level's rows. A scroll that names none is a refresh.
static size_t row_of(const bs_level *level, const bs_map_call *call) {
    if (call->routine == BS_MAP_SCROLL && (size_t)call->number < level->scrolls.count)
        return (size_t)call->number;
    bs_map_routine routine = call->routine == BS_MAP_SCROLL ? BS_MAP_REFRESH : call->routine;
    size_t row = 0;
    while (other_rows[row] != routine)
        row++;
    return level->scrolls.count + row;
}

static char *prove_level(void *context, size_t index, int worker, size_t *failed) {
    (void)worker;
    const compiler *compile = context;
    const bs_level *level = &compile->build.levels.at[index];
    bs_level_measures *measures = &compile->measures[index];
    char *fault = bs_prove_level(compile->back_end, compile->target, &compile->build, level, measures);
    *failed = compile->first_rows[index] + row_of(level, &measures->failed);
    return fault;
}

static bs_map_outcome mean_of_pan(const bs_scroll_samples *taken) {
    bs_map_outcome mean = {0};
    double count = (double)taken->pan_samples;
    for (size_t i = 0; i < taken->pan_samples; i++) {
        const bs_map_outcome *outcome = &taken->samples.at[i].outcome;
        mean.cycles += outcome->cycles / count;
        mean.time += outcome->time / count;
        for (int figure = 0; figure < BS_FIGURES; figure++)
            mean.figures[figure] += outcome->figures[figure] / count;
    }
    return mean;
}

static void set_figures(bs_routine *row, const bs_map_outcome *outcome) {
    row->cycles = (int32_t)lround(outcome->cycles);
    memcpy(row->figures, outcome->figures, sizeof row->figures);
    row->verified = true;
}

static void fill_rows(const bs_level *level, const bs_level_measures *measures, bs_routine *rows) {
    for (size_t i = 0; i < level->scrolls.count; i++) {
        bs_map_outcome mean = mean_of_pan(&measures->scrolls[i]);
        set_figures(&rows[i], &mean);
        rows[i].gain = mean.time > 0 ? measures->routines[BS_MAP_DRAW].time / mean.time : 0;
    }
    for (size_t i = 0; i < BS_COUNT(other_rows); i++)
        set_figures(&rows[level->scrolls.count + i], &measures->routines[other_rows[i]]);
}

static bool prove(compiler *compile, bs_result *result, bs_diagnostics *diagnostics) {
    const bs_map_build *build = &compile->build;
    size_t count = build->levels.count;
    compile->measures = bs_alloc(count, sizeof *compile->measures);
    compile->first_rows = bs_alloc(count, sizeof *compile->first_rows);
    for (size_t i = 0; i < count; i++) {
        compile->first_rows[i] = result->routines.count;
        add_rows(compile, &build->levels.at[i], result);
    }
    bool proved = bs_run_proofs(build->request, result, count, prove_level, compile, diagnostics);
    for (size_t i = 0; i < count; i++) {
        const bs_level *level = &build->levels.at[i];
        if (proved) {
            fill_rows(level, &compile->measures[i], &result->routines.at[compile->first_rows[i]]);
            bs_add_level_costs(build, level, &compile->measures[i], result);
        }
        bs_level_measures_free(&compile->measures[i]);
    }
    free(compile->measures);
    free(compile->first_rows);
    return proved;
}

bool bs_compile_maps(const bs_map_back_end *back_end, void *target, const bs_map_screen *screen,
                     const bs_request *request, bs_art *art, bs_result *result, bs_diagnostics *diagnostics) {
    compiler compile = {
        .back_end = back_end, .target = target, .build = {.request = request, .art = art, .screen = *screen}};
    bs_map_build *build = &compile.build;
    bool good = bs_read_levels(build, diagnostics);
    BS_EACH(bs_level, level, build->levels) {
        good = good && bs_find_patches(level, diagnostics);
        add_constants(level, &art->tables);
    }
    good = good && back_end->write(target, build, diagnostics) && prove(&compile, result, diagnostics);
    if (good) {
        BS_EACH(const bs_palette_entry, entry, art->palette)
            *BS_APPEND(result->palette) = entry->rgb;
        const bs_level *first = build->levels.at; // the proof has shown that the machine draws just this
        result->preview = bs_draw_map(art, first->map, first->view_width, first->view_height, 1);
        if (request->try_maps)
            request->try_maps(request->try_context,
                              &(bs_proved_maps){.back_end = back_end, .target = target, .build = build});
        good = back_end->finish(target, build, result, diagnostics);
    }
    BS_EACH(bs_level, level, build->levels)
        bs_level_free(level);
    free(build->levels.at);
    bs_strings_free(&build->strings);
    return good;
}
