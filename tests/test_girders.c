// Girders, played.
#include "support/girders.h"
#include "support/guest.h"
#include "support/support.h"
#include "support/vectrex.h"

#include <math.h>

#define SOURCES SOURCE_DIR "/games/girders/"

enum { WALL = 112, LONGEST_FLIGHT = 70 };

// At the end it frees the replay, and leaves it empty.
static bool play_on(bare_vectrex *game, bs_replay *replay) {
    const bs_input *input = bs_replay_input(replay);
    if (!input) {
        free(replay->steps.at);
        *replay = (bs_replay){0};
        return false;
    }
    bare_frame(game, input);
    bs_replay_advance(replay);
    return true;
}

static void press(bare_vectrex *game, int frames, int key, int other_key) {
    bs_input input = {0};
    input.held[key] = input.held[other_key] = true;
    while (frames-- > 0)
        bare_frame(game, &input);
}

static int screen(const bare_vectrex *game) {
    return bare_variable(game, "screen");
}

static void set(bare_vectrex *game, const char *symbol, int value) {
    bare_set(game, bare_address(game, symbol), value);
}

// Makes barrels and flames harmless.
static void shield(bare_vectrex *game, bool on) {
    game->guarded = (uint16_t)bare_address(game, "outcome");
    game->refused = on ? 1 << STRUCK | 1 << BURNT : 0;
}

static void begin_level(bare_vectrex *game, int level) {
    press(game, 1, 0, 0);
    set(game, "first_level", level - 1);
    press(game, 1, ' ', 0);
    while (screen(game) < PLAY_SCREEN)
        press(game, 1, 0, 0);
}

// Every frame has fitted and kept the rules, and the stack has stayed clear of the variables.
static void finish(bare_vectrex *game) {
    for (bs_vectrex_rule rule = 0; rule < VECTREX_RULES; rule++)
        if (game->checker.breaches[rule].count)
            fail_msg("$%04X breaks %s", game->checker.breaches[rule].address,
                     bs_vectrex_describe_breach(&game->checker, rule));
    assert_in_range(game->most_work, 5000, VECTREX_FRAME_CYCLES);
    assert_true(game->lowest_stack >= bare_address(game, "turn_end"));
    stop_bare(game);
}

// ---- The replays ----

TEST(the_fullest_scenes_fit_a_frame_on_every_layout) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    int crowded[3] = {0};
    for (bs_replay replay = read_replay("girders/stress"); play_on(game, &replay);)
        crowded[bare_variable(game, "level") % 3] +=
            girders_is_crowded(game) && (game->console.ay.registers[8] || game->console.ay.registers[9]);
    for (size_t i = 0; i < BS_COUNT(crowded); i++)
        assert_true(crowded[i] > 0);
    assert_true(crowded[0] > 100);
    finish(game);
}

// The loading of a level spans several of the machine's frames.
TEST(the_whole_machine_plays_a_replay_as_the_bare_one_does) {
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    guest whole = start_guest(GIRDERS_IMAGE, "");
    bs_replay replay = read_replay("girders/replays/fallen");
    for (const bs_input *input = bs_replay_input(&replay); play_on(game, &replay);
         input = bs_replay_input(&replay)) {
        play_frame(&whole, input);
        assert_int_equal(guest_byte(&whole, "kit_ticks", 0), bare_variable(game, "kit_ticks") & 0xFF);
    }
    assert_int_equal(whole.machine->statistics.most_work, game->most_work);
    assert_int_equal(whole.machine->statistics.late_frames, 0);
    stop_guest(&whole);
    finish(game);
}

TEST(three_rescues_lead_to_the_ending_at_50_hz) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    int rescues = 0, endings = 0, before = TITLE_SCREEN, score_due = 0, frames = 0;
    uint64_t cycles = 0, last = 0;
    for (bs_replay replay = read_replay("girders/win"); play_on(game, &replay); before = screen(game)) {
        if (screen(game) == PLAY_SCREEN && before == PLAY_SCREEN) {
            cycles += game->console.cpu.cycles - last;
            frames++;
        }
        last = game->console.cpu.cycles;
        int bonus = bare_variable(game, "bonus");
        if (screen(game) == RESCUE_SCREEN && before != RESCUE_SCREEN) {
            rescues++;
            score_due = girders_score(game) + 10 * (bonus / 16 * 10 + bonus % 16);
        } else if (screen(game) != RESCUE_SCREEN && before == RESCUE_SCREEN) {
            assert_int_equal(girders_score(game), score_due);
        }
        endings += screen(game) == ENDING_SCREEN && before != ENDING_SCREEN;
    }
    assert_int_equal(rescues, 3);
    assert_int_equal(endings, 1);
    assert_int_equal(bare_variable(game, "level"), 3);
    assert_int_equal(bare_variable(game, "lives"), 3);
    assert_float_equal(((double)cycles / frames), VECTREX_FRAME_CYCLES, 1);
    finish(game);
}

TEST(each_way_to_die_costs_a_life) {
    static const char *const ways[] = {[STRUCK] = "struck", "burnt", "seized", "fallen", "timed-out"};
    for (int way = STRUCK; way <= TIMED_OUT; way++) {
        bare_vectrex *game = start_bare(GIRDERS_IMAGE);
        for (bs_replay replay = read_replay(text("girders/replays/%s", ways[way])); play_on(game, &replay);)
            if (way == TIMED_OUT && !is_soaking() && bare_variable(game, "bonus") == 0x55) {
                set(game, "bonus", 0x01); // only the soak sits out the other 54
                replay.frame += 54L * 80;
            }
        assert_int_equal(bare_variable(game, "outcome"), way);
        assert_int_equal(screen(game), DEATH_SCREEN);
        press(game, 150, 0, 0);
        assert_int_equal(screen(game), PLAY_SCREEN);
        assert_int_equal(bare_variable(game, "lives"), 2);
        assert_int_equal(bare_variable(game, "hero_y"), bare_variable(game, "start_place"));
        finish(game);
    }
}

TEST(a_hammer_smashes_barrels_and_flames_for_eight_seconds) {
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    int barrels = 0, flames = 0, armed = 0, before = 0;
    for (bs_replay replay = read_replay("girders/replays/hammer"); play_on(game, &replay);
         before = girders_score(game)) {
        barrels += girders_score(game) - before == 30;
        flames += girders_score(game) - before == 50;
        armed += bare_variable(game, "hammer_time") != 0;
    }
    assert_true(barrels > 0 && flames > 0);
    shield(game, true);
    for (; bare_variable(game, "hammer_time"); armed++)
        press(game, 1, 0, 0);
    assert_in_range(armed, 398, 401);
    finish(game);
}

TEST(the_third_death_ends_the_game) {
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    bs_buffer screens = {0};
    int before = -1;
    for (bs_replay replay = read_replay("girders/replays/game-over"); play_on(game, &replay);
         before = screen(game)) {
        if (screen(game) != before)
            bs_buffer_printf(&screens, "%c", "tlp d  o"[screen(game)]);
        if (screen(game) == LEVEL_SCREEN)
            set(game, "score", 0x01);
    }
    assert_string_equal(bs_buffer_text(&screens), "tlpdpdpdot");
    assert_int_equal(bare_variable(game, "best"), 0x01);
    begin_level(game, 1);
    assert_int_equal(girders_score(game), 0);
    assert_int_equal(bare_variable(game, "lives"), 3);
    bs_buffer_free(&screens);
    finish(game);
}

// ---- Rules ----

TEST(a_pause_stops_everything) {
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    begin_level(game, 1);
    press(game, 100, BS_KEY_LEFT, 0);
    press(game, 2, BS_KEY_RETURN, 0);
    const bare_vectrex paused = *game;
    press(game, 100, BS_KEY_RIGHT, 0);
    int first = bare_address(game, "turn") - VECTREX_RAM, end = bare_address(game, "turn_end") - VECTREX_RAM;
    assert_memory_equal(paused.console.ram + first, game->console.ram + first, (size_t)(end - first));
    assert_int_equal(game->console.ay.registers[8] | game->console.ay.registers[9], 0);
    press(game, 10, BS_KEY_RETURN, BS_KEY_RIGHT);
    assert_true(bare_variable(game, "hero_x") > bare_variable(&paused, "hero_x"));
    finish(game);
}

// The cat is brought to the hero.
TEST(the_ninth_level_wins_and_points_earn_lives) {
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    begin_level(game, 9);
    set(game, "score", 0x01);
    bare_set(game, bare_address(game, "score") + 1, 0x90);
    set(game, "cat_place", bare_variable(game, "hero_y"));
    bare_set(game, bare_address(game, "cat_place") + 1, bare_variable(game, "hero_x"));
    for (int frame = 0; frame < 1000 && screen(game) != GAME_OVER_SCREEN; frame++)
        press(game, 1, 0, 0);
    press(game, 5, 0, 0);
    assert_int_equal(screen(game), GAME_OVER_SCREEN);
    assert_int_equal(girders_score(game), 2500);
    assert_int_equal(bare_variable(game, "lives"), 4);
    finish(game);
}

// ---- Random play ----

// Judged by the level's own tables, not by the stops that the game makes of them.
static bool is_on_a_floor(const bare_vectrex *game, int x, int y) {
    int at = bare_word(game, bare_address(game, "floor_strokes"));
    for (int left = bare_byte(game, at++); left > 0; left--, at += 4) {
        int x1 = bare_byte(game, at), y1 = bare_byte(game, at + 1), x2 = bare_byte(game, at + 2),
            y2 = bare_byte(game, at + 3);
        if (x1 <= x && x <= x2 && fabs(y1 + (double)(y2 - y1) * (x - x1) / (x2 - x1) - y) <= 1.1)
            return true;
    }
    return false;
}

static bool is_on_a_ladder(const bare_vectrex *game, const char *list, int x, int y) {
    int at = bare_word(game, bare_address(game, list) + 1);
    for (int left = bare_variable(game, list); left > 0; left--, at += 4)
        if (bare_byte(game, at) < x && x < bare_byte(game, at + 2) && bare_byte(game, at + 1) - 1 <= y &&
            y <= bare_byte(game, at + 3) + 6)
            return true;
    return false;
}

static void assert_in_the_level(const bare_vectrex *game, int *flight) {
    int x = bare_variable(game, "hero_x"), y = bare_variable(game, "hero_y"),
        state = bare_variable(game, "hero_state");
    *flight = state == FLYING ? *flight + 1 : 0;
    bool is_held = state == WALKING    ? is_on_a_floor(game, x, y)
                   : state == CLIMBING ? is_on_a_ladder(game, "ladder_list", x, y) ||
                                             is_on_a_ladder(game, "broken_list", x, y)
                                       : *flight < LONGEST_FLIGHT;
    if (!is_held || abs(x) > WALL)
        fail_msg("level %d: the hero is at (%d, %d) in state %d", bare_variable(game, "level") + 1, x, y,
                 state);
}

static void assert_movers_in_the_level(const bare_vectrex *game) {
    for (int slot = 0, at = bare_address(game, "movers"); slot < BARRELS + FLAMES; slot++, at += MOVER)
        if (bare_word(game, at + MOVER_STEP))
            assert_true(abs(bare_byte(game, at + MOVER_X)) <= 120 && bare_byte(game, at + MOVER_Y) >= -125);
}

static void assert_not_stuck(bare_vectrex *game) {
    const bare_vectrex before = *game;
    static const int keys[] = {BS_KEY_LEFT, BS_KEY_RIGHT, BS_KEY_DOWN};
    bool moves = false;
    for (size_t i = 0; i < BS_COUNT(keys) && !moves; i++) {
        press(game, 4, keys[i], 0);
        moves = bare_variable(game, "hero_x") != bare_variable(&before, "hero_x") ||
                bare_variable(game, "hero_y") != bare_variable(&before, "hero_y") ||
                screen(game) != PLAY_SCREEN;
        *game = before;
    }
    assert_true(moves);
}

// The dearest digits, and both hammers back in their places.
static void make_it_worse(bare_vectrex *game, const bare_vectrex *at_start) {
    set(game, "score", 0x08);
    bare_set(game, bare_address(game, "score") + 1, 0x88);
    set(game, "lives", 8);
    set(game, "bonus", 0x58);
    int hammers = bare_address(game, "hammer_places");
    for (int at = hammers; at < hammers + 4 && !bare_variable(game, "hammer_time"); at++)
        bare_set(game, at, bare_byte(at_start, at));
}

TEST(random_input_never_strands_the_hero_or_overruns_a_frame) {
    static const int sideways[] = {BS_KEY_LEFT, BS_KEY_RIGHT, BS_KEY_LEFT, BS_KEY_RIGHT, 0};
    static const int others[] = {BS_KEY_UP, BS_KEY_UP, BS_KEY_UP, BS_KEY_UP, BS_KEY_DOWN, ' ', ' ', 0};
    bs_random random = {1};
    int frames = rounds(4500, 100000), highest = -128, crowded = 0;
    long most_work = 0;
    for (int round = 0; frames > 0; round++) {
        bare_vectrex *game = start_bare(GIRDERS_IMAGE);
        begin_level(game, 4 + round % 6);
        const bare_vectrex at_start = *game;
        for (int length = 0, flight = 0, limit = rounds(1500, 3000); length < limit && frames > 0;) {
            int key = sideways[bs_random_below(&random, BS_COUNT(sideways))];
            shield(game, length < limit - 200);
            for (int turns = 1 + bs_random_below(&random, 12); turns > 0; turns--) {
                int other = others[bs_random_below(&random, BS_COUNT(others))];
                for (int left = 1 + bs_random_below(&random, other == ' ' ? 3 : 30); left > 0;
                     left--, length++, frames--) {
                    press(game, 1, key, other);
                    if (screen(game) == PLAY_SCREEN) {
                        assert_in_the_level(game, &flight);
                        assert_movers_in_the_level(game);
                    }
                    crowded += girders_is_crowded(game);
                }
            }
            if (screen(game) != PLAY_SCREEN || bare_variable(game, "level") != 3 + round % 6)
                continue;
            highest = BS_MAX(highest, bare_variable(game, "hero_y"));
            assert_not_stuck(game);
            make_it_worse(game, &at_start);
        }
        most_work = BS_MAX(most_work, game->most_work);
        finish(game);
    }
    print_message("the worst frame took %ld cycles; %d were crowded\n", most_work, crowded);
    assert_true(is_brief() || (highest > -60 && crowded > 0)); // a short run does not climb so far
}

// ---- A redrawn level ----

// The game with this in place of its first layout. The rest of the art is as it was built.
static outcome build_level(const char *floors, const char *ladders) {
    write_text("zigzag.svg",
               text("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-128 -128 256 256' fill='none' "
                    "stroke='#fff'><g id='floors'><path d='%s'/></g>%s"
                    "<g id='furnace'><path d='M100,100v-9h9v9'/></g><g style='display:none'>"
                    "<g id='start'><path d='M0,100v-9h2'/></g><g id='brute'><path d='M80,-60v-9h2'/></g>"
                    "<g id='cat'><path d='M-90,22v-9h2'/></g><g id='hammer1'><path d='M60,85v-9h2'/></g>"
                    "<g id='hammer2'><path d='M70,85v-9h2'/></g></g></svg>",
                    floors, ladders));
    return shell("blitsmith compile -t vectrex zigzag.svg --effort 0 --no-runtime -o zigzag.asm "
                 "--idle spell_own_score:51 --table "
                 "'floors,ladder*,broken*,furnace,start,brute,cat,hammer1,hammer2' && "
                 "blitsmith asm -t vectrex --include . --include '" BUILD_DIR "/games/girders/work/art' "
                 "--include '" BUILD_DIR "/games/girders/work/sounds' --include '" SOURCE_DIR
                 "/kit/vectrex' '" SOURCES "main.asm' -o redrawn.vec");
}

#define FLOORS "M-110,100H110 M-10,30L-110,20 M20,-60H110"
#define LADDER(x, foot) "<g id='ladder1'><path d='M" #x "," #foot "V33h8V" #foot "'/></g>"

TEST(a_level_is_played_as_it_is_drawn) {
    assert_int_equal(build_level(FLOORS, LADDER(-34, 100)).status, 0);
    bare_vectrex *game = start_bare("redrawn.vec");
    begin_level(game, 1);
    int flight = 0;
    for (int frame = 0; frame < 300 && screen(game) == PLAY_SCREEN; frame++) {
        press(game, 1, BS_KEY_LEFT, BS_KEY_UP);
        assert_in_the_level(game, &flight);
    }
    assert_int_equal(bare_variable(game, "outcome"), RESCUED);
    finish(game);
}

TEST(a_mistake_in_a_level_is_named) {
    expect_failure(build_level(FLOORS " M0,-120h50", ""), 1, "zigzag.svg: keep the floors within");
    bs_buffer many = {0};
    for (int i = 0; i < 30; i++)
        bs_buffer_printf(&many, "M-100,%dh5 ", -3 * i);
    const char *const cases[][2] = {{FLOORS, LADDER(112, 100)},
                                    {text(FLOORS "%s", bs_buffer_text(&many)), ""}};
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        assert_int_equal(build_level(cases[i][0], cases[i][1]).status, 0);
        bare_vectrex *game = start_bare("redrawn.vec");
        begin_level(game, 1);
        press(game, 3, 0, 0);
        assert_int_equal(screen(game), MISTAKE_SCREEN);
        finish(game);
    }
    bs_buffer_free(&many);
}

// ---- MAME ----

// MAME takes up its own controls only between its video frames, so the script answers for the two ports.
// About once in a thousand frames its scheduler shows timer 1's flag a cycle before it otherwise does, which
// saves one turn of a 7-cycle polling loop. The script sees that happen, and counts the turn.
static const char mame_script[] =
    "input = io.open('input.bin', 'rb'):read('a')\n"
    "log = io.open('cycles.txt', 'w')\n"
    "pass, began, port_b, dac, scale, ramp_ends = 0, 0, 0, 0, 0, 0\n"
    "function byte(n) return string.unpack('b', input, 3 * math.max(pass, 1) - 3 + n) end\n"
    "taps = {\n"
    "  memory:install_write_tap(0xD004, 0xD005, 'ramp', function(at, value)\n"
    "    if at == 0xD004 then scale = value else ramp_ends = cycle() + scale + 3 end end),\n"
    "  memory:install_read_tap(0xD00D, 0xD00D, 'early', function(at, value)\n"
    "    if value & 0x60 == 0x40 and cycle() == ramp_ends then began = began - 7 end end),\n"
    "  memory:install_write_tap(0xD000, 0xD001, 'ports', function(at, value)\n"
    "    if at == 0xD000 then port_b = value else dac = (value ~ 0x80) - 0x80 end end),\n"
    "  memory:install_read_tap(0xD000, 0xD001, 'controller', function(at, value)\n"
    "    if at == 0xD001 then return port_b & 0x18 == 0x08 and ~byte(3) & 0xFF or value end\n"
    "    return value & 0xDF | (byte(1 + (port_b >> 1 & 1)) > dac and 0x20 or 0) end),\n"
    "  memory:install_write_tap(0xFFB1, 0xFFB3, 'mark', function(at)\n"
    "    if at == 0xFFB3 then began = cycle(); pass = pass + 1 elseif pass > 0 then\n"
    "      log:write(cycle() - began, '\\n')\n"
    "      if 3 * pass == #input then log:close(); dump('ram.bin', 0xC800, 0x400); finish() end end end) }\n"
    "shots = 0\n"
    "emu.register_frame_done(function()\n"
    "  if 3 * (pass + 8) > #input then\n"
    "    shots = shots + 1; manager.machine.screens[':screen']:snapshot(shots .. '.png') end end)\n";

// Most of what is lit is the scaffold, which must be in the same pixels of every one of MAME's pictures.
static void assert_still(int shots) {
    bs_picture first = load_picture("1.png");
    for (int shot = 2; shot <= shots; shot++) {
        bs_picture other = load_picture(text("%d.png", shot));
        int either = 0, both = 0;
        for (size_t i = 0; i < bs_picture_pixels(&first); i++) {
            int lit = ((first.pixels[i] & 0xFF) > 40) + ((other.pixels[i] & 0xFF) > 40);
            either += lit > 0;
            both += lit == 2;
        }
        assert_true(both > 5000 && both > either / 2);
        bs_picture_free(&other);
    }
    bs_picture_free(&first);
}

TEST(mame_counts_the_same_cycles_in_every_frame) {
    if (is_brief()) // its time goes in MAME
        skip();
    bare_vectrex *game = start_bare(GIRDERS_IMAGE);
    bs_buffer input = {0}, cycles = {0};
    bs_replay replay = read_replay("girders/stress");
    play_on(game, &replay); // the start-up
    for (int crowded = 0, most = rounds(20, INT32_MAX); crowded < most && play_on(game, &replay);) {
        const bs_vectrex_console *console = &game->console;
        bs_buffer_add(&input,
                      (uint8_t[]){(uint8_t)console->pots[0], (uint8_t)console->pots[1], console->buttons}, 3);
        bs_buffer_printf(&cycles, "%ld\n", game->work);
        crowded += girders_is_crowded(game);
    }
    free(replay.steps.at);
    write_file("input.bin", input.data, input.size);
    write_file("ours.txt", cycles.data, cycles.size);
    run_vectrex_in_mame(GIRDERS_IMAGE, "-snapsize 600x800", mame_script);
    assert_still(6);
    assert_same_file("ours.txt", "cycles.txt");
    assert_memory_equal(read_file("ram.bin")->data, game->console.ram,
                        (size_t)(bare_address(game, "turn_end") - VECTREX_RAM));
    bs_buffer_free(&input);
    bs_buffer_free(&cycles);
    finish(game);
}

RUN_TESTS(CASE(the_whole_machine_plays_a_replay_as_the_bare_one_does),
          CASE(the_fullest_scenes_fit_a_frame_on_every_layout),
          CASE(three_rescues_lead_to_the_ending_at_50_hz), CASE(each_way_to_die_costs_a_life),
          CASE(a_hammer_smashes_barrels_and_flames_for_eight_seconds), CASE(the_third_death_ends_the_game),
          CASE(a_pause_stops_everything), CASE(the_ninth_level_wins_and_points_earn_lives),
          CASE(random_input_never_strands_the_hero_or_overruns_a_frame),
          CASE(a_level_is_played_as_it_is_drawn), CASE(a_mistake_in_a_level_is_named),
          CASE(mame_counts_the_same_cycles_in_every_frame))
