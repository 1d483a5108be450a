// `blitsmith build` finds room for a game's art, or says in its own words why there is none.
#include "support/support.h"

#define BUILD "blitsmith build g --effort 0"

// Noise, which no routine can draw in few bytes. Each pixel is `run` wide.
static bs_picture save_sheet(const char *name, int frames, int run, uint64_t seed) {
    bs_random random = {seed};
    bs_picture sheet = bs_picture_new(16, 16 * frames);
    for (int i = 0; i < 16 * 16 * frames; i++)
        sheet.pixels[i] =
            i % run ? sheet.pixels[i - 1] : BS_OPAQUE | test_colour(1 + bs_random_below(&random, 15));
    save_picture(text("g/%s.png", name), &sheet);
    return sheet;
}

static void append(const char *path, const char *more) {
    write_text(path, text("%s%s", exists(path) ? read_text(path) : "", more));
}

static void add_section(const char *name, int frames, int run, const char *keys) {
    bs_picture sheet = save_sheet(name, frames, run, bs_hash(0, name, strlen(name)));
    bs_picture_free(&sheet);
    append("g/blitsmith.ini", text("[art %s]\nfrom = %s.png\nframe = 16x16\n%s", name, name, keys));
}

// The screen must show a sheet's last frame at (x, y).
static void assert_drawn(const bs_picture *screen, const char *name, int x, int y, int tolerance) {
    bs_picture sheet = load_picture(text("g/%s.png", name)), expected = bs_picture_new(16, 16),
               seen = bs_picture_new(16, 16);
    for (int i = 0; i < 16 * 16; i++) {
        expected.pixels[i] = sheet.pixels[(sheet.height - 16) * 16 + i];
        seen.pixels[i] = screen->pixels[(y + i / 16) * screen->width + x + i % 16];
    }
    assert_same_picture(&expected, &seen, name, tolerance);
    bs_picture_free(&sheet);
    bs_picture_free(&expected);
    bs_picture_free(&seen);
}

static bs_picture run_game(const char *image, int frames) {
    succeed("blitsmith run g/build/%s --headless --frames %d --screenshot seen.png", image, frames);
    return load_picture("seen.png");
}

// ---- The IIGS ----

static void start_iigs_game(void) {
    succeed("rm -rf g && mkdir g");
    write_text("g/blitsmith.ini", "[game]\nformat = 1\ntarget = iigs\nsources = main.c pictures.s\n"
                                  "[art]\npalette = colours.hex\nno-runtime = yes\n");
    for (int i = 0; i < 16; i++)
        append("g/colours.hex", text("%06x\n", test_colour(i)));
    add_section("first", 1, 1, "no-runtime = no\nclip-rows = yes\n");
    write_text("g/pictures.s", ".include \"kit.inc\"\n.include \"first.s\"\n"
                               ".export kit_printers: far, kit_palette: far = first_palette\n"
                               ".segment \"BANK2\"\nkit_printers:\n");
    write_text("g/main.c", "int main(void) { return 0; }\n");
}

static void add_iigs_section(const char *name, int frames, const char *keys) {
    add_section(name, frames, 1, keys);
    append("g/pictures.s", text(".include \"%s.s\"\njml %s_%d_draw\n", name, name, frames - 1));
}

TEST(art_is_spread_over_the_banks) {
    enum { SECTIONS = 4 };
    start_iigs_game();
    assert_null(strstr(succeed(BUILD), "bank $03"));
    for (int i = 0; i < SECTIONS; i++) // the first is over a bank by itself
        add_iigs_section(text("sheet%d", i), i ? 10 : 72, i ? "" : "segment = BANK4\n");
    for (int bank = 2; bank < 8; bank++) // so that the small ones must go far
        append("g/pictures.s", bank == 4 ? "" : text(".segment \"BANK%d\"\n.res 58000\n", bank));
    write_text("g/main.c", text("#include \"iigs/kit.h\"\nint main(void) {\n unsigned char i;\n"
                                " for (i = 0; i < %d; i++) kit_print(i, 10 * i, 40, \"\");\n"
                                " kit_show();\n for (;;) kit_frame();\n return 0;\n}\n",
                                SECTIONS));
    assert_contains(succeed(BUILD), "bank $08");
    assert_contains(read_text("g/build/game.sym"), "al 040000 .sheet0_0_draw\n");
    bs_picture screen = run_game("game.po", 400);
    for (int i = 0; i < SECTIONS; i++)
        assert_drawn(&screen, text("sheet%d", i), 20 * i, 40, 0);
    bs_picture_free(&screen);

    // The sections that fit are not compiled again.
    succeed(
        "cp g/blitsmith.ini good.ini && sed -i 's/^from = sheet1.png/&\\nsegment = BANK4/' g/blitsmith.ini");
    outcome crowded = shell(BUILD);
    expect_failure(crowded, 1, "bank $04 is ");
    assert_contains(crowded.err, "The largest art there is [art sheet0]");
    assert_contains(crowded.err, "drop its segment = BANK4");

    succeed("cp good.ini g/blitsmith.ini");
    for (int bank = 9; bank < 16; bank++)
        append("g/pictures.s", text(".segment \"BANK%d\"\n.res 65000\n", bank));
    outcome full = shell(BUILD);
    expect_failure(full, 1, "bytes too large for ");
    assert_contains(full.err, "The largest art is [art sheet0]");
    assert_contains(full.err, "optimize = size");
}

TEST(a_full_bank_0_is_explained) {
    start_iigs_game();
    write_text("g/main.c", "char a[30000], b[20000];\nint main(void) { return 0; }\n");
    outcome result = shell(BUILD);
    expect_failure(result, 1, "bytes too small. The largest part is its variables, with 50");
    assert_null(strstr(result.err, "ld65"));
}

// ---- The GBA ----

static void start_gba_game(const char *keys) {
    succeed("rm -rf g && mkdir g");
    write_text("g/blitsmith.ini", text("[game]\nformat = 1\ntarget = gba\nsources = main.c\n%s", keys));
}

static void write_gba_main(int variable_bytes) {
    write_text("g/main.c",
               text("#include \"noisy.h\"\n#include \"smooth.h\"\n"
                    "volatile char table[%d];\nvolatile int last = 29;\n"
                    "int main(void) {\n *(volatile short *)0x04000000 = 0x403;\n table[0] = 1;\n"
                    " noisy_draw_any(10, 20, last);\n smooth_draw_any(51, 20, last);\n return 0;\n}\n",
                    variable_bytes));
}

static int iwram_of(const char *section) {
    return (int)json_figure(read_json(text("g/build/work/art/%s.json", section)), "fast_memory", "used");
}

static void check_gba_game(void) {
    bs_picture screen = run_game("game.gba", 5);
    assert_drawn(&screen, "noisy", 10, 20, 8);
    assert_drawn(&screen, "smooth", 51, 20, 8);
    bs_picture_free(&screen);
}

TEST(iwram_is_shared_by_gain) {
    start_gba_game("");
    add_section("noisy", 30, 1, "");
    add_section("smooth", 30, 4, "");
    add_section("unused", 2, 4, "");
    write_gba_main(4000);
    succeed(BUILD " && cp g/build/game.gba first.gba");
    check_gba_game();
    int shared = iwram_of("noisy") + iwram_of("smooth");
    assert_in_range(shared, 30464 - 4000 - 2500, 30464 - 4000);
    assert_null(strstr(succeed(BUILD " -v"), "+ "));

    // The section whose routines gain more for their size has the larger share.
    double gains[2];
    for (int i = 0; i < 2; i++) {
        const json_t *figures = read_json(text("g/build/work/art/%s.json", i ? "smooth" : "noisy"));
        const json_t *claims = json_object_get(json_object_get(figures, "fast_memory"), "claims");
        const json_t *middle = json_array_get(claims, json_array_size(claims) / 2);
        gains[i] = json_figure(middle, "gain", NULL) / json_figure(middle, "bytes", NULL);
    }
    assert_int_equal(gains[0] > gains[1], iwram_of("noisy") > iwram_of("smooth"));

    write_gba_main(20000);
    succeed(BUILD);
    check_gba_game();
    assert_in_range(iwram_of("noisy") + iwram_of("smooth"), 30464 - 20000 - 2500, 30464 - 20000);
    write_gba_main(4000);
    succeed(BUILD);
    assert_same_file("g/build/game.gba", "first.gba"); // whatever was built before

    write_gba_main(31000);
    outcome result = shell(BUILD);
    expect_failure(result, 1, "IWRAM is ");
    assert_contains(result.err, "The largest part is .bss.table of main.c.o, with 31000");
    assert_null(strstr(result.err, "overflowed"));
    write_gba_main(4000);
    succeed("sed -i 's/^from = noisy.png/&\\niwram = 30000/' g/blitsmith.ini");
    expect_failure(shell(BUILD), 1, "At blitsmith.ini:5, drop its iwram = 30000");
}

TEST(a_gba_game_may_ask_for_newlib) {
    start_gba_game("");
    write_text("g/main.c",
               "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
               "volatile double two = 2;\nstatic char printed[40];\n"
               "int _write(int file, const char *bytes, int count) {\n"
               " strncat(printed, bytes, count);\n return count;\n}\n"
               "int main(void) {\n char *line = malloc(100000);\n"
               " snprintf(line, 40, \"%d %.3f\", atoi(\"42\"), sqrt(two));\n printf(\"%s!\\n\", line);\n"
               " fflush(stdout);\n *(volatile short *)0x04000000 = 0x403;\n"
               " if (strcmp(printed, \"42 1.414!\\n\") == 0 && !malloc(200000))\n"
               "  *(volatile short *)0x06000000 = 0x7FFF;\n return 0;\n}\n");
    expect_failure(shell(BUILD), 1, "Add \"newlib = yes\" to [game]");
    append("g/blitsmith.ini", "newlib = yes\n");
    succeed(BUILD);
    bs_picture screen = run_game("game.gba", 10);
    assert_int_equal(screen.pixels[0] & BS_RGB, 0xFFFFFF);
    bs_picture_free(&screen);

    start_gba_game("flags = -nostdinc\nlink-kit = no\n");
    write_text("g/main.c", "#include <stdio.h>\n");
    expect_failure(shell(BUILD), 1,
                   "Add \"newlib = yes\" to [game]. On Debian or Ubuntu: sudo apt install libnewlib");
    write_text("g/blitsmith.ini", "[game]\nformat = 1\ntarget = iigs\nsources = main.c\nnewlib = yes\n");
    expect_failure(shell(BUILD), 1, ":5: there is no newlib for iigs");
}

RUN_TESTS(CASE(art_is_spread_over_the_banks), CASE(a_full_bank_0_is_explained), CASE(iwram_is_shared_by_gain),
          CASE(a_gba_game_may_ask_for_newlib))
