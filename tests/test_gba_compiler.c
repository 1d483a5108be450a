// The GBA compiler: random sprites, the proof's own vigilance, its figures, and its options.
#include "machines/gba/cartridge.h"
#include "project/job.h"
#include "support/gba.h"
#include "support/options.h"
#include "support/support.h"
#include "targets/gba/build.h"

static void maybe(bs_job *job, bs_random *random, int one_in, const char *option, const char *value) {
    if (bs_random_below(random, one_in) == 0)
        bs_job_set(job, option, value);
}

static void mix_options(bs_job *job, bs_random *random, bool paletted, int width) {
    parse_words("target=gba threads=1", &job->settings, NULL);
    bs_job_set(job, "mode", paletted ? "4" : "3");
    bs_job_set(job, "effort", bs_random_below(random, 6) ? "0" : "1");
    maybe(job, random, 4, "optimize", "size");
    maybe(job, random, 4, "background", bs_random_below(random, 2) ? "black" : "123456");
    maybe(job, random, 4, "erase", "ff8800");
    maybe(job, random, 5, "restore", bs_random_below(random, 2) ? "backdrop" : "0x02020000");
    maybe(job, random, 5, "save", NULL);
    maybe(job, random, 8, "clip", NULL);
    maybe(job, random, 8, "clip-rows", NULL);
    maybe(job, random, 3, "origin", bs_random_below(random, 2) ? "centre" : "bottom");
    maybe(job, random, width < GBA_WIDTH - 2 ? 4 : INT32_MAX, "aligned", NULL);
    maybe(job, random, 4, "screen", "page");
    maybe(job, random, 3, "iwram", bs_random_below(random, 2) ? "0" : "600");
    maybe(job, random, 8, "no-dma", NULL);
    maybe(job, random, 12, "max-bytes", "1000000");
    if (paletted)
        maybe(job, random, 3, "remap", NULL);
}

TEST(random_sprites_are_proved_in_both_modes) {
    for (int seed = 0; seed < rounds(250, 50000); seed++) {
        bs_random random = {(uint64_t)seed};
        int shape = bs_random_below(&random, 30);
        int width = shape == 0   ? GBA_WIDTH - bs_random_below(&random, 5)
                    : shape == 1 ? 60 + bs_random_below(&random, 150)
                                 : 1 + bs_random_below(&random, shape < 7 ? 3 : 24);
        const bs_picture *sprite = save_random_sprite("random.png", (uint64_t)seed, width,
                                                      1 + bs_random_below(&random, shape < 3 ? 3 : 14));
        bs_job *job = bs_job_new();
        bs_job_add_input(job, "random.png");
        mix_options(job, &random, seed & 1, width);
        if (bs_job_run(job) != BS_OK)
            fail_msg("seed %d: %s", seed, bs_job_error(job));
        assert_same_picture(sprite, &job->result.preview, "random", 7);
        BS_EACH(const bs_routine, routine, job->result.routines)
            assert_true(routine->verified && routine->floor <= routine->cycles);
        bs_job_free(job);
    }
}

// ---- With the linked program in hand ----

static gba_build *build;

static void start(const char *words) {
    static bs_strings inputs;
    static bs_settings settings;
    static bs_request request = {.inputs = &inputs, .settings = &settings, .effort = 1, .workers.threads = 1};
    bs_diagnostics diagnostics = {0};
    bs_raster_build_free((bs_raster_build *)build);
    bs_strings_free(&inputs);
    bs_settings_free(&settings);
    parse_words(words, &settings, &inputs);
    build = (gba_build *)bs_build_raster(&bs_gba_back_end, &request, &diagnostics);
    if (!build)
        fail_msg("%s", diagnostics.error);
    bs_diagnostics_free(&diagnostics);
}

// The complaint, or "".
static const char *prove(void) {
    bs_result result = {0};
    bs_diagnostics diagnostics = {0};
    bool proved = bs_prove_raster(&build->raster, &result, &diagnostics);
    assert_int_equal(diagnostics.status, proved ? BS_OK : BS_CHECK_FAILED);
    const char *complaint = text("%s", proved ? "" : diagnostics.error);
    bs_result_free(&result);
    bs_diagnostics_free(&diagnostics);
    return complaint;
}

// Proves the program with one word of IWRAM replaced.
static const char *prove_with(size_t index, uint32_t word) {
    uint8_t *bytes = build->program.iwram.data + 4 * index, saved[4];
    memcpy(saved, bytes, 4);
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
    const char *complaint = prove();
    memcpy(bytes, saved, 4);
    return complaint;
}

static const char ship[] = "...1234567.. ..1F000F2345 .12345678.9. 123456789ABC ..0......F..";

TEST(removing_any_one_instruction_fails_the_proof) {
    save_sprite("ship.png", ship, true);
    for (int mode = 3; mode <= 4; mode++) {
        start(text("ship.png mode=%d", mode));
        assert_string_equal(prove(), "");
        const bs_arm_code *code = &build->program.pieces.at->code;
        int spoilt = 0;
        for (size_t i = 0; i < code->count; i++)
            if (code->at[i].kind == ARM_INSTRUCTION || code->at[i].kind == ARM_BRANCH) {
                if (!*prove_with(i, bs_arm_alu(ARM_MOV, 0, 0, 0)))
                    fail_msg("mode %d passed without word %zu, %08X", mode, i, code->at[i].word);
                spoilt++;
            }
        assert_true(spoilt > 20);
    }
}

// Proves the program with each instruction of a piece left out in turn, and gives how many went unnoticed.
static int unnoticed_removals(const char *name) {
    const bs_arm_piece *piece = build->program.pieces.at;
    while (strcmp(piece->name, name) != 0)
        piece++;
    bool in_rom = piece->section == ARM_IN_ROM;
    uint8_t *words = in_rom ? build->program.rom.data + (piece->address - GBA_PROGRAM_AT)
                            : build->program.iwram.data + (piece->address - GBA_IWRAM);
    int unnoticed = 0;
    for (size_t i = piece->entry; i < piece->code.count; i++) {
        uint8_t saved[4];
        memcpy(saved, words + 4 * i, 4);
        if (piece->code.at[i].kind == ARM_ADDRESS) // the entry beside it
            memcpy(words + 4 * i, words + 4 * (i ^ 1), 4);
        else
            memcpy(words + 4 * i, (const uint8_t[]){0x00, 0x00, 0xA0, 0xE1}, 4);
        unnoticed += !*prove();
        memcpy(words + 4 * i, saved, 4);
    }
    return unnoticed;
}

TEST(tables_printers_and_movers_are_proved_too) {
    save_sprite("pair.png", "12.3.4 5.6.78", true);
    start("pair.png frame=3x2 font characters=AB");
    assert_int_equal(unnoticed_removals("pair_draw_table"), 0);
    assert_int_equal(unnoticed_removals("pair_print"), 0);
    start("pair.png frame=3x2 font characters=AB clip");
    assert_int_equal(unnoticed_removals("pair_print_clip"), 0);
    start("pair.png frame=3x2 move=1,1 background=black");
    assert_int_equal(unnoticed_removals("pair_move_blocks"), 0);
}

TEST(random_sprites_move_in_both_modes) {
    for (int seed = 0; seed < rounds(24, 3000); seed++) {
        bs_random random = {(uint64_t)seed};
        int width = 1 + bs_random_below(&random, 9), height = 1 + bs_random_below(&random, 6);
        save_random_sprite("random.png", (uint64_t)seed, width * (1 + seed % 3), height);
        bs_job *job = bs_job_new();
        bs_job_add_input(job, "random.png");
        parse_words(text("target=gba threads=1 effort=0 frame=%dx%d mode=%d move=%s %s", width, height,
                         3 + seed % 2, seed & 4 ? "2,0" : "1,1",
                         seed & 2 ? "background=123456" : "restore=backdrop"),
                    &job->settings, NULL);
        maybe(job, &random, 4, "aligned", NULL);
        maybe(job, &random, 3, "origin", "centre");
        maybe(job, &random, 4, "screen", "page");
        maybe(job, &random, 3, "iwram", "900");
        if (bs_job_run(job) != BS_OK)
            fail_msg("seed %d: %s", seed, bs_job_error(job));
        bs_job_free(job);
    }
}

TEST(the_proof_names_each_kind_of_misbehaviour) {
    save_sprite("dot.png", "12", true);
    start("dot.png");
    size_t body = gba_code_of(build->raster.routines.at)->versions[GBA_FASTEST].body;
    assert_contains(prove_with(body, bs_arm_single(ARM_BYTE, 1, 0, 0, ARM_OFFSET)), "stores a byte");
    assert_contains(prove_with(body, bs_arm_single(ARM_HALF, 1, 0, 4, ARM_OFFSET)), "outside its box");
    assert_contains(prove_with(body, bs_arm_alu(ARM_MOV, 7, 0, 0)), "r4 to r11");
    assert_contains(prove_with(body, bs_arm_alu(ARM_MOV, ARM_PC, 0, ARM_LR)), "Thumb state");
    assert_contains(prove_with(body, bs_arm_alu(ARM_SUB, ARM_PC, ARM_PC, bs_arm_immediate(8))),
                    "does not return");
    assert_contains(prove_with(body, ARM_RETURN), "the pixel (0, 0) of its box");
}

static void assert_header_compiles(void) {
    assert_string_equal(
        succeed("for language in 'c -std=c89' c++; do arm-none-eabi-gcc -Wall -Wextra -pedantic "
                "-fsyntax-only -include art.h -x $language /dev/null || exit; done 2>&1"),
        "");
}

static void assert_assembles(const char *words) {
    start(words);
    const bs_settings *settings = build->raster.request->settings;
    const char *options = "";
    for (size_t i = 0; i < settings->names.count; i++)
        options = text("%s --%s %s", options, settings->names.at[i], settings->values.at[i]);
    succeed("blitsmith compile -t gba --effort 1 -o art.s %s %s", build->raster.request->inputs->at[0],
            options);
    size_t own_iwram =
        build->program.iwram.size - (build->options.screen && !build->options.defines_screen ? 4 : 0);
    size_t page = GBA_IWRAM + own_iwram; // where the proof kept the user's variable
    write_text("link.ld", text("backdrop = %d; page = %d; SECTIONS { .text %d : { *(.text) } .iwram %d : { "
                               "*(.iwram) *(.data) } }",
                               GBA_EWRAM, (int)page, GBA_PROGRAM_AT, GBA_IWRAM));
    assert_string_equal(succeed("(arm-none-eabi-as art.s -o art.o && arm-none-eabi-ld --no-warn-rwx-segments "
                                "-T link.ld art.o -o art.elf && "
                                "arm-none-eabi-objcopy -O binary -j .text art.elf rom.bin && "
                                "arm-none-eabi-objcopy -O binary -j .iwram art.elf iwram.bin) 2>&1"),
                        "");
    write_file("proved-rom.bin", build->program.rom.data, build->program.rom.size);
    write_file("proved-iwram.bin", build->program.iwram.data, own_iwram);
    assert_same_file("proved-rom.bin", "rom.bin");
    assert_same_file("proved-iwram.bin", "iwram.bin");
    assert_header_compiles();
}

static void save_noise(const char *path, int width, int height, int colours) {
    bs_picture noise = bs_picture_new(width, height);
    bs_random random = {1};
    for (size_t i = 0; i < bs_picture_pixels(&noise); i++)
        noise.pixels[i] =
            BS_OPAQUE | (uint32_t)((uint64_t)(1 + bs_random_below(&random, colours)) * 0x9E3779B1 & 0xF8F8F8);
    save_picture(path, &noise);
    bs_picture_free(&noise);
}

TEST(gnu_as_makes_the_bytes_that_were_proved) {
    static const char *const options[] = {
        "erase=black restore=backdrop save clip clip-rows origin=centre iwram=4000",
        "background=black erase=black frame=7x12 font characters=ABC",
        "aligned restore=0x02010000 also-flip=h,v iwram=1000",
        "frame=7x12 crop=0,0,14,12 move=1,0 restore=backdrop iwram=2000",
        "frame=7x12 font characters=ABC clip clip-rows screen=page",
    };
    for (size_t i = 0; i < (size_t)rounds(2, 100) * BS_COUNT(options); i++) {
        save_random_sprite("art.png", i, 21, 12);
        assert_assembles(text("art.png mode=%zu %s", 3 + i % 2, options[i % BS_COUNT(options)]));
    }
    save_noise("noise.png", GBA_WIDTH, 3, 30000);
    assert_assembles("noise.png iwram=100 clip");
    assert_contains(read_text("art.s"), "start DMA 3");
}

TEST(a_files_name_stays_text) {
    save_sprite("r0.png", ship, true);
    succeed("cp r0.png '2nd try (gr\xC3\xB6\xC3\x9F"
            "er).png' && cp r0.png 'x\n .error *\\ \".png' && blitsmith compile -t gba --effort 0 r0.png "
            "2nd*.png x*.png -o art.s");
    assert_string_equal(succeed("arm-none-eabi-gcc -c art.s 2>&1"), "");
    assert_header_compiles();
}

// ---- As a user sees it ----

static const json_t *compile(const char *arguments) {
    succeed("blitsmith compile -t gba %s --json figures.json", arguments);
    return json_object_get(read_json("figures.json"), "routines");
}

static long figure(const json_t *routines, size_t index, const char *key) {
    return (long)json_integer_value(json_object_get(json_array_get(routines, index), key));
}

static bool is_in_iwram(const json_t *routines, size_t index) {
    const json_t *routine = json_array_get(routines, index);
    bool fast = strcmp(json_string_value(json_object_get(routine, "memory")), "iwram") == 0;
    assert_int_equal(json_is_true(json_object_get(routine, "approximate")), !fast);
    return fast;
}

TEST(a_tile_and_a_fill_meet_their_figures) {
    save_noise("tile.png", 32, 32, 8);
    assert_in_range(figure(compile("tile.png --aligned --effort 1"), 0, "cycles"), 1024, 3962 * 10 / 23);
    save_noise("fill.png", GBA_WIDTH, GBA_HEIGHT, 1);
    assert_in_range(figure(compile("fill.png --effort 0"), 0, "cycles"), 38400, 40000);
    const json_t *small = compile("fill.png --effort 0 --max-bytes 200");
    assert_true(figure(small, 0, "bytes") <= 200 && figure(small, 0, "cycles") < 58000);
    expect_failure(shell("blitsmith compile -t gba fill.png --effort 0 --max-bytes 200 --no-dma"), 3,
                   "--max-bytes is 200");
}

TEST(iwram_goes_to_the_routines_that_gain_most) {
    save_noise("solid.png", 48, 8, 1); // long STMs, which hide the cartridge's slowness
    save_sprite("dots.png", "1.2.3.4.5.6. .7.8.9.A.B.C 1.2.3.4.5.6. .7.8.9.A.B.C", true);
    const json_t *both = compile("solid.png dots.png --aligned --effort 1");
    assert_true(is_in_iwram(both, 0) && is_in_iwram(both, 1));
    const json_t *one = compile(text("solid.png dots.png --aligned --effort 1 --iwram %ld",
                                     figure(both, 0, "bytes") + figure(both, 1, "bytes") - 1));
    assert_true(!is_in_iwram(one, 0) && is_in_iwram(one, 1));
    assert_true(figure(one, 0, "cycles") > figure(both, 0, "cycles"));
    assert_contains(succeed("blitsmith compile -t gba dots.png --iwram 0 --effort 0"), "~");
}

TEST(in_mode_4_the_outline_gets_index_0) {
    save_sprite("ring.png", ".3333. 311223 311223 .3333.", true);
    long kept = figure(compile("ring.png --mode 4 --effort 1 --write-palette kept.hex"), 1, "cycles");
    assert_true(figure(compile("ring.png --mode 4 --effort 1 --remap --write-palette moved.hex"), 1,
                       "cycles") < kept);
    assert_string_equal(succeed("sed -n 1p moved.hex"), succeed("sed -n 4p kept.hex"));
}

TEST(the_manual_has_the_toadstools_code_and_cycles) {
    static const char toadstool[] = "'" SOURCE_DIR "/docs/images/toadstool.png' --aligned";
    const char *page = read_text(SOURCE_DIR "/docs/optimiser-gba.md");
    long hurried = figure(compile(text("%s --effort 0", toadstool)), 0, "cycles");
    assert_contains(page, text("it takes %ld cycles", hurried));
    long searched = figure(compile(text("%s -o toadstool.s", toadstool)), 0, "cycles");
    assert_contains(page, text("| In all | %ld |", searched));
    const char *listing = succeed("sed -n '/^toadstool_draw:/,/[.]word/p' toadstool.s");
    assert_contains(page, text("```\n%s```", listing));
}

TEST(threads_change_nothing) {
    save_random_sprite("sheet.png", 7, 40, 10);
    succeed("for n in 1 3; do blitsmith compile -t gba sheet.png --frame 10x10 --effort 1 --threads $n -o "
            "$n.s; done");
    assert_same_file("1.s", "3.s");
}

static void assert_header_is_right(const char *path, const char *title) {
    const uint8_t *header = read_file(path)->data;
    unsigned sum = 0x19;
    for (int i = 0xA0; i <= 0xBD; i++)
        sum += header[i];
    assert_int_equal(sum % 256, 0);
    assert_int_equal(header[0xB2], 0x96);
    assert_string_equal((const char *)header + 0xA0, title);
}

TEST(a_logo_comes_only_from_the_users_own_cartridge) {
    save_sprite("ship.png", ship, true);
    succeed("blitsmith compile -t gba ship.png --effort 0 --demo blank.gba");
    assert_header_is_right("blank.gba", "BLANK");
    assert_false(bs_gba_has_logo(read_file("blank.gba")));
    expect_failure(shell("blitsmith pack -t gba blank.gba -o out.gba --logo-from blank.gba"), 1,
                   "its logo is blank");
    expect_failure(shell("blitsmith pack -t gba blank.gba -o out.gba --logo-from ship.png"), 1,
                   "not a Game Boy Advance cartridge");
    expect_failure(shell("blitsmith pack -t gba ship.png -o out.gba"), 1, "does not begin with a branch");
    assert_false(exists("out.gba"));

    uint8_t donor[256] = {[3] = 0xEA, [0xB2] = 0x96};
    bs_random_fill(&(bs_random){1}, donor + 4, 156);
    write_file("mine.gba", donor, sizeof donor);
    succeed("blitsmith pack -t gba blank.gba -o packed.gba --logo-from mine.gba && "
            "blitsmith compile -t gba ship.png --effort 0 --demo demo.gba --logo-from mine.gba");
    assert_memory_equal(read_file("packed.gba")->data + 4, donor + 4, 156);
    assert_memory_equal(read_file("demo.gba")->data + 4, donor + 4, 156);
    assert_header_is_right("demo.gba", "DEMO");
    expect_failure(shell("blitsmith compile -t gba ship.png --effort 0 --demo mine.gba --logo-from mine.gba"),
                   2, "overwritten");
}

TEST(options_that_cannot_apply_are_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"--or", "plain drawing is faster"},
        {"--syntax ca65", "always for GNU as"},
        {"--remap", "mode 3 has none"},
        {"--write-palette p.hex", "no palette"},
        {"--mode 5", "from 3 to 4"},
        {"--restore 0x06000000", "in EWRAM"},
        {"--screen 1up", "C variable"},
        {"--no-draw", "nothing to compile"},
        {"--logo-from a.gba", "--demo"},
        {"-o ship.h", "End its name in .s"},
        {"--screen page --restore page", "points at the screen"},
    };
    save_sprite("ship.png", ship, true);
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell("blitsmith compile -t gba ship.png %s", cases[i][0]), 2, cases[i][1]);
    save_noise("wide.png", GBA_WIDTH + 1, 1, 2);
    expect_failure(shell("blitsmith compile -t gba wide.png"), 1, "240");
    expect_failure(shell("blitsmith compile -t gba wide.png --crop 0,0,240,1 --origin 1,0 --aligned"), 1,
                   "cannot fit the screen");
    save_noise("rich.png", 40, 40, 30000);
    expect_failure(shell("blitsmith compile -t gba rich.png --mode 4"), 1, "--quantize");
}

// A module that will not load is what a system without libmgba has.
TEST(without_libmgba_only_playing_is_lost) {
    save_sprite("ship.png", ship, true);
    succeed("mkdir bare && cp '" BUILD_DIR
            "/blitsmith' bare && echo broken >bare/blitsmith-mgba.so && bare/blitsmith compile -t gba "
            "ship.png --effort 0 --demo ship.gba && ! ldd bare/blitsmith | grep mgba");
    expect_failure(shell("bare/blitsmith run ship.gba --headless --frames 1"), 1, "install libmgba-dev");
}

RUN_TESTS(CASE(random_sprites_are_proved_in_both_modes), CASE(removing_any_one_instruction_fails_the_proof),
          CASE(tables_printers_and_movers_are_proved_too), CASE(random_sprites_move_in_both_modes),
          CASE(the_proof_names_each_kind_of_misbehaviour), CASE(gnu_as_makes_the_bytes_that_were_proved),
          CASE(a_files_name_stays_text), CASE(a_tile_and_a_fill_meet_their_figures),
          CASE(iwram_goes_to_the_routines_that_gain_most), CASE(in_mode_4_the_outline_gets_index_0),
          CASE(the_manual_has_the_toadstools_code_and_cycles), CASE(threads_change_nothing),
          CASE(a_logo_comes_only_from_the_users_own_cartridge),
          CASE(options_that_cannot_apply_are_refused_with_the_reason),
          CASE(without_libmgba_only_playing_is_lost))
