// EASy68K's hardware panel, and the upper half of its character set.
#include "support/support.h"

enum { HEIGHT = 480, PANEL = 112, LIT = 0xFF3820 };

static const char copy_switches[] = " org $1000\nstart move.b #$06,$E00000\n move.b $E00012,d0\n"
                                    " move.b $E00014,d1\n not.b d1\n eor.b d1,d0\n move.b d0,$E00010\n"
                                    " bra start\n end start\n";

static bs_picture play(const char *source, const char *replay) {
    write_text("main.X68", source);
    write_text("in.replay", text("blitsmith replay 1\n%s\n", replay));
    succeed("blitsmith run main.X68 --headless --input in.replay --screenshot end.png");
    return load_picture("end.png");
}

static bool is_lit(const bs_picture *screen, int x, int y) {
    return (screen->pixels[(HEIGHT + y) * screen->width + x] & BS_RGB) == LIT;
}

static int leds_after(const char *source, const char *replay) {
    bs_picture screen = play(source, replay);
    assert_int_equal(screen.height, HEIGHT + PANEL);
    int leds = 0;
    for (int i = 0; i < 8; i++)
        leds = leds << 1 | is_lit(&screen, 434 + 26 * i, 30);
    bs_picture_free(&screen);
    return leds;
}

TEST(digits_show_what_was_written_and_are_dark_before) {
    bs_picture screen = play(copy_switches, "2");
    assert_true(is_lit(&screen, 45, 28) && is_lit(&screen, 45, 50)); // segments b and c
    assert_false(is_lit(&screen, 34, 17));                           // a
    assert_false(is_lit(&screen, 85, 28));                           // the next digit's memory holds $FF
    bs_picture_free(&screen);
}

TEST(switches_and_buttons_come_from_a_replay_or_the_mouse) {
    assert_int_equal(leds_after(copy_switches, "2"), 0);
    assert_int_equal(leds_after(copy_switches, "2 switch-0 switch-7 button-2"), 0x85);
    assert_int_equal(leds_after(copy_switches, "2 button-2\n2"), 0);
    assert_int_equal(leds_after(copy_switches, "2\n3 mouse-left @434,540\n2"), 0x80); // a switch stays
    assert_int_equal(leds_after(copy_switches, "2\n1 mouse-left @434,540\n1\n1 mouse-left\n1"), 0);
    assert_int_equal(leds_after(copy_switches, "2\n2 mouse-left @616,570"), 0x01);
}

TEST(an_interrupt_button_interrupts_once_for_each_press) {
    static const char count[] = " org $1000\nstart move.l #handler,$6C\n clr.b $E00010\nwait bra wait\n"
                                "handler addq.b #1,$E00010\n rte\n end start\n";
    assert_int_equal(leds_after(count, "2\n5 irq-3\n2\n1 irq-3\n1\n2 mouse-left @166,570\n2"), 3);
}

TEST(a_program_that_only_fills_memory_gets_no_panel) {
    bs_picture screen = play(" org $1000\nstart lea $DFFF00,a0\n moveq #127,d0\nfill clr.l (a0)+\n dbra "
                             "d0,fill\nwait bra wait\n end start\n",
                             "2");
    assert_int_equal(screen.height, HEIGHT);
    bs_picture_free(&screen);
}

TEST(every_character_of_windows_1252_has_a_shape_of_its_own) {
    enum { WIDTH = 16, TALL = 30, ACROSS = 32 };
    bs_picture screen =
        play(" org $1000\nstart move.l #$FFFFFF,d1\n move.l #$01120000,d2\n moveq #21,d0\n trap #15\n"
             " moveq #32,d3\nnext move.b d3,d1\n moveq #6,d0\n trap #15\n addq.b #1,d3\n"
             " moveq #31,d0\n and.b d3,d0\n bne next\n lea none,a1\n moveq #13,d0\n trap #15\n"
             " tst.b d3\n bne next\n simhalt\nnone dc.b 0\n end start\n",
             "9");
    uint64_t shapes[256] = {0};
    for (int code = ' '; code < 256; code++)
        for (int y = 0; y < TALL; y++)
            shapes[code] = bs_hash(
                shapes[code],
                &screen.pixels[((code / ACROSS - 1) * TALL + y) * screen.width + code % ACROSS * WIDTH],
                WIDTH * sizeof(uint32_t));
    for (int code = 0x80; code < 256; code++) {
        bool is_blank = strchr("\x81\x8D\x8F\x90\x9D\xA0", code);
        assert_int_equal(shapes[code] == shapes[' '], is_blank);
        for (int other = '!'; other < code && code >= 0xC0; other++)
            if (shapes[other] == shapes[code])
                fail_msg("$%02X looks like $%02X", code, other);
    }
    bs_picture_free(&screen);
}

RUN_TESTS(CASE(digits_show_what_was_written_and_are_dark_before),
          CASE(switches_and_buttons_come_from_a_replay_or_the_mouse),
          CASE(an_interrupt_button_interrupts_once_for_each_press),
          CASE(a_program_that_only_fills_memory_gets_no_panel),
          CASE(every_character_of_windows_1252_has_a_shape_of_its_own))
