// Rocks, played.
#include "games/rocks/rocks.h"
#include "machines/iigs/state.h"
#include "support/guest.h"
#include "support/mame.h"
#include "support/support.h"

#define GAME BUILD_DIR "/games/rocks/"
#define REPLAYS SOURCE_DIR "/games/rocks/"

enum { SCREEN = 0xE12000, ROW = 160, SAVES = (IIGS_DISK_BLOCKS - 8) * IIGS_BLOCK };

// A disk with no saved scores, whatever has been played on the built one.
static const char *fresh_disk(const char *name) {
    const bs_buffer *disk = read_file(text(GAME "%s.po", name));
    memset(disk->data + SAVES, 0, disk->size - SAVES);
    write_file("rocks.po", disk->data, disk->size);
    succeed("cp '" GAME "%s.sym' rocks.sym", name);
    return "rocks.po";
}

static int count_objects(const guest *game, int first, int end) {
    int count = 0;
    for (int slot = first; slot < end; slot++)
        count += guest_word(game, "_object_picture", slot) != 0;
    return count;
}

static int count_rocks(const guest *game, int size) {
    int count = 0;
    for (int slot = FIRST_ROCK; slot < SLOTS; slot++)
        count += guest_word(game, "_object_picture", slot) && guest_byte(game, "_rock_size", slot) == size;
    return count;
}

static bool is_loud(const guest *game) {
    BS_EACH(const int16_t, sample, game->machine->sound)
        if (abs(*sample) > 2000)
            return true;
    return false;
}

static uint8_t peek(const guest *game, uint32_t address) {
    return game->machine->type->peek(game->machine, address);
}

static void begin_game(guest *game, const char *start_key) {
    hold(game, 3, "");
    hold(game, 2, "c");
    hold(game, 2, "");
    hold(game, 1, start_key);
}

TEST(the_heaviest_scene_fits_its_budget) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_replay replay = read_replay("rocks/stress");
    int full_frames = 0;
    while (play_next_frame(&game, &replay))
        full_frames += count_rocks(&game, MEDIUM) == 13 && count_rocks(&game, SMALL) == 13 &&
                       count_objects(&game, SHIP, FIRST_SPARK) == FIRST_SPARK && is_loud(&game);
    assert_true(full_frames > 0);
    assert_in_range(game.machine->statistics.most_work, 10000, 12500);
    assert_flawless(&game);
    free(replay.steps.at);
    stop_guest(&game);
}

TEST(three_waves_a_high_score_and_a_second_game) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_replay replay = read_replay("rocks/win");
    int best_wave = 0, extra_ships = 0, games = 0;
    for (int ships_before = 0; play_next_frame(&game, &replay);
         ships_before = guest_byte(&game, "_ships", 0)) {
        best_wave = BS_MAX(best_wave, guest_byte(&game, "_wave", 0));
        extra_ships += ships_before && guest_byte(&game, "_ships", 0) > ships_before;
        games += !ships_before && guest_byte(&game, "_ships", 0);
    }
    assert_true(best_wave > 3 && extra_ships > 0);
    assert_int_equal(games, 2);
    const int name = 6 + SCORE_DIGITS + 1; // in the save block
    assert_string_equal(text("%c%c%c", guest_byte(&game, "_block", name),
                             guest_byte(&game, "_block", name + 1), guest_byte(&game, "_block", name + 2)),
                        "B_.");
    const bs_statistics *run = &game.machine->statistics;
    assert_in_range(run->total_work / (double)run->passes, 3000, 8300);
    assert_flawless(&game);
    free(replay.steps.at);
    stop_guest(&game);
}

TEST(the_last_storm_ends_in_fireworks) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_replay replay = read_replay("rocks/victory");
    int fireworks = 0;
    while (play_next_frame(&game, &replay))
        fireworks += guest_byte(&game, "_wave", 0) == 3 && !guest_byte(&game, "_rock_count", 0) &&
                     count_objects(&game, FIRST_SPARK, FIRST_ROCK) > 4;
    assert_true(fireworks > 250);
    assert_true(guest_byte(&game, "_ships", 0) > 0);
    assert_int_equal(guest_byte(&game, "_newest", 0), 0); // the top of the table
    assert_flawless(&game);
    free(replay.steps.at);
    stop_guest(&game);
}

TEST(drawing_out_of_step_with_the_beam_is_noticed) {
    succeed("blitsmith run %s --headless --input '" REPLAYS "stress.replay' --frames 600 --json out.json",
            fresh_disk("unsynchronised"));
    assert_true(json_integer_value(json_object_get(read_json("out.json"), "flickered_frames")) > 100);
    assert_true(json_integer_value(json_object_get(read_json("out.json"), "torn_frames")) > 100);
}

static uint64_t hash_screen(const guest *game, uint64_t hash) {
    return bs_hash(hash, game->machine->screen.pixels,
                   bs_picture_pixels(&game->machine->screen) * sizeof(uint32_t));
}

static uint64_t opening_of_a_game(guest *game) {
    uint64_t hash = 0;
    begin_game(game, "return");
    hold(game, 2, "");
    for (int turn = 0; turn < 300; turn++) {
        hold(game, 4, turn % 3 ? "right control" : "shift");
        hash = hash_screen(game, hash);
    }
    return hash;
}

TEST(a_second_game_starts_exactly_as_the_first) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    guest game = start_guest(fresh_disk("rocks"), "");
    uint64_t first = opening_of_a_game(&game);
    assert_true(guest_byte(&game, "_score", HUNDREDS) + guest_byte(&game, "_score", THOUSANDS) > 2 * '0');
    hold(&game, 2, "escape");
    hold(&game, 310, "");
    for (int letter = 0; letter < 3; letter++) { // initials, if it asks for them
        hold(&game, 2, "x");
        hold(&game, 2, "");
    }
    hold(&game, 320, "");
    assert_int_equal(opening_of_a_game(&game), first);
    stop_guest(&game);
}

TEST(noise_in_memory_at_power_on_changes_nothing) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    fresh_disk("rocks");
    for (int noise = 0; noise < 3; noise++)
        succeed("blitsmith run rocks.po --headless --input '" REPLAYS
                "stress.replay' --frames 700 %s --json %d.json --wav %d.wav --record %d.gif",
                noise ? text("--noise %d", noise) : "", noise, noise, noise);
    succeed("for kind in json wav gif; do cmp 0.$kind 1.$kind && cmp 0.$kind 2.$kind || exit 1; done");
}

// The kit's display lists, as kit/iigs/lists.inc lays them out.
enum { BANDS = 3, ENTRY_ADDRESS = 1, ENTRY_PICTURE = 11, ENTRY_BYTES = 14, LIST_BYTES = 65 * ENTRY_BYTES };

static uint32_t field_at(const guest *game, uint32_t address) {
    return peek(game, address) | (uint32_t)peek(game, address + 1) << 8;
}

static uint32_t shown_list(const guest *game, uint32_t band, uint32_t *end) {
    uint32_t list = 0x10000 + (uint32_t)guest_word(game, "kit_shown", 0) + band * LIST_BYTES;
    uint32_t last = guest_address(game, "list_end") & 0xFFFF;
    for (*end = list; field_at(game, *end + ENTRY_PICTURE) != last;)
        *end += ENTRY_BYTES;
    return list;
}

// Every lit byte of the field must lie in the box of something in the display list that is on show.
static void assert_nothing_left_behind(const guest *game, int frame) {
    static bool covered[256 * ROW];
    static const char *const sets[] = {"ship",   "flame", "shield", "wreck", "shot", "burst", "large",
                                       "medium", "small", "saucer", "scout", "star", "banner"};
    static const int sizes[][2] = {{14, 14}, {20, 20}, {22, 22}, {10, 10}, {2, 2}, {22, 22}, {32, 32},
                                   {16, 16}, {8, 8},   {20, 10}, {12, 6},  {2, 2}, {126, 14}};
    static uint32_t starts[BS_COUNT(sets)];
    for (size_t i = 0; i < BS_COUNT(sets) && !starts[i]; i++)
        starts[i] = guest_address(game, text("%s_pictures", sets[i]));
    memset(covered, 0, sizeof covered);
    for (uint32_t band = 0, end; band < BANDS; band++)
        for (uint32_t at = shown_list(game, band, &end); at < end; at += ENTRY_BYTES) {
            uint32_t picture = field_at(game, at + ENTRY_PICTURE);
            size_t set = BS_COUNT(sets) - 1;
            while (starts[set] > picture)
                set--;
            int centre = (int)field_at(game, at + ENTRY_ADDRESS) - 0x2000, reach = sizes[set][0] / 4 + 1;
            for (int row = -sizes[set][1] / 2; row < sizes[set][1] / 2; row++)
                for (int offset = centre + row * ROW - reach; offset <= centre + row * ROW + reach; offset++)
                    covered[BS_MAX(offset, 0)] = true;
        }
    for (uint32_t offset = (KIT_FIELD_TOP - 1) * ROW; offset < 200 * ROW; offset++)
        if (peek(game, SCREEN + offset) && !covered[offset])
            fail_msg("frame %d: row %u, byte %u was left behind", frame, offset / ROW, offset % ROW);
}

// Both halves of the drawing run outside bank 0; between them and the swap of lists is but a moment.
static bool is_drawn(const guest *game) {
    const iigs_machine *iigs = (const iigs_machine *)game->machine;
    char place[BS_PLACE_SIZE];
    bs_name_place(&game->machine->symbols, bs_w65_address(&iigs->bus->cpu), place);
    return iigs->bus->cpu.program_bank == 0 && !strstr(place, "kit_frame") && !strstr(place, "swap_lists") &&
           !strstr(place, "_bottom") && !strstr(place, "step_sound");
}

TEST(a_display_list_may_cross_a_page) {
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_replay replay = read_replay("rocks/stress");
    int crossings = 0;
    for (int frame = 0; frame < 600 && play_next_frame(&game, &replay); frame++) {
        if (frame < 200 || !is_drawn(&game))
            continue;
        for (uint32_t band = 0, end; band < BANDS; band++)
            crossings += shown_list(&game, band, &end) >> 8 != end >> 8;
        assert_nothing_left_behind(&game, frame);
    }
    assert_true(crossings > 100);
    assert_flawless(&game);
    free(replay.steps.at);
    stop_guest(&game);
}

TEST(random_input_leaves_no_pixel_behind) {
    static const char *const keys[] = {"",
                                       "left",
                                       "right",
                                       "up",
                                       "down",
                                       "space",
                                       "return",
                                       "shift control",
                                       "left shift",
                                       "right control",
                                       "right control shift",
                                       "left control",
                                       "control",
                                       "shift",
                                       "p",
                                       "c"};
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_random random = {1};
    int checked = 0, frames = rounds(3000, 100000);
    for (int frame = 0; frame < frames;) {
        const char *chosen = keys[bs_random_below(&random, BS_COUNT(keys))];
        for (int left = 1 + bs_random_below(&random, 25); left > 0; left--, frame++) {
            hold(&game, 1, chosen);
            // The status bar's rule shows in a game alone. A heavy frame is still being drawn at this point.
            if (peek(&game, SCREEN + (KIT_FIELD_TOP - 2) * ROW) && is_drawn(&game)) {
                assert_nothing_left_behind(&game, frame);
                checked++;
            }
        }
    }
    assert_true(checked > frames / 4);
    assert_flawless(&game);
    stop_guest(&game);
}

TEST(scores_reach_the_disk_but_never_from_a_replay) {
    succeed("cp %s before.po", fresh_disk("rocks"));
    bs_diagnostics diagnostics = {0};
    guest game = {.machine =
                      bs_open_machine("rocks.po", &(bs_settings){.names.count = 0}, false, &diagnostics)};
    bs_replay replay = read_replay("rocks/stress");
    while (guest_byte(&game, "_score", THOUSANDS) < '2' && play_next_frame(&game, &replay))
        ;
    static const char *const ending[] = {"escape", "", "", "", "", "return", "", "a", "x", "b", ""};
    for (size_t i = 0; i < BS_COUNT(ending); i++)
        hold(&game, *ending[i] ? 2 : 25, ending[i]);
    int second_initial = 6 + guest_byte(&game, "_newest", 0) * (SCORE_DIGITS + 5) + SCORE_DIGITS + 2;
    bs_buffer recorded = {0};
    bs_write_replay(&game.recorded, &recorded);
    write_text("short.replay", bs_buffer_text(&recorded));
    bs_buffer_free(&recorded);
    free(replay.steps.at);
    stop_guest(&game);
    succeed("cp before.po replayed.po && blitsmith run replayed.po --headless --input short.replay");
    assert_same_file("replayed.po", "before.po");

    assert_memory_equal(read_file("rocks.po")->data, read_file("before.po")->data, SAVES);
    game = start_guest("rocks.po", "");
    hold(&game, 5, "");
    assert_int_equal(guest_byte(&game, "_block", second_initial), 'X');
    stop_guest(&game);

    const bs_buffer *disk = read_file("rocks.po"); // a damaged table gives way to a new one
    disk->data[SAVES + 8] ^= 1;
    write_file("rocks.po", disk->data, disk->size);
    game = start_guest("rocks.po", "");
    hold(&game, 5, "");
    assert_int_equal(guest_byte(&game, "_block", second_initial), '.');
    stop_guest(&game);
}

TEST(the_joystick_and_keys_held_together_fly_the_ship) {
    static const char *const ways[][2] = {{"pad-a", "pad-right pad-up pad-a"},
                                          {"return", "right shift control"}};
    for (size_t i = 0; i < BS_COUNT(ways); i++) {
        guest game = start_guest(fresh_disk("rocks"), "");
        begin_game(&game, ways[i][0]);
        hold(&game, 5, "");
        hold(&game, 14, ways[i][1]);
        assert_in_range(guest_byte(&game, "_ship_direction", 0), 6, 8);
        assert_in_range(guest_word(&game, "_object_dx", SHIP), 30, 200);
        assert_int_equal(count_objects(&game, FIRST_SHOT, FIRST_SAUCER_SHOT), 2);
        hold(&game, 3, i ? "down" : "pad-down");
        assert_int_equal(count_objects(&game, SHIP, SHIP + 1), 0);
        hold(&game, 50, "");
        assert_int_equal(count_objects(&game, SHIP, SHIP + 1), 1);
        assert_int_equal(guest_byte(&game, "_ships", 0), 3);
        assert_flawless(&game);
        stop_guest(&game);
    }
}

TEST(left_alone_it_plays_itself) {
    guest game = start_guest(fresh_disk("rocks"), "");
    hold(&game, 2400, "");
    assert_int_equal(guest_byte(&game, "_game_mode", 0), DEMONSTRATION);
    assert_true(guest_byte(&game, "_score", HUNDREDS) + guest_byte(&game, "_score", THOUSANDS) > 2 * '0');
    hold(&game, 2, "c");
    hold(&game, 5, "");
    assert_int_equal(guest_byte(&game, "_credits", 0), 1);
    assert_int_equal(guest_byte(&game, "_wave", 0), 0);
    assert_flawless(&game);
    stop_guest(&game);
}

TEST(the_digits_0_and_8_differ_at_a_glance) {
    enum { WIDTH = 6, HEIGHT = 7, ZERO = 4 * WIDTH, EIGHT = 12 * WIDTH }; // in the font's second row
    static const char *const colours[] = {"white", "gold", "blue"};
    for (size_t i = 0; i < BS_COUNT(colours); i++) {
        bs_picture font = load_picture(text(SOURCE_DIR "/games/rocks/art/font-%s.png", colours[i]));
        int differences = 0;
        for (int y = HEIGHT; y < 2 * HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                differences +=
                    font.pixels[y * font.width + ZERO + x] != font.pixels[y * font.width + EIGHT + x];
        assert_in_range(differences, 9, WIDTH * HEIGHT);
        bs_picture_free(&font);
    }
}

// Input is given pass by pass, by what the game would read at each port.
static const char mame_script[] =
    "input = io.open('input.bin', 'rb'):read('a')\n"
    "pass = 0\n"
    "function port(n) return pass > 0 and input:byte(3 * pass - 3 + n) or 0 end\n"
    "taps = {\n"
    "  memory:install_read_tap(0xC000, 0xC000, 'key', function() return port(1) end),\n"
    "  memory:install_read_tap(0xC010, 0xC010, 'down', function() return port(2) end),\n"
    "  memory:install_read_tap(0xC025, 0xC025, 'modifiers', function() return port(3) end),\n"
    "  memory:install_read_tap(0xC061, 0xC065, 'game', function(at) return at > 0xC063 and 0x80 or 0 end),\n"
    "  memory:install_write_tap(0xFFB117, 0xFFB117, 'mark', function(at, mark)\n"
    "    if mark == 3 then pass = pass + 1 end\n"
    "    if mark == 4 and 3 * pass == #input then dump('screen.bin', 0xE12000, 0x8000) finish() end end) }\n";

TEST(mame_plays_the_same_game_to_the_same_picture) {
    enum { FRAMES = 700 };
    guest game = start_guest(fresh_disk("rocks"), "");
    bs_replay replay = read_replay("rocks/stress");
    bs_buffer ports = {0};
    bs_input before = {{false}};
    for (int frame = 0; frame < FRAMES; frame++) {
        bs_input input = *bs_replay_input(&replay);
        play_next_frame(&game, &replay);
        static const int keys[][2] = {{BS_KEY_LEFT, 0x08},
                                      {BS_KEY_RIGHT, 0x15},
                                      {BS_KEY_DOWN, 0x0A},
                                      {BS_KEY_RETURN, 0x0D},
                                      {'c', 'c'}};
        uint8_t *port = bs_buffer_extend(&ports, 3);
        for (size_t i = 0; i < BS_COUNT(keys); i++) {
            port[0] =
                input.held[keys[i][0]] && !before.held[keys[i][0]] ? (uint8_t)(0x80 | keys[i][1]) : port[0];
            port[1] |= input.held[keys[i][0]] ? 0x80 : 0;
        }
        port[2] = (uint8_t)(input.held[BS_KEY_SHIFT] | input.held[BS_KEY_CONTROL] << 1);
        before = input;
    }
    play_next_frame(&game, &replay); // the beam shows the last pass's picture
    write_file("input.bin", ports.data, ports.size);
    boot_iigs_disk("rocks.po", "", mame_script);
    bs_picture theirs = read_iigs_screen("screen.bin");
    assert_true(count_objects(&game, FIRST_ROCK, SLOTS) > 3);
    assert_same_picture(&game.machine->screen, &theirs, "mame-rocks", 0);
    bs_picture_free(&theirs);
    bs_buffer_free(&ports);
    free(replay.steps.at);
    stop_guest(&game);
}

RUN_TESTS(CASE(the_heaviest_scene_fits_its_budget), CASE(three_waves_a_high_score_and_a_second_game),
          CASE(the_last_storm_ends_in_fireworks), CASE(drawing_out_of_step_with_the_beam_is_noticed),
          CASE(a_second_game_starts_exactly_as_the_first), CASE(noise_in_memory_at_power_on_changes_nothing),
          CASE(a_display_list_may_cross_a_page), CASE(random_input_leaves_no_pixel_behind),
          CASE(scores_reach_the_disk_but_never_from_a_replay),
          CASE(the_joystick_and_keys_held_together_fly_the_ship), CASE(left_alone_it_plays_itself),
          CASE(the_digits_0_and_8_differ_at_a_glance), CASE(mame_plays_the_same_game_to_the_same_picture))
