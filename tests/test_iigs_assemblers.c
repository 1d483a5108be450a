// ca65 and 64tass must turn the printed source into the very bytes that were proved.
#include "support/support.h"

static void assemble_both(const char *arguments, int banks) {
    succeed("blitsmith compile -t iigs %s -o proved.bin", arguments);
    succeed("blitsmith compile -t iigs %s --syntax ca65 -o ca65.s", arguments);
    const char *memory = "", *segments = "";
    for (int bank = 1; bank <= banks; bank++) {
        memory = text("%s M%d: start = $%X0000, size = $10000, fill = %s;", memory, bank, bank + 1,
                      bank < banks ? "yes" : "no");
        segments = text("%s CODE%.0d: load = M%d;", segments, bank > 1 ? bank : 0, bank);
    }
    write_text("banks.cfg", text("MEMORY {%s}\nSEGMENTS {%s}\n", memory, segments));
    assert_string_equal(succeed("ca65 ca65.s 2>&1 && ld65 -C banks.cfg ca65.o -o ca65.bin 2>&1"), "");
    assert_same_file("proved.bin", "ca65.bin");

    succeed("blitsmith compile -t iigs %s --syntax 64tass -o tass.s", arguments);
    write_text("main.s", "* = $020000\n .dpage $1200\n .databank $05\n .include \"tass.s\"\n");
    assert_string_equal(succeed("64tass -q -x --nostart --long-address main.s -o tass.bin 2>&1"), "");
    assert_same_file("proved.bin", "tass.bin");
}

static void save_random(const char *path, uint64_t seed, int width, int height) {
    bs_picture sprite = random_sprite(&(bs_random){seed}, width, height);
    save_picture(path, &sprite);
    bs_picture_free(&sprite);
}

TEST(every_kind_of_routine_assembles_to_the_proved_bytes) {
    static const char *const options[] = {
        "--erase 0 --or --restore 0x60000 --save --clip --clip-rows --origin centre",
        "--optimize size --background 0 --erase 0",
        "--optimize cycles --frame 1x12 --save",
        "--calling mrsprite --erase 15 --restore 0x60000",
        "--calling scene --origin centre",
        "--frame 7x4 --crop 0,0,14,4 --restore 0x60000 --move 1,1",
        "--frame 7x4 --crop 0,0,14,4 --background 0 --move 2,0 --aligned",
    };
    for (size_t i = 0; i < 3 * BS_COUNT(options); i++) {
        save_random("art.png", i, 21, 12);
        assemble_both(text("art.png --effort 1 %s", options[i % BS_COUNT(options)]), 1);
    }
}

TEST(a_routine_longer_than_a_bank_is_split) {
    bs_picture veil = bs_picture_new(320, 200);
    for (size_t i = 0; i < bs_picture_pixels(&veil); i++)
        veil.pixels[i] = i % 2 || i / 320 % 2 ? 0 : BS_OPAQUE | test_colour(1 + (int)(i / 2 % 13));
    save_picture("veil.png", &veil);
    bs_picture_free(&veil);
    assemble_both("veil.png --effort 0", 2);
    assert_contains(read_text("proved.sym"), "veil_draw_part2 = $030000");
    succeed("blitsmith compile -t iigs veil.png --effort 0 -o merlin.s");
    assert_contains(read_text("merlin.s"), "veil_draw_part2 ext");
    assert_contains(read_text("merlin-bank2.s"), "veil_draw_part2 ent");
}

TEST(a_files_name_stays_text) {
    save_random("lda.png", 1, 5, 3);
    succeed("cp lda.png '2nd try (gr\xC3\xB6\xC3\x9F"
            "er).png' && cp lda.png 'x\n brk ; \"*.png' && mkdir other && cp lda.png other/LDA.PNG");
    assemble_both("lda.png other/LDA.PNG 2nd*.png x*.png", 1);
    const char *symbols = read_text("proved.sym");
    assert_contains(symbols, "\nLDA_no2_draw = ");
    assert_contains(symbols, "\nart_2nd_try_gr_er_draw = ");
    assert_contains(symbols, "\nx_brk_draw = ");
}

TEST(two_outputs_share_one_runtime) {
    save_random("a.png", 1, 5, 3);
    save_random("b.png", 2, 5, 3);
    write_text("one.cfg", "MEMORY { M: start = $20000, size = $10000; } SEGMENTS { CODE: load = M; }");
    write_text("both.s", ".include \"a.s\"\n.include \"b.s\"\n");
    succeed("blitsmith compile -t iigs a.png --clip --syntax ca65 -o a.s && "
            "blitsmith compile -t iigs b.png --clip --no-runtime --syntax ca65 -o b.s && "
            "ca65 a.s && ca65 b.s && ld65 -C one.cfg a.o b.o -o apart.bin && ca65 both.s && ld65 -C one.cfg "
            "both.o -o together.bin");
    assert_same_file("apart.bin", "together.bin");
}

// A routine returns by setting S to the top of the work page, so a file with another page would crash.
TEST(files_that_disagree_on_the_work_page_do_not_build) {
    static const char *const pages[] = {"", "--work-page 0x0800", "--work-page 0x0900"};
    save_random("a.png", 1, 5, 3);
    save_random("b.png", 2, 5, 3);
    write_text("one.cfg", "MEMORY { M: start = $20000, size = $10000; } SEGMENTS { CODE: load = M; }");
    write_text("both.s", "* = $020000\n .include \"a.s\"\n .include \"b.s\"\n");
    for (size_t i = 0; i < 2 * BS_COUNT(pages) * BS_COUNT(pages); i++) {
        const char *syntax = i % 2 ? "64tass" : "ca65";
        const char *first = pages[i / 2 % BS_COUNT(pages)];
        const char *second = pages[i / 2 / BS_COUNT(pages)];
        succeed("blitsmith compile -t iigs a.png --effort 0 --syntax %s -o a.s %s", syntax, first);
        succeed("blitsmith compile -t iigs b.png --effort 0 --syntax %s -o b.s --no-runtime %s", syntax,
                second);
        outcome built = i % 2 ? shell("64tass -q -x --long-address both.s -o both.bin")
                              : shell("ca65 a.s && ca65 b.s && ld65 -C one.cfg a.o b.o -o both.bin");
        assert_int_equal(built.status == 0, first == second);
        if (first != second)
            assert_contains(built.err, "blit_work_page");
    }
    assert_contains(shell("blitsmith compile -t iigs a.png --work-page 0x0800 -o merlin.s").err,
                    "give --work-page 0x0800 to every file");
}

TEST(a_demo_too_large_for_its_disk_is_refused_before_the_search) {
    save_random("cast.png", 1, 60 * 16, 50 * 16);
    expect_failure(shell("blitsmith compile -t iigs cast.png --frame 16x16 --demo cast.po --cache kept"), 1,
                   "the disk of --demo holds 800 KB");
    assert_true(strtol(succeed("ls kept | wc -l"), NULL, 10) < 100); // of 6,000 searches
}

// The page's listing must be what the compiler writes today.
TEST(the_manuals_worked_example_is_true) {
    const char *source =
        succeed("blitsmith compile -t iigs %s/docs/images/toadstool.png --aligned --optimize cycles -o -",
                SOURCE_DIR);
    const char *routine = strstr(source, "\ntoadstool_draw\n");
    assert_non_null(routine);
    int length = (int)(strstr(routine, "rtl\n") - routine);
    assert_contains(read_text(SOURCE_DIR "/docs/optimiser-iigs.md"), text("%.*srtl\n```", length, routine));
}

// Debian has neither of these assemblers, so only the forms that differ are checked.
TEST(merlin_and_orca_get_their_own_directives) {
    save_sprite("dot.png", ".1", true);
    const char *merlin = succeed("blitsmith compile -t iigs dot.png -o -");
    assert_contains(merlin, "\ndot_width equ 2\n");
    assert_contains(merlin, " mx %10\n");
    assert_contains(merlin, " da dot_draw_odd\n");
    const char *orca = succeed("blitsmith compile -t iigs dot.png --syntax orca -o -");
    assert_contains(orca, "\ndot_code start dot_code\n");
    assert_contains(orca, "\ndot_draw entry\n");
    assert_contains(orca, " longa off\n");
    assert_contains(orca, " dc i2'dot_draw_odd'\n");
}

RUN_TESTS(CASE(every_kind_of_routine_assembles_to_the_proved_bytes),
          CASE(a_routine_longer_than_a_bank_is_split), CASE(a_files_name_stays_text),
          CASE(two_outputs_share_one_runtime), CASE(files_that_disagree_on_the_work_page_do_not_build),
          CASE(a_demo_too_large_for_its_disk_is_refused_before_the_search),
          CASE(the_manuals_worked_example_is_true), CASE(merlin_and_orca_get_their_own_directives))
