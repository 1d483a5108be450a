// Hopper: its rules on the host, and the cartridge as it is played.
#include "support/gba.h"
#include "support/hopper.h"
#include "support/kit_game.h"
#include "support/support.h"

enum { BLANKING = 83776, HALF_A_FRAME = 140448, LEVELS = 12, WIDE_LEVELS = 4 };

// ---- The rules ----

// A level of these rows, at the bottom of the screen.
static void begin(const char *theme, const char *rows) {
    const char *above = "";
    int count = 0;
    for (const char *c = rows; *c; c++)
        count += *c == '\n';
    for (; count < ROWS - 1; count++)
        above = text("%s|\n", above);
    read_level(text("= %s Test\n%s%s", theme, above, rows), 0);
    start_world(UINT32_MAX);
    while (kit_is_in(&world.machine, &level_arriving))
        step_with(0);
}

static void press(int frames, int keys) {
    while (frames-- > 0)
        step_with(keys);
}

static bool is_hurt(void) {
    return kit_is_in(&world.hero.machine, &hero_hurt);
}

// How far he rises, in pixels, with the button held this long.
static int jump_height(int frames) {
    int start = world.hero.y, top = start;
    for (int frame = 0; frame < 70; frame++) {
        step_with(frame < frames ? KIT_A : 0);
        top = BS_MIN(top, world.hero.y);
    }
    return pixels(start - top);
}

TEST(a_jump_is_as_high_as_the_button_is_long) {
    begin("meadow", "| H\n|###\n");
    int tap = jump_height(1), half = jump_height(8), full = jump_height(60);
    assert_true(tap >= TILE && tap + 6 < half && half + 6 < full);
    assert_in_range(full, 4 * TILE + 2, 5 * TILE - 1);
    assert_true(world.hero.on_ground);
}

TEST(he_may_jump_just_after_an_edge_and_just_before_the_ground) {
    for (int late = 0; late < 10; late++) {
        begin("meadow", "| H\n|###\n|\n|\n|\n|\n");
        while (world.hero.on_ground)
            step_with(KIT_RIGHT);
        press(late, KIT_RIGHT);
        press(1, KIT_UP);
        assert_int_equal(world.hero.dy < 0, late < 6);
    }
    begin("meadow", "| H\n|###\n");
    int flight = 1;
    for (step_with(KIT_A); !world.hero.on_ground; flight++)
        step_with(0);
    for (int early = 1; early < 10; early++) {
        begin("meadow", "| H\n|###\n");
        press(1, KIT_A);
        press(flight - 1 - early, 0);
        press(early + 2, KIT_A);
        assert_int_equal(!world.hero.on_ground, early < 7);
    }
}

TEST(ledges_hold_him_only_from_above_and_ice_is_slippery) {
    begin("meadow", "|===\n|\n| H\n|###\n");
    int floor = world.hero.y;
    press(60, KIT_A);
    assert_int_equal(pixels(floor - world.hero.y), 3 * TILE);
    press(30, KIT_DOWN);
    assert_int_equal(world.hero.y, floor);
    int skids[2];
    for (int icy = 0; icy < 2; icy++) {
        begin(icy ? "Peaks" : "meadow", "| H\n|####################\n");
        press(40, KIT_RIGHT);
        skids[icy] = -world.hero.x;
        press(60, 0);
        skids[icy] += world.hero.x;
    }
    assert_true(skids[1] > 3 * skids[0] && world.hero.dx == 0);
}

TEST(what_he_lands_on_decides_his_fate) {
    for (const char *symbol = "bwSRhe^"; *symbol; symbol++) {
        begin("meadow", text("|: H :\n|\n|\n|%s\n|%s\n|#####\n", *symbol == 'e' ? "  :" : "",
                             *symbol == 'R' ? ": R :" : text("#:%c:#", *symbol)));
        bool bounced = false;
        for (int frame = 0; frame < 25 && !is_hurt(); frame++) {
            step_with(0);
            bounced |= kit_is_in(&world.hero.machine, &hero_rising);
        }
        assert_int_equal(is_hurt(), strchr("he^", *symbol) != NULL);
        assert_int_equal(bounced, strchr("bwS", *symbol) != NULL);
        assert_int_equal(world.hero.raft >= 0, *symbol == 'R');
        assert_int_equal(world.creature_count && world.creatures->kind == SQUASHED, *symbol == 'b');
    }
    begin("meadow", "| H   b\n|########\n");
    press(100, 0);
    assert_true(is_hurt());
}

TEST(the_door_opens_with_the_last_carrot) {
    begin("meadow", "| H   D   c  c #\n|################\n");
    press(50, KIT_RIGHT);
    assert_true(kit_is_in(&world.machine, &level_gathering) && world.unpicked == 2);
    press(30, KIT_RIGHT);
    assert_true(kit_is_in(&world.machine, &level_open));
    press(80, KIT_LEFT);
    assert_true(kit_is_in(&world.machine, &level_left));
}

TEST(no_play_gets_him_into_a_wall) {
    bs_random random = {1};
    int each = rounds(25, 2500);
    for (int round = 0; round < each * LEVELS; round++) {
        if (round % each == 0)
            load_level(round / each);
        start_world(UINT32_MAX);
        spot anywhere = {4 + TILE * bs_random_below(&random, level.columns),
                         TILE * (3 + bs_random_below(&random, ROWS - 3))};
        if (cell_at(anywhere.x, anywhere.y - 1) != WALL && cell_at(anywhere.x, anywhere.y - 1 - TILE) != WALL)
            start_hero(anywhere);
        for (int frame = 0, keys = 0; frame < 600 && !is_hurt(); frame++) {
            keys = bs_random_below(&random, 9) ? keys : bs_random_below(&random, 256);
            step_with(keys);
            for (int corner = 0; corner < 4 && !is_hurt(); corner++)
                if (cell_at(pixels(world.hero.x) + (corner & 1 ? 3 : -4),
                            pixels(world.hero.y - 1) - (corner & 2 ? 13 : 0)) == WALL)
                    fail_msg("round %d, frame %d", round, frame);
        }
    }
}

TEST(standing_still_at_the_start_is_safe_in_every_level) {
    int wide_levels = 0;
    for (int number = 0; number < LEVELS; number++) {
        load_level(number);
        wide_levels += level.columns >= 4 * SCREEN_COLUMNS;
        start_world(UINT32_MAX);
        press(3600, 0);
        if (is_hurt() || !world.unpicked)
            fail_msg("%s", level.name);
    }
    assert_int_equal(wide_levels, WIDE_LEVELS);
}

TEST(levels_read_the_same_however_they_were_saved) {
    const char *windows = succeed(
        "printf '\\357\\273\\277'; sed -E 's/ +\\|$//; s/^= (\\w+)/=  \\U\\1/; s/$/\\r/' '" HOPPER_LEVELS
        "'");
    assert_int_equal(count_levels(windows), LEVELS);
    for (int number = 0; number < LEVELS; number++) {
        read_level(read_text(HOPPER_LEVELS), number);
        level_plan clean = level;
        read_level(windows, number);
        assert_true(clean.theme == level.theme && strcmp(clean.name, level.name) == 0 &&
                    strcmp(clean.hint, level.hint) == 0 && strcmp(clean.trail, level.trail) == 0);
        assert_memory_equal(clean.map, level.map, sizeof level.map);
    }
}

// ---- The cartridge ----

static void assert_steady(const guest *game, int most_work) {
    const bs_statistics *run = &game->machine->statistics;
    assert_int_equal(run->torn_frames + run->flickered_frames + run->late_frames, 0);
    assert_in_range(run->most_work, 20000, most_work);
}

typedef struct {
    const char *states; // that it passed through, parted by blanks
    int crowded_frames, silent_frames;
    int camera_x, pans[2]; // frames in which it went left, and right
    int frames_since_wide; // the last in a level that scrolls
} sightings;

// How many bees are elsewhere than when this was last called.
static int bees_that_moved(const guest *game) {
    static int32_t was[MOST_CREATURES][2];
    int moved = 0, words = sizeof(creature) / 4, first = offsetof(world_state, creatures) / 4;
    for (int i = 0, count = guest_long(game, "world", first - 1); i < count; i++) {
        int32_t now[] = {guest_long(game, "world", first + i * words + 1),
                         guest_long(game, "world", first + i * words + 2)};
        moved += (guest_long(game, "world", first + i * words) & 0xFF) == RING_BEE &&
                 memcmp(now, was[i], sizeof now) != 0;
        memcpy(was[i], now, sizeof now);
    }
    return moved;
}

static void note_frame(guest *game, void *context) {
    sightings *seen = context;
    const char *state = hopper_state(game), *last = strrchr(seen->states, ' ');
    if (!last || strcmp(last + 1, state) != 0)
        seen->states = text("%s %s", seen->states, state);
    seen->crowded_frames += bees_that_moved(game) >= 24;
    int camera_x = guest_long(game, "kit_scene_camera_x", 0), step = camera_x - seen->camera_x;
    seen->pans[step > 0] += step && abs(step) <= 2;
    seen->camera_x = camera_x;
    seen->frames_since_wide = guest_long(game, "trail", 0) ? 0 : seen->frames_since_wide + 1;
    if (seen->frames_since_wide > 1)
        assert_true(game->machine->statistics.last_work <= BLANKING);
    seen->silent_frames += !is_sounding(game);
}

static sightings replay(const char *name, int most_work) {
    guest game = start_guest(HOPPER, "");
    sightings seen = {""};
    play_replay(&game, name, note_frame, &seen);
    assert_steady(&game, most_work);
    assert_true(seen.silent_frames < (int)game.machine->statistics.frames / 10);
    stop_guest(&game);
    return seen;
}

// Only a level that scrolls may outlast blanking, as long as it stays ahead of the beam.
TEST(the_win_clears_every_level_and_never_tears) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    const char *expected = " title";
    for (int i = 0; i < LEVELS; i++)
        expected = text("%s playing cleared", expected);
    sightings seen = replay("hopper/win", HALF_A_FRAME);
    assert_string_equal(seen.states, text("%s victory", expected));
    assert_true(seen.pans[0] > 500 && seen.pans[1] > 500);
}

TEST(the_swarm_fits_in_blanking) {
    sightings seen = replay("hopper/stress", BLANKING);
    assert_string_equal(seen.states, " title playing paused playing cleared victory");
    assert_true(seen.crowded_frames > 150); // a ring turns in every other frame
}

static void hold_until(guest *game, const char *keys, const char *state) {
    for (int frames = 0; strcmp(hopper_state(game), state) != 0; frames++) {
        assert_true(frames < 1500);
        hold(game, 1, keys);
    }
}

static void enter_hive(guest *game) {
    hold(game, 2, "");
    hold(game, 1, "left");
    hold(game, 1, "");
    hold_until(game, "return", "playing");
}

TEST(five_lives_end_a_game_and_select_leaves_any_state) {
    guest game = start_guest(HOPPER, "");
    static const char *const ways[][2] = {
        {"", "playing"}, {"return", "paused"}, {"right", "life_lost"}, {"right", "game_over"}};
    for (size_t i = 0; i < BS_COUNT(ways); i++) {
        enter_hive(&game);
        hold(&game, 2, "");
        hold_until(&game, ways[i][0], ways[i][1]);
        if (i + 1 == BS_COUNT(ways)) {
            assert_int_equal(guest_long(&game, "progress", 3), 5); // lives lost
            hold_until(&game, "return", "playing");
            assert_int_equal(guest_long(&game, "progress", 0), LEVELS - 1);
        }
        hold(&game, 1, "backspace");
        assert_string_equal(hopper_state(&game), "title");
    }
    assert_steady(&game, BLANKING);
    stop_guest(&game);
}

// Of Hopper's fur, as he stands at the start of the first level.
static int lowest_white_row(const guest *game) {
    const bs_picture *screen = &game->machine->screen;
    for (int y = 17 * TILE + TILE - 1; y > 0; y--) {
        int white = 0;
        for (int x = 16; x < 24; x++)
            white += (screen->pixels[y * screen->width + x] & 0xE0E0E0) == 0xE0E0E0;
        if (white > 3)
            return y;
    }
    return 0;
}

TEST(the_keys_that_the_title_names_jump_and_so_does_a) {
    static const char *const keys[] = {"up", "space", "a"};
    guest game = start_guest(HOPPER, "");
    hold(&game, 2, "");
    hold_until(&game, "return", "playing");
    for (size_t i = 0; i < BS_COUNT(keys); i++) {
        hold(&game, 60, "");
        int before = lowest_white_row(&game);
        hold(&game, 14, keys[i]);
        assert_true(lowest_white_row(&game) < before - 2 * TILE);
    }
    stop_guest(&game);
}

static bool same_rows(const bs_picture *first, const bs_picture *second, int top, int bottom) {
    size_t row = (size_t)first->width;
    return memcmp(first->pixels + (size_t)top * row, second->pixels + (size_t)top * row,
                  (size_t)(bottom - top) * row * sizeof *first->pixels) == 0;
}

// No weather blows in the hive, and nothing moves in its bottom rows.
TEST(the_hint_goes_away_and_never_covers_the_ground) {
    guest game = start_guest(HOPPER, "");
    enter_hive(&game);
    hold(&game, 20, "");
    bs_picture early = plain_screen(0);
    paint_frame(&early, &game.machine->screen, early.width, 0, 0, 0);
    hold(&game, 80, "");
    assert_true(same_rows(&early, &game.machine->screen, 0, 10));
    hold(&game, 100, "");
    assert_false(same_rows(&early, &game.machine->screen, 0, 10));
    assert_true(same_rows(&early, &game.machine->screen, 156, 160));
    bs_picture_free(&early);
    stop_guest(&game);
}

TEST(a_build_that_ignores_the_beam_is_caught) {
    guest game = start_guest(BUILD_DIR "/games/hopper/unsynchronised.gba", "");
    hold(&game, 40, "");
    assert_true(game.machine->statistics.torn_frames > 10);
    stop_guest(&game);
}

RUN_TESTS(CASE(a_jump_is_as_high_as_the_button_is_long),
          CASE(he_may_jump_just_after_an_edge_and_just_before_the_ground),
          CASE(ledges_hold_him_only_from_above_and_ice_is_slippery), CASE(what_he_lands_on_decides_his_fate),
          CASE(the_door_opens_with_the_last_carrot), CASE(no_play_gets_him_into_a_wall),
          CASE(standing_still_at_the_start_is_safe_in_every_level),
          CASE(levels_read_the_same_however_they_were_saved),
          CASE(the_win_clears_every_level_and_never_tears), CASE(the_swarm_fits_in_blanking),
          CASE(five_lives_end_a_game_and_select_leaves_any_state),
          CASE(the_keys_that_the_title_names_jump_and_so_does_a),
          CASE(the_hint_goes_away_and_never_covers_the_ground), CASE(a_build_that_ignores_the_beam_is_caught))
