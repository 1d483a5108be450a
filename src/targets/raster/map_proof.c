// Every call goes both to the machine and to the oracle, and then their whole screens are compared. The
// screen starts as noise, so a stray write or a missing one shows. The calls are chosen so that all that was
// emitted is used at least once:
//  - every place of the grid is read back, and every cell and every step of an animation is drawn;
//  - for each scroll, steps all over the map bring every place wholly into view, in every phase;
//  - each scroll pans from end to end, step upon step, which meets every way that an edge can cut a cell;
//  - a random game mixes all the routines, with the view anywhere and with arguments out of range.
// Only the first two grow with the map: a pan that is too long is run in parts.
#include "targets/raster/map_proof.h"

#include "base/random.h"
#include "targets/raster/map_oracle.h"

enum {
    PAN_STEPS = 320, // for each scroll, at the default effort and above
    PAN_PART = 16,   // steps
    GAME_ROUNDS = 4,
    GAME_CALLS = 40,
    TYPICAL_SPRITE = 16, // the side of the rectangle whose restoring is reported
    LONGEST_RESTORE = 254,
};

typedef struct {
    const bs_map_back_end *back_end;
    const bs_map_build *build;
    const bs_level *level;
    bs_level_measures *measures;
    void *harness;
    bs_map_oracle oracle;
    uint32_t *actual;
    bs_random random;
    bool untimed;
    char *fault; // once there is one, nothing more runs
} prover;

static size_t screen_bytes(const prover *prove) {
    return (size_t)prove->build->screen.width * (size_t)prove->build->screen.height * sizeof(uint32_t);
}

static char *compare_screens(prover *prove) {
    const bs_map_oracle *oracle = &prove->oracle;
    prove->back_end->get_screen(prove->harness, prove->actual);
    if (memcmp(prove->actual, oracle->pixels, screen_bytes(prove)) == 0)
        return NULL;
    int at = 0, width = prove->build->screen.width;
    while (prove->actual[at] == oracle->pixels[at])
        at++;
    return bs_format(
        "with the camera at (%d, %d) and the view at (%d, %d), the pixel at (%d, %d) is 0x%X and "
        "should be 0x%X",
        oracle->camera_x, oracle->camera_y, oracle->view.left, oracle->view.top, at % width, at / width,
        prove->actual[at], oracle->pixels[at]);
}

static bs_map_outcome run(prover *prove, bs_map_call call) {
    bs_map_outcome outcome = {0};
    if (prove->fault)
        return outcome;
    call.untimed = prove->untimed;
    int32_t value = bs_map_oracle_call(&prove->oracle, &call);
    prove->measures->failed = call;
    prove->fault = prove->back_end->call(prove->harness, &call, &outcome);
    if (!prove->fault && call.routine == BS_MAP_GET_CELL && outcome.value != value)
        prove->fault = bs_format("at (%d, %d) it gives %d, not %d", call.x, call.y, outcome.value, value);
    // The harness vouches for a call that may touch nothing, and the next comparison covers it too.
    if (!prove->fault && !bs_box_is_empty(call.may_touch))
        prove->fault = compare_screens(prove);
    return outcome;
}

static void measure(prover *prove, bs_map_call call) {
    prove->measures->routines[call.routine] = run(prove, call);
}

static int random_between(prover *prove, int least, int most) {
    return least + bs_random_below(&prove->random, most - least + 1);
}

static int aligned(const prover *prove, int x) {
    return x - x % prove->build->screen.alignment;
}

static void scribble(prover *prove, bs_box area) {
    const bs_map_screen *screen = &prove->build->screen;
    area = bs_box_intersection(area, bs_box_at(0, 0, screen->width, screen->height));
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            prove->oracle.pixels[y * screen->width + x] =
                (uint32_t)bs_random_next(&prove->random) & screen->pixel_mask;
    prove->back_end->put_screen(prove->harness, prove->oracle.pixels);
}

static void scribble_all(prover *prove) {
    scribble(prove, bs_box_at(0, 0, prove->build->screen.width, prove->build->screen.height));
}

// Quicker than the level's own draw.
static void jump_to(prover *prove, int x, int y) {
    run(prove, (bs_map_call){.routine = BS_MAP_LOOK, .x = x, .y = y});
    bs_map_oracle_draw(&prove->oracle);
    prove->back_end->put_screen(prove->harness, prove->oracle.pixels);
}

static void restore(prover *prove, bs_box area) {
    scribble(prove, area);
    measure(prove, (bs_map_call){.routine = BS_MAP_RESTORE,
                                 .x = area.left,
                                 .y = area.top,
                                 .width = bs_box_width(area),
                                 .height = bs_box_height(area)});
}

// Puts the cell at the top left of the map, and draws it there: in parts, if the view is smaller.
static void draw_cell(prover *prove, int number) {
    const bs_level *level = prove->level;
    int width = BS_MIN(BS_MIN(level->map->cell_width, level->view_width), LONGEST_RESTORE);
    int height = BS_MIN(BS_MIN(level->map->cell_height, level->view_height), LONGEST_RESTORE);
    run(prove, (bs_map_call){.routine = BS_MAP_SET_CELL, .number = number});
    for (int y = 0; y < level->map->cell_height; y += height)
        for (int x = 0; x < level->map->cell_width; x += width) {
            run(prove, (bs_map_call){.routine = BS_MAP_LOOK, .x = x, .y = y});
            restore(prove, bs_box_at(x - prove->oracle.camera_x, y - prove->oracle.camera_y, width, height));
        }
}

// Marks the cells that are wholly in view. False if all were marked already.
static bool note_cells_in_view(const prover *prove, bool *drawn) {
    const bs_level *level = prove->level;
    const bs_map *map = level->map;
    int x = prove->oracle.camera_x, y = prove->oracle.camera_y;
    bs_box whole = {.left = (x + map->cell_width - 1) / map->cell_width,
                    .top = (y + map->cell_height - 1) / map->cell_height,
                    .right = (x + level->view_width) / map->cell_width - 1,
                    .bottom = (y + level->view_height) / map->cell_height - 1};
    bool any_new = false;
    for (int row = whole.top; row <= whole.bottom; row++)
        for (int column = whole.left; column <= whole.right; column++) {
            bool *mark = &drawn[level->grid[row * map->columns + column]];
            any_new |= !*mark;
            *mark = true;
        }
    return any_new;
}

static void read_grid(prover *prove) {
    const bs_map *map = prove->level->map;
    for (int row = 0; row < map->rows && !prove->fault; row++)
        for (int column = 0; column < map->columns; column++)
            run(prove, (bs_map_call){.routine = BS_MAP_GET_CELL, .x = column, .y = row});
}

// First each view that has a new cell, and then by themselves the cells that no view had whole.
static void draw_every_cell(prover *prove) {
    const bs_level *level = prove->level;
    const bs_map *map = level->map;
    bool *drawn = bs_alloc((size_t)level->cell_numbers, sizeof *drawn);
    for (int y = 0; y < level->height; y += level->view_height)
        for (int x = 0; x < level->width && !prove->fault; x += level->view_width) {
            run(prove, (bs_map_call){.routine = BS_MAP_LOOK, .x = x, .y = y});
            if (!note_cells_in_view(prove, drawn))
                continue;
            scribble(prove, prove->oracle.view);
            run(prove, (bs_map_call){.routine = BS_MAP_DRAW, .x = x, .y = y});
        }
    for (size_t i = 0; i < map->cells.count && !prove->fault; i++)
        if (!drawn[i])
            draw_cell(prove, (int)i);
    free(drawn);
}

static void draw_animations(prover *prove) {
    const bs_map *map = prove->level->map;
    int number = (int)map->cells.count;
    BS_EACH(const bs_map_animation, animation, map->animations) {
        for (size_t i = 0; i < animation->steps.count && !prove->fault; i++) {
            int ticks = bs_map_oracle_ticks_left(&prove->oracle, animation);
            run(prove, (bs_map_call){.routine = BS_MAP_ANIMATE, .number = ticks - 1});
            draw_cell(prove, number);
            run(prove, (bs_map_call){.routine = BS_MAP_ANIMATE, .number = 1});
            draw_cell(prove, number);
        }
        number++;
    }
}

static void step(prover *prove, int number) {
    bs_map_outcome outcome = run(prove, (bs_map_call){.routine = BS_MAP_SCROLL, .number = number});
    *BS_APPEND(prove->measures->scrolls[number].samples) =
        (bs_scroll_sample){.x = prove->oracle.camera_x, .y = prove->oracle.camera_y, .outcome = outcome};
}

static int pan_budget(const prover *prove) {
    int effort = BS_MIN(prove->build->request->effort, BS_DEFAULT_EFFORT);
    int steps = PAN_STEPS >> (BS_DEFAULT_EFFORT - effort);
    return BS_MAX(steps, 2 * PAN_PART);
}

static void pan(prover *prove, int number) {
    const bs_scroll *scroll = &prove->level->scrolls.at[number];
    bs_pan whole = bs_demo_pan(prove->level, scroll);
    bool in_parts = whole.steps > pan_budget(prove);
    int parts = in_parts ? pan_budget(prove) / PAN_PART : 1, length = in_parts ? PAN_PART : whole.steps;
    for (int part = 0; part < parts && !prove->fault; part++) {
        int first = in_parts ? part * (whole.steps - length) / (parts - 1) : 0;
        jump_to(prove, whole.x + first * scroll->dx, whole.y + first * scroll->dy);
        for (int i = 0; i < length; i++)
            step(prove, number);
    }
    bs_scroll_samples *taken = &prove->measures->scrolls[number];
    taken->pan_samples = taken->samples.count;
}

// Steps that end with the camera at (x, y), and beside it in the other phases.
static void step_to(prover *prove, int number, int x, int y) {
    const bs_scroll *scroll = &prove->level->scrolls.at[number];
    const bs_map_screen *screen = &prove->build->screen;
    bs_box cameras = bs_cameras_after(prove->level, scroll);
    int spread = (screen->phases - 1) * screen->alignment;
    x = BS_MAX(cameras.left, BS_MIN(x - spread, cameras.right - spread));
    y = BS_MAX(cameras.top, BS_MIN(y, cameras.bottom));
    for (int each = x; each <= BS_MIN(x + spread, cameras.right); each += screen->alignment) {
        jump_to(prove, each - scroll->dx, y - scroll->dy);
        step(prove, number);
    }
}

static void step_over_every_place(prover *prove, int number) {
    const bs_level *level = prove->level;
    const bs_map *map = level->map;
    int spread = (prove->build->screen.phases - 1) * prove->build->screen.alignment;
    int columns = BS_MAX(1, (level->view_width - spread) / map->cell_width);
    int rows = BS_MAX(1, level->view_height / map->cell_height);
    for (int row = 0; row < map->rows && !prove->fault; row += rows)
        for (int column = 0; column < map->columns && !prove->fault; column += columns)
            step_to(prove, number, column * map->cell_width, row * map->cell_height);
}

// Near the view, and sometimes off the map.
static bs_map_call random_place(prover *prove, bs_map_routine routine) {
    const bs_level *level = prove->level;
    int x = prove->oracle.camera_x + bs_random_below(&prove->random, level->view_width);
    int y = prove->oracle.camera_y + bs_random_below(&prove->random, level->view_height);
    bs_map_call call = {.routine = routine};
    call.x = x / level->map->cell_width + random_between(prove, -1, 1);
    call.y = y / level->map->cell_height + random_between(prove, -1, 1);
    call.number = random_between(prove, -1, level->cell_numbers);
    return call;
}

static bs_box random_rectangle(prover *prove) {
    bs_box view = prove->oracle.view;
    int longest = bs_random_below(&prove->random, 4) ? 2 * TYPICAL_SPRITE : LONGEST_RESTORE;
    int width = aligned(prove, random_between(prove, 0, longest));
    int height = random_between(prove, 0, longest);
    int x = aligned(prove, random_between(prove, view.left - width - 2, view.right + 2));
    int y = random_between(prove, view.top - height - 1, view.bottom + 2);
    return bs_box_at(x, y, width, height);
}

// A cell that is set or animated may be restored in part before the view catches up: that is allowed.
static void make_random_call(prover *prove) {
    int scrolls = (int)prove->level->scrolls.count;
    switch (bs_random_below(&prove->random, 10)) {
    case 0:
    case 1: run(prove, random_place(prove, BS_MAP_SET_CELL)); break;
    case 2: run(prove, random_place(prove, BS_MAP_GET_CELL)); break;
    case 3:
        run(prove, (bs_map_call){.routine = BS_MAP_ANIMATE, .number = random_between(prove, 0, 40)});
        break;
    case 4:
    case 5: restore(prove, random_rectangle(prove)); break;
    case 6: run(prove, (bs_map_call){.routine = BS_MAP_REFRESH}); break;
    default: run(prove, (bs_map_call){.routine = BS_MAP_SCROLL, .number = random_between(prove, 0, scrolls)});
    }
}

// The rounds start beyond the map's first corner, beyond its last, and then anywhere.
static void play_random_game(prover *prove, int round) {
    const bs_level *level = prove->level;
    const bs_map_screen *screen = &prove->build->screen;
    bs_map_call place = {.routine = BS_MAP_PLACE};
    place.x = screen->width - level->view_width;
    place.y = screen->height - level->view_height;
    if (round != 1) {
        place.x = aligned(prove, random_between(prove, 0, place.x));
        place.y = random_between(prove, 0, place.y);
    }
    run(prove, place);
    scribble_all(prove);
    bs_map_call draw = {.routine = BS_MAP_DRAW};
    draw.x = round == 0 ? -3 : round == 1 ? INT16_MAX : random_between(prove, 0, bs_cameras(level).right);
    draw.y = round == 0 ? -3 : round == 1 ? INT16_MAX : random_between(prove, 0, bs_cameras(level).bottom);
    run(prove, draw);
    for (int i = 0; i < GAME_CALLS; i++)
        make_random_call(prove);
    if (round % 2)
        run(prove, (bs_map_call){.routine = BS_MAP_RESET});
}

// Also shows that a reset undoes the random games.
static void measure_typical_calls(prover *prove) {
    const bs_level *level = prove->level;
    measure(prove, (bs_map_call){.routine = BS_MAP_RESET});
    measure(prove, (bs_map_call){.routine = BS_MAP_PLACE});
    measure(prove, (bs_map_call){.routine = BS_MAP_LOOK});
    scribble_all(prove);
    measure(prove, (bs_map_call){.routine = BS_MAP_DRAW});
    int x = aligned(prove, level->map->cell_width / 2 + prove->build->screen.alignment);
    restore(prove, bs_box_at(x, level->map->cell_height / 2, TYPICAL_SPRITE, TYPICAL_SPRITE));
    measure(prove, (bs_map_call){.routine = BS_MAP_ANIMATE, .number = 1});
    measure(prove, (bs_map_call){.routine = BS_MAP_REFRESH});
    measure(prove, (bs_map_call){.routine = BS_MAP_GET_CELL});
    measure(prove, (bs_map_call){.routine = BS_MAP_SET_CELL});
}

static void run_all(prover *prove) {
    const bs_level *level = prove->level;
    scribble_all(prove);
    run(prove, (bs_map_call){.routine = BS_MAP_RESET});
    read_grid(prove);
    draw_every_cell(prove);
    draw_animations(prove);
    run(prove, (bs_map_call){.routine = BS_MAP_RESET});
    for (int number = 0; number < (int)level->scrolls.count; number++) {
        if (bs_box_is_empty(bs_cameras_after(level, &level->scrolls.at[number])))
            continue;
        pan(prove, number);
        step_over_every_place(prove, number);
    }
    for (int round = 0; round < GAME_ROUNDS; round++) {
        prove->untimed = round < GAME_ROUNDS - 1;
        play_random_game(prove, round);
    }
    measure_typical_calls(prove);
    if (!prove->fault && prove->back_end->prove_cuts) {
        prove->measures->failed = (bs_map_call){.routine = BS_MAP_SCROLL};
        prove->fault = prove->back_end->prove_cuts(prove->harness);
    }
}

char *bs_prove_level(const bs_map_back_end *back_end, const void *target, const bs_map_build *build,
                     const bs_level *level, bs_level_measures *measures) {
    uint32_t *colours = bs_alloc(build->art->palette.count, sizeof *colours);
    for (size_t i = 0; i < build->art->palette.count; i++)
        colours[i] = back_end->pixel(target, (int32_t)i);
    prover prove = {.back_end = back_end,
                    .build = build,
                    .level = level,
                    .measures = measures,
                    .harness = back_end->open_harness(target, level),
                    .oracle = bs_map_oracle_new(level, &build->screen, colours)};
    prove.actual = bs_alloc(screen_bytes(&prove), 1);
    run_all(&prove);
    back_end->close_harness(prove.harness);
    bs_map_oracle_free(&prove.oracle);
    free(prove.actual);
    free(colours);
    return prove.fault;
}

void bs_level_measures_free(bs_level_measures *measures) {
    for (size_t i = 0; i < BS_COUNT(measures->scrolls); i++)
        free(measures->scrolls[i].samples.at);
}
