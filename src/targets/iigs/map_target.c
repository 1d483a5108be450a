// The IIGS's back end for maps.
#include "targets/iigs/map_build.h"

enum { LARGEST_PIECE = 0xFF00, STEP_BYTES = 6 };

static bool check_size(const bs_map *map, bs_diagnostics *diagnostics) {
    if (map->columns > IIGS_MOST_COLUMNS || map->rows > IIGS_MOST_COLUMNS)
        return bs_bad_input(
            diagnostics,
            "%s: it is %d by %d cells, and the IIGS's routines take %d either way. Pass a larger "
            "--cell.",
            map->source, map->columns, map->rows, IIGS_MOST_COLUMNS);
    size_t steps = 0;
    BS_EACH(const bs_map_animation, animation, map->animations)
        steps += animation->steps.count;
    if (steps * STEP_BYTES > LARGEST_PIECE)
        return bs_bad_input(
            diagnostics,
            "%s: its animations have %zu steps, and the IIGS's routines take %d. Animate fewer "
            "kinds of tile.",
            map->source, steps, LARGEST_PIECE / STEP_BYTES);
    return true;
}

// Some assemblers need to be told of each label that another bank uses. Only the routines keep theirs
// private.
static void export_data(const iigs_level *level, bs_w65_program *program) {
    for (size_t i = level->first_piece + 1; i < level->end_piece; i++)
        BS_EACH(bs_w65_line, line, program->pieces.at[i].code.lines)
            if (line->type == W65_LINE_LABEL)
                line->type = W65_LINE_EXPORT;
}

static bool write_levels(void *target, const bs_map_build *build, bs_diagnostics *diagnostics) {
    iigs_maps *maps = target;
    bs_w65_program *program = &maps->build->program;
    size_t count = build->levels.count;
    maps->maps = build;
    maps->levels = bs_alloc(count, sizeof *maps->levels);
    for (size_t i = 0; i < count; i++) {
        maps->levels[i] = bs_iigs_new_level(&build->levels.at[i], maps->build->options.work_page);
        if (!check_size(build->levels.at[i].map, diagnostics))
            return false;
    }
    if (!bs_iigs_write_patches(maps, diagnostics))
        return false;
    for (size_t i = 0; i < count; i++)
        bs_iigs_add_level(&maps->levels[i], program);
    if (!bs_iigs_finish_linking(maps->build, diagnostics))
        return false;
    bool many_banks = program->origin % IIGS_BANK + program->image.size > IIGS_BANK;
    for (size_t i = 0; i < count && many_banks; i++)
        export_data(&maps->levels[i], program);
    return true;
}

static size_t bytes_of(const void *target, const bs_level *level, const bs_scroll *scroll) {
    const iigs_maps *maps = target;
    const iigs_level *own = &maps->levels[level - maps->maps->levels.at];
    return scroll ? own->scroll_bytes[scroll - level->scrolls.at] : own->other_bytes;
}

static uint32_t pixel_of(const void *target, int32_t index) {
    (void)target;
    return (uint32_t)index;
}

static bool finish(void *target, const bs_map_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    const iigs_maps *maps = target;
    const char *demo = bs_setting(build->request->settings, "demo");
    return bs_iigs_back_end.print(&maps->build->raster, result, diagnostics) &&
           (!demo ||
            bs_iigs_make_map_demo(maps, result->levels.at, bs_files_add(&result->files, demo), diagnostics));
}

bool bs_iigs_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    static const bs_map_back_end back_end = {.write = write_levels,
                                             .bytes = bytes_of,
                                             .pixel = pixel_of,
                                             .open_harness = bs_iigs_open_map_harness,
                                             .close_harness = bs_iigs_close_map_harness,
                                             .put_screen = bs_iigs_put_map_screen,
                                             .get_screen = bs_iigs_get_map_screen,
                                             .call = bs_iigs_call_map,
                                             .prove_cuts = bs_iigs_prove_strips,
                                             .finish = finish};
    static const bs_map_screen screen = {.width = IIGS_WIDTH,
                                         .height = IIGS_HEIGHT,
                                         .alignment = 2,
                                         .phases = 1,
                                         .largest_cell = IIGS_LARGEST_CELL,
                                         .most_cells = IIGS_MOST_CELLS,
                                         .pixel_mask = 15,
                                         .time_unit = "microseconds"};
    iigs_maps maps = {.build = (iigs_build *)raster};
    if (maps.build->options.mr_sprite)
        return bs_bad_usage(diagnostics, "a map's routines run in a batch, between blit_begin and blit_end. "
                                         "Drop --calling.");
    bool good =
        bs_compile_maps(&back_end, &maps, &screen, raster->request, &raster->art, result, diagnostics);
    for (size_t i = 0; maps.levels && i < raster->art.maps.count; i++)
        bs_iigs_free_patches(&maps.levels[i]);
    free(maps.levels);
    return good;
}
