// The easy68k target, as a student and a C programmer use it.
#include "project/job.h"
#include "support/options.h"
#include "support/support.h"
#include "targets/easy68k/build.h"

#define GCC                                                                                                  \
    "m68k-linux-gnu-gcc -m68000 -O2 -Wall -Werror -ffreestanding -nostdlib -static -fno-pic "                \
    "-Wl,--build-id=none,-z,noexecstack,--no-warn-rwx-segments,-e,main,-Ttext,0x10000"

static void save_random(const char *path, int width, int height, uint64_t seed) {
    bs_picture sprite = random_sprite(&(bs_random){seed}, width, height);
    save_picture(path, &sprite);
    bs_picture_free(&sprite);
}

// Its left half has a colour for each pixel, and its right half short level strokes.
static void save_painting(const char *path, int width, int height) {
    bs_picture picture = bs_picture_new(width, height);
    bs_random random = {1};
    for (int i = 0; i < width * height; i++) {
        bool goes_on = i % width > width / 2 && bs_random_below(&random, 4);
        picture.pixels[i] = goes_on ? picture.pixels[i - 1] : BS_OPAQUE | (uint32_t)bs_random_next(&random);
    }
    save_picture(path, &picture);
    bs_picture_free(&picture);
}

static bs_picture black_screen(void) {
    bs_picture screen = bs_picture_new(EASY_WIDTH, EASY_HEIGHT);
    for (size_t i = 0; i < bs_picture_pixels(&screen); i++)
        screen.pixels[i] = BS_OPAQUE;
    return screen;
}

// Copies a part of a file's picture, so that the part's top left lands on x, y.
static void paste(bs_picture *screen, const char *path, bs_box part, int x, int y) {
    bs_picture art = load_picture(path);
    for (int row = part.top; row <= BS_MIN(part.bottom, art.height - 1); row++)
        for (int column = part.left; column <= BS_MIN(part.right, art.width - 1); column++) {
            int to_x = x + column - part.left, to_y = y + row - part.top;
            uint32_t pixel = art.pixels[row * art.width + column];
            if (pixel >> 24 && to_x >= 0 && to_y >= 0 && to_x < screen->width && to_y < screen->height)
                screen->pixels[to_y * screen->width + to_x] = pixel;
        }
    bs_picture_free(&art);
}

static const bs_box everything = {0, 0, BS_LONGEST_SIDE, BS_LONGEST_SIDE};

static void expect_screen(const char *image, const char *options, bs_picture *expected) {
    succeed("blitsmith run %s --headless --screenshot screen.png %s", image, options);
    bs_picture actual = load_picture("screen.png");
    assert_same_picture(expected, &actual, "easy68k", 0);
    bs_picture_free(&actual);
    bs_picture_free(expected);
}

static long figure(const char *json, size_t routine, const char *key) {
    return (long)json_number_value(
        json_object_get(json_array_get(json_object_get(read_json(json), "routines"), routine), key));
}

TEST(a_student_includes_it_and_draws_anywhere) {
    static const int places[][2] = {{100, 50},  {-7, -5},   {630, 470}, {0, 0},
                                    {1124, 50}, {-3000, 9}, {300, -4}};
    save_random("Ship é.png", 24, 16, 1);
    save_random("rock.png", 20, 20, 2);
    succeed("blitsmith compile -t easy68k 'Ship é.png' --name ship --effort 1 -o ship.X68 && "
            "blitsmith compile -t easy68k rock.png --effort 1 -o rock.X68");
    assert_contains(read_text("ship.X68"), "mulu");
    bs_picture expected = black_screen();
    bs_buffer source = {0};
    bs_buffer_printf(&source, " org $1000\nstart\n");
    for (size_t i = 0; i < BS_COUNT(places); i++) {
        bs_buffer_printf(&source, " move.w #%d,d3\n move.w #%d,d4\n jsr %s_draw\n", places[i][0],
                         places[i][1], i % 3 ? "ship" : "rock");
        paste(&expected, i % 3 ? "Ship é.png" : "rock.png", everything, places[i][0], places[i][1]);
    }
    // The odd byte must not put the code that follows out of line.
    write_text("main.X68",
               text("%s simhalt\n dc.b ship_width\n include 'ship.X68'\n include 'rock.X68'\n end start\n",
                    source.data));
    expect_screen("main.X68", "--quirks", &expected);
    bs_buffer_free(&source);
}

TEST(a_c_program_draws_prints_and_restores) {
    save_random("ship.png", 30, 12, 3);
    save_random("sky.png", 120, 90, 4);
    save_sprite("font.png", "1.122. .1.2.2 1.122.", true);
    succeed("blitsmith compile -t easy68k ship.png --frame 15x12 --effort 1 -o ship.s && "
            "blitsmith compile -t easy68k sky.png --backdrop --effort 0 -o sky.s && "
            "blitsmith compile -t easy68k font.png --frame 3x3 --font --characters XD --effort 1 -o font.s");
    write_text(
        "main.c",
        "#include \"ship.h\"\n#include \"sky.h\"\n#include \"font.h\"\n"
        "int main(void) {\n"
        "  for (int i = 0; i < ship_frames; i++) ship_draw_table[i](200 + 2 * ship_width * i, i - 1);\n"
        "  sky_restore(31, 17, 50, 41);\n"
        "  font_print(300, 200, \"x?D\\nd\");\n"
        "  __asm__ volatile(\".long -1\");\n"
        "  return 0;\n}\n");
    succeed(GCC " main.c ship.s sky.s font.s -o main.elf && m68k-linux-gnu-objcopy -O srec -j .text -j "
                "'.rodata*' main.elf main.S68");
    bs_picture expected = black_screen();
    paste(&expected, "ship.png", (bs_box){0, 0, 14, 11}, 200, -1);
    paste(&expected, "ship.png", (bs_box){15, 0, 29, 11}, 230, 0);
    paste(&expected, "sky.png", (bs_box){31, 17, 80, 57}, 31, 17);
    paste(&expected, "font.png", (bs_box){0, 0, 2, 2}, 300, 200);
    paste(&expected, "font.png", (bs_box){3, 0, 5, 2}, 306, 200);
    paste(&expected, "font.png", (bs_box){3, 0, 5, 2}, 300, 203);
    expect_screen("main.S68", "", &expected);
}

typedef struct {
    bs_settings settings;
    bs_strings inputs;
    bs_request request;
    bs_diagnostics diagnostics;
    easy_build *build;
} job;

static job *build(const char *words) {
    job *made = bs_alloc(1, sizeof *made);
    parse_words(words, &made->settings, &made->inputs);
    made->request = (bs_request){&made->inputs, &made->settings, .effort = 1, .workers.threads = 1};
    made->build = (easy_build *)bs_build_raster(&bs_easy_back_end, &made->request, &made->diagnostics);
    assert_non_null(made->build);
    return made;
}

static void release(job *made) {
    bs_raster_build_free(&made->build->raster);
    bs_settings_free(&made->settings);
    bs_strings_free(&made->inputs);
    bs_diagnostics_free(&made->diagnostics);
    free(made);
}

TEST(gnu_as_makes_the_bytes_that_were_proved) {
    static const char *const cases[] = {"art.png frame=20x15 erase=123456 font origin=centre",
                                        "art.png frame=4x3 font",
                                        "art.png backdrop scale=3",
                                        "art.png frame=6x6 crop=0,0,12,6 move=1,1 background=000000 clip",
                                        "art.png frame=8x8 crop=0,0,16,8 scale=9 move=2,1 restore=outside",
                                        "painted.png backdrop",
                                        "painted.png optimize=size"};
    save_random("art.png", 40, 30, 5);
    save_painting("painted.png", 96, 40);
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        job *made = build(text("%s syntax=gnu", cases[i]));
        bs_buffer source = {0};
        bs_m68_spell(&made->build->program.draft, M68_GNU, made->build->program.stem, &source);
        write_text("art.s", bs_buffer_text(&source));
        const bs_buffer *proved = &made->build->program.assembly.segments.at->bytes;
        write_file("proved.bin", proved->data, proved->size);
        succeed("m68k-linux-gnu-as -m68000 --fatal-warnings art.s -o art.o && m68k-linux-gnu-ld -Ttext %#x "
                "--defsym outside=%#x -e 0 --oformat binary art.o -o gnu.bin && "
                "truncate -r proved.bin gnu.bin",
                EASY_ORIGIN, EASY_OUTSIDE_ROUTINE);
        assert_same_file("proved.bin", "gnu.bin");
        bs_buffer_free(&source);
        release(made);
    }
}

// The demo ends with the bytes that were proved.
TEST(gnu_as_makes_a_maps_bytes_too) {
    save_painting("level.png", 64, 24);
    succeed("blitsmith compile -t easy68k level.png --map --cell 8x8 --view 30x17 --scroll 1,0 --scroll -9,2 "
            "--effort 0 "
            "-o level.s --demo demo.S68 --json level.json && m68k-linux-gnu-objcopy -I srec -O binary "
            "demo.S68 demo.bin");
    size_t bytes = (size_t)json_integer_value(json_object_get(read_json("level.json"), "bytes"));
    const bs_buffer *demo = read_file("demo.bin");
    write_file("proved.bin", demo->data + demo->size - bytes, bytes);
    succeed("m68k-linux-gnu-as -m68000 --fatal-warnings level.s -o level.o && m68k-linux-gnu-objcopy "
            "--set-section-alignment .text=2 level.o && m68k-linux-gnu-ld -Ttext %#zx -e 0 --oformat binary "
            "level.o -o gnu.bin && "
            "truncate -r proved.bin gnu.bin",
            EASY_ORIGIN + demo->size - bytes);
    assert_same_file("proved.bin", "gnu.bin");
}

TEST(the_proof_notices_a_spoiled_line) {
    static const char *const cases[][3] = {
        {"\ttrap\t#15\t; ", "\tnop\t; ", "the pixel"},
        {"\tbmi.s\t", "\tnop\t; ", "failed its proof"},
        {"\trts", "\tclr.w d5\n\trts", "changed a register"},
        {"\trts", "\tmove.w d0,$3000\n\trts", "wrote to memory"},
        {"\trts", "\tmoveq #88,d0\n\ttrap #15\n\trts", "not certain"},
        {"\trts",
         "\tmoveq #84,d0\n\tmove.w d1,d3\n\tmove.w d2,d4\n\taddq.w #1,d3\n\taddq.w #1,d4\n\ttrap #15\n\trts",
         "not certain"},
        {"\trts", "\tmoveq #82,d0\n\taddi.w #99,d1\n\ttrap #15\n\trts", "outside"},
    };
    save_random("art.png", 16, 16, 6);
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        job *made = build("art.png");
        const char *source = bs_buffer_text(&made->build->program.text), *line = strstr(source, cases[i][0]);
        assert_non_null(line);
        bs_assembly_free(&made->build->program.assembly);
        assert_true(bs_easy_assemble(
            &made->build->program,
            text("%.*s%s%s", (int)(line - source), source, cases[i][1], line + strlen(cases[i][0])),
            &made->build->program.assembly, &made->diagnostics));
        bs_result result = {0};
        assert_false(bs_prove_raster(&made->build->raster, &result, &made->diagnostics));
        assert_int_equal(made->diagnostics.status, BS_CHECK_FAILED);
        assert_contains(made->diagnostics.error, cases[i][2]);
        bs_result_free(&result);
        release(made);
    }
}

static void compile_random(uint64_t seed) {
    static const char *const mixes[][2] = {
        {"erase", "102030"},    {"background", "000000"}, {"clip", ""},      {"origin", "centre"},
        {"font", ""},           {"window", "90x70"},      {"syntax", "gnu"}, {"optimize", "size"},
        {"optimize", "cycles"}, {"max-bytes", "50000"}};
    bs_random random = {seed};
    int shape = bs_random_below(&random, 20);
    int width =
        shape == 0 ? 300 + bs_random_below(&random, 900) : 1 + bs_random_below(&random, shape < 4 ? 3 : 20);
    bs_picture sprite = random_sprite(&random, width,
                                      1 + bs_random_below(&random, shape < 2    ? 2
                                                                   : shape > 17 ? 50
                                                                                : 12));
    save_picture("random.png", &sprite);
    bs_job *made = bs_job_new();
    bs_job_add_input(made, "random.png");
    bs_job_set(made, "target", "easy68k");
    bs_job_set(made, "threads", "1");
    bs_job_set(made, "effort", shape < 12 && shape && seed % 2 ? "1" : "0");
    bool backdrop = seed % 5 == 0;
    if (backdrop)
        bs_job_set(made, "backdrop", NULL);
    for (size_t i = backdrop ? 6 : 0; i < BS_COUNT(mixes); i++)
        if (bs_random_below(&random, 6) == 0 && !bs_setting(&made->settings, mixes[i][0]))
            bs_job_set(made, mixes[i][0], mixes[i][1]);
    bool moves = !backdrop && seed % 7 == 0 && !bs_setting(&made->settings, "erase") &&
                 !bs_setting(&made->settings, "clip");
    if (moves)
        bs_job_set(made, "move", "1,1");
    if (moves && !bs_setting(&made->settings, "background"))
        bs_job_set(made, "restore", "sky_restore");
    if (bs_job_run(made) != BS_OK)
        fail_msg("seed %d: %s", (int)seed, bs_job_error(made));
    assert_same_picture(&sprite, &made->result.preview, "random", 0);
    BS_EACH(const bs_routine, routine, made->result.routines)
        assert_true(routine->verified && routine->floor <= (long)routine->figures[0]);
    bs_job_free(made);
    bs_picture_free(&sprite);
}

TEST(random_sprites_are_proved) {
    for (int seed = 0; seed < rounds(250, 30000); seed++)
        compile_random((uint64_t)seed);
}

TEST(the_search_finds_the_known_tricks) {
    static const struct {
        const char *rows;
        long traps;
    } cases[] = {
        {"11111 12221 12221 11111", 3},                          // one rectangle of two colours
        {"..1.. ..1.. 22222 ..1.. ..1..", 4},                    // a line that runs on beneath another
        {".2.2.2...1.1.1. 1212121.2121212 .2.2.2...1.1.1.", 11}, // a colour that returns
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        save_sprite("art.png", cases[i].rows, true);
        succeed("blitsmith compile -t easy68k art.png --json art.json");
        assert_in_range(figure("art.json", 0, "traps"), 1, cases[i].traps);
    }
    save_sprite("spiral.png",
                "111111111 ........1 1111111.1 1.....1.1 1.111.1.1 1.1...1.1 1.11111.1 1.......1 111111111",
                true);
    assert_contains(succeed("blitsmith compile -t easy68k spiral.png -o -"), "85");
}

static double gain_of(const char *options, size_t routine) {
    succeed("blitsmith compile -t easy68k %s --effort 0 --json art.json -o art.X68", options);
    const json_t *routines = json_object_get(read_json("art.json"), "routines");
    return json_number_value(json_object_get(json_array_get(routines, routine), "gain"));
}

TEST(a_painting_is_never_slower_than_a_loop_over_its_pixels) {
    save_painting("painted.png", 256, 160);
    assert_true(gain_of("painted.png --backdrop", 1) > 1.8);
    const char *source = read_text("art.X68");
    assert_contains(source, "painted_runs");
    assert_contains(source, "painted_pixels");
    assert_true(strlen(source) < (size_t)12 * 256 * 160);
    assert_true(gain_of("painted.png --backdrop --optimize size", 0) > 2);
    assert_true(gain_of("painted.png", 0) > 1.2);
    assert_true(gain_of("painted.png --crop 0,0,16,16 --optimize size", 0) > 1.2);
    assert_true(gain_of("painted.png --crop 0,0,6,5 --backdrop", 1) > 1);

    // A checkerboard has too many shapes for straight code, but only two colours.
    bs_picture board = bs_picture_new(211, 200);
    for (size_t i = 0; i < bs_picture_pixels(&board); i++)
        board.pixels[i] = BS_OPAQUE | test_colour(1 + (int)(i % 2));
    save_picture("board.png", &board);
    bs_picture_free(&board);
    assert_true(gain_of("board.png --backdrop", 0) > 7);
}

// Through steps that have routines, and one that is too long for any.
static const char walk[] =
    " org $1000\nstart jsr sky_draw\n move.w #40,d3\n move.w #30,d4\n jsr hero_0_draw\n"
    "step macro\n move.w #\\1,d3\n move.w #\\2,d4\n move.w #\\3,d0\n move.w #\\4,d1\n"
    " move.w #\\5,d2\n move.w #\\6,d5\n jsr hero_move\n endm\n"
    " step 40,30,0,2,1,1\n step 42,31,1,-1,0,1\n step 41,31,1,25,-9,0\n step 66,22,0,0,-1,0\n step "
    "66,21,0,0,0,1\n"
    " simhalt\n include 'sky.X68'\n include 'hero.X68'\n end start\n";

TEST(a_sprite_moves_over_a_colour_and_over_a_picture) {
    static const char *const cases[][2] = {{"plain.png", "--background 000000"},
                                           {"painted.png", "--restore sky_restore"}};
    bs_picture plain = black_screen();
    save_picture("plain.png", &plain);
    bs_picture_free(&plain);
    save_painting("painted.png", 160, 100);
    save_sprite("small.png", "11111111 12311231 13211341 .11..11.", true);
    succeed("blitsmith compile -t easy68k small.png --scale 12 --effort 0 --preview sheet.png");
    write_text("main.X68", walk);
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        succeed("blitsmith compile -t easy68k %s --name sky --backdrop --effort 0 -o sky.X68", cases[i][0]);
        const char *table = succeed("blitsmith compile -t easy68k sheet.png --name hero --frame 48x48 --move "
                                    "2,1 %s --effort 1 -o hero.X68",
                                    cases[i][1]);
        assert_contains(table, i ? "hero_0_uncover_r2d1" : "hero_0_move_r0d0_to1");
        bs_picture expected = black_screen();
        paste(&expected, cases[i][0], everything, 0, 0);
        paste(&expected, "sheet.png", bs_box_at(48, 0, 48, 48), 66, 21);
        expect_screen("main.X68", "--quirks", &expected);
    }
    expect_failure(shell("blitsmith compile -t easy68k small.png --restore 0x2000"), 2,
                   "the name of a routine");
}

TEST(large_pixels_and_a_known_background_cost_less) {
    save_random("art.png", 16, 16, 7);
    succeed("blitsmith compile -t easy68k art.png --effort 2 --erase 000000 --json plain.json && "
            "blitsmith compile -t easy68k art.png --effort 2 --scale 8 --json large.json && "
            "blitsmith compile -t easy68k art.png --effort 2 --erase 000000 --background 000000 --json "
            "known.json");
    assert_true(figure("large.json", 0, "instructions") < 2 * figure("plain.json", 0, "instructions"));
    assert_true(figure("plain.json", 1, "traps") > 3);
    assert_int_equal(figure("known.json", 1, "traps"), 3);
}

TEST(a_budget_counts_the_table_and_costs_speed) {
    save_random("art.png", 48, 16, 8);
    long last = 0;
    static const int budgets[] = {200000, 20000, 4000, 1240};
    for (size_t i = 0; i < BS_COUNT(budgets); i++) {
        int budget = budgets[i];
        succeed(
            "blitsmith compile -t easy68k art.png --frame 16x16 --effort 1 --max-bytes %d --json art.json",
            budget);
        long cost = figure("art.json", 0, "instructions") + figure("art.json", 1, "instructions") +
                    figure("art.json", 2, "instructions");
        assert_in_range(json_integer_value(json_object_get(read_json("art.json"), "bytes")), 1, budget + 100);
        assert_true(cost > last);
        last = cost;
    }
    expect_failure(shell("blitsmith compile -t easy68k art.png --effort 0 --max-bytes 100"), 3, "at least");
}

TEST(the_manual_has_the_houses_code_and_counts) {
    const char *page = read_text(SOURCE_DIR "/docs/optimiser-easy68k.md");
    succeed(
        "cp '" SOURCE_DIR
        "/docs/images/house.png' . && blitsmith compile -t easy68k house.png --effort 0 --json first.json && "
        "blitsmith compile -t easy68k house.png -o house.X68 --json best.json");
    assert_contains(page, text("takes %d instructions", (int)figure("first.json", 0, "instructions")));
    assert_contains(page, text("| In all | %d |", (int)figure("best.json", 0, "instructions")));
    assert_contains(page, text("```asm\n%s```",
                               succeed("tr -d '\\r' <house.X68 | sed -n '/^house_draw:/,/rts/p' | expand")));
}

TEST(threads_change_nothing) {
    save_random("art.png", 48, 12, 9);
    succeed("for n in 1 3; do blitsmith compile -t easy68k art.png --frame 12x12 --effort 1 --threads $n -o "
            "$n.X68; done");
    assert_same_file("1.X68", "3.X68");
}

TEST(a_demo_shows_the_art) {
    save_random("sky.png", 80, 60, 10);
    for (int gnu = 0; gnu < 2; gnu++) {
        succeed("blitsmith compile -t easy68k sky.png --scale 8 --background 000000 --effort 0 --syntax %s "
                "--demo sky.S68 --preview big.png",
                gnu ? "gnu" : "easy68k");
        bs_picture expected = black_screen();
        paste(&expected, "big.png", everything, 0, 0);
        expect_screen("sky.S68", "--frames 1", &expected);
    }
}

TEST(long_names_stay_apart_and_bad_options_are_refused) {
    save_sprite("the same long beginning of a name 1.png", "12", true);
    save_sprite("the same long beginning of a name 2.png", "21", true);
    outcome result = shell("blitsmith compile -t easy68k the*.png --erase 000000 -o both.X68");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "too long for EASy68K's labels");
    assert_contains(result.out, "the_same_long__no2_draw");
    assert_contains(succeed("blitsmith compile -t easy68k the*.png --erase 000000 -o both.s && "
                            "m68k-linux-gnu-as both.s -o both.o && cat both.h"),
                    "the_same_long_beginning_of_a_name_2_erase(");
    expect_failure(shell("blitsmith compile -t easy68k the*1.png --backdrop --font"), 2,
                   "--font is for sprites");
    expect_failure(shell("blitsmith compile -t easy68k the*1.png -o a.S68"), 2, "--demo");
    expect_failure(shell("blitsmith compile -t easy68k the*1.png --no-draw"), 2, "nothing to compile");
}

RUN_TESTS(CASE(a_student_includes_it_and_draws_anywhere), CASE(a_c_program_draws_prints_and_restores),
          CASE(gnu_as_makes_the_bytes_that_were_proved), CASE(gnu_as_makes_a_maps_bytes_too),
          CASE(the_proof_notices_a_spoiled_line), CASE(random_sprites_are_proved),
          CASE(the_search_finds_the_known_tricks),
          CASE(a_painting_is_never_slower_than_a_loop_over_its_pixels),
          CASE(a_sprite_moves_over_a_colour_and_over_a_picture),
          CASE(large_pixels_and_a_known_background_cost_less),
          CASE(a_budget_counts_the_table_and_costs_speed), CASE(the_manual_has_the_houses_code_and_counts),
          CASE(threads_change_nothing), CASE(a_demo_shows_the_art),
          CASE(long_names_stay_apart_and_bad_options_are_refused))
