// Maps on the GBA: the kit's camera, by way of guests/gba_scene.c, the demo, and the source text.
#include "machines/gba/hardware.h"
#include "support/gba.h"
#include "support/maps.h"

enum { SPRITES = 12, NUMBER = 0, CAMERA_X, CAMERA_Y, FROM_PLACE, TO_PLACE, FIRST_SPRITE, FILMED = 12 };

typedef struct {
    test_map map;
    int left, top, rate;
    bs_picture blot, poster;
    int shown; // the last picture's number
} scene;

static scene build_scene(uint64_t seed, int left, int top, int width, int rate) {
    int dx = left % 2 ? 1 : 2;
    scene made = {.map = {.tile_width = 16,
                          .tile_height = 16,
                          .columns = 22,
                          .rows = 13,
                          .view_width = width,
                          .view_height = 140,
                          .scroll_count = 6,
                          .scrolls = {{dx, 0}, {-dx, 0}, {0, 1}, {0, -1}, {2, 2}, {-2, -2}}},
                  .left = left,
                  .top = top,
                  .rate = rate};
    make_test_map(&(bs_random){seed}, &made.map, true);
    save_busy_sprite("blot.png", 4 * 13, 17);
    made.blot = load_picture("blot.png");
    made.poster = plain_screen(0x0000FF);
    made.poster.width = width;
    made.poster.height = made.map.view_height;
    for (size_t i = 0; i < bs_picture_pixels(&made.poster); i += 97)
        made.poster.pixels[i] = BS_OPAQUE | 0xFFFFFF;
    save_picture("poster.png", &made.poster);
    write_text("setup.h", text("enum { VIEW_LEFT = %d, VIEW_TOP = %d, RATE = %d };\n", left, top, rate));
    write_text(
        "blitsmith.ini",
        text("[game]\nformat = 1\ntarget = gba\nsources = gba_scene.c\n[art]\neffort = 0\niwram = 8000\n"
             "[art blot]\nfrom = blot.png\nframe = 13x17\nclip = yes\n"
             "[art poster]\nfrom = poster.png\nscreen = kit_canvas\niwram = 0\n"
             "[art level]\nfrom = level.tmx\nview = %dx140\nscroll = %d,0 -%d,0 0,1 0,-1 2,2 -2,-2\n",
             width, dx, dx));
    succeed("cp '" SOURCE_DIR "/tests/guests/gba_scene.c' . && blitsmith build");
    return made;
}

static int32_t published(const guest *running, int word) {
    return guest_long(running, "on_screen", word);
}

static void catch_up(scene *play, const guest *running) {
    test_map *map = &play->map;
    int number = published(running, NUMBER);
    if (number != play->shown && number % 16 == 0)
        map->grid[published(running, TO_PLACE)] = map->grid[published(running, FROM_PLACE)];
    play->shown = number;
    map->camera_x = published(running, CAMERA_X);
    map->camera_y = published(running, CAMERA_Y);
    map->ticks = (number - 1) * 60 / play->rate;
}

static bs_picture compose(const scene *play, const guest *running, bool on_poster) {
    const test_map *map = &play->map;
    bs_picture view = bs_picture_new(map->view_width, map->view_height), screen = plain_screen(0);
    for (int i = 0; i < view.width * view.height; i++)
        view.pixels[i] = on_poster
                             ? play->poster.pixels[i]
                             : BS_OPAQUE | test_colour(test_map_colour(map, i % view.width, i / view.width));
    for (int i = FIRST_SPRITE; i < FIRST_SPRITE + 3 * SPRITES; i += 3)
        paint_frame(&view, &play->blot, 13, published(running, i), published(running, i + 1) - map->camera_x,
                    published(running, i + 2) - map->camera_y);
    for (int i = 0; i < play->top * GBA_WIDTH; i++)
        screen.pixels[i] = BS_OPAQUE | (i >= 1 && i <= play->shown ? 0xFF0000 : 0x00FF00);
    paint_frame(&screen, &view, view.width, 0, play->left, play->top);
    bs_picture_free(&view);
    return screen;
}

// Gives how many different cameras it saw.
static int play_scene(scene *play, bool on_poster) {
    guest running = start_guest("build/game.gba", "");
    int cameras = 0;
    hold(&running, 2, on_poster ? "x" : "");
    for (int frame = 0; frame < (on_poster ? 12 : 100); frame++) {
        int x = play->map.camera_x, y = play->map.camera_y;
        hold(&running, 1, "");
        catch_up(play, &running);
        if (play->shown < 2)
            continue;
        cameras += x != play->map.camera_x || y != play->map.camera_y;
        assert_screen_shows(compose(play, &running, on_poster), &running.machine->screen, "scene");
        if (!on_poster && frame >= 34 && frame < 38)
            assert_mame_showed(&running.machine->screen, FILMED);
    }
    const bs_statistics *run = &running.machine->statistics;
    assert_int_equal(run->torn_frames + run->flickered_frames + run->late_frames, 0);
    assert_in_range(play->shown, (on_poster ? 12 : 100) * play->rate / 60 - 3, 102 * play->rate / 60);
    stop_guest(&running);
    return cameras;
}

TEST(a_random_game_shows_what_a_plain_compositor_does_and_mame_agrees) {
    for (int seed = 0; seed < rounds(2, 40); seed++) {
        scene play = seed % 2 ? build_scene((uint64_t)seed, 7, 11, 221, 30)
                              : build_scene((uint64_t)seed, 0, 20, GBA_WIDTH, 60);
        film_in_mame("build/game.gba", 34, FILMED);
        assert_true(play_scene(&play, false) > 15);
        play_scene(&play, true);
        bs_picture_free(&play.blot);
        bs_picture_free(&play.poster);
    }
}

static test_map small_map(uint64_t seed, int dx) {
    test_map map = {.tile_width = 8,
                    .tile_height = 8,
                    .columns = 15,
                    .rows = 9,
                    .view_width = 96,
                    .view_height = 48,
                    .scroll_count = 2,
                    .scrolls = {{dx, 1}, {-4, 0}}};
    make_test_map(&(bs_random){seed}, &map, false);
    return map;
}

TEST(the_demo_pans_to_the_end_in_both_modes) {
    static const struct {
        int dx;
        const char *options;
    } cases[] = {{1, ""}, {2, "--no-dma --iwram 0"}, {2, "--mode 4"}, {4, "--mode 4 --no-dma --screen page"}};
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        test_map map = small_map(i, cases[i].dx);
        succeed("blitsmith compile -t gba level.tmx %s %s --effort 0 --demo pan.gba && "
                "blitsmith run pan.gba --headless --frames 30 --screenshot last.png --json run.json",
                test_map_options(&map), cases[i].options);
        assert_int_equal(json_figure(read_json("run.json"), "torn_frames", NULL), 0);
        map.camera_x = 24;
        map.camera_y = 24 / cases[i].dx;
        bs_picture last = load_picture("last.png");
        assert_shows_test_map(&map, &last, "demo");
        if (i % 2 == 0) {
            film_in_mame("pan.gba", 32, 1);
            assert_mame_showed(&last, 1);
        }
        bs_picture_free(&last);
    }
}

// The demo holds the proved bytes, from the same address on.
TEST(gnu_as_makes_the_bytes_that_were_proved) {
    static const char *const options[] = {"--iwram 3000", "--mode 4 --no-dma --iwram 0"};
    for (size_t i = 0; i < BS_COUNT(options); i++) {
        test_map map = small_map(i, 2);
        make_test_map(&(bs_random){i}, &map, true);
        write_text("link.ld",
                   "SECTIONS { .text 0x08000400 : { *(.text) } .iwram 0x03000000 : { *(.iwram) *(.data) } "
                   ".sbss 0x02000000 : { *(.sbss) } }");
        assert_string_equal(
            succeed(
                "blitsmith compile -t gba level.tmx %s %s --effort 0 -o level.s --demo pan.gba >/dev/null && "
                "(arm-none-eabi-as level.s -o level.o && arm-none-eabi-ld --no-warn-rwx-segments -T link.ld "
                "level.o -o level.elf && "
                "arm-none-eabi-objcopy -O binary -j .text level.elf rom.bin && "
                "arm-none-eabi-objcopy -O binary -j .iwram level.elf iwram.bin && "
                "for language in 'c -std=c89' c++; do arm-none-eabi-gcc -Wall -Wextra -pedantic "
                "-fsyntax-only "
                "-include level.h -x $language /dev/null || exit; done) 2>&1",
                test_map_options(&map), options[i]),
            "");
        const bs_buffer *demo = read_file("pan.gba"), *rom = read_file("rom.bin"),
                        *iwram = read_file("iwram.bin");
        assert_true(rom->size > 1000 && 0x400 + rom->size + iwram->size < demo->size);
        assert_memory_equal(demo->data + 0x400, rom->data, rom->size);
        assert_memory_equal(demo->data + demo->size - iwram->size, iwram->data, iwram->size);
    }
}

TEST(a_byte_budget_gives_up_patches_and_says_the_least_that_would_do) {
    test_map map = small_map(1, 2);
    const char *compile =
        text("blitsmith compile -t gba level.tmx %s --effort 0 --json out.json", test_map_options(&map));
    double cycles[2];
    for (int tight = 0; tight < 2; tight++) {
        succeed("%s %s", compile, tight ? "--max-bytes 3000" : "");
        const json_t *rows = json_object_get(read_json("out.json"), "routines");
        double bytes = 0;
        for (size_t i = 0; i < json_array_size(rows); i++)
            bytes += json_figure(json_array_get(rows, i), "bytes", NULL);
        assert_int_equal(bytes <= 3000, tight);
        cycles[tight] = json_figure(json_array_get(rows, 0), "cycles", NULL);
    }
    assert_true(cycles[0] < cycles[1]);
    expect_failure(shell("%s --max-bytes 1000", compile), 3, "--max-bytes is 1000");
}

TEST(the_platformer_can_be_played) {
    succeed("blitsmith new jumper -t gba --kind platformer && blitsmith build jumper");
    guest running = start_guest("jumper/build/jumper.gba", "");
    hold(&running, 42, "right");
    hold(&running, 30, "right up"); // over the first pit
    hold(&running, 20, "right");
    assert_true(guest_long(&running, "kit_scene_camera_x", 0) > 60);
    assert_int_equal(guest_word(&running, "coins", 0), 1);
    const bs_statistics *run = &running.machine->statistics;
    assert_int_equal(run->torn_frames + run->flickered_frames + run->late_frames, 0);
    stop_guest(&running);
}

RUN_TESTS(CASE(a_random_game_shows_what_a_plain_compositor_does_and_mame_agrees),
          CASE(the_demo_pans_to_the_end_in_both_modes), CASE(gnu_as_makes_the_bytes_that_were_proved),
          CASE(a_byte_budget_gives_up_patches_and_says_the_least_that_would_do),
          CASE(the_platformer_can_be_played))
