// Skimmer, played.
#include "games/skimmer/world.h"
#include "support/mame.h"
#include "support/skimmer.h"
#include "support/support.h"

enum { SHOWN_SCREEN = 0xE12000, SHOWN_BYTES = 0x8000, CANYON_FRAMES = 3200 };

static int byte_of(const guest *game, const char *symbol) {
    return guest_byte(game, symbol, 0);
}

static int camera_of(const guest *game) {
    return guest_word(game, "_kit_scene_camera_x", 0);
}

static guest start_in_zone(const char *key) {
    guest game = start_guest(fresh_skimmer_disk(), "noise=1");
    hold(&game, 10, "");
    hold(&game, 1, key);
    hold(&game, 4, "");
    return game;
}

typedef struct {
    const guest *game;
    int camera, passes[ZONES + 1];
    double refreshes[ZONES + 1];
} watcher;

// The camera of a pass is set before it ends. The title's stays at 0.
static void watch_camera(void *context, const bs_loop_pass *pass) {
    watcher *watch = context;
    int camera = camera_of(watch->game);
    if (pass->kind == BS_PASS_PLAYED && camera) {
        int zone = byte_of(watch->game, "_zone");
        assert_int_equal(camera, watch->camera + 2);
        watch->passes[zone]++;
        watch->refreshes[zone] += pass->refreshes;
    }
    watch->camera = camera;
}

TEST(three_zones_the_boss_the_ending_and_a_saved_score) {
    static const int refreshes[ZONES + 1] = {[CANYON] = 2, [SEA] = 1, [CAVERN] = 2, [HOMEWARD] = 1};
    if (is_brief())
        skip();
    guest game = start_guest(fresh_skimmer_disk(), "");
    game.machine->read_only = false;
    watcher watch = {.game = &game};
    game.machine->pass_ended = watch_camera;
    game.machine->spend_context = &watch;
    bs_replay replay = read_replay("skimmer/win");
    while (play_next_frame(&game, &replay))
        ;
    for (int zone = 0; zone <= HOMEWARD; zone++) {
        assert_true(watch.passes[zone] > 800);
        assert_int_equal((int)watch.refreshes[zone], watch.passes[zone] * refreshes[zone]);
    }
    assert_flawless(&game);
    int score = guest_word(&game, "_score", 0);
    free(replay.steps.at);
    stop_guest(&game);

    game = start_guest("skimmer.po", "");
    hold(&game, 1, "");
    assert_int_equal(guest_word(&game, "_block", 4), score); // after the signature and the format
    assert_string_equal(text("%c%c%c", guest_byte(&game, "_block", 10), guest_byte(&game, "_block", 11),
                             guest_byte(&game, "_block", 12)),
                        "BOT");
    stop_guest(&game);
}

static bool is_loud(const guest *game) {
    BS_EACH(const int16_t, sample, game->machine->sound)
        if (abs(*sample) > 2000)
            return true;
    return false;
}

// The benchmark plays all of it.
TEST(ten_large_sprites_with_shots_and_sound_are_steady) {
    guest game = start_guest(fresh_skimmer_disk(), "");
    bs_replay replay = read_replay("skimmer/stress");
    int crowded_frames = 0;
    for (int frame = 0; frame < rounds(1, 10) * CANYON_FRAMES && play_next_frame(&game, &replay); frame++) {
        crowded_frames += count_large_sprites(&game) >= 10 && count_missiles(&game) && is_loud(&game);
        if (crowded_frames > 20 && !is_soaking())
            break;
    }
    assert_true(crowded_frames > 20);
    assert_flawless(&game);
    free(replay.steps.at);
    stop_guest(&game);
}

// Diving into the ground, firing all the while.
TEST(a_reckless_pilot_loses_every_ship_and_is_back_at_the_title) {
    guest game = start_in_zone("2");
    assert_int_equal(byte_of(&game, "_zone"), SEA);
    for (int frame = 0; byte_of(&game, "_ships"); frame++) {
        assert_true(frame < 1500);
        hold(&game, 1, "shift command alt");
    }
    hold(&game, 210, "");
    assert_int_equal(camera_of(&game), 0);
    assert_flawless(&game);
    stop_guest(&game);
}

TEST(a_pause_stops_the_world) {
    guest game = start_in_zone("3");
    hold(&game, 200, "command");
    hold(&game, 2, "p");
    hold(&game, 40, "");
    const bs_picture *screen = &game.machine->screen;
    size_t size = bs_picture_pixels(screen) * sizeof *screen->pixels;
    uint64_t picture = bs_hash(0, screen->pixels, size);
    int camera = camera_of(&game);
    hold(&game, 70, "right command");
    assert_true(bs_hash(0, screen->pixels, size) == picture);
    hold(&game, 2, "");
    hold(&game, 2, "p");
    hold(&game, 10, "");
    assert_true(camera_of(&game) > camera);
    assert_flawless(&game);
    stop_guest(&game);
}

TEST(with_no_fuel_the_craft_sinks_and_the_next_has_a_full_tank) {
    guest game = start_in_zone("1");
    int ships = byte_of(&game, "_ships");
    bs_poke(game.machine, guest_address(&game, "_fuel"), 1, 1);
    for (int frame = 0; byte_of(&game, "_ships") == ships; frame++) {
        assert_true(frame < 400);
        hold(&game, 1, "control");
    }
    assert_int_equal(byte_of(&game, "_fuel"), 0);
    hold(&game, 100, "");
    assert_int_equal(byte_of(&game, "_fuel"), FULL_TANK);
    stop_guest(&game);
}

// The game is given a boss at once, and a short map.
TEST(a_boss_that_gets_away_costs_a_ship_and_comes_again) {
    guest game = start_in_zone("3");
    int ships = byte_of(&game, "_ships");
    uint32_t arrival = (uint32_t)guest_word(&game, "_next_arrival", 0);
    bs_poke(game.machine, arrival, 2, 600);
    bs_poke(game.machine, arrival + 2, 1, BOSS);
    bs_poke(game.machine, guest_address(&game, "_passes_left"), 2, 450);
    int states = 0;
    for (int frame = 0; byte_of(&game, "_ships") == ships; frame++) {
        assert_true(frame < 900);
        bs_poke(game.machine, guest_address(&game, "_shield_time"), 1, 50);
        hold(&game, 1, "");
        states |= 1 << byte_of(&game, "_boss_state");
    }
    assert_int_equal(states, 1 << NO_BOSS | 1 << BOSS_FIGHTS | 1 << BOSS_FLEES | 1 << BOSS_IS_GONE);
    hold(&game, 4, "");
    assert_int_equal(byte_of(&game, "_zone"), CAVERN);
    assert_in_range(camera_of(&game), 40, 50);
    stop_guest(&game);
}

// ---- In MAME ----

// Input is given by what the game found at each reading of the keys, which is the same at any timing.
static const char mame_script[] =
    "input = io.open('input.bin', 'rb'):read('a')\n"
    "reading = 0\n"
    "function port(n) return input:byte(5 * reading - 5 + n) end\n"
    "taps = {\n"
    "  memory:install_read_tap(0xC000, 0xC000, 'key', function()\n"
    "    reading = reading + 1\n"
    "    if 5 * reading == #input then dump('theirs.bin', 0xE12000, 0x8000) finish() end\n"
    "    return port(1) end),\n"
    "  memory:install_read_tap(0xC010, 0xC010, 'down', function() return port(2) end),\n"
    "  memory:install_read_tap(0xC025, 0xC025, 'modifiers', function() return port(3) end),\n"
    "  memory:install_read_tap(0xC061, 0xC062, 'buttons', function(at) return port(at - 0xC061 + 4) end) }\n";

enum { PORTS = 5 };

typedef struct {
    guest game;
    uint32_t read_keys, step_sound;
    bool has_read;
    size_t readings_left;
    bs_buffer ports;
} recorder;

static void record_ports(recorder *record) {
    uint8_t *port = record->ports.data + record->ports.size - PORTS;
    int key = byte_of(&record->game, "_kit_key");
    int held = byte_of(&record->game, "_kit_held");
    port[0] = (uint8_t)(key ? 0x80 | key : 0);
    port[1] = byte_of(&record->game, "_kit_key_down") ? 0x80 : 0;
    port[2] = (uint8_t)(held & 3);
    port[3] = (uint8_t)(held & 0x80);
    port[4] = (uint8_t)(held << 1 & 0x80);
}

static void dump_screen(const guest *game, const char *path) {
    uint8_t bytes[SHOWN_BYTES];
    for (uint32_t i = 0; i < SHOWN_BYTES; i++)
        bytes[i] = (uint8_t)bs_peek(game->machine, SHOWN_SCREEN + i, 1);
    write_file(path, bytes, sizeof bytes);
}

// The kit steps the sound just after it reads the keys.
static bool record_reading(void *context, uint32_t address) {
    recorder *record = context;
    if (address == record->read_keys && record->readings_left) {
        bs_buffer_extend(&record->ports, PORTS);
        record->has_read = true;
        if (!--record->readings_left)
            dump_screen(&record->game, "ours.bin");
    } else if (address == record->step_sound && record->has_read) {
        record->has_read = false;
        record_ports(record);
    }
    return false;
}

// The soak goes on from the first zone into the ending.
TEST(mame_flies_each_zone_to_the_same_picture) {
    static const char *const keys[ZONES] = {"1", "2", "3"};
    for (int zone = 0; zone < (is_brief() ? 1 : ZONES); zone++) {
        recorder record = {.game = start_guest(fresh_skimmer_disk(), ""),
                           .readings_left = zone == CANYON && is_soaking() ? 6500 : 280};
        record.read_keys = guest_address(&record.game, "read_keys");
        record.step_sound = guest_address(&record.game, "step_sound");
        record.game.machine->breakpoint = record_reading;
        record.game.machine->breakpoint_context = &record;
        hold(&record.game, 10, "");
        hold(&record.game, 1, keys[zone]);
        hold(&record.game, 4, "");
        for (skimmer_pilot pilot = {0}; record.readings_left;)
            fly_skimmer(&record.game, &pilot);
        assert_true(camera_of(&record.game) > 500);
        write_file("input.bin", record.ports.data, record.ports.size);
        boot_iigs_disk("skimmer.po", "", mame_script);
        bs_picture ours = read_iigs_screen("ours.bin");
        bs_picture theirs = read_iigs_screen("theirs.bin");
        assert_same_picture(&ours, &theirs, text("mame-skimmer-%d", zone + 1), 0);
        bs_picture_free(&ours);
        bs_picture_free(&theirs);
        bs_buffer_free(&record.ports);
        stop_guest(&record.game);
    }
}

RUN_TESTS(CASE(three_zones_the_boss_the_ending_and_a_saved_score),
          CASE(ten_large_sprites_with_shots_and_sound_are_steady),
          CASE(a_reckless_pilot_loses_every_ship_and_is_back_at_the_title), CASE(a_pause_stops_the_world),
          CASE(with_no_fuel_the_craft_sinks_and_the_next_has_a_full_tank),
          CASE(a_boss_that_gets_away_costs_a_ship_and_comes_again),
          CASE(mame_flies_each_zone_to_the_same_picture))
