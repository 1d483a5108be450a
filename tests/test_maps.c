// Maps and scrolling, on every target that has them, against a compositor of the tests' own.
#include "project/job.h"
#include "support/maps.h"
#include "targets/raster/map_back_end.h"

static const bs_target *next_map_target(const bs_target *const **each) {
    while (**each && !bs_find_option(**each, "scroll"))
        ++*each;
    return **each ? *(*each)++ : NULL;
}

#define EACH_MAP_TARGET(target)                                                                              \
    const bs_target *const *rest = bs_targets;                                                               \
    for (const bs_target *(target); ((target) = next_map_target(&rest));)

static int between(bs_random *random, int least, int most) {
    return least + bs_random_below(random, most - least + 1);
}

// Widths are even, which suits every screen. Some views are smaller than a tile, and some scrolls longer.
static test_map random_map(bs_random *random) {
    static const int sides[] = {2, 6, 8, 8, 16, 16, 16, 24, 32};
    test_map map = {0};
    map.tile_width = sides[bs_random_below(random, BS_COUNT(sides))];
    map.tile_height = sides[bs_random_below(random, BS_COUNT(sides))] - !bs_random_below(random, 4);
    map.view_width = 2 * between(random, 1, 40);
    map.view_height = between(random, 1, 56);
    map.columns = (map.view_width + 40) / map.tile_width + between(random, 1, 3);
    map.rows = BS_MIN((map.view_height + 40) / map.tile_height + between(random, 1, 3), 4096 / map.columns);
    map.view_height = BS_MIN(map.view_height, map.rows * map.tile_height - 20);
    int longest = bs_random_below(random, 4) ? 2 : 10;
    int dx = 2 * between(random, 1, longest), dy = between(random, 1, 2 * longest);
    const int scrolls[8][2] = {{dx, 0},  {-dx, 0},   {0, dy},  {0, -dy},
                               {dx, dy}, {-dx, -dy}, {2, -dy}, {-dx, 1}};
    map.scroll_count = dy == 1 || bs_random_below(random, 2) ? 2 * between(random, 1, 3) : 8;
    memcpy(map.scrolls, scrolls, sizeof scrolls);
    make_test_map(random, &map, bs_random_below(random, 3));
    return map;
}

// A game, played on a back end's machine.
typedef struct {
    test_map map;
    bs_random random;
    const bs_proved_maps *proved;
    void *harness;
    uint32_t *before, *screen, colours[TEST_COLOURS];
    bs_box view;
    int frames;
} game;

static int32_t call(game *play, bs_map_call asked) {
    bs_map_outcome counted = {0};
    asked.may_touch = play->view;
    asked.untimed = bs_random_below(&play->random, 2);
    char *fault = play->proved->back_end->call(play->harness, &asked, &counted);
    if (fault)
        fail_msg("%s: %s", bs_map_routine_name(asked.routine), fault);
    return counted.value;
}

static int distance(uint32_t a, uint32_t b) {
    int total = 0;
    for (int shift = 0; shift < 24; shift += 8)
        total += abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF));
    return total;
}

static void find_colours(game *play) {
    const bs_art *art = play->proved->build->art;
    for (int colour = 0; colour < TEST_COLOURS; colour++)
        BS_EACH(const bs_palette_entry, entry, art->palette)
            if (entry->used && distance(entry->rgb, test_colour(colour)) < 24)
                play->colours[colour] =
                    play->proved->back_end->pixel(play->proved->target, (int32_t)(entry - art->palette.at));
}

static void check_frame(game *play) {
    const bs_map_screen *screen = &play->proved->build->screen;
    play->proved->back_end->get_screen(play->harness, play->screen);
    for (int y = 0, at = 0; y < screen->height; y++)
        for (int x = 0; x < screen->width; x++, at++) {
            uint32_t expected = play->before[at];
            if (bs_box_holds(play->view, x, y))
                expected =
                    play->colours[test_map_colour(&play->map, x - play->view.left, y - play->view.top)];
            if (play->screen[at] != expected)
                fail_msg("frame %d: the pixel at %d, %d is wrong", play->frames, x, y);
        }
    play->frames++;
}

// As a sprite would.
static void spoil_and_restore(game *play) {
    bs_map_call restore = {.routine = BS_MAP_RESTORE, .width = 2 * between(&play->random, 1, 12)};
    restore.height = between(&play->random, 1, 24);
    restore.x = play->view.left + 2 * between(&play->random, -6, play->map.view_width / 2);
    restore.y = play->view.top + between(&play->random, -12, play->map.view_height);
    bs_box spoilt =
        bs_box_intersection(play->view, bs_box_at(restore.x, restore.y, restore.width, restore.height));
    for (int y = spoilt.top; y <= spoilt.bottom; y++)
        for (int x = spoilt.left; x <= spoilt.right; x++)
            play->screen[y * play->proved->build->screen.width + x] ^= 1;
    play->proved->back_end->put_screen(play->harness, play->screen);
    call(play, restore);
}

static void copy_a_cell_into_view(game *play) {
    test_map *map = &play->map;
    int from = bs_random_below(&play->random, map->columns * map->rows);
    int column = (map->camera_x + bs_random_below(&play->random, map->view_width)) / map->tile_width;
    int row = (map->camera_y + bs_random_below(&play->random, map->view_height)) / map->tile_height;
    int cell = call(
        play, (bs_map_call){.routine = BS_MAP_GET_CELL, .x = from % map->columns, .y = from / map->columns});
    call(play, (bs_map_call){.routine = BS_MAP_SET_CELL, .x = column, .y = row, .number = cell});
    map->grid[row * map->columns + column] = map->grid[from];
}

static void play_frame(game *play, int scroll) {
    if (!bs_random_below(&play->random, 3))
        spoil_and_restore(play);
    if (!bs_random_below(&play->random, 5))
        copy_a_cell_into_view(play);
    int ticks = bs_random_below(&play->random, 3);
    play->map.ticks += ticks;
    call(play, (bs_map_call){.routine = BS_MAP_ANIMATE, .number = ticks});
    if (scroll < play->map.scroll_count) {
        scroll_test_map(&play->map, scroll);
        call(play, (bs_map_call){.routine = BS_MAP_SCROLL, .number = scroll});
    } else {
        call(play, (bs_map_call){.routine = BS_MAP_REFRESH});
    }
    check_frame(play);
}

static void start_game(game *play) {
    const bs_map_screen *screen = &play->proved->build->screen;
    test_map *map = &play->map;
    for (int i = 0; i < screen->width * screen->height; i++)
        play->before[i] = (uint32_t)bs_random_next(&play->random) & screen->pixel_mask;
    play->proved->back_end->put_screen(play->harness, play->before);
    int left = 2 * between(&play->random, 0, (screen->width - map->view_width) / 2);
    int top = between(&play->random, 0, screen->height - map->view_height);
    play->view = bs_box_at(left, top, map->view_width, map->view_height);
    map->camera_x = 2 * between(&play->random, 0, 20);
    map->camera_y = between(&play->random, 0, 20);
    call(play, (bs_map_call){.routine = BS_MAP_RESET});
    call(play, (bs_map_call){.routine = BS_MAP_PLACE, .x = left, .y = top});
    call(play, (bs_map_call){.routine = BS_MAP_DRAW, .x = map->camera_x, .y = map->camera_y});
    check_frame(play);
}

static void play_game(void *context, const bs_proved_maps *proved) {
    game *play = context;
    size_t pixels = (size_t)proved->build->screen.width * (size_t)proved->build->screen.height;
    play->proved = proved;
    play->harness = proved->back_end->open_harness(proved->target, proved->build->levels.at);
    play->before = bs_alloc(pixels, sizeof *play->before);
    play->screen = bs_alloc(pixels, sizeof *play->screen);
    find_colours(play);
    start_game(play);
    for (int turn = 0; turn < 12; turn++) {
        int scroll = between(&play->random, 0, play->map.scroll_count);
        for (int frames = between(&play->random, 1, 9); frames > 0; frames--)
            play_frame(play, scroll);
    }
    proved->back_end->close_harness(play->harness);
    free(play->before);
    free(play->screen);
}

TEST(random_games_show_what_a_plain_compositor_does) {
    EACH_MAP_TARGET(target)
    for (int seed = 0; seed < rounds(12, 600); seed++) {
        game play = {.random = {(uint64_t)seed}};
        play.map = random_map(&play.random);
        bs_job *job = bs_job_new();
        bs_job_add_input(job, "level.tmx");
        bs_job_set(job, "target", target->name);
        bs_job_set(job, "effort", "0");
        bs_job_set(job, "optimize", seed % 4 == 3 ? "size" : "time");
        bs_job_set(job, "view", text("%dx%d", play.map.view_width, play.map.view_height));
        for (int i = 0; i < play.map.scroll_count; i++)
            bs_job_set(job, "scroll", text("%d,%d", play.map.scrolls[i][0], play.map.scrolls[i][1]));
        job->request.try_maps = play_game;
        job->request.try_context = &play;
        if (bs_job_run(job) != BS_OK)
            fail_msg("%s, seed %d, tiles of %dx%d, %s: %s", target->name, seed, play.map.tile_width,
                     play.map.tile_height, test_map_options(&play.map), bs_job_error(job));
        assert_true(play.frames > 12);
        bs_job_free(job);
    }
}

static test_map small_map(void) {
    test_map map = {.tile_width = 16,
                    .tile_height = 16,
                    .columns = 8,
                    .rows = 5,
                    .view_width = 96,
                    .view_height = 48,
                    .scroll_count = 2,
                    .scrolls = {{2, 1}, {-4, 0}}};
    make_test_map(&(bs_random){1}, &map, false);
    return map;
}

TEST(the_preview_is_the_first_view_and_the_demo_pans_to_the_end) {
    EACH_MAP_TARGET(target) {
        test_map map = small_map();
        const char *demo = text("demo-%s", target->name);
        succeed("blitsmith compile -t %s level.tmx %s --effort 0 --preview first.png --demo %s", target->name,
                test_map_options(&map), demo);
        bs_picture picture = load_picture("first.png");
        assert_int_equal(picture.width, map.view_width);
        assert_int_equal(picture.height, map.view_height);
        assert_shows_test_map(&map, &picture, "preview");
        bs_picture_free(&picture);
        if (strcmp(target->name, "iigs") != 0)
            continue;
        succeed("blitsmith run %s --headless --frames 60 --screenshot last.png --json run.json", demo);
        assert_int_equal(json_figure(read_json("run.json"), "flickered_frames", NULL), 0);
        map.camera_x = 32;
        map.camera_y = 16;
        picture = load_picture("last.png");
        assert_shows_test_map(&map, &picture, "demo");
        bs_picture_free(&picture);
    }
}

TEST(the_figures_say_where_a_level_is_dear) {
    bs_picture picture = bs_picture_new(256, 32); // plain, but for stripes from x = 160 to 191
    for (int i = 0; i < 256 * 32; i++)
        picture.pixels[i] = BS_OPAQUE | test_colour(i % 256 / 32 == 5 ? 1 + i % 256 % 3 : 0);
    save_picture("stripes.png", &picture);
    bs_picture_free(&picture);
    EACH_MAP_TARGET(target) {
        const char *table =
            succeed("blitsmith compile -t %s stripes.png --map --view 64x32 --scroll 2,0 --json out.json",
                    target->name);
        assert_contains(table, "STRIPES_RIGHT2: its row is the mean of a pan. The dearest step took ");
        const json_t *map = json_array_get(json_object_get(read_json("out.json"), "maps"), 0);
        const json_t *scroll = json_array_get(json_object_get(map, "scrolls"), 0);
        assert_int_equal(json_figure(map, "cells", NULL), 3);
        assert_int_equal(json_figure(scroll, "steps", NULL), 96);
        assert_in_range(json_integer_value(json_array_get(json_object_get(scroll, "worst_at"), 0)), 112, 176);
        assert_true(json_figure(scroll, "mean", NULL) < json_figure(scroll, "worst", NULL));
        assert_true(json_figure(scroll, "mean", NULL) < json_figure(map, "draw", NULL));
    }
}

TEST(what_cannot_be_done_is_refused_with_its_cure) {
    static const char *const cases[][2] = {
        {"level.tmx --view 64x48 --scroll 2", "--scroll takes DX,DY, each from -64 to 64"},
        {"level.tmx --view 64x48 --scroll 2,0,1", "not \"2,0,1\""},
        {"level.tmx --view 64x48 --scroll 99999999999999999999,0", "--scroll takes DX,DY"},
        {"level.tmx --view 64x48 --scroll 0,0", "goes nowhere"},
        {"level.tmx --view 64x48 --scroll '2,0 +2,-0'", "--scroll 2,0 is given twice"},
        {"level.tmx --view 0x48", "--view"},
        {"level.tmx --view 4000x48", "--view takes a size"},
        {"level.tmx --erase black", "--erase is for sprites"},
        {"level.tmx tiles.png", "one call takes one kind"},
        {"tiles.png --scroll 2,0", "Pass --map"},
    };
    small_map();
    EACH_MAP_TARGET(target) {
        const char *compile = text("blitsmith compile -t %s -o refused.s", target->name);
        for (size_t i = 0; i < BS_COUNT(cases); i++)
            expect_failure(shell("%s %s", compile, cases[i][0]), 2, cases[i][1]);
        expect_failure(shell("%s level.tmx --view 130x48", compile), 1, "cannot fill a view of 130x48");
        expect_failure(shell("%s level.tmx --view 128x48 --scroll 2,0", compile), 1,
                       "no room for --scroll 2,0");
        assert_false(exists("refused.s"));
    }
}

TEST(the_output_is_the_same_with_any_number_of_threads) {
    test_map map = small_map();
    EACH_MAP_TARGET(target) {
        const char *compile = text("blitsmith compile -t %s level.tmx %s --effort 1 -o out.s", target->name,
                                   test_map_options(&map));
        succeed("%s --threads 1 && mv out.s one.s && %s --threads 3", compile, compile);
        assert_same_file("one.s", "out.s");
    }
}

RUN_TESTS(CASE(random_games_show_what_a_plain_compositor_does),
          CASE(the_preview_is_the_first_view_and_the_demo_pans_to_the_end),
          CASE(the_figures_say_where_a_level_is_dear), CASE(what_cannot_be_done_is_refused_with_its_cure),
          CASE(the_output_is_the_same_with_any_number_of_threads))
