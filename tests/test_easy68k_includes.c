// The kit's includes for assembly. Each test writes a program that calls them, and reads what it prints.
#include "base/box.h"
#include "support/kit_game.h"
#include "support/support.h"

enum { D0 = 1, D3_D4 = 0x18, A0 = 0x100, A1 = 0x200, MAGENTA = 0xFF00FF };

// CALL stops the program if a routine changes a register that is not in the mask. ZERO prints its Z flag.
static const char preamble[] =
    " org $1000\n include 'kit.X68'\n"
    "CALL macro\n movem.l d0-d7/a0-a6,before\n jsr \\1\n seq zero_flag\n movem.l d0-d7/a0-a6,after\n"
    " move.w #\\2,mask\n jsr compare\n endm\n"
    "SHOW macro\n move.l \\1,value\n jsr print\n endm\n"
    "ZERO macro\n clr.l value\n move.b zero_flag,value+3\n and.l #1,value\n jsr print\n endm\n"
    "compare lea before,a0\n lea after,a1\n move.w mask,d0\n moveq #14,d1\n"
    ".next move.l (a0)+,d2\n sub.l (a1)+,d2\n lsr.w #1,d0\n bcs .free\n tst.l d2\n bne .spoilt\n"
    ".free dbra d1,.next\n movem.l after,d0-d7/a0-a6\n rts\n.spoilt illegal\n"
    "print movem.l d0-d2,-(sp)\n move.l value,d1\n moveq #12,d2\n moveq #20,d0\n trap #15\n movem.l "
    "(sp)+,d0-d2\n rts\n"
    "before ds.l 15\nafter ds.l 15\nvalue ds.l 1\nmask ds.w 1\nzero_flag ds.w 1\n"
    "start lea $800000,a0\n move.l #$100000,d0\n CALL start_heap,0\n"
    " movem.l start,d0-d7/a0-a6\n";

static bs_buffer program;
static const char *printed;

#define SAY(...) bs_buffer_printf(&program, __VA_ARGS__)

static void run_program(const char *data) {
    write_text("test.X68", text("%s%s simhalt\n%s\n end start\n", preamble, bs_buffer_text(&program), data));
    bs_buffer_free(&program);
    succeed("blitsmith asm test.X68 -o test.S68 --include '" SOURCE_DIR "/kit/easy68k'");
    printed = succeed("blitsmith run test.S68 --headless --quirks --noise 1 --screenshot screen.png");
}

static int32_t next_printed(void) {
    char *end;
    int32_t value = (int32_t)strtoll(printed, &end, 10);
    assert_true(end != printed);
    printed = end;
    return value;
}

static int between(bs_random *random, int least, int most) {
    return least + bs_random_below(random, most - least + 1);
}

TEST(the_heap_gives_blocks_that_never_overlap_and_becomes_whole_again) {
    enum { SLOTS = 12, STEPS = 400, START = 0x900000, SIZE = 1000 };
    struct {
        int slot, size; // a size of -1 gives the block back
    } steps[STEPS + SLOTS];
    bool held[SLOTS] = {0};
    bs_random random = {1};
    SAY(" lea $%X,a0\n move.l #%d,d0\n CALL start_heap,0\n", START, SIZE + 2);
    for (int i = 0; i < STEPS + SLOTS; i++) {
        int slot = steps[i].slot = i < STEPS ? between(&random, 0, SLOTS - 1) : i - STEPS;
        steps[i].size = held[slot] || i >= STEPS ? -1 : between(&random, 0, 200);
        held[slot] = steps[i].size >= 0;
        if (held[slot])
            SAY(" move.l #%d,d0\n CALL heap_take,%d\n ZERO\n SHOW a0\n move.l a0,slots+%d\n", steps[i].size,
                A0, 4 * slot);
        else
            SAY(" move.l slots+%d,a0\n clr.l slots+%d\n CALL heap_give,0\n ZERO\n CALL heap_give,0\n ZERO\n",
                4 * slot, 4 * slot);
    }
    SAY(" moveq #-1,d0\n CALL heap_take,%d\n SHOW a0\n move.l #%d,d0\n CALL heap_take,%d\n SHOW a0\n", A0,
        SIZE - 8, A0);
    run_program("slots dcb.l 12,0");
    int32_t starts[SLOTS] = {0};
    int32_t ends[SLOTS] = {0};
    int refusals = 0;
    for (int i = 0; i < STEPS + SLOTS; i++) {
        int slot = steps[i].slot;
        bool zero = next_printed();
        if (steps[i].size < 0) {
            assert_int_equal(zero, starts[slot] != 0);
            assert_false(next_printed()); // the second time
            starts[slot] = ends[slot] = 0;
            continue;
        }
        int32_t start = next_printed();
        int32_t end = start ? start + steps[i].size : 0;
        assert_int_equal(zero, !start);
        refusals += zero;
        assert_true(!start || (start >= START + 8 && end <= START + SIZE && start % 2 == 0));
        for (int other = 0; other < SLOTS && start; other++)
            assert_true(!starts[other] || end + 8 <= starts[other] || ends[other] + 8 <= start);
        starts[slot] = start;
        ends[slot] = end;
    }
    assert_in_range(refusals, 1, STEPS / 6);
    assert_int_equal(next_printed(), 0);
    assert_int_equal(next_printed(), START + 8);
}

TEST(a_pool_fills_empties_and_visits_what_is_in_use) {
    SAY(" lea things,a0\n");
    for (int i = 0; i < 4; i++)
        SAY(" CALL pool_take,%d\n ZERO\n move.l a1,d0\n beq *+8\n move.l #%d,(a1)\n", A1, 1000 + i);
    SAY(" lea visit,a2\n CALL pool_each,0\n SHOW #0\n CALL pool_each,0\n CALL pool_take,%d\n move.l "
        "#1008,(a1)\n",
        A1);
    SAY(" CALL pool_each,0\n lea pool_give,a2\n CALL pool_each,0\n move.w POOL_COUNT(a0),d0\n ext.l d0\n "
        "SHOW d0\n");
    run_program("things POOL 3,4+2\n"
                "visit SHOW (a1)\n btst #0,3(a1)\n beq .keep\n bsr pool_give\n bsr pool_give\n.keep movem.l "
                "start,d0-d7/a0-a6\n rts");
    static const int expected[] = {0, 0, 0, 1, 1000, 1001, 1002, 0, 1000, 1002, 1000, 1008, 1002, 0};
    for (size_t i = 0; i < BS_COUNT(expected); i++)
        assert_int_equal(next_printed(), expected[i]);
}

static int clamped(int value, int least, int most) {
    return BS_MAX(least, BS_MIN(value, most));
}

TEST(a_body_moves_by_fractions_and_stops_at_the_edges) {
    enum { STEPS = 200, TOP = 3000 };
    const int edges[2][2] = {{-40, 60}, {-10, 90}};
    bs_random random = {2};
    SAY(" lea body,a1\n lea room,a0\n move.w #-7,d3\n move.w #20,d4\n CALL body_place,0\n");
    for (int i = 0; i < STEPS; i++) {
        int across = between(&random, -900, 900);
        int down = i % 50 ? between(&random, -900, 900) : INT16_MAX;
        SAY(" move.w #%d,d0\n move.w #%d,d1\n move.w #%d,d2\n CALL body_push,0\n CALL body_step,%d\n", across,
            down, TOP, D3_D4);
        SAY(" CALL body_keep_in,%d\n SHOW d3\n SHOW d4\n", D3_D4);
    }
    SAY(" move.w #-$0180,d0\n move.w #$0240,d1\n CALL fix_multiply,%d\n SHOW d0\n", D0);
    run_program("body ds.b BODY_SIZE\nroom dc.w -40,-10,60,90");
    random = (bs_random){2};
    int places[] = {-7 * 256, 20 * 256};
    int speeds[2] = {0};
    for (int i = 0; i < STEPS; i++)
        for (int axis = 0; axis < 2; axis++) {
            int push = axis && i % 50 == 0 ? INT16_MAX : between(&random, -900, 900);
            speeds[axis] = clamped(speeds[axis] + push, -TOP, TOP);
            places[axis] += speeds[axis];
            int pixel = (places[axis] + 256000) / 256 - 1000;
            int within = clamped(pixel, edges[axis][0], edges[axis][1]);
            if (within != pixel) {
                places[axis] = within * 256;
                speeds[axis] = 0;
            }
            assert_int_equal(next_printed(), within);
        }
    assert_int_equal(next_printed(), -0x360);
}

static bs_box random_box(bs_random *random) {
    int x = between(random, -6, 6);
    int y = between(random, -6, 6);
    int width = between(random, 1, 8);
    return bs_box_at(x, y, width, between(random, 1, 8));
}

static void say_box(bs_box box, const char *name) {
    SAY(" lea %s,a0\n move.w #%d,d3\n move.w #%d,d4\n move.w #%d,d1\n move.w #%d,d2\n CALL make_box,0\n",
        name, box.left, box.top, bs_box_width(box), bs_box_height(box));
}

TEST(boxes_and_colours_collide_to_the_pixel) {
    enum { PAIRS = 150, AWAY = 400 }; // from the text that is printed
    bs_box boxes[PAIRS][2];
    bs_random random = {3};
    for (int i = 0; i < PAIRS; i++) {
        boxes[i][0] = random_box(&random);
        boxes[i][1] = random_box(&random);
        say_box(boxes[i][0], "first");
        say_box(boxes[i][1], "second");
        SAY(" lea first,a1\n CALL boxes_overlap,%d\n ZERO\n SHOW d0\n", D0);
        SAY(" move.w #$FF00,d1\n moveq #11,d0\n trap #15\n move.l #$123456,d1\n moveq #80,d0\n trap #15\n");
        SAY(" move.w #%d,d1\n move.w #%d,d2\n moveq #82,d0\n trap #15\n CALL pixel_colour,%d\n SHOW d0\n",
            AWAY, AWAY, D0);
        say_box(bs_box_moved(boxes[i][0], AWAY, AWAY), "first");
        SAY(" CALL box_has_colour,%d\n ZERO\n", D0);
    }
    run_program("first ds.b BOX_SIZE\nsecond ds.b BOX_SIZE");
    for (int i = 0; i < PAIRS; i++) {
        bool apart = bs_box_is_empty(bs_box_intersection(boxes[i][0], boxes[i][1]));
        assert_int_equal(next_printed(), apart);
        assert_int_equal(next_printed(), !apart);
        assert_int_equal(next_printed(), 0x123456);
        assert_int_equal(next_printed(), !bs_box_holds(boxes[i][0], 0, 0));
    }
}

TEST(random_numbers_are_xorshifts_and_fall_evenly) {
    enum { THROWS = 1200 };
    SAY(" moveq #-1,d0\n CALL random_seed,0\n CALL random_long,%d\n SHOW d0\n CALL random_long,%d\n SHOW "
        "d0\n",
        D0, D0);
    SAY(" move.w #%d,d7\nthrow move.l #$FFFF0006,d0\n CALL random_below,%d\n SHOW d0\n dbra d7,throw\n",
        THROWS - 1, D0);
    run_program("");
    uint32_t bits = (uint32_t)next_printed();
    assert_int_not_equal(bits, 0);
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
    assert_int_equal((uint32_t)next_printed(), bits);
    int counts[6] = {0};
    for (int i = 0; i < THROWS; i++) {
        int32_t face = next_printed();
        assert_in_range(face, 0, 5);
        counts[face]++;
    }
    for (int face = 0; face < 6; face++)
        assert_in_range(counts[face], 160, 240);
}

// Reads the middle of each segment.
static int number_shown(const bs_picture *screen, int left, int top, int digits, int unit) {
    static const int middles[7][2] = {{3, 0}, {5, 3}, {5, 8}, {3, 10}, {0, 8}, {0, 3}, {3, 5}};
    static const char *const shapes[] = {"abcdef", "bc",     "abdeg", "abcdg",   "bcfg",
                                         "acdfg",  "acdefg", "abc",   "abcdefg", "abcdfg"};
    int number = 0;
    for (int place = 0; place < digits; place++) {
        char lit[8] = "";
        for (int i = 0; i < 7; i++) {
            uint32_t pixel = screen->pixels[(top + middles[i][1] * unit) * screen->width + left +
                                            (8 * place + middles[i][0]) * unit];
            assert_true(pixel == (BS_OPAQUE | 0xFF0000) || pixel == (BS_OPAQUE | 0x100000));
            if ((pixel & BS_RGB) == 0xFF0000)
                lit[strlen(lit)] = (char)('a' + i);
        }
        int digit = 0;
        while (digit < 10 && strcmp(lit, shapes[digit]) != 0)
            digit++;
        assert_in_range(digit, 0, 9);
        number = 10 * number + digit;
    }
    return number;
}

TEST(a_display_shows_its_last_number_whatever_it_showed_before) {
    static const int cases[][3] = {{5, 65535, 65535}, {5, 1234, 1234}, {4, 7890, 7890},
                                   {2, 100, 99},      {1, 0, 0},       {3, 88, 88}};
    bs_random random = {4};
    bs_buffer data = {0};
    for (int i = 0; i < (int)BS_COUNT(cases); i++) {
        bs_buffer_printf(&data, "shown%d DISPLAY %d,%d,%d,%d,$FF,$10\n", i, 10 + i, 70 * i, cases[i][0],
                         i + 1);
        SAY(" lea shown%d,a0\n", i);
        for (int turn = 0; turn < 20; turn++)
            SAY(" move.w #%d,d0\n CALL show_number,0\n", between(&random, 0, 1 << turn % 16));
        SAY(" move.w #%d,d0\n CALL show_number,0\n", cases[i][1]);
        if (i == 0) // clear the screen
            SAY(" move.w #$FF00,d1\n moveq #11,d0\n trap #15\n CALL forget_number,0\n move.w #%d,d0\n CALL "
                "show_number,0\n",
                cases[i][1]);
    }
    run_program(bs_buffer_text(&data));
    bs_buffer_free(&data);
    bs_picture screen = load_picture("screen.png");
    for (int i = 0; i < (int)BS_COUNT(cases); i++)
        assert_int_equal(number_shown(&screen, 10 + i, 70 * i, cases[i][0], i + 1), cases[i][2]);
    bs_picture_free(&screen);
}

static void say_drawing(bs_box part, int x, int y, int scale) {
    SAY(" move.l a0,a2\n");
    say_box(part, "part");
    SAY(" move.l a0,a1\n move.l a2,a0\n move.w #%d,d3\n move.w #%d,d4\n move.w #%d,d0\n CALL draw_bmp,0\n", x,
        y, scale);
}

static void paint_part(bs_picture *screen, const bs_picture *picture, bs_box part, int left, int top,
                       int scale) {
    for (int y = 0; y < bs_box_height(part) * scale; y++)
        for (int x = 0; x < bs_box_width(part) * scale; x++) {
            int column = part.left + x / scale;
            int row = part.top + y / scale;
            bool inside = bs_box_holds(bs_box_at(0, 0, picture->width, picture->height), column, row);
            uint32_t pixel = inside ? picture->pixels[row * picture->width + column] & BS_RGB : MAGENTA;
            if (pixel != MAGENTA && left + x >= 0 && top + y >= 0)
                screen->pixels[(top + y) * screen->width + left + x] = BS_OPAQUE | pixel;
        }
}

static void check_bmp(const bs_picture *picture, const char *name) {
    bs_picture expected = bs_picture_new(640, 480);
    for (size_t i = 0; i < bs_picture_pixels(&expected); i++)
        expected.pixels[i] = BS_OPAQUE;
    const bs_box parts[] = {bs_box_at(0, 0, picture->width, picture->height), bs_box_at(3, 2, 9, 5),
                            bs_box_at(-4, -3, picture->width + 9, 9), bs_box_at(5, picture->height, 4, 4)};
    SAY(" move.w #31,d1\n moveq #11,d0\n trap #15\n"); // the text goes to the bottom row, which is not
                                                       // compared
    SAY(" lea file,a1\n CALL load_bmp,%d\n", A0);
    for (int i = 0; i < (int)BS_COUNT(parts); i++) {
        say_drawing(parts[i], 7 - 6 * i, 100 * i, 1 + i);
        paint_part(&expected, picture, parts[i], 7 - 6 * i, 100 * i, 1 + i);
    }
    SAY(" moveq #2,d1\n moveq #1,d2\n CALL bmp_colour,%d\n SHOW d0\n moveq #-1,d1\n CALL bmp_colour,%d\n "
        "ZERO\n",
        D0, D0);
    SAY(" CALL heap_give,0\n move.l #$100000-8,d0\n CALL heap_take,%d\n ZERO\n", A0);
    run_program("part ds.b BOX_SIZE\nfile dc.b 'picture.bmp',0");
    uint32_t pixel = picture->pixels[picture->width + 2];
    assert_int_equal(next_printed(), (pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF));
    assert_true(next_printed());
    assert_false(next_printed());
    bs_picture screen = load_picture("screen.png");
    size_t text_row = (size_t)450 * 640;
    memcpy(screen.pixels + text_row, expected.pixels + text_row,
           (bs_picture_pixels(&screen) - text_row) * sizeof(uint32_t));
    assert_same_picture(&expected, &screen, name, 0);
    bs_picture_free(&screen);
    bs_picture_free(&expected);
}

TEST(any_part_of_a_bmp_is_drawn_at_any_size) {
    static const int depths[] = {1, 4, 8, 24, 32};
    bs_random random = {5};
    for (size_t i = 0; i < BS_COUNT(depths); i++) {
        bs_picture picture = bs_picture_new(21 + (int)i, 13);
        picture.indices = bs_alloc(bs_picture_pixels(&picture), 1);
        for (size_t at = 0; at < bs_picture_pixels(&picture); at++) {
            int index = at && between(&random, 0, 1) ? picture.indices[at - 1]
                                                     : between(&random, 0, (1 << BS_MIN(depths[i], 8)) - 1);
            picture.indices[at] = (uint8_t)index;
            picture.pixels[at] = BS_OPAQUE | (index % 5 ? (uint32_t)index * 0x010305 & BS_RGB : MAGENTA);
        }
        save_bmp("picture.bmp", &picture, depths[i], i % 2);
        check_bmp(&picture, text("bmp-%d", depths[i]));
        bs_picture_free(&picture);
    }
}

static const char *reason_for(const char *damage) {
    bs_picture picture = bs_picture_new(20, 20);
    save_bmp("picture.bmp", &picture, 24, false);
    bs_picture_free(&picture);
    succeed("%s", damage);
    SAY(" lea file,a1\n CALL load_bmp,%d\n ZERO\n move.l #$100000-8,d0\n CALL heap_take,%d\n ZERO\n moveq "
        "#13,d0\n trap #15\n",
        A0 | A1, A0);
    run_program("file dc.b 'picture.bmp',0");
    assert_true(next_printed());
    assert_false(next_printed()); // the heap is whole
    return printed;
}

#define POKE(place, bytes) "printf '" bytes "' | dd of=picture.bmp bs=1 seek=" #place " conv=notrunc"

TEST(a_bmp_that_cannot_be_used_says_why) {
    assert_contains(reason_for("rm picture.bmp"), "missing");
    assert_contains(reason_for(": >picture.bmp"), "not a BMP");
    assert_contains(reason_for(POKE(0, "PN")), "not a BMP");
    assert_contains(reason_for("truncate -s 1200 picture.bmp"), "cut short");
    assert_contains(reason_for(POKE(28, "\\020")), "8 or 24 bits");
    assert_contains(reason_for(POKE(30, "\\001")), "uncompressed");
    assert_contains(reason_for(POKE(18, "\\001\\020")), "4096");
    assert_contains(reason_for(POKE(18, "\\000\\010\\000\\000\\000\\010")), "no room");
}

TEST(the_bmp_suites_usual_kinds_are_read) {
    static const char *const files[] = {"pal1bg",   "pal4",     "pal8topdown", "pal8v5",
                                        "pal8w125", "rgb24pal", "rgb32",       "rgb32bfdef"};
    for (size_t i = 0; i < BS_COUNT(files); i++) {
        succeed("cp '%s' picture.bmp", corpus(text("formats/bmp/%s.bmp", files[i])));
        bs_picture picture = load_picture("picture.bmp");
        check_bmp(&picture, files[i]);
        bs_picture_free(&picture);
    }
}

// Frames of 3 hundredths, of which the tenth is too long. It crosses midnight.
TEST(frames_keep_their_pace_and_read_the_keys) {
    write_text(
        "test.X68",
        " org $1000\n include 'kit.X68'\nstart moveq #3,d0\n bsr start_frames\n moveq #0,d7\n"
        "loop bsr next_frame\n addq.w #1,d7\n"
        " cmp.w #10,d7\n bne loop\n move.l #2000,d0\nslow subq.l #1,d0\n bne slow\n bra loop\n end start\n");
    succeed("blitsmith asm test.X68 -o test.S68 --include '" SOURCE_DIR "/kit/easy68k'");
    guest game = start_guest("test.S68", "speed=100000 clock=8639950");
    hold(&game, 2, "left p");
    assert_int_equal(guest_byte(&game, "keys_held", 0), 0x81);
    hold(&game, 2, "p down return");
    assert_int_equal(guest_byte(&game, "keys_held", 0), 0xA8);
    double seconds = 0;
    int presses = 0;
    for (int frame = 0; frame < 100; frame++) {
        hold(&game, 1, "space");
        seconds += game.machine->seconds;
        presses += guest_byte(&game, "keys_pressed", 0) == 0x10;
    }
    assert_int_equal(presses, 1);
    assert_float_equal(seconds, 3, 0.011);
    assert_in_range(game.machine->statistics.late_frames, 1, 2);
    stop_guest(&game);
}

RUN_TESTS(CASE(the_heap_gives_blocks_that_never_overlap_and_becomes_whole_again),
          CASE(a_pool_fills_empties_and_visits_what_is_in_use),
          CASE(a_body_moves_by_fractions_and_stops_at_the_edges),
          CASE(boxes_and_colours_collide_to_the_pixel), CASE(random_numbers_are_xorshifts_and_fall_evenly),
          CASE(a_display_shows_its_last_number_whatever_it_showed_before),
          CASE(any_part_of_a_bmp_is_drawn_at_any_size), CASE(a_bmp_that_cannot_be_used_says_why),
          CASE(the_bmp_suites_usual_kinds_are_read), CASE(frames_keep_their_pace_and_read_the_keys))
