#include "targets/raster/map_oracle.h"

static const bs_box nothing = {.right = -1, .bottom = -1};

bs_map_oracle bs_map_oracle_new(const bs_level *level, const bs_map_screen *screen, const uint32_t *colours) {
    return (bs_map_oracle){.level = level,
                           .screen = screen,
                           .colours = colours,
                           .pixels =
                               bs_alloc((size_t)screen->width * (size_t)screen->height, sizeof(uint32_t)),
                           .grid = bs_duplicate(level->grid, bs_level_places(level) * sizeof *level->grid),
                           .view = bs_box_at(0, 0, level->view_width, level->view_height)};
}

void bs_map_oracle_free(bs_map_oracle *oracle) {
    free(oracle->pixels);
    free(oracle->grid);
}

static const bs_map_step *step_shown(const bs_map_oracle *oracle, const bs_map_animation *animation,
                                     int *ticks_left) {
    int64_t period = 0;
    BS_EACH(const bs_map_step, step, animation->steps)
        period += bs_step_ticks(step);
    int64_t time = oracle->ticks % BS_MAX(period, 1);
    const bs_map_step *step = animation->steps.at;
    for (; time >= bs_step_ticks(step); step++)
        time -= bs_step_ticks(step);
    *ticks_left = bs_step_ticks(step) - (int)time;
    return step;
}

int bs_map_oracle_ticks_left(const bs_map_oracle *oracle, const bs_map_animation *animation) {
    int ticks_left;
    step_shown(oracle, animation, &ticks_left);
    return ticks_left;
}

static const bs_frame *cell_shown(const bs_map_oracle *oracle, int column, int row) {
    const bs_map *map = oracle->level->map;
    size_t number = oracle->grid[row * map->columns + column];
    int ticks_left;
    if (number >= map->cells.count)
        number = step_shown(oracle, &map->animations.at[number - map->cells.count], &ticks_left)->cell;
    return &map->cells.at[number];
}

// `area` is on the screen, within the view.
static void compose(bs_map_oracle *oracle, bs_box area) {
    const bs_map *map = oracle->level->map;
    for (int y = area.top; y <= area.bottom; y++) {
        int map_y = y - oracle->view.top + oracle->camera_y;
        uint32_t *out = &oracle->pixels[y * oracle->screen->width];
        for (int x = area.left; x <= area.right;) {
            int map_x = x - oracle->view.left + oracle->camera_x;
            const bs_frame *cell = cell_shown(oracle, map_x / map->cell_width, map_y / map->cell_height);
            const int32_t *line = &cell->pixels[map_y % map->cell_height * map->cell_width];
            for (int i = map_x % map->cell_width; i < map->cell_width && x <= area.right; i++)
                out[x++] = oracle->colours[line[i]];
        }
    }
}

void bs_map_oracle_draw(bs_map_oracle *oracle) {
    compose(oracle, oracle->view);
}

static void look(bs_map_oracle *oracle, int x, int y) {
    bs_box cameras = bs_cameras(oracle->level);
    oracle->camera_x = BS_MAX(0, BS_MIN(x, cameras.right));
    oracle->camera_x -= oracle->camera_x % oracle->screen->alignment;
    oracle->camera_y = BS_MAX(0, BS_MIN(y, cameras.bottom));
}

static void scroll_by(bs_map_oracle *oracle, int number) {
    const bs_level *level = oracle->level;
    if (number < 0 || (size_t)number >= level->scrolls.count)
        return;
    int x = oracle->camera_x + level->scrolls.at[number].dx;
    int y = oracle->camera_y + level->scrolls.at[number].dy;
    if (bs_box_holds(bs_cameras(level), x, y))
        look(oracle, x, y);
}

// NULL off the map.
static uint16_t *place_at(const bs_map_oracle *oracle, int column, int row) {
    const bs_map *map = oracle->level->map;
    bool on_map = bs_box_holds(bs_box_at(0, 0, map->columns, map->rows), column, row);
    return on_map ? &oracle->grid[row * map->columns + column] : NULL;
}

int32_t bs_map_oracle_call(bs_map_oracle *oracle, bs_map_call *call) {
    const bs_level *level = oracle->level;
    uint16_t *place = place_at(oracle, call->x, call->y);
    call->may_touch = nothing;
    switch (call->routine) {
    case BS_MAP_RESET:
        memcpy(oracle->grid, level->grid, bs_level_places(level) * sizeof *level->grid);
        oracle->ticks = 0;
        break;
    case BS_MAP_PLACE:
        oracle->view = bs_box_at(call->x, call->y, level->view_width, level->view_height);
        break;
    case BS_MAP_LOOK: look(oracle, call->x, call->y); break;
    case BS_MAP_DRAW:
        look(oracle, call->x, call->y);
        call->may_touch = oracle->view;
        break;
    case BS_MAP_RESTORE:
        call->may_touch =
            bs_box_intersection(oracle->view, bs_box_at(call->x, call->y, call->width, call->height));
        break;
    case BS_MAP_SCROLL:
        scroll_by(oracle, call->number);
        call->may_touch = oracle->view;
        break;
    case BS_MAP_REFRESH: call->may_touch = oracle->view; break;
    case BS_MAP_SET_CELL:
        if (place && call->number >= 0 && call->number < level->cell_numbers)
            *place = (uint16_t)call->number;
        break;
    case BS_MAP_GET_CELL: return place ? *place : -1;
    case BS_MAP_ANIMATE: oracle->ticks += call->number; break;
    case BS_MAP_ROUTINES: break;
    }
    compose(oracle, call->may_touch);
    return 0;
}
