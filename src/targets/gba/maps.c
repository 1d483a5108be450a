#include "targets/gba/maps.h"

#include "targets/budget.h"
#include "targets/gba/demo.h"
#include "targets/gba/header.h"
#include "targets/gba/map_runtime.h"
#include "targets/gba/output.h"
#include "targets/raster/map_options.h"

enum { LARGEST_CELL = 256, STATE_BYTES = 4 * GBA_MAP_FIELDS };

// All but the patches.
static size_t fixed_bytes(const gba_maps *maps) {
    size_t bytes = 0;
    BS_EACH(const bs_level, level, maps->shared->levels)
        bytes += bs_gba_level_rom(maps->build, level);
    return bytes;
}

static bool check_sizes(const gba_maps *maps, bs_diagnostics *diagnostics) {
    const bs_level *largest = maps->shared->levels.at;
    size_t ewram = 0, rom = fixed_bytes(maps), max_bytes = (size_t)maps->shared->request->max_bytes;
    BS_EACH(const bs_level, level, maps->shared->levels) {
        ewram += bs_gba_level_ewram(level);
        if (bs_level_places(level) > bs_level_places(largest))
            largest = level;
    }
    const bs_map *map = largest->map;
    if (ewram > GBA_EWRAM_BYTES)
        return bs_bad_input(
            diagnostics,
            "%s: the grids take %zu bytes of EWRAM, which has %d. This one is the largest, with %dx%d "
            "places of 2 bytes. Pass a larger --cell.",
            map->source, ewram, GBA_EWRAM_BYTES, map->columns, map->rows);
    if (maps->shared->levels.count > GBA_MOST_IWRAM / STATE_BYTES)
        return bs_bad_input(diagnostics,
                            "%s: there are %zu levels, and IWRAM holds the state of %d. Compile fewer.",
                            map->source, maps->shared->levels.count, GBA_MOST_IWRAM / STATE_BYTES);
    if (rom > GBA_MOST_ROM)
        return bs_bad_input(
            diagnostics,
            "%s: the cells and tables take %zu bytes, over the limit of 15 MB. Repeat more tiles, or "
            "pass fewer --scroll.",
            map->source, rom);
    // Patches can be given up, but these cannot.
    bs_versions least = {.count = 1, .bytes = {rom}};
    return !max_bytes || bs_fit_budget(&least, 1, max_bytes, diagnostics);
}

static bool write_levels(void *target, const bs_map_build *shared, bs_diagnostics *diagnostics) {
    gba_maps *maps = target;
    gba_build *build = maps->build;
    maps->shared = shared;
    if (!check_sizes(maps, diagnostics))
        return false;
    build->iwram_left = BS_MIN(build->iwram_left, GBA_MOST_IWRAM - shared->levels.count * STATE_BYTES);
    bs_gba_add_map_runtime(build, shared->screen.alignment);
    bs_gba_write_patches(maps);
    int max_bytes = shared->request->max_bytes;
    bs_gba_place_patches(maps, (max_bytes ? (size_t)max_bytes : GBA_MOST_ROM) - fixed_bytes(maps));
    size_t first = 0;
    BS_EACH(const bs_level, level, shared->levels) {
        bs_gba_add_level(maps, level, level->patches.count ? &maps->patches.at[first] : NULL);
        first += level->patches.count;
    }
    return bs_gba_finish_program(build, diagnostics);
}

// A patch that several scrolls use counts for the first of them.
static size_t bytes_of(const void *target, const bs_level *level, const bs_scroll *scroll) {
    const gba_maps *maps = target;
    size_t places = bs_level_places(level), bytes = 4 * places;
    if (!scroll)
        return bs_gba_level_rom(maps->build, level) - level->scrolls.count * bytes;
    size_t first = 0;
    for (const bs_level *earlier = maps->shared->levels.at; earlier < level; earlier++)
        first += earlier->patches.count;
    bool *seen = bs_alloc(level->patches.count, sizeof *seen);
    for (const bs_scroll *each = level->scrolls.at; each <= scroll; each++)
        for (size_t place = 0; place < places; place++) {
            int32_t patch = each->places[place];
            if (patch < 0 || seen[patch])
                continue;
            seen[patch] = true;
            bytes += each == scroll ? 4 * maps->patches.at[first + (size_t)patch].code.count : 0;
        }
    free(seen);
    return bytes;
}

static uint32_t pixel_of(const void *target, int32_t index) {
    return ((const gba_maps *)target)->build->raster.colours[index];
}

static bool finish(void *target, const bs_map_build *shared, bs_result *result, bs_diagnostics *diagnostics) {
    gba_build *build = ((gba_maps *)target)->build;
    BS_EACH(bs_routine, row, result->routines)
        row->approximate = true; // each runs partly from ROM, or reads it
    if (build->options.mode == 3)
        result->palette.count = 0;
    bs_gba_add_compiled_output(build, bs_gba_map_header(build), result);
    const char *demo = bs_setting(shared->request->settings, "demo");
    return !demo ||
           bs_gba_make_map_demo(build, shared->levels.at, bs_files_add(&result->files, demo), diagnostics);
}

static const bs_map_back_end back_end = {
    .write = write_levels,
    .bytes = bytes_of,
    .pixel = pixel_of,
    .open_harness = bs_gba_open_map_harness,
    .close_harness = bs_gba_close_map_harness,
    .put_screen = bs_gba_put_map_screen,
    .get_screen = bs_gba_get_map_screen,
    .call = bs_gba_call_map,
    .finish = finish,
};

// A camera that may stop in the middle of a word doubles the patches, so it does only if something asks for
// that.
static bool keeps_to_words(const gba_build *build) {
    const bs_settings *settings = build->raster.request->settings;
    int widths = bs_map_option_widths(settings);
    BS_EACH(const bs_map, map, build->raster.art.maps)
        widths |= map->cell_width;
    return build->raster.options.aligned || widths % build->options.word_pixels == 0;
}

bool bs_gba_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics) {
    gba_maps maps = {.build = (gba_build *)raster};
    int phases = keeps_to_words(maps.build) ? 1 : 2;
    bs_map_screen screen = {.width = GBA_WIDTH,
                            .height = GBA_HEIGHT,
                            .alignment = maps.build->options.word_pixels / phases,
                            .phases = phases,
                            .largest_cell = LARGEST_CELL,
                            .most_cells = GBA_SPOILT,
                            .pixel_mask = raster->screen.pixel_mask,
                            .time_unit = "cycles"};
    bool good =
        bs_compile_maps(&back_end, &maps, &screen, raster->request, &raster->art, result, diagnostics);
    BS_EACH(gba_patch, patch, maps.patches)
        free(patch->code.at);
    free(maps.patches.at);
    return good;
}
