#include "targets/raster/map_proof.h"

enum { MOST_PICTURE_PIXELS = 4 << 20, LONGEST_PICTURE_SIDE = 16384 };

bs_picture bs_draw_map(const bs_art *art, const bs_map *map, int width, int height, int spacing) {
    bs_picture picture = bs_picture_new((width + spacing - 1) / spacing, (height + spacing - 1) / spacing);
    uint32_t *pixel = picture.pixels;
    for (int y = 0; y < height; y += spacing)
        for (int x = 0; x < width; x += spacing)
            *pixel++ = BS_OPAQUE | art->palette.at[bs_map_pixel(map, x, y)].rgb;
    return picture;
}

static bs_picture overview(const bs_art *art, const bs_level *level) {
    int spacing = 1;
    while ((level->width / spacing) * (level->height / spacing) > MOST_PICTURE_PIXELS ||
           BS_MAX(level->width, level->height) / spacing > LONGEST_PICTURE_SIDE)
        spacing++;
    return bs_draw_map(art, level->map, level->width, level->height, spacing);
}

static int32_t *changed_pixels(const bs_level *level, const bs_scroll *scroll) {
    int32_t *changed = bs_alloc(bs_level_places(level), sizeof *changed);
    for (size_t i = 0; i < bs_level_places(level); i++) {
        if (scroll->places[i] >= 0)
            changed[i] = (int32_t)level->patches.at[scroll->places[i]].changed_pixels;
        else if (scroll->places[i] == BS_REDRAWN)
            changed[i] = level->map->cell_width * level->map->cell_height;
    }
    return changed;
}

static void add_steps(const bs_scroll_samples *taken, bs_scroll_costs *costs) {
    costs->pan_steps = taken->pan_samples;
    BS_EACH(const bs_scroll_sample, sample, taken->samples) {
        bs_step_cost step = {.x = sample->x, .y = sample->y, .time = sample->outcome.time};
        if (costs->steps.count < costs->pan_steps)
            costs->mean += step.time / (double)costs->pan_steps;
        if (step.time > costs->worst.time)
            costs->worst = step;
        *BS_APPEND(costs->steps) = step;
    }
}

void bs_add_level_costs(const bs_map_build *build, const bs_level *level, const bs_level_measures *measures,
                        bs_result *result) {
    const bs_map *map = level->map;
    bool for_page = bs_setting(build->request->settings, "report");
    bs_level_costs costs = {.name = bs_strings_add(&result->strings, "%s", map->name),
                            .time_unit = build->screen.time_unit,
                            .width = level->width,
                            .height = level->height,
                            .view_width = level->view_width,
                            .view_height = level->view_height,
                            .cell_width = map->cell_width,
                            .cell_height = map->cell_height,
                            .columns = map->columns,
                            .rows = map->rows,
                            .cells = map->cells.count,
                            .patches = level->patches.count,
                            .draw_time = measures->routines[BS_MAP_DRAW].time};
    if (for_page)
        costs.picture = overview(build->art, level);
    BS_EACH(const bs_scroll, scroll, level->scrolls) {
        bs_scroll_costs own = {.name = bs_strings_add(&result->strings, "%s", scroll->name),
                               .dx = scroll->dx,
                               .dy = scroll->dy,
                               .changed = for_page ? changed_pixels(level, scroll) : NULL};
        add_steps(&measures->scrolls[scroll - level->scrolls.at], &own);
        *BS_APPEND(costs.scrolls) = own;
    }
    *BS_APPEND(result->levels) = costs;
}

void bs_level_costs_free(bs_level_costs *costs) {
    BS_EACH(bs_scroll_costs, scroll, costs->scrolls) {
        free(scroll->steps.at);
        free(scroll->changed);
    }
    free(costs->scrolls.at);
    bs_picture_free(&costs->picture);
}
