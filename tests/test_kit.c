// The kit, on the host and on the 68000. The checks themselves are in tests/guests.
#include "guests/kit_checks.h"
#include "support/kit_game.h"
#include "support/samples.h"
#include "support/support.h"

#include <glob.h>

// In the order of guests/easy68k_kit.c.
enum { PORTABLE_KIT, RUNTIME, ADDRESS_ARITHMETIC, DRAW_PICTURE, DRAW_DISPLAYS, ANY_SPEED, PACER };
enum { BACKGROUND = 0x123456, MAGENTA = 0xFF00FF };

static void build_guest(void) {
    if (exists("guest.S68"))
        return;
    succeed("mkdir 'the source' && to=\"$PWD/the source\" && cd '" SOURCE_DIR "' && "
            "cp tests/guests/easy68k_kit.c tests/guests/kit_checks.[ch] \"$to\" && "
            "cp --parents games/lander/flight.[ch] \"$to\"");
    write_text("the source/blitsmith.ini", "[game]\nformat = 1\nname = guest\ntarget = easy68k\n"
                                           "sources = *.c games/lander/flight.c\nflags = -Werror\n");
    succeed("blitsmith build 'the source' -o .");
}

static const char *run_job(int job, int argument, const char *options) {
    build_guest();
    return succeed(
        "printf '%d\\n%d\\n' | blitsmith run guest.S68 --headless --noise 1 --screenshot out.png %s", job,
        argument, options);
}

static void pass_job(int job, int argument, const char *options) {
    assert_contains(run_job(job, argument, options), "result 0");
}

TEST(the_portable_kit_on_the_host) {
    for (int seed = 0; seed < rounds(10, 2000); seed++)
        assert_int_equal(check_kit((uint32_t)seed, 2000), 0);
}

TEST(the_portable_kit_and_the_runtime_on_the_68000) {
    for (int job = PORTABLE_KIT; job <= ADDRESS_ARITHMETIC; job++) {
        pass_job(job, 0, "");
        pass_job(job, 0, "--quirks");
    }
}

// Every form of LEA and PEA that gcc writes, with the result in D1 or on the stack.
TEST(rewritten_address_arithmetic_keeps_all_32_bits) {
    static const char *const forms[] = {"pea -48.w",
                                        "lea -48.w,%a2",
                                        "pea (%a0)",
                                        "pea 12(%a0)",
                                        "pea (-12,%fp)",
                                        "pea (%a0,%d2.l)",
                                        "pea 3(%a0,%a1.l)",
                                        "pea (3,%a0,%d2.w)",
                                        "lea (100,%a0),%a2",
                                        "lea (100,%a2),%a2",
                                        "lea (%a0,%a1.l),%a2",
                                        "lea -7(%a2,%d2.l),%a2",
                                        "lea (5,%a0,%a2.l),%a2",
                                        "lea (5,%a0,%a2.w),%a2",
                                        "lea (%a2,%a2.l),%a2",
                                        "lea 9(%a0,%d2.w),%a2"};
    bs_buffer source = {0};
    for (size_t i = 0; i < BS_COUNT(forms); i++)
        bs_buffer_printf(
            &source,
            "\tmove.l #0x81234567,%%a0; move.l #0x20000001,%%a1; move.l #0x3456F789,%%a2; move.l %%a0,%%fp; "
            "move.l #0x4000F000,%%d2\n"
            "\t%s\n\tmove.l %s,%%d1; add.l %%a0,%%d1; moveq #12,%%d2; moveq #20,%%d0; trap #15\n",
            forms[i], *forms[i] == 'p' ? "(%sp)+" : "%a2");
    bs_buffer_printf(&source, "\tmoveq #9,%%d0; trap #15\n");
    write_text("plain.s", bs_buffer_text(&source));
    bs_buffer_free(&source);
    succeed("sed -E -f '" SOURCE_DIR "/kit/easy68k/quirks.sed' plain.s >safe.s && for name in plain safe; do "
            "m68k-linux-gnu-as -m68000 $name.s -o $name.o && m68k-linux-gnu-ld -Ttext=0x1000 -e 0x1000 "
            "--oformat srec $name.o -o $name.S68 || exit 1; done");
    const char *right = succeed("blitsmith run plain.S68 --headless");
    assert_string_equal(succeed("blitsmith run safe.S68 --headless --quirks"), right);
    assert_string_not_equal(succeed("blitsmith run plain.S68 --headless --quirks"), right);
}

TEST(arrays_of_bytes_are_never_filled_at_odd_addresses) {
    succeed("mkdir odd");
    write_text("odd/blitsmith.ini", "[game]\nformat = 1\ntarget = easy68k\nsources = main.c\n");
    write_text("odd/main.c", "#include \"easy68k/tasks.h\"\n"
                             "struct { char text[5]; } one = {\"one \"}, two = {\"two \"};\n"
                             "int main(void) { char label[] = \"SCORE 00\"; kit_print(label);\n"
                             "kit_print(one.text); one = two; kit_print(one.text); }\n");
    expect_failure(shell("blitsmith build odd"), 1, "main: a local array of bytes lies at an odd address");
    assert_contains(
        succeed("sed -i 's/char label/_Alignas(2) &/' odd/main.c && blitsmith build odd --run -- --headless"),
        "SCORE 00one two ");
}

TEST(the_pacer_catches_up_or_skips_even_at_midnight) {
    for (int clock = 8639790; clock < 8640000; clock += 19)
        pass_job(PACER, 0, text("--clock %d --json out.json", clock));
    assert_in_range(json_integer_value(json_object_get(read_json("out.json"), "late_frames")), 3, 6);
}

static void paste(const bs_picture *from, int border, int scale, int left, bs_picture *screen) {
    for (int y = 0; y < (from->height - 2 * border) * scale; y++)
        for (int x = 0; x < (from->width - 2 * border) * scale; x++) {
            uint32_t pixel = from->pixels[(y / scale + border) * from->width + x / scale + border];
            if (pixel >> 31 && (pixel & 0xFFFFFF) != MAGENTA)
                screen->pixels[(8 + y) * screen->width + left + x] = pixel | 0xFF000000;
        }
}

// Against the compiler's own reading of test.bmp.
static void assert_cut_and_drawn(int scale) {
    pass_job(DRAW_PICTURE, scale, "--quirks");
    bs_picture source = load_picture("test.bmp"), actual = load_picture("out.png"),
               expected = bs_picture_new(640, 480);
    for (size_t i = 0; i < bs_picture_pixels(&expected); i++)
        expected.pixels[i] = 0xFF000000 | BACKGROUND;
    paste(&source, 0, scale, 8, &expected);
    paste(&source, 1, scale, 328, &expected);
    assert_same_picture(&expected, &actual, "cutout", 0);
    bs_picture_free(&source);
    bs_picture_free(&actual);
    bs_picture_free(&expected);
}

TEST(random_pictures_are_cut_and_drawn_exactly) {
    static const int depths[] = {1, 2, 4, 8, 24, 32};
    bs_random random = {5};
    for (int round = 0; round < rounds(12, 600); round++) {
        int width = 3 + bs_random_below(&random, 70), bits = depths[round % 6];
        bs_picture sprite = random_sprite(&random, width, 3 + bs_random_below(&random, 50));
        for (int i = 0; i < width * sprite.height; i++) { // some rows repeat, and the colours fit the depth
            bool repeats = i >= width && i / width % 5 > 2;
            int index = repeats ? sprite.indices[i - width] : sprite.indices[i] % (bits < 8 ? 1 << bits : 17);
            sprite.indices[i] = (uint8_t)index;
            sprite.pixels[i] = index % 16 ? test_colour(index) : MAGENTA;
        }
        save_bmp("test.bmp", &sprite, bits, round % 5 == 4);
        assert_cut_and_drawn(round < 6 ? 1 : 1 + bs_random_below(&random, 4));
        bs_picture_free(&sprite);
    }
}

TEST(the_bmp_suite_is_cut_and_drawn_exactly) {
    glob_t found;
    assert_int_equal(glob(text("%s/*.bmp", corpus("formats/bmp")), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        succeed("cp '%s' test.bmp", found.gl_pathv[i]);
        assert_cut_and_drawn(1);
    }
    globfree(&found);
}

TEST(a_bad_file_is_explained_and_costs_no_memory) {
    bs_buffer runs = sample_bmp(BMP_RUNS_8);
    remove("test.bmp");
    assert_contains(run_job(DRAW_PICTURE, 1, ""), "the file is missingresult 0");
    write_text("test.bmp", "");
    assert_contains(run_job(DRAW_PICTURE, 1, ""), "the file is empty or cannot be readresult 0");
    write_text("test.bmp", "GIF89a");
    assert_contains(run_job(DRAW_PICTURE, 1, ""), "not a BMP fileresult 0");
    write_file("test.bmp", runs.data, runs.size - 5);
    assert_contains(run_job(DRAW_PICTURE, 1, ""), "cut offresult 0");
    succeed("truncate -s 15M test.bmp");
    assert_contains(run_job(DRAW_PICTURE, 1, ""), "too large for the memoryresult 0");
    bs_buffer_free(&runs);
}

TEST(a_display_shows_its_number_whatever_it_showed_before) {
    static const struct {
        int value;
        const char *lit[3];
    } cases[] = {{0, {"", "", "abcdef"}},
                 {123, {"bc", "abdeg", "abcdg"}},
                 {456, {"bcfg", "acdfg", "acdefg"}},
                 {78, {"", "abc", "abcdefg"}},
                 {1000, {"abcdfg", "abcdfg", "abcdfg"}}};
    static const int middles[7][2] = {{12, 0}, {24, 12}, {24, 36}, {12, 48}, {0, 36}, {0, 12}, {12, 24}};
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        pass_job(DRAW_DISPLAYS, cases[i].value, "");
        bs_picture screen = load_picture("out.png");
        assert_memory_equal(screen.pixels, screen.pixels + 240 * 640, 240 * 640 * sizeof *screen.pixels);
        for (int digit = 0; digit < 3; digit++)
            for (int segment = 0; segment < 7; segment++)
                assert_int_equal(
                    screen.pixels[(20 + middles[segment][1]) * 640 + 20 + 36 * digit + middles[segment][0]],
                    strchr(cases[i].lit[digit], 'a' + segment) ? 0xFFFFFFFF : 0xFF404040);
        bs_picture_free(&screen);
    }
}

TEST(no_speed_takes_landers_craft_through_a_line) {
    bs_picture cage = bs_picture_new(640, 480);
    for (int i = 0; i < 640 * 480; i++) {
        int x = i % 640, y = i / 640;
        bool inside = x >= 100 && x <= 500 && y >= 100 && y <= 400;
        cage.pixels[i] = inside && (x == 100 || x == 500 || y == 100 || y == 400) ? 0x808080 : MAGENTA;
    }
    save_bmp("test.bmp", &cage, 24, false);
    bs_picture_free(&cage);
    pass_job(ANY_SPEED, 0, "--quirks");
}

TEST(a_score_becomes_wav_files_of_the_right_pitch_and_length) {
    write_text("s.score", "sound low loop tempo 90 voice saw a2/2. sound high voice triangle r/2 a5/2");
    succeed("mkdir out && blitsmith score -t easy68k s.score -o out/sounds.X68");
    static const struct {
        const char *file;
        int samples, silent, cycles;
    } sounds[] = {{"out/low.wav", 44100, 0, 220}, {"out/high.wav", 44100, 22050, 880}};
    for (size_t i = 0; i < BS_COUNT(sounds); i++) {
        const bs_buffer *wav = read_file(sounds[i].file);
        assert_int_equal(wav->size, 44 + 2 * sounds[i].samples);
        int rises = 0;
        for (int at = 0, before = 0; at < sounds[i].samples; at++) {
            int sample = (int16_t)(wav->data[44 + 2 * at] | wav->data[45 + 2 * at] << 8);
            assert_true(at >= sounds[i].silent || sample == 0);
            rises += before <= 0 && sample > 0;
            before = sample;
        }
        assert_in_range(rises, sounds[i].cycles - 1, sounds[i].cycles + 1);
    }
    write_text("out/use.X68", " ORG $1000\nSTART LEA sound_high,A1\n MOVE.L "
                              "#sound_low_tempo*1000+sound_low_length,D1\n MOVEQ #17,D0\n TRAP #15\n"
                              " SIMHALT\n INCLUDE 'sounds.X68'\n END START\n");
    assert_contains(succeed("blitsmith run out/use.X68 --headless"), "high.wav90200");
    expect_failure(shell("blitsmith score -t easy68k s.score -o low.wav"), 2, "The WAV files go beside it");
    write_text("s.score", "sound a tempo 20 voice saw [c/1]49 sound b tempo 20 voice saw [c/1]49 sound c "
                          "tempo 20 voice saw [c/1]49 sound d tempo 20 voice saw [c/1]49");
    expect_failure(shell("blitsmith score -t easy68k s.score -o s.X68"), 1, "over the limit");
}

RUN_TESTS(CASE(the_portable_kit_on_the_host), CASE(the_portable_kit_and_the_runtime_on_the_68000),
          CASE(rewritten_address_arithmetic_keeps_all_32_bits),
          CASE(arrays_of_bytes_are_never_filled_at_odd_addresses),
          CASE(the_pacer_catches_up_or_skips_even_at_midnight),
          CASE(random_pictures_are_cut_and_drawn_exactly), CASE(the_bmp_suite_is_cut_and_drawn_exactly),
          CASE(a_bad_file_is_explained_and_costs_no_memory),
          CASE(a_display_shows_its_number_whatever_it_showed_before),
          CASE(no_speed_takes_landers_craft_through_a_line),
          CASE(a_score_becomes_wav_files_of_the_right_pitch_and_length))
