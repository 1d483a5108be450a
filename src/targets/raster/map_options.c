#include "targets/raster/map_options.h"

#include "base/text.h"

#include <ctype.h>

const bs_option bs_map_options[] = {
    {"view", "WxH", "how much of a map is on the screen (as much as fits)"},
    {"scroll", "DX,DY", "compile this step of the camera, right and down", BS_REPEATED},
    {0},
};

// Options that ask for a kind of routine which only sprites have.
static const char *const sprite_options[] = {"erase", "font",      "or",      "restore", "save",
                                             "clip",  "clip-rows", "no-draw", "move"};

typedef BS_VECTOR(bs_scroll) scroll_list;

bool bs_refuse_map_options(const bs_settings *settings, bs_diagnostics *diagnostics) {
    for (const bs_option *option = bs_map_options; option->name; option++)
        if (bs_setting(settings, option->name))
            return bs_bad_usage(diagnostics, "--%s is for maps. Pass --map to take a picture as one.",
                                option->name);
    return true;
}

static bool refuse_sprites(const bs_map_build *build, bs_diagnostics *diagnostics) {
    if (build->art->sprites.count)
        return bs_bad_usage(
            diagnostics,
            "%s is a map and %s is a sprite, and one call takes one kind. Compile them apart; "
            "--write-palette and --palette share the colours.",
            build->art->maps.at->source, build->art->sprites.at->source);
    for (size_t i = 0; i < BS_COUNT(sprite_options); i++)
        if (bs_setting(build->request->settings, sprite_options[i]))
            return bs_bad_usage(diagnostics,
                                "--%s is for sprites. A map always has routines that draw, clip and restore. "
                                "Drop it.",
                                sprite_options[i]);
    return true;
}

// Takes one signed number, and the blanks after it.
static bool take_distance(const char **text, int *distance) {
    const char *at = *text;
    int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    if (!isdigit((unsigned char)*at))
        return false;
    for (*distance = 0; isdigit((unsigned char)*at) && *distance <= BS_LONGEST_SCROLL; at++)
        *distance = 10 * *distance + (*at - '0');
    if (*distance > BS_LONGEST_SCROLL)
        return false;
    *distance *= sign;
    *text = at + strspn(at, " \t");
    return true;
}

static bool take_scroll(const char **text, bs_scroll *scroll) {
    if (!take_distance(text, &scroll->dx) || **text != ',')
        return false;
    *text += 1 + strspn(*text + 1, " \t");
    return take_distance(text, &scroll->dy);
}

static bool add_scroll(const bs_map_build *build, bs_scroll scroll, scroll_list *scrolls,
                       bs_diagnostics *diagnostics) {
    int alignment = build->screen.alignment;
    if (!scroll.dx && !scroll.dy)
        return bs_bad_usage(diagnostics, "--scroll 0,0 goes nowhere. Drop it: NAME_refresh does that job.");
    if (scroll.dx % alignment)
        return bs_bad_usage(diagnostics,
                            "--scroll %d,%d: this screen stores %d pixels together, so DX must be a multiple "
                            "of %d. To go slower, scroll on fewer frames.",
                            scroll.dx, scroll.dy, alignment, alignment);
    BS_EACH(const bs_scroll, earlier, *scrolls)
        if (earlier->dx == scroll.dx && earlier->dy == scroll.dy)
            return bs_bad_usage(diagnostics, "--scroll %d,%d is given twice. Drop one.", scroll.dx,
                                scroll.dy);
    if (scrolls->count == BS_MOST_SCROLLS)
        return bs_bad_usage(diagnostics, "a map can have %d scrolls. Pass fewer --scroll.", BS_MOST_SCROLLS);
    *BS_APPEND(*scrolls) = scroll;
    return true;
}

// One value may hold several scrolls between blanks, as a manifest's does.
static bool read_scrolls(const bs_map_build *build, scroll_list *scrolls, bs_diagnostics *diagnostics) {
    const bs_settings *settings = build->request->settings;
    for (size_t i = 0; i < settings->names.count; i++) {
        if (strcmp(settings->names.at[i], "scroll") != 0)
            continue;
        const char *value = settings->values.at[i], *rest = value + strspn(value, " \t");
        do {
            bs_scroll scroll = {0};
            if (!take_scroll(&rest, &scroll))
                return bs_bad_usage(diagnostics,
                                    "--scroll takes DX,DY, each from -%d to %d, as in 2,0; not \"%s\".",
                                    BS_LONGEST_SCROLL, BS_LONGEST_SCROLL, value);
            if (!add_scroll(build, scroll, scrolls, diagnostics))
                return false;
        } while (*rest);
    }
    return true;
}

static bool choose_view(const bs_map_build *build, bs_level *level, bs_diagnostics *diagnostics) {
    const bs_map_screen *screen = &build->screen;
    int size[2] = {BS_MIN(screen->width, level->width), BS_MIN(screen->height, level->height)};
    if (!bs_setting_numbers(build->request->settings, "view", "WxH", 2, size, diagnostics))
        return false;
    if (size[0] < 1 || size[1] < 1 || size[0] > screen->width || size[1] > screen->height)
        return bs_bad_usage(diagnostics, "--view takes a size from %dx1 up to the screen's %dx%d, not %dx%d.",
                            screen->alignment, screen->width, screen->height, size[0], size[1]);
    if (size[0] % screen->alignment)
        return bs_bad_usage(diagnostics,
                            "--view: this screen stores %d pixels together, so the width must be a multiple "
                            "of %d, which %d is not.",
                            screen->alignment, screen->alignment, size[0]);
    if (size[0] > level->width || size[1] > level->height)
        return bs_bad_input(diagnostics,
                            "%s: the map is %dx%d, and cannot fill a view of %dx%d. Make --view smaller, or "
                            "the map larger.",
                            level->map->source, level->map->width, level->map->height, size[0], size[1]);
    level->view_width = size[0];
    level->view_height = size[1];
    return true;
}

static bool check_cells(const bs_map_screen *screen, const bs_map *map, bs_diagnostics *diagnostics) {
    if (map->cell_width % screen->alignment || map->cell_width > screen->largest_cell ||
        map->cell_height > screen->largest_cell)
        return bs_bad_input(diagnostics,
                            "%s: its cells are %dx%d, but this screen takes sides up to %d, and a width that "
                            "is a multiple of %d. Pass --cell 16x16 to cut it anew.",
                            map->source, map->cell_width, map->cell_height, screen->largest_cell,
                            screen->alignment);
    size_t count = map->cells.count + map->animations.count;
    if (count > (size_t)screen->most_cells)
        return bs_bad_input(
            diagnostics,
            "%s: it has %zu different cells, and this machine's routines take %d. Repeat more "
            "tiles, or split the map.",
            map->source, count, screen->most_cells);
    return true;
}

static void number_animations(bs_level *level) {
    const bs_map *map = level->map;
    level->grid = bs_duplicate(map->grid, bs_level_places(level) * sizeof *map->grid);
    level->cell_numbers = (int)map->cells.count;
    BS_EACH(const bs_map_animation, animation, map->animations) {
        BS_EACH(const uint32_t, place, animation->places)
            level->grid[*place] = (uint16_t)level->cell_numbers;
        level->cell_numbers++;
    }
}

static const char *scroll_name(bs_map_build *build, const bs_map *map, const bs_scroll *scroll) {
    bs_buffer name = {0};
    bs_buffer_printf(&name, "%s", map->name);
    if (scroll->dx)
        bs_buffer_printf(&name, "_%s%d", scroll->dx > 0 ? "right" : "left", abs(scroll->dx));
    if (scroll->dy)
        bs_buffer_printf(&name, "_%s%d", scroll->dy > 0 ? "down" : "up", abs(scroll->dy));
    char *kept = bs_strings_add(&build->strings, "%s", bs_buffer_text(&name));
    for (char *letter = kept; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    bs_buffer_free(&name);
    return kept;
}

static bool add_level(bs_map_build *build, const bs_map *map, const scroll_list *scrolls,
                      bs_diagnostics *diagnostics) {
    int alignment = build->screen.alignment;
    bs_level *level = BS_APPEND(build->levels);
    *level = (bs_level){
        .map = map, .width = (map->width + alignment - 1) / alignment * alignment, .height = map->height};
    if (!check_cells(&build->screen, map, diagnostics) || !choose_view(build, level, diagnostics))
        return false;
    number_animations(level);
    BS_EACH(const bs_scroll, scroll, *scrolls)
        *BS_APPEND(level->scrolls) =
            (bs_scroll){.dx = scroll->dx, .dy = scroll->dy, .name = scroll_name(build, map, scroll)};
    return true;
}

// The maps of one call keep the same scroll numbers, so it is enough that one of them can use each.
static bool check_room(const bs_map_build *build, const bs_scroll *scroll, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_level, level, build->levels)
        if (!bs_box_is_empty(bs_cameras_after(level, scroll)))
            return true;
    const bs_level *first = build->levels.at;
    return bs_bad_input(diagnostics,
                        "%s: the map is %dx%d, which leaves a view of %dx%d no room for --scroll %d,%d. Make "
                        "--view smaller, or drop that scroll.",
                        first->map->source, first->map->width, first->map->height, first->view_width,
                        first->view_height, scroll->dx, scroll->dy);
}

bool bs_read_levels(bs_map_build *build, bs_diagnostics *diagnostics) {
    scroll_list scrolls = {0};
    bool good = refuse_sprites(build, diagnostics) && read_scrolls(build, &scrolls, diagnostics);
    BS_EACH(const bs_map, map, build->art->maps)
        good = good && add_level(build, map, &scrolls, diagnostics);
    BS_EACH(const bs_scroll, scroll, scrolls)
        good = good && check_room(build, scroll, diagnostics);
    free(scrolls.at);
    return good;
}

// What cannot be read is left for bs_read_levels to refuse.
int bs_map_option_widths(const bs_settings *settings) {
    int widths = 0;
    for (size_t i = 0; i < settings->names.count; i++) {
        const char *name = settings->names.at[i], *rest = settings->values.at[i];
        rest += strspn(rest, " \t");
        if (strcmp(name, "view") == 0)
            widths |= (int)(strtoull(rest, NULL, 10) & INT16_MAX);
        for (bs_scroll scroll; strcmp(name, "scroll") == 0 && take_scroll(&rest, &scroll);)
            widths |= abs(scroll.dx);
    }
    return widths;
}
