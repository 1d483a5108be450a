// Touchdown, the game in assembly, and the folder that its build leaves to be handed in.
#include "support/kit_game.h"
#include "support/support.h"

enum { MOST_WORK = 2500, PANEL_ROWS = 64 };

static void count_sound(guest *game, void *frames) {
    *(int *)frames += is_sounding(game);
}

TEST(the_replay_wins_at_any_speed) {
    guest slow = start_guest(TOUCHDOWN, "speed=300000");
    guest fast = start_guest(TOUCHDOWN, "speed=1500000 quirks noise=3 clock=8639000");
    int sounding = 0;
    play_replay(&slow, "touchdown/win", count_sound, &sounding);
    play_replay(&fast, "touchdown/win", NULL, NULL);
    assert_int_equal(game_value(&slow, "landings_made", 0, 2), 5);
    assert_in_range(game_value(&slow, "score", 0, 2), 700, 2000);
    assert_in_range(sounding, 1000, slow.machine->statistics.frames - 200);
    assert_in_range(slow.machine->statistics.most_work, 500, MOST_WORK);
    assert_int_equal(slow.machine->statistics.late_frames, 0);
    assert_same_picture(&slow.machine->screen, &fast.machine->screen, "touchdown", 0);
    stop_guest(&slow);
    stop_guest(&fast);
}

// With all the meteors, anywhere among the hills, and with any engines.
TEST(no_frame_of_a_wild_flight_is_too_dear) {
    static const char *const keys[] = {"",         "",        "",         "left", "right", "up left right",
                                       "up right", "up left", "up return"};
    guest game = start_guest(TOUCHDOWN, "speed=300000");
    bs_random random = {1};
    int crashes = 0;
    hold(&game, 2, "return");
    for (int turn = 0; turn < rounds(500, 30000); turn++) {
        int craft = game_value(&game, "craft_left", 0, 2);
        game.machine->type->poke(game.machine, guest_address(&game, "landings_made") + 1, 3);
        hold(&game, 1 + bs_random_below(&random, 30), keys[bs_random_below(&random, BS_COUNT(keys))]);
        crashes += game_value(&game, "craft_left", 0, 2) < craft;
    }
    assert_true(crashes >= 2);
    assert_in_range(game.machine->statistics.most_work, 500, MOST_WORK);
    stop_guest(&game);
}

TEST(a_flight_leaves_no_mark_on_the_scenery) {
    guest game = start_guest(TOUCHDOWN, "");
    hold(&game, 3, "");
    bs_picture title = bs_picture_new(game.machine->screen.width, game.machine->screen.height);
    size_t bytes = bs_picture_pixels(&title) * sizeof *title.pixels;
    memcpy(title.pixels, game.machine->screen.pixels, bytes);
    play_touchdown(&game, 7);
    hold(&game, 200, "");
    hold(&game, 2, "return");
    hold(&game, 40, "up left");
    hold(&game, 3, "escape");
    memcpy(title.pixels, game.machine->screen.pixels,
           (size_t)PANEL_ROWS * (size_t)title.width * sizeof *title.pixels);
    assert_same_picture(&title, &game.machine->screen, "touchdown-title", 0);
    bs_picture_free(&title);
    stop_guest(&game);
}

TEST(a_missing_terrain_is_reported) {
    succeed("mkdir bare && cp '" TOUCHDOWN "' bare");
    assert_contains(succeed("blitsmith run bare/touchdown.S68 --headless"),
                    "terrain.bmp\nThe file is missing.");
}

// It is assembled again with no other folder to look in, as EASy68K's editor would.
TEST(the_folder_to_hand_in_stands_alone) {
    succeed(
        "cp -R '" BUILD_DIR "/games/touchdown/hand-in' mine && blitsmith asm mine/main.X68 -o again.S68 && "
        "tr -d '\\r' <mine/main.S68 >given.S68 && tr -d '\\r' <again.S68 >made.S68 && "
        "test -f mine/terrain.bmp -a -f mine/crash.wav && ! grep -L \"$(printf '\\r')\" mine/*.?68 | grep .");
    assert_same_file("given.S68", "made.S68");
    assert_contains(read_text("mine/main.L68"), "BSR     start_frames");
    succeed("blitsmith run mine/main.X68 --headless --frames 5 --screenshot mine.png && "
            "blitsmith run '" TOUCHDOWN "' --headless --frames 5 --screenshot built.png");
    assert_same_file("mine.png", "built.png");
}

TEST(a_projects_source_runs_and_its_hand_in_follows_the_sources) {
    succeed("mkdir -p 'my game/lib'");
    save_sprite("my game/dot.png", "12", true);
    write_text("my game/blitsmith.ini",
               "[game]\nformat = 1\nname = mine\ntarget = easy68k\nsources = Game.X68\n"
               "define = ANSWER=42\n[art dot]\nfrom = dot.png\n");
    write_text("my game/lib/say.X68", "\xEF\xBB\xBF include 'near.X68'\n");
    write_text("my game/lib/near.X68", " moveq #ANSWER+dot_width,d1\n moveq #3,d0\n trap #15\n");
    write_text("my game/Game.X68",
               " org $1000\n include 'dot.X68'\nstart\n include 'LIB\\say.X68'\n simhalt\n end start\n");
    assert_contains(succeed("blitsmith run 'my game/Game.X68' --headless"), "44");
    assert_contains(
        succeed("cd 'my game/build/hand-in' && test -f near.X68 -a -f Game.L68 && echo mine >notes.txt && "
                "blitsmith run Game.X68 --headless"),
        "44");

    write_text("my game/Game.X68", " org $1000\nstart simhalt\n end start\n");
    assert_string_equal(succeed("cd 'my game' && blitsmith profile Game.X68 --quiet && cd build/hand-in && "
                                "find . -type f | sort"),
                        "./Game.L68\n./Game.S68\n./Game.X68\n./notes.txt\n");

    write_text("far.X68", " nop\n");
    write_text("my game/Game.X68", " org $1000\nstart include '../far.X68'\n simhalt\n end start\n");
    assert_contains(succeed("blitsmith build 'my game' 2>&1"), "no folder to hand in");
    assert_false(exists("my game/build/hand-in/Game.X68"));
}

RUN_TESTS(CASE(the_replay_wins_at_any_speed), CASE(no_frame_of_a_wild_flight_is_too_dear),
          CASE(a_flight_leaves_no_mark_on_the_scenery), CASE(a_missing_terrain_is_reported),
          CASE(the_folder_to_hand_in_stands_alone),
          CASE(a_projects_source_runs_and_its_hand_in_follows_the_sources))
