// Vinyl: its rules on the host, and the game played.
#include "support/kit_game.h"
#include "support/support.h"

#include <math.h>

enum { STUNNED_POSE = 2, CHEERING_POSE = 3, FIRST_DANCE_POSE = 12 }; // a song begins with a cheer

static int stand_still(const show_state *show) {
    (void)show;
    return 0;
}

static show_state *play_on_host(int seed, int (*player)(const show_state *)) {
    static show_state show;
    for (begin_show(&show, (uint32_t)seed); !is_over(&show);)
        step_show(&show, player(&show));
    return &show;
}

TEST(a_simple_bot_always_wins_and_standing_still_loses) {
    int idle_wins = 0;
    for (int seed = 0; seed < 1000; seed++) {
        assert_true(is_won(play_on_host(seed, vinyl_bot)));
        const show_state *idle = play_on_host(seed, stand_still);
        idle_wins += is_won(idle);
        assert_true(is_won(idle) || idle->frame == SECONDS * FRAMES_A_SECOND);
    }
    assert_in_range(idle_wins, 0, 10);
}

// It catches as the bot does, but shuffles its feet where that would dance.
static int never_dance(const show_state *show) {
    int direction = vinyl_bot(show);
    return direction ? direction : show->frame % 2 * 2 - 1;
}

TEST(ten_records_without_dancing_are_no_win) {
    int caught_all = 0;
    for (int seed = 0; seed < 100; seed++) {
        const show_state *show = play_on_host(seed, never_dance);
        assert_false(is_won(show));
        caught_all += !show->records_left;
    }
    assert_in_range(caught_all, 90, 100);
}

TEST(a_slow_simulator_keeps_the_same_time_and_can_be_won) {
    int games = rounds(4, 60);
    int wins = 0;
    for (int seed = 0; seed < games; seed++) {
        guest game = start_guest(VINYL, "speed=25000 clock=8635000");
        hold(&game, 20 + seed, "");
        hold(&game, 10, "return");
        wait_for_screen(&game, "playing");
        show_state show;
        read_show(&game, &show);
        double seconds = (double)show.frame / FRAMES_A_SECOND;
        while (is_on_screen(&game, "playing")) {
            read_show(&game, &show);
            assert_int_equal(show.seconds_left, SECONDS - show.frame / FRAMES_A_SECOND);
            assert_float_equal(seconds, (double)show.frame / FRAMES_A_SECOND, 0.5);
            seconds += loading_seconds(&game, (const char *[]){"left", "", "right"}[vinyl_bot(&show) + 1]);
        }
        hold(&game, 1, "");
        wins += is_on_screen(&game, "won");
        stop_guest(&game);
    }
    assert_true(4 * wins >= 3 * games); // the bot sees fewer pictures too
}

TEST(the_bot_wins_on_the_68000_too) {
    for (int seed = 0; seed < rounds(2, 1000); seed++) {
        guest game = start_guest(VINYL, "speed=300000");
        play_vinyl(&game, seed);
        assert_string_equal(game_screen(&game), "won");
        assert_in_range(game.machine->statistics.most_work, 500, 7500);
        stop_guest(&game);
    }
}

TEST(records_speed_up_and_return_three_to_five_seconds_after_leaving) {
    show_state show;
    int most = 0, broken = 0, all = 0;
    for (uint32_t seed = 0; seed < 50; seed++)
        for (begin_show(&show, seed); !is_over(&show);) {
            show_state before = show;
            unsigned events = step_show(&show, vinyl_bot(&show));
            for (int away = 0; away < RECORDS - show.falling.count; away++) { // each that is newly booked
                bool known = false;
                for (int i = 0; i < RECORDS - before.falling.count; i++)
                    known |= before.returns[i] == show.returns[away];
                assert_in_range(show.returns[away] - show.frame, known ? 1 : 3 * FRAMES_A_SECOND,
                                5 * FRAMES_A_SECOND);
            }
            KIT_EACH(const record, disc, show.falling) {
                const record *was = &before.falling.items[disc - show.falling.items];
                bool is_new = disc->y == kit_fix16_of(-RECORD_SIZE);
                assert_true(is_new || (disc->speed > was->speed && disc->y - was->y == disc->speed * 256));
                all += is_new;
                broken += is_new && disc->broken;
            }
            if (events == CAUGHT || events == SCRATCHED)
                assert_int_equal(show.song, events == CAUGHT ? SONGS - 1 - show.records_left : SILENCE);
            most = BS_MAX(most, show.falling.count);
        }
    assert_in_range(most, 3, RECORDS);
    assert_in_range(100 * broken / all, 66, 76);
}

TEST(dancing_counts_in_the_result) {
    show_state shows[2];
    for (int walks = 0; walks < 2; walks++) {
        begin_show(&shows[walks], 1);
        shows[walks].song = 0;
        for (int frame = 0; frame < 50; frame++)
            step_show(&shows[walks], walks);
    }
    assert_true(shows[0].mood > shows[1].mood && show_score(&shows[0]) > show_score(&shows[1]));
}

// The frame of the dancer's sheet that is on the screen, or -1 if something is in front of it.
static int pose_on_screen(const guest *game) {
    enum { SCALE = 4, WIDTH = DANCER_WIDTH / SCALE, HEIGHT = DANCER_HEIGHT / SCALE, COLUMNS = 4 };
    static bs_picture sheet;
    if (!sheet.pixels)
        sheet = load_picture(SOURCE_DIR "/games/vinyl/art/dancer.png");
    const uint32_t *corner = game->machine->screen.pixels + DANCER_TOP * 640 +
                             game_value(game, "show", offsetof(show_state, dancer_x), 2) - DANCER_WIDTH / 2;
    for (int pose = 0; pose < COLUMNS * sheet.height / HEIGHT; pose++) {
        const uint32_t *art = sheet.pixels + pose / COLUMNS * HEIGHT * sheet.width + pose % COLUMNS * WIDTH;
        bool same = true;
        for (int y = 0; y < HEIGHT && same; y++)
            for (int x = 0; x < WIDTH; x++)
                same &= !(art[y * sheet.width + x] >> 31) ||
                        art[y * sheet.width + x] == corner[(y * 640 + x) * SCALE];
        if (same)
            return pose;
    }
    return -1;
}

typedef struct {
    show_state show;
    int quiet_frames, dancing_frames;
} watch;

// The host's rules must make the same of each frame as the 68000 did, and the heap be whole between games.
static void watch_frame(guest *game, void *context) {
    watch *seen = context;
    bool playing = is_on_screen(game, "playing");
    assert_int_equal(heap_is_whole(game), !playing && !is_on_screen(game, "ready"));
    const bool *held = game->recorded.steps.at[game->recorded.steps.count - 1].input.held;
    step_show(&seen->show, held[BS_KEY_RIGHT] - held[BS_KEY_LEFT]);
    const show_state expected = seen->show;
    read_show(game, &seen->show);
    if (playing && seen->show.frame) {
        assert_memory_equal(&expected, &seen->show, offsetof(show_state, falling));
        int pose = pose_on_screen(game);
        bool dances = pose == CHEERING_POSE || pose >= FIRST_DANCE_POSE;
        assert_true(pose < 0 || dances == (seen->show.activity == DANCING));
        assert_true(pose < 0 || (pose < STUNNED_POSE) == (seen->show.activity == IDLE));
        assert_int_equal(game_value(game, "song_playing", 0, 2), seen->show.song);
        seen->quiet_frames += seen->show.song == SILENCE && !is_sounding(game);
        seen->dancing_frames += dances && is_sounding(game);
    }
}

TEST(the_replays_follow_the_rules_to_each_ending_however_they_are_run) {
    static watch seen;
    assert_string_equal(check_replay(VINYL, "vinyl/win", !is_brief(), watch_frame, &seen),
                        "title ready playing won");
    assert_string_equal(check_replay(VINYL, "vinyl/stress", is_soaking(), watch_frame, &seen),
                        "title ready playing won");
    assert_string_equal(check_replay(VINYL, "vinyl/lose", is_soaking(), watch_frame, &seen),
                        "title ready playing lost ready playing title");
    assert_true(seen.quiet_frames > 1000 && seen.dancing_frames > 200);
    assert_only_68000(VINYL);
}

// A song's beats are timed from the first sample of it that is heard, and a step from the end of its frame.
static void assert_in_step(guest *game, const char *song, int tempo) {
    const bs_buffer *wav = read_file(text(BUILD_DIR "/games/vinyl/%s.wav", song));
    double beat = 60.0 / tempo, beats = (double)(wav->size - 44) / 2 / 22050 / beat;
    assert_float_equal(beats, round(beats), 0.001); // so that it loops on the beat
    double time = game->machine->seconds;           // it began within this frame: both ends are tried
    int steps = 0;
    for (int pose = pose_on_screen(game); time < 60;) {
        hold(game, 1, "");
        time += game->machine->seconds;
        if (pose == pose_on_screen(game))
            continue;
        pose = pose_on_screen(game);
        steps++;
        assert_true(fabs(time - steps * beat) < 0.0101);
    }
    assert_in_range(steps, tempo - 1, tempo);
}

TEST(each_step_falls_within_a_frame_of_its_beat_for_a_minute) {
    if (is_brief()) // the shorter replays reach the same code of the machine
        skip();
    static const struct {
        const char *name;
        int tempo;
    } songs[SONGS] = {{"mirror_ball", 116},   {"elastic", 104},     {"low_tide", 80},  {"garage_door", 152},
                      {"glass_slipper", 172}, {"night_shift", 132}, {"pork_pie", 184}, {"cafe_verde", 126},
                      {"last_bus", 96},       {"encore", 140}};
    guest game = start_guest(VINYL, "speed=300000 clock=8630000");
    play_replay(&game, "vinyl/win", NULL, NULL);
    for (int song = 0; song < SONGS; song++) {
        hold(&game, 1, "right");
        assert_in_step(&game, songs[song].name, songs[song].tempo);
    }
    stop_guest(&game);
}

TEST(the_title_comes_within_three_seconds_at_the_slowest_speed) {
    guest game = start_guest(VINYL, "speed=300000");
    assert_true(loading_seconds(&game, "") < 3);
    assert_string_equal(game_screen(&game), "title");
    stop_guest(&game);
}

TEST(a_missing_file_is_reported) {
    succeed("cp '" BUILD_DIR "'/games/vinyl/*.wav '" BUILD_DIR "'/games/vinyl/vinyl.* . && rm encore.wav");
    guest game = start_guest("./vinyl.S68", "");
    loading_seconds(&game, "");
    for (int file = 0; file < 2; file++) {
        wait_for_screen(&game, "trouble");
        assert_string_equal(game_text(&game, "bad_file"), file ? "RECORDS.BMP" : "encore.wav");
        assert_true(heap_is_whole(&game));
        hold(&game, 2, "return");
        wait_for_screen(&game, "title");
        hold(&game, 2, "return");
    }
    stop_guest(&game);
}

RUN_TESTS(CASE(a_simple_bot_always_wins_and_standing_still_loses),
          CASE(ten_records_without_dancing_are_no_win),
          CASE(a_slow_simulator_keeps_the_same_time_and_can_be_won), CASE(the_bot_wins_on_the_68000_too),
          CASE(records_speed_up_and_return_three_to_five_seconds_after_leaving),
          CASE(dancing_counts_in_the_result),
          CASE(the_replays_follow_the_rules_to_each_ending_however_they_are_run),
          CASE(each_step_falls_within_a_frame_of_its_beat_for_a_minute),
          CASE(the_title_comes_within_three_seconds_at_the_slowest_speed), CASE(a_missing_file_is_reported))
