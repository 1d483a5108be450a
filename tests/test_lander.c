// Lander, played.
#include "support/kit_game.h"
#include "support/support.h"

enum { CRAFT_Y = 4, CRAFT_DX = 8, CRAFT_DY = 12, CRAFT_FUEL = 16 }; // in craft_state
enum { ON_YELLOW = 1, ON_GREEN, TOO_FAST, OFF_THE_PAD, LOST };

#define LANDING "ready flying landed victory "
#define CRASH "ready flying crashed menu"

typedef struct {
    bool was_down;
    char outcomes[8], scores[8];
    int count;
} diary;

// It also holds the heap to be whole between flights.
static void log_frame(guest *game, void *context) {
    diary *seen = context;
    bool down = is_on_screen(game, "landed") || is_on_screen(game, "crashed");
    if (down && !seen->was_down) {
        seen->outcomes[seen->count] = "?ygfol"[game_value(game, "outcome", 0, 2)];
        seen->scores[seen->count++] = (char)('0' + game_value(game, "score", 0, 2));
    }
    seen->was_down = down;
    assert_int_equal(heap_is_whole(game), is_between_screens(game) || is_on_screen(game, "menu") ||
                                              is_on_screen(game, "victory") ||
                                              is_on_screen(game, "complete"));
}

TEST(the_replays_score_by_colour_and_reach_each_ending_however_they_are_run) {
    diary won = {0}, lost = {0};
    assert_string_equal(check_replay(LANDER, "lander/win", is_soaking(), log_frame, &won),
                        "menu " LANDING LANDING LANDING LANDING "complete");
    assert_string_equal(won.outcomes, "yggg");
    assert_string_equal(won.scores, "1357");
    assert_string_equal(check_replay(LANDER, "lander/stress", true, log_frame, &lost),
                        "menu " CRASH " " CRASH " " CRASH " " CRASH
                        " ready flying paused flying crashed menu");
    assert_string_equal(lost.outcomes, "fooof");
    assert_string_equal(lost.scores, "00000");
    assert_only_68000(LANDER);
}

static guest start_copy(void) {
    if (!exists("lander.S68"))
        succeed("cp '" BUILD_DIR "'/games/lander/*.wav '" BUILD_DIR "'/games/lander/lander.* .");
    guest game = start_guest("./lander.S68", "speed=300000");
    assert_true(loading_seconds(&game, "") < 3);
    return game;
}

static double start_flight(guest *game) {
    hold(game, 2, "");
    double seconds = loading_seconds(game, "return");
    return seconds + loading_seconds(game, "");
}

// As a player might paint it: white sky over rolling ground, with a pad from x 200 to 279 at y 400.
static void paint_terrain(uint32_t pad, int ground_from) {
    bs_picture picture = bs_picture_new(640, 480);
    for (int i = 0; i < 640 * 480; i++) {
        int x = i % 640, y = i / 640, top = x >= 200 && x < 280 ? 400 : 300 + abs(x % 230 - 115);
        picture.pixels[i] = y < top || x < ground_from ? 0xFFFFFF : top == 400 && y < 406 ? pad : 0xB97A57;
    }
    save_bmp("terrain1.bmp", &picture, 24, false);
    bs_picture_free(&picture);
}

TEST(a_painted_terrain_loads_in_time_and_its_colours_decide) {
    static const struct {
        uint32_t pad;
        int outcome;
    } cases[] = {
        {0xFFF200, ON_YELLOW}, {0x22B14C, ON_GREEN}, {0xFF7F27, OFF_THE_PAD}, {0x7F7F7F, OFF_THE_PAD}};
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        paint_terrain(cases[i].pad, 0);
        guest game = start_copy();
        assert_true(start_flight(&game) < 6);
        fly_lander(&game, (const waypoint[]){{240, 250}, {240, 400}}, 2);
        assert_int_equal(game_value(&game, "craft", CRAFT_Y, 2), 400 - 34);
        assert_int_equal(game_value(&game, "outcome", 0, 2), cases[i].outcome);
        stop_guest(&game);
    }
}

TEST(a_run_length_coded_terrain_loads_in_time_too) {
    bs_picture blank = bs_picture_new(640, 480);
    memset(blank.indices = bs_alloc(640, 480), 1, 640 * 480);
    blank.pixels[0] = 0x808080;
    save_bmp("terrain1.bmp", &blank, 8, false);
    bs_picture_free(&blank);
    const bs_buffer *plain = read_file("terrain1.bmp");
    bs_buffer coded = {0};
    memcpy(bs_buffer_extend(&coded, 54 + 4 * 256), plain->data, 54 + 4 * 256);
    coded.data[30] = 1;       // run-length coding
    coded.data[54 + 4] = 200; // index 1 is blue
    for (int row = 0; row < 480; row++) {
        for (int x = 0; x < 640; x += 160)
            bs_buffer_add_le(&coded, 160u | (uint32_t)(row < 80 + x / 4) << 8, 2);
        bs_buffer_add_le(&coded, 0, 2);
    }
    write_file("terrain1.bmp", coded.data, coded.size);
    bs_buffer_free(&coded);
    guest game = start_copy();
    assert_true(start_flight(&game) < 6);
    assert_int_equal(game.machine->screen.pixels[440 * 640], 0xFF000000 | 200);
    stop_guest(&game);
}

TEST(each_terrain_loads_within_six_seconds_at_the_slowest_speed) {
    guest game = start_guest(LANDER, "speed=300000");
    for (int terrain = 0; terrain < 4; terrain++) {
        assert_true(start_flight(&game) < 6);
        assert_string_equal(game_screen(&game), "ready");
        hold(&game, 2, "escape");
        hold(&game, 2, "right");
    }
    stop_guest(&game);
}

TEST(thrust_burns_fuel_and_is_heard_until_the_tank_is_dry) {
    paint_terrain(0, 640);
    guest game = start_copy();
    start_flight(&game);
    hold(&game, 100, "");
    assert_false(is_sounding(&game));
    static const struct {
        const char *key;
        size_t speed;
        int sign;
    } engines[] = {{"up", CRAFT_DY, -1}, {"left", CRAFT_DX, -1}, {"right", CRAFT_DX, 1}};
    for (size_t i = 0; i < BS_COUNT(engines); i++) {
        int speed = game_value(&game, "craft", engines[i].speed, 4),
            fuel = game_value(&game, "craft", CRAFT_FUEL, 2);
        hold(&game, 5, engines[i].key);
        assert_true((game_value(&game, "craft", engines[i].speed, 4) - speed) * engines[i].sign > 0);
        assert_true(game_value(&game, "craft", CRAFT_FUEL, 2) < fuel && is_sounding(&game));
    }
    while (is_on_screen(&game, "flying"))
        hold(&game, 1, "up");
    assert_int_equal(game_value(&game, "craft", CRAFT_FUEL, 2), 0);
    assert_int_equal(game_value(&game, "outcome", 0, 2), LOST);
    wait_for_screen(&game, "menu");
    stop_guest(&game);
}

static void expect_report(const char *problem) {
    guest game = start_copy();
    uint32_t plain = game.machine->screen.pixels[310 * 640];
    start_flight(&game);
    wait_for_screen(&game, "menu");
    assert_string_equal(game_text(&game, "notice"), "terrain1.bmp");
    assert_contains(game_text(&game, "problem"), problem);
    assert_int_not_equal(game.machine->screen.pixels[310 * 640], plain);
    assert_true(heap_is_whole(&game));
    stop_guest(&game);
}

TEST(a_terrain_that_cannot_be_used_is_reported_on_the_screen) {
    paint_terrain(0, 0);
    succeed("truncate -s 5000 terrain1.bmp");
    expect_report("cut off");
    remove("terrain1.bmp");
    expect_report("missing");
    for (int height = 480; height <= 481; height++) {
        bs_picture solid = bs_picture_new(640, height);
        solid.pixels[0] = 0xFFFFFF;
        save_bmp("terrain1.bmp", &solid, 24, false);
        bs_picture_free(&solid);
        expect_report(height == 480 ? "where the craft starts" : "at most 640 x 480");
    }
}

RUN_TESTS(CASE(the_replays_score_by_colour_and_reach_each_ending_however_they_are_run),
          CASE(a_painted_terrain_loads_in_time_and_its_colours_decide),
          CASE(a_run_length_coded_terrain_loads_in_time_too),
          CASE(each_terrain_loads_within_six_seconds_at_the_slowest_speed),
          CASE(thrust_burns_fuel_and_is_heard_until_the_tank_is_dry),
          CASE(a_terrain_that_cannot_be_used_is_reported_on_the_screen))
