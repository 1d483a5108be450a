// kit/gba, by way of guests/gba_kit.c.
#include "machines/gba/hardware.h"
#include "support/gba.h"
#include "support/support.h"

static guest start_job(const char *key) {
    if (!exists("blitsmith.ini")) {
        save_busy_sprite("blot.png", 4 * 13, 17);
        write_text("sounds.score", "sound tune loop voice square volume 15 a4/2 a3/2\n"
                                   "sound beep voice square volume 15 a5/4 voice square volume 15 a5/4\n"
                                   "sound bass voice triangle volume 15 a2/1\n");
        write_text(
            "blitsmith.ini",
            "[game]\nformat = 1\ntarget = gba\nsources = gba_kit.c\nscores = sounds.score\n"
            "[art blot]\nfrom = blot.png\nframe = 13x17\nclip = yes\nrestore = kit_backdrop\neffort = 0\n");
        succeed("cp '" SOURCE_DIR "/tests/guests/gba_kit.c' . && blitsmith build");
    }
    guest running = start_guest("build/game.gba", "");
    hold(&running, 2, key);
    return running;
}

// 64 sprites take far longer than blanking, and every tenth picture is a whole new screen.
TEST(a_crowd_keeps_its_order_leaves_no_trail_and_never_tears) {
    guest running = start_job("left");
    bs_picture blot = load_picture("blot.png");
    hold(&running, 2, "");
    for (int frame = 0, compared = 0; compared < 30; frame++) {
        assert_true(frame < 50);
        uint64_t loading = running.machine->statistics.loading_frames;
        hold(&running, 1, "");
        if (loading != running.machine->statistics.loading_frames)
            continue;
        bs_picture expected = plain_screen(0x000084);
        for (int i = 0; i < 64; i++)
            paint_frame(&expected, &blot, 13, guest_long(&running, "on_screen", 3 * i),
                        guest_long(&running, "on_screen", 3 * i + 1),
                        guest_long(&running, "on_screen", 3 * i + 2));
        assert_screen_shows(expected, &running.machine->screen, "crowd");
        compared++;
    }
    const bs_statistics *run = &running.machine->statistics;
    assert_true(run->most_work > 83776 && run->loading_frames >= 3);
    assert_int_equal(run->torn_frames + run->flickered_frames + run->late_frames, 0);
    bs_picture_free(&blot);
    stop_guest(&running);
}

static void paint_box(bs_picture *screen, int left, int top, int width, int height, uint32_t rgb) {
    for (int i = 0; i < width * height; i++)
        screen->pixels[(top + i / width) * GBA_WIDTH + left + i % width] = BS_OPAQUE | rgb;
}

TEST(fills_images_and_text_are_clipped_and_memcpy_suits_the_screen) {
    guest running = start_job("right");
    hold(&running, 2, "");
    bs_picture expected = plain_screen(0), image = bs_picture_new(6, 4);
    for (uint32_t i = 0; i < 6 * 4; i++)
        image.pixels[i] = BS_OPAQUE | (i + 1) * 255 / 31 << 16;
    paint_box(&expected, 0, 0, 4, 3, 0x00FF00);
    paint_box(&expected, 237, 157, 3, 3, 0x00FF00);
    static const int places[][2] = {{20, 10}, {31, 10}, {-1, 158}, {236, -2}};
    for (size_t i = 0; i < BS_COUNT(places); i++)
        paint_frame(&expected, &image, 6, 0, places[i][0], places[i][1]);
    for (int i = 0; i < 2; i++) {
        paint_box(&expected, 100 + 6 * i, 100 + 8 * i, 1, 7, 0xFFFFFF);
        paint_box(&expected, 100 + 6 * i, 106 + 8 * i, 5, 1, 0xFFFFFF);
    }
    paint_box(&expected, 0, 66, 3, 1, 0xFFFFFF);
    paint_box(&expected, 0, 30, 2, 1, 0x420010);
    memcpy(&expected.pixels[30 * GBA_WIDTH + 2], image.pixels, 6 * sizeof *image.pixels);
    assert_screen_shows(expected, &running.machine->screen, "rectangles");
    for (int i = 0; i < 8; i++)
        assert_int_equal(guest_byte(&running, "letters", i), "aabcfgg!"[i]);
    bs_picture_free(&image);
    stop_guest(&running);
}

// In hertz, over 12 frames, after 6 in which to settle; 0 for silence.
static int pitch(guest *running, const char *keys) {
    hold(running, 6, keys);
    running->machine->sound.count = 0;
    int cycles = 0, samples = 0;
    bool high = false;
    for (int frame = 0; frame < 12; frame++) {
        hold(running, 1, keys);
        BS_EACH(const int16_t, sample, running->machine->sound) {
            cycles += !high && *sample > 600;
            high = *sample > (high ? -600 : 600);
        }
        samples += (int)running->machine->sound.count;
    }
    return cycles * BS_SAMPLE_RATE / samples;
}

TEST(music_keeps_its_place_under_an_effect_and_through_a_pause) {
    guest running = start_job("up"); // each of the tune's two notes lasts 60 frames
    assert_in_range(pitch(&running, ""), 432, 448);
    assert_in_range(pitch(&running, "x"), 870, 890);
    hold(&running, 24, "");
    assert_in_range(pitch(&running, ""), 212, 228);
    for (int i = 0; i < 3; i++)
        assert_in_range(pitch(&running, "z"), 0, i ? 0 : 5);
    hold(&running, 42, "");
    assert_in_range(pitch(&running, ""), 432, 448); // it has looped
    assert_in_range(pitch(&running, "return"), 102, 118);
    hold(&running, 6, "backspace");
    assert_int_equal(pitch(&running, ""), 0);
    stop_guest(&running);
}

TEST(flipping_pages_never_tears_and_a_slow_pass_is_late) {
    guest running = start_job("down");
    const bs_statistics *run = &running.machine->statistics;
    hold(&running, 3, "");
    for (int frame = 0; frame < 4; frame++) {
        uint32_t before = running.machine->screen.pixels[0];
        hold(&running, 1, "");
        assert_int_equal(before ^ running.machine->screen.pixels[0], 0xFFFF00);
    }
    assert_int_equal(run->late_frames, 0);
    hold(&running, 10, "x");
    hold(&running, 2, "");
    assert_int_equal(run->late_frames, 5);
    assert_int_equal(run->torn_frames + run->flickered_frames, 0);
    stop_guest(&running);
}

// Both pictures move, and the two emulators take a little different times to load them.
TEST(games_start_in_mame_with_interrupts_masked) {
    succeed("blitsmith new starter -t gba && blitsmith build starter");
    const char *const cartridges[] = {"starter/build/starter.gba", BUILD_DIR "/games/hopper/hopper.gba"};
    for (size_t i = 0; i < BS_COUNT(cartridges); i++) {
        succeed("blitsmith run '%s' --headless --frames 24 --screenshot screen.png", cartridges[i]);
        bs_picture screen = load_picture("screen.png");
        film_in_mame(cartridges[i], 20, 16);
        assert_mame_showed(&screen, 16);
        bs_picture_free(&screen);
    }
}

TEST(a_score_with_too_many_voices_is_refused) {
    write_text("rich.score", "sound rich voice triangle c4 voice saw c4");
    expect_failure(shell("blitsmith score -t gba rich.score -o rich.s"), 1, "more voices than the GBA");
}

RUN_TESTS(CASE(a_crowd_keeps_its_order_leaves_no_trail_and_never_tears),
          CASE(fills_images_and_text_are_clipped_and_memcpy_suits_the_screen),
          CASE(music_keeps_its_place_under_an_effect_and_through_a_pause),
          CASE(flipping_pages_never_tears_and_a_slow_pass_is_late),
          CASE(games_start_in_mame_with_interrupts_masked), CASE(a_score_with_too_many_voices_is_refused))
