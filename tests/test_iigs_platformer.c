// The IIGS's platformer starter, played.
#include "support/guest.h"
#include "support/support.h"

enum { FLAG_X = 61 * 16, COIN_X = 11 * 16, COIN_ROW = 24 + 9 * 16 - 16 + 8, YELLOW = 0xFFDD33 };

static guest start_platformer(void) {
    succeed("test -d game || (blitsmith new game -t iigs --kind platformer && blitsmith build game)");
    return start_guest("game/build/game.po", "noise=1");
}

TEST(the_hero_can_reach_the_flag_with_no_bad_frame) {
    static const int jumps[] = {120, 220, 268, 344, 424, 548, 660, 744, 800, 904, 920};
    guest game = start_platformer();
    hold(&game, 4, "");
    for (size_t next = 0, pass = 0; guest_word(&game, "_hero", 0) < FLAG_X; pass++) {
        bool jumping = next < BS_COUNT(jumps) && guest_word(&game, "_hero", 0) >= jumps[next] &&
                       guest_byte(&game, "_on_ground", 0);
        next += jumping;
        hold(&game, 2, jumping ? "right shift" : "right");
        if (pass > 300 || guest_word(&game, "_hero", 1) > 190)
            fail_msg("it stops at %d, %d", guest_word(&game, "_hero", 0), guest_word(&game, "_hero", 1));
    }
    const bs_statistics *run = &game.machine->statistics;
    assert_int_equal(run->late_frames + run->torn_frames + run->flickered_frames, 0);
    assert_int_equal(guest_word(&game, "kit_scene_camera_x", 0), 64 * 16 - 320);
    assert_true(guest_byte(&game, "_coins", 1) > '0');
    stop_guest(&game);
}

// The tileset shows a coin's face for 400 ms in every 700.
TEST(a_coin_turns_at_the_maps_pace) {
    guest game = start_platformer();
    const bs_picture *screen = &game.machine->screen;
    int facing = 0;
    hold(&game, 10, "");
    for (int frame = 0; frame < 2 * 42; frame++) {
        hold(&game, 1, "");
        facing += (screen->pixels[COIN_ROW * screen->width + COIN_X + 4] & 0xFFFFFF) == YELLOW;
    }
    assert_int_equal(facing, 2 * 24);
    stop_guest(&game);
}

RUN_TESTS(CASE(the_hero_can_reach_the_flag_with_no_bad_frame), CASE(a_coin_turns_at_the_maps_pace))
