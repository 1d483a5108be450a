// Whole cartridges that use none of the kit: the demo, and C as a course would build it. MAME, whose
// processor and video owe nothing to mGBA's, must show the same pictures.
#include "machines/gba/hardware.h"
#include "support/gba.h"
#include "support/support.h"

static void run(const char *cartridge, int frames, bs_picture expected) {
    succeed("blitsmith run %s --headless --frames %d --screenshot screen.png", cartridge, frames);
    bs_picture screen = load_picture("screen.png");
    assert_screen_shows(expected, &screen, cartridge);
    bs_picture_free(&screen);
}

static void assert_mame_agrees(const char *cartridge) {
    film_in_mame(cartridge, 10, 1);
    bs_picture screen = load_picture("screen.png");
    assert_mame_showed(&screen, 1);
    bs_picture_free(&screen);
}

TEST(the_demo_shows_every_frame) {
    for (int mode = 3; mode <= 4; mode++) {
        const bs_picture *sheet = save_busy_sprite("sheet.png", 4 * 20, 18);
        succeed("blitsmith compile -t gba sheet.png --frame 20x18 --mode %d --background 102030 --iwram 2500 "
                "--effort 1 --demo demo.gba",
                mode);
        bs_picture expected = plain_screen(0x102030);
        for (int i = 0; i < 4; i++)
            paint_frame(&expected, sheet, 20, i, 23 * i, 0);
        run("demo.gba", 10, expected);
        assert_mame_agrees("demo.gba");
    }
}

// The least that a course provides: variables and the section .iwram are copied, and main is called.
static void link_plainly(const char *source, const char *art) {
    write_text("crt0.s",
               "b start\n .space 188\n b .\n"
               "start: ldr r0, =from\n ldr r1, =to\n ldr r2, =end\n"
               "1: ldr r3, [r0], #4\n str r3, [r1], #4\n cmp r1, r2\n blo 1b\n ldr r0, =main\n bx r0\n");
    write_text("course.ld",
               "SECTIONS { .text 0x08000000 : { *(.text* .rodata*) . = ALIGN(4); } from = .;\n"
               ".iwram 0x03000000 : AT(from) { to = .; *(.iwram .data*) end = .; } .bss : { *(.bss*) } }");
    write_text("main.c", source);
    assert_string_equal(succeed("(arm-none-eabi-gcc -mthumb -O2 -Wall -Wextra -nostdlib "
                                "-Wl,--no-warn-rwx-segments -T course.ld crt0.s main.c %s -o plain.elf && "
                                "arm-none-eabi-objcopy -O binary plain.elf plain.gba) 2>&1",
                                art),
                        "");
}

#define REGISTERS                                                                                            \
    "#define DISPCNT (*(volatile unsigned short *)0x04000000)\n#define VCOUNT (*(volatile unsigned short "   \
    "*)0x04000006)\n"

TEST(plain_gcc_draws_with_the_output) {
    static const char source[] = REGISTERS
        "#include \"ship.h\"\n#include \"font.h\"\n"
        "unsigned buffer[ship_save_bytes / 4];\n"
        "int main(void) {\n"
        "    DISPCNT = 0x400 | MODE;\n"
        "#if MODE == 4\n"
        "    for (int i = 0; i < 256; i++) ((volatile unsigned short *)0x05000000)[i] = ship_palette[i];\n"
        "    DISPCNT |= 0x10;\n"
        "    blit_screen = (void *)0x0600A000;\n"
        "#endif\n"
        "    for (int i = 0; i < 8; i++) ship_draw_any(27 * i, 10 + i, i % ship_frames);\n"
        "    ship_0_save(5, 14, buffer);\n ship_0_draw(5, 14);\n ship_0_putback(5, 14, buffer);\n"
        "    ship_1_clip(-7, 150);\n ship_0_clip(230, -3);\n ship_1_rows(101, -5);\n"
        "    font_print(31, 60, \"Ab?\\nc a\");\n"
        "    for (;;) {}\n"
        "}\n";
    save_busy_sprite("font.png", 15, 7);
    bs_picture font = load_picture("font.png");
    const bs_picture *ship = save_busy_sprite("ship.png", 2 * 25, 15);
    const char *colours = "";
    for (int i = 0; i < 16; i++)
        colours = text("%s%06x\n", colours, test_colour(i));
    write_text("colours.hex", colours);
    for (int mode = 3; mode <= 4; mode++) {
        succeed(
            "compile() { blitsmith compile -t gba --mode %d --palette colours.hex --effort 0 \"$@\"; } && "
            "compile ship.png --frame 25x15 --save --clip --clip-rows --iwram 6000 -o ship.s && "
            "compile font.png --frame 5x7 --font --characters ABC --clip -o font.s",
            mode);
        link_plainly(source, text("-DMODE=%d ship.s font.s", mode));
        bs_picture expected = plain_screen(0);
        for (int i = 0; i < 8; i++)
            paint_frame(&expected, ship, 25, i % 2, 27 * i, 10 + i);
        paint_frame(&expected, ship, 25, 1, -7, 150);
        paint_frame(&expected, ship, 25, 0, 230, -3);
        paint_frame(&expected, ship, 25, 1, 101, -5);
        static const int letters[][3] = {{0, 31, 60}, {1, 36, 60}, {2, 31, 67}, {0, 41, 67}};
        for (size_t i = 0; i < BS_COUNT(letters); i++)
            paint_frame(&expected, &font, 5, letters[i][0], letters[i][1], letters[i][2]);
        run("plain.gba", 10, expected);
        assert_mame_agrees("plain.gba");
    }
    bs_picture_free(&font);
}

// A bar that moves a pixel in each frame, drawn when the beam reaches a line.
static bs_statistics move_bar(int line) {
    static const char source[] = REGISTERS "#include \"bar.h\"\n"
                                           "int main(void) {\n"
                                           "    DISPCNT = 0x403;\n"
                                           "    for (int x = 0;; x++) {\n"
                                           "        while (VCOUNT == LINE) {}\n"
                                           "        while (VCOUNT != LINE) {}\n"
                                           "        bar_erase(x, 40);\n bar_draw(x + 1, 40);\n"
                                           "    }\n"
                                           "}\n";
    link_plainly(source, text("-DLINE=%d bar.s", line));
    guest running = start_guest("plain.gba", "");
    hold(&running, 30, "");
    bs_statistics statistics = running.machine->statistics;
    stop_guest(&running);
    return statistics;
}

TEST(tearing_and_work_are_measured_without_marks) {
    save_sprite("dot.png", "55 55", true);
    succeed("blitsmith compile -t gba dot.png --scale 40 --name bar --erase black --effort 0 -o bar.s");
    bs_statistics in_blanking = move_bar(GBA_HEIGHT), in_view = move_bar(70);
    assert_int_equal(in_blanking.torn_frames + in_blanking.flickered_frames, 0);
    assert_in_range(in_view.torn_frames, 25, 30);
    assert_in_range(in_blanking.most_work, 2 * 80 * 80, 2 * 80 * 80 * 5 / 4); // polling is not work
}

// With nothing to copy to IWRAM, it already waits in the first frame, which begins part of the way down.
TEST(a_quick_start_is_no_tear) {
    link_plainly(REGISTERS "int main(void) { for (;;) { DISPCNT = 0x403; while (VCOUNT == 160) {}\n"
                           "                            while (VCOUNT != 160) {} } }",
                 "");
    assert_contains(succeed("blitsmith run plain.gba --headless --frames 5 2>&1"), "torn 0, flickered 0");
}

TEST(a_fault_is_reported_with_its_place) {
    link_plainly("int main(void) { __asm__(\".hword 0xDEFF\"); }", "");
    expect_failure(shell("blitsmith run plain.gba --headless --frames 5"), 1, "undefined instruction");
    link_plainly("int main(void) { ((void (*)(void))0x10000000)(); }", "");
    expect_failure(shell("blitsmith run plain.gba --headless --frames 5"), 1, "where there is no code");
    link_plainly("int main(void) { __asm__(\"mov r2, #1; lsl r2, #30; svc 14\"); }", ""); // 2^30 rotations
    expect_failure(shell("timeout 60 blitsmith run plain.gba --headless --frames 5"), 1, "asks the BIOS");
}

// Stores of noise to the registers and elsewhere, which reach more of libmgba than noise as code would.
TEST(a_wild_cartridge_harms_nothing) {
    for (int seed = 0; seed < rounds(4, 1000); seed++) {
        bs_random random = {(uint64_t)seed};
        bs_buffer image = {0};
        bs_buffer_add_le(&image, 0xEA00002E, 4);
        bs_buffer_extend(&image, 188);
        for (int i = 0; i < 100; i++) {
            uint32_t noise = (uint32_t)bs_random_next(&random), other = (uint32_t)bs_random_next(&random);
            uint32_t address = seed % 2 ? GBA_IO + other % 0x208 : other % 0x10000000;
            const uint32_t words[] = {0xE59F0004, 0xE59F1004, 0xEA000001,
                                      noise,      address,    seed % 4 == 3 && i == 99 ? noise : 0xE1C100B0};
            for (size_t j = 0; j < BS_COUNT(words); j++)
                bs_buffer_add_le(&image, words[j], 4);
        }
        bs_buffer_add_le(&image, 0xEAFFFFFE, 4);
        write_file("wild.gba", image.data, image.size);
        bs_buffer_free(&image);
        int status = shell("timeout 60 blitsmith run wild.gba --headless --frames 3").status;
        if (status > 1)
            fail_msg("seed %d ends with status %d", seed, status);
    }
}

RUN_TESTS(CASE(the_demo_shows_every_frame), CASE(plain_gcc_draws_with_the_output),
          CASE(tearing_and_work_are_measured_without_marks), CASE(a_quick_start_is_no_tear),
          CASE(a_fault_is_reported_with_its_place), CASE(a_wild_cartridge_harms_nothing))
