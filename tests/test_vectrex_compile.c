// The Vectrex compiler: random drawings, a proof that notices, and the output in use.
#include "support/options.h"
#include "support/support.h"
#include "support/vectrex.h"
#include "targets/vectrex/build.h"
#include "targets/vectrex/harness.h"
#include "targets/vectrex/picture.h"

#define OPEN_SVG                                                                                             \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-128 -128 256 256' fill='none' stroke='#fff' "         \
    "stroke-linecap='round'>"
#define SAMPLE "'" SOURCE_DIR "/samples/lighthouse.svg'"
#define COMPILE "blitsmith compile -t vectrex --effort 0 --json out.json "

static double figure(const char *key) {
    json_t *value =
        json_object_get(json_array_get(json_object_get(read_json("out.json"), "routines"), 0), key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

// ---- Random drawings ----

static double random_place(bs_random *random, int reach) {
    int kind = bs_random_below(random, 8);
    return kind == 0 ? reach * (bs_random_below(random, 3) - 1)
                     : (bs_random_below(random, 200 * reach + 1) - 100 * reach) / 100.0;
}

// Long and short strokes, level ones, chains and dots, at one brightness or several.
static void add_random_frame(bs_random *random, int reach, int paths, bs_buffer *svg) {
    int greys = bs_random_below(random, 3) ? 1 : 3;
    bs_buffer_printf(svg, "<g id='f%zu'>", svg->size);
    for (int i = 0; i < paths; i++) {
        double x = random_place(random, reach), y = random_place(random, reach);
        int step = 1 + bs_random_below(random, bs_random_below(random, 3) ? 12 : 2 * reach);
        bs_buffer_printf(svg, "<path stroke='#%03x' d='M%g %gh0",
                         0xFFF - 0x444 * bs_random_below(random, greys), x, y);
        for (int left = bs_random_below(random, 5); left--;) {
            int level = bs_random_below(random, 6);
            x = level == 0 ? x : fmax(-reach, fmin(reach, x + random_place(random, step)));
            y = level == 1 ? y : fmax(-reach, fmin(reach, y + random_place(random, step)));
            bs_buffer_printf(svg, "L%g %g", x, y);
        }
        bs_buffer_printf(svg, "'/>");
    }
    bs_buffer_printf(svg, "</g>");
}

TEST(random_drawings_are_proved_under_mixed_options) {
    static const char *const profiles[] = {"cautious", "standard", "fast"};
    static const struct {
        const char *options;
        int reach, paths;
    } kinds[] = {{"", 128, 14},
                 {"--sprite", 12, 8},
                 {"--sprite", 100, 6},
                 {"--moved 200", 30, 10},
                 {"--advance 9", 5, 2}};
    static const char *const extras[] = {"",
                                         "",
                                         "",
                                         "--keep-brightness",
                                         "--no-runtime",
                                         "--syntax as09",
                                         "--optimize size",
                                         "--optimize size",
                                         "--idle a:5,b:31*3,c:100",
                                         "--calling gcc6809",
                                         "--calling cmoc --no-runtime"};
    for (int seed = 0; seed < rounds(60, 1500); seed++) {
        bs_random random = {(uint64_t)seed};
        bs_buffer svg = {0};
        int kind = seed % (int)BS_COUNT(kinds),
            ramp = bs_random_below(&random, 2) ? 2 : bs_random_below(&random, 7);
        bs_buffer_printf(&svg, OPEN_SVG);
        add_random_frame(&random, kinds[kind].reach, 1 + bs_random_below(&random, kinds[kind].paths), &svg);
        add_random_frame(&random, kinds[kind].reach, bs_random_below(&random, 2), &svg);
        write_text("random.svg", text("%s</svg>", bs_buffer_text(&svg)));
        bs_buffer_free(&svg);
        const char *extra = extras[bs_random_below(&random, (int)BS_COUNT(extras) - 3 * (kind == 4))],
                   *profile = profiles[seed % 3];
        const char *command = text(
            COMPILE "random.svg --name seed%d --groups 'f*' --profile %s --ramp %d %s %s --demo random.vec",
            seed, profile, ramp, kinds[kind].options, extra);
        outcome run = shell("%s", command);
        if (kind == 4 && seed % 3 == VECTREX_CAUTIOUS && strstr(run.err, "must fit between two zeros"))
            continue;
        if (run.status)
            fail_msg("%s\n%s", command, run.err);
        if (!*extra && figure("bytes") > 600)
            succeed("%s --max-bytes %d", command, (int)figure("bytes") * (5 + seed % 4) / 9);
        assert_true(figure("cycles") > figure("floor"));
        if (ramp == VECTREX_USUAL_RAMP && seed % 4 == 0)
            assert_contains(shell("blitsmith run random.vec --headless --frames 14 --rules %s", profile).err,
                            "Late 0, rules broken 0");
    }
}

// ---- The proof ----

typedef struct {
    bs_settings settings;
    bs_strings inputs;
    bs_request request;
    vx_build build;
} built;

static built *build_from(const char *words) {
    built *self = bs_alloc(1, sizeof *self);
    bs_diagnostics diagnostics = {0};
    parse_words(words, &self->settings, &self->inputs);
    self->request = (bs_request){&self->inputs, &self->settings, .workers.threads = 1};
    assert_true(bs_vx_build(&self->build, &self->request, &diagnostics));
    bs_diagnostics_free(&diagnostics);
    return self;
}

static void free_built(built *self) {
    bs_vx_build_free(&self->build);
    bs_settings_free(&self->settings);
    bs_strings_free(&self->inputs);
    free(self);
}

// Proves the text with a line replaced: the first after `label` that has `mark`. Returns the error, or "".
static const char *proof_after(built *self, const char *label, const char *mark, const char *replacement) {
    bs_buffer *source = &self->build.text.text, kept = *source;
    const char *whole = bs_buffer_text(&kept), *line = strstr(strstr(whole, text("\n%s\n", label)), mark),
               *rest = strchr(line, '\n');
    while (line[-1] != '\n')
        line--;
    *source = (bs_buffer){0};
    bs_buffer_printf(source, "%.*s%s%s", (int)(line - whole), whole, replacement, rest);
    bs_result result = {0};
    bs_diagnostics diagnostics = {0};
    bool good = bs_vx_prove(&self->build, &result, &diagnostics);
    assert_int_equal(diagnostics.status, good ? BS_OK : BS_CHECK_FAILED);
    const char *error = text("%s", good ? "" : diagnostics.error);
    bs_result_free(&result);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(source);
    *source = kept;
    return error;
}

static const char *proof_with(built *self, const char *mark, const char *replacement) {
    return proof_after(self, "art_draw", mark, replacement);
}

TEST(the_proof_notices_a_spoilt_instruction) {
    write_text("art.svg", OPEN_SVG "<path d='M20 20h60M20 50l60 30'/></svg>");
    built *self = build_from("art.svg");
    assert_string_equal(proof_with(self, "rts", " rts"), "");
    assert_contains(proof_with(self, "; light", " nop\n nop"), "fails to light");
    assert_contains(proof_with(self, "blit_wait", ""), "breaks the rule");
    assert_contains(
        proof_with(self, "rts", " lda #$EC\n sta <blit_beam\n mul\n mul\n lda #$CC\n sta <blit_beam\n rts"),
        "wrongly lights");
    assert_contains(proof_with(self, "rts", " clr $C880\n rts"), "writes to $C880");
    assert_contains(proof_with(self, "rts", " leay 1,y\n rts"), "changes S, Y or DP");
    assert_contains(proof_with(self, "rts", " lda #3\n sta <blit_mux\n rts"), "does not end with");
    free_built(self);
}

TEST(the_proof_notices_a_spoilt_runtime_or_table) {
    static const struct {
        const char *label, *mark, *replacement, *message;
    } cases[] = {
        {"blit_move", "ldx     #$7D00", " ldx #$7C00", "blit_move does not reach"},
        {"blit_steady_lit", "choose, brightness", " stu <blit_mux", "the runtime failed"},
        {"blit_list_which", "; light", " nop\n nop", "fails to light"},
        {"blit_delay", "fdb", " fdb $1212,$1212,$1212,$123D", "takes the wrong time"},
        {"blit_sweep", "go", "", "does not reach its corners"},
        {"blit_end", "#$7F", " lda #$7E", "as the BIOS expects"},
        {"art_table", "fdb", " fdb art_draw+1", "art_table is wrong"},
        {"art_f1", "20,-20", " fcb 20,-20,81,-20", "art_f1 is wrong"},
        {"art_f_boxes", "fcb", " fcb 20,-20,80,-21", "art_f_boxes is wrong"},
        {"art_f_table", "fdb", " fdb art_f2", "art_f_table is wrong"},
        {"art_f_table", "art_f_count", "art_f_count equ 3", "art_f_count is wrong"},
        {"art_draw", "yours", " jsr >blit_wait-8", "--idle calls"},
    };
    write_text("art.svg", OPEN_SVG "<path id='f1' d='M20 20h60'/><path id='f2' d='M20 50l60 30'/></svg>");
    built *self = build_from("art.svg table=f* idle=tick:21");
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        assert_contains(proof_after(self, cases[i].label, cases[i].mark, cases[i].replacement),
                        cases[i].message);
    free_built(self);
}

// With a lag, the light comes on before the beam starts. Without, 30 x 4 steps are lost: within the rule, but
// the move before has stopped 40 steps beyond the stroke's start as well.
TEST(the_proof_notices_what_only_a_beam_with_no_lag_shows) {
    write_text("art.svg", OPEN_SVG "<path d='M0 0h10'/></svg>");
    built *self = build_from("art.svg");
    const char *before = " ldb #127\n jsr >blit_brightness\n jsr >blit_release\n"
                         " clr <blit_mux\n nop\n ldd #$0105\n std <blit_mux\n ldd #$0600\n std <blit_scale\n"
                         " jsr >blit_wait-4\n lda #30\n sta <blit_dac\n ldx #$2700\n lda #$EE\n";
    const char *after = " jsr >blit_wait-20\n jmp >blit_zero";
    const char *first = "; draw";
    assert_string_equal(
        proof_with(self, first, text("%s sta <blit_beam\n stx <blit_scale\n%s", before, after)), "");
    assert_contains(proof_with(self, first, text("%s stx <blit_scale\n sta <blit_beam\n%s", before, after)),
                    "with no lag");
    free_built(self);
}

// One ramp of 100 cycles and its settling, less the stores and the call.
TEST(idle_cycles_are_counted_by_the_machine_and_can_be_had) {
    write_text("art.svg", OPEN_SVG "<path d='M0 0h100'/></svg>");
    succeed(COMPILE "art.svg");
    double cycles = figure("cycles"), idle = figure("idle_cycles");
    assert_in_range(idle, 90, 106);
    assert_string_equal(shell(COMPILE "art.svg --idle tick:75").err, "");
    assert_int_equal(figure("cycles"), cycles);
    assert_int_equal(figure("idle_cycles"), 0);
}

TEST(an_end_may_miss_by_one_unit_in_any_direction) {
    const bs_strokes drawing = {&(bs_stroke){{{0, 0}, {10, 0}}, 127}, 1};
    static const bs_point misses[] = {{-1, 0}, {1, 0}, {0, 1}, {-0.6, 0.8}, {0.8, -0.6}};
    for (size_t i = 0; i < 2 * BS_COUNT(misses); i++) {
        double size = i % 2 ? 1.01 : 0.99;
        bs_stroke lit = {{{0, 0}, {10 + misses[i / 2].x * size, misses[i / 2].y * size}}, 127};
        char *fault = bs_vx_compare(&drawing, &(bs_strokes){&lit, 1});
        assert_int_equal(fault != NULL, size > 1);
        free(fault);
    }
}

// The checker bounds this by a sum. Here the beam itself is followed.
TEST(a_longer_ramp_moves_no_end_by_more_than_the_rules_allow) {
    succeed("cp " SAMPLE " art.svg");
    for (int sprite = 0; sprite < 2; sprite++) {
        built *self = build_from(sprite ? "art.svg sprite size=40" : "art.svg");
        bs_assembly assembly;
        bs_buffer image = {0};
        assert_true(bs_vx_assemble(&self->build, "", &assembly, &image, &(bs_diagnostics){0}));
        vx_harness *harnesses[2];
        for (int longer = 0; longer < 2; longer++) {
            harnesses[longer] = bs_vx_harness_new(&image, VECTREX_STANDARD, VECTREX_USUAL_RAMP + longer);
            bs_vx_call(harnesses[longer], bs_assembly_find(&assembly, "blit_begin")->value, 0, VX_JSR);
            bs_vx_call(harnesses[longer], bs_assembly_find(&assembly, "art_draw")->value, 0x7F98, VX_JSR);
        }
        double worst = 0;
        BS_EACH(const bs_stroke, moved, harnesses[1]->lit) {
            double least = INFINITY;
            BS_EACH(const bs_stroke, usual, harnesses[0]->lit)
                least = fmin(least, fmax(fabs(moved->ends[1].x - usual->ends[1].x),
                                         fabs(moved->ends[1].y - usual->ends[1].y)));
            worst = fmax(worst, least);
        }
        assert_true(worst > 0.3 && worst <= 1.5);
        bs_vx_harness_free(harnesses[0]);
        bs_vx_harness_free(harnesses[1]);
        bs_assembly_free(&assembly);
        bs_buffer_free(&image);
        free_built(self);
    }
}

// ---- The output ----

// Runs a cartridge's code, which ends in a loop, and gives the bytes that it left from $C880.
static const char *left_by(const char *code, int count) {
    write_cartridge("game.vec", text("%s\n1 bra 1B\n include \"art.asm\"", code));
    vx_harness *harness = bs_vx_harness_new(read_file("game.vec"), VECTREX_STANDARD, VECTREX_USUAL_RAMP);
    harness->console->cpu.pc = 14;
    while (harness->console->cpu.cycles < VECTREX_FRAME_CYCLES)
        assert_true(bs_vectrex_step(harness->console));
    assert_int_equal(harness->checker.broken, 0);
    const char *bytes = "";
    for (int i = 0; i < count; i++)
        bytes = text("%s%s%d", bytes, i ? " " : "", (int8_t)harness->console->ram[0x80 + i]);
    bs_vx_harness_free(harness);
    return bytes;
}

#define COPY(label, count) " ldx #" label "\n ldb #" #count "\n2 lda ,x+\n sta ,u+\n decb\n bne 2B\n"

TEST(groups_become_tables) {
    write_text("art.svg", OPEN_SVG
               "<g id='floor-1'><path d='M50 20H-30l-10-10'/></g><g id='floor-2'><path d='M0-9v9'/></g>"
               "<rect id='goal' x='100' y='-20' width='28' height='5' fill='red' stroke='none' "
               "display='none'/></svg>");
    assert_contains(shell(COMPILE "art.svg --table 'floor*,goal,pit*' -o art.asm").err, "its table is empty");
    assert_string_equal(
        left_by(" ldu #$C880\n" COPY("art_floor_1", 9)
                    COPY("art_floor_boxes", 8) " ldd #art_floor_count*256+art_pit_count\n std ,u++\n lda "
                                               "[art_floor_table+2]\n ldb #art_goal_right\n std ,u",
                21),
        "2 -30 -20 50 -20 -40 -10 -30 -20 -40 -20 50 -10 0 0 0 9 2 0 1 127");
    write_text("art.svg", OPEN_SVG "<g id='draw'><path d='M0 0h9'/></g></svg>");
    expect_failure(shell(COMPILE "art.svg --table draw"), 1, "must give different symbols");
}

TEST(idle_routines_run_once_each_and_cost_next_to_nothing) {
    succeed(COMPILE SAMPLE);
    double cycles = figure("cycles"), idle = figure("idle_cycles");
    assert_string_equal(shell(COMPILE SAMPLE " --name art --idle 'count:40*12' -o art.asm").err, "");
    assert_true(figure("cycles") <= cycles + 10 && figure("idle_cycles") <= idle - 12 * 40);
    assert_string_equal(
        left_by(" jsr blit_begin\n jsr art_draw\n bra 1F\ncount inc $C880\n mul\n mul\n tfr x,u\n rts", 1),
        "12");
    assert_contains(shell(COMPILE SAMPLE " --idle slow:400").err, "run at its end");
    assert_int_equal(figure("cycles"), cycles + 408);
}

TEST(leaving_restores_what_the_bios_expects) {
    succeed(COMPILE SAMPLE " --name art --size 30 --sprite -o first.asm && " COMPILE SAMPLE
                           " --name other --optimize size --no-runtime -o second.asm");
    succeed("cat first.asm second.asm > art.asm");
    assert_string_equal(
        left_by(
            " lda #$C8\n tfr a,dp\n jsr >blit_begin\n jsr other_draw\n ldd #$2030\n jsr [art_table]\n jsr "
            "blit_end\n"
            " ldd $D00B\n std $C880\n lda $D000\n anda #$1F\n ldb $D001\n std $C882\n lda $D00A\n sta $C884",
            5),
        "-104 -52 1 0 0"); // $98, $CC
}

TEST(a_binary_is_the_source_assembled) {
    succeed(COMPILE SAMPLE " -o art.asm && " COMPILE SAMPLE " -o art.bin --org 0x2000 --threads 1");
    assert_contains(read_text("art.sym"), "lighthouse_draw");
    write_text("placed.asm", " org $2000\n include \"art.asm\"\n");
    succeed("blitsmith asm placed.asm -o placed.vec");
    assert_same_file("art.bin", "placed.vec");
    assert_int_equal(read_file("art.bin")->size,
                     json_integer_value(json_object_get(read_json("out.json"), "bytes")));
}

TEST(as09_source_gives_the_same_bytes) {
    write_text("placed.asm", " org $2000\n include \"art.asm\"\n");
    succeed(COMPILE SAMPLE " --size 60 --moved 100 -o art.bin --org 0x2000");
    succeed(COMPILE SAMPLE
            " --size 60 --moved 100 --syntax as09 -o art.asm && blitsmith asm placed.asm -o placed.vec");
    assert_same_file("art.bin", "placed.vec");
    assert_string_equal(shell("grep -E 'fcb|fdb|[*]' art.asm").out, "");
}

#define TWO_FRAMES OPEN_SVG "<g id='f1'><path d='M-9 2h30'/></g><g id='f2'><path d='M0 0l9 9'/></g></svg>"

// Neither assembler nor either compiler is packaged, so this holds the output to the forms that they took.
TEST(c_gets_a_module_and_a_header) {
    write_text("ship.svg", TWO_FRAMES);
    succeed(COMPILE "ship.svg --sprite --layers --table 'f*' --syntax as6809 -o ship.s");
    static const char *const forms[] = {".area   .text\n",     ".globl  _ship_draw\n_ship_draw:\n",
                                        "*blit_mux",           "#0x0300",
                                        ".word   ship_0_draw", "beq     .-2"};
    for (size_t i = 0; i < BS_COUNT(forms); i++)
        assert_contains(read_text("ship.s"), forms[i]);
    assert_string_equal(shell("sed 's/;.*//' ship.s | grep -E '[$<>]|equ|fcb'").out, "");
    write_text("game.c",
               "#include \"ship.h\"\n#include \"ship.h\"\n"
               "_Static_assert(SHIP_FRAMES == 2 && SHIP_LEFT == -9 && SHIP_F_COUNT == 2, \"\");\n"
               "int play(void) { blit_begin(); blit_brightness(9); ship_draw(1, 2, 1); blit_end();\n"
               "    return ship_f1[0] + ship_f_boxes[0] + ship_f_table[1][0]; }\n");
    succeed("cc -Wall -Werror -fsyntax-only game.c");
    succeed(COMPILE "ship.svg --moved 90 --calling cmoc --no-runtime -o ship.s");
    static const char *const lines[] = {"SECTION code\n", "IMPORT  blit_move\n", "EXPORT  _ship_move\n",
                                        "\nblit_mux "};
    for (size_t i = 0; i < BS_COUNT(lines); i++)
        assert_contains(read_text("ship.s"), lines[i]);
    assert_contains(read_text("ship.h"), "void ship_draw(signed char y, signed char x);");
    write_text("ship.h", "mine");
    expect_failure(shell(COMPILE "ship.svg --calling cmoc -o ship.s"), 1, "ship.h");
}

TEST(the_proof_calls_as_each_compiler_does) {
    write_text("art.svg", TWO_FRAMES);
    for (int cmoc = 0; cmoc < 2; cmoc++) {
        built *self =
            build_from(cmoc ? "art.svg sprite layers calling=cmoc" : "art.svg sprite layers calling=gcc6809");
        assert_string_equal(proof_after(self, "_art_draw", "; x", cmoc ? " ldb 9,s" : " ldb 6,s"), "");
        assert_contains(proof_after(self, "_art_draw", "; x", cmoc ? " ldb 8,s" : " ldb 7,s"),
                        "failed its proof");
        assert_contains(proof_after(self, "_art_draw", "abx", ""), "art_1_draw failed");
        assert_contains(proof_after(self, "_art_draw", "puls", " puls y\n puls x,pc"), "changes U");
        free_built(self);
    }
}

TEST(the_cache_saves_searches_and_changes_nothing) {
    write_text("art.svg", TWO_FRAMES);
    static const char *const options[] = {"--layers --sprite", "--layers --advance 40 --optimize size"};
    for (size_t i = 0; i < BS_COUNT(options); i++) {
        succeed(COMPILE "art.svg %s -o plain.asm", options[i]);
        for (int run = 0; run < 2; run++) {
            succeed(COMPILE "art.svg %s --cache kept -o cached.asm", options[i]);
            assert_same_file("plain.asm", "cached.asm");
        }
    }
    assert_string_equal(succeed("ls kept | wc -l"), "4\n");
    succeed(
        "touch -d '2 minutes ago' kept/* && touch -d '1 minute ago' stamp && sed -i 's/l9 9/l9 8/' art.svg");
    succeed(COMPILE "art.svg --layers --sprite --cache kept -o first.asm");
    assert_string_equal(succeed("find kept -type f -newer stamp | wc -l"), "1\n");
    succeed("truncate -s -3 kept/* && " COMPILE "art.svg --layers --sprite --cache kept -o again.asm");
    assert_same_file("first.asm", "again.asm");
}

TEST(the_manual_has_the_flags_code_and_cycles) {
    const char *page = read_text(SOURCE_DIR "/docs/optimiser-vectrex.md");
    succeed("blitsmith compile -t vectrex '" SOURCE_DIR
            "/docs/images/flag.svg' --scale 1 --json out.json -o flag.asm");
    assert_contains(page, text("```\n%s```", succeed("sed -n '/^flag_draw/,$p' flag.asm")));
    assert_contains(page, text("%d cycles and %d bytes", (int)figure("cycles"), (int)figure("bytes")));
    assert_contains(page, text("takes %d cycles", (int)figure("plain_cycles")));
    assert_contains(page, text("%d of them are idle", (int)figure("idle_cycles")));
}

TEST(fewer_bytes_cost_more_cycles) {
    succeed(COMPILE SAMPLE);
    double cycles = figure("cycles"), bytes = figure("bytes");
    for (int budget = (int)bytes * 2 / 3; budget > 400; budget -= (int)bytes / 3 + 80) {
        succeed(COMPILE SAMPLE " --max-bytes %d", budget);
        assert_true(figure("bytes") <= budget && figure("cycles") > cycles);
        cycles = figure("cycles");
    }
    succeed(COMPILE SAMPLE " --optimize size");
    assert_true(figure("bytes") < bytes / 4 && figure("cycles") >= cycles && figure("gain") > 1.5);
    expect_failure(shell(COMPILE SAMPLE " --max-bytes 100"), 3, "need at least");
}

TEST(frames_that_are_alike_share_code_and_the_preview_shows_the_first) {
    write_text("art.svg", OPEN_SVG "<g><path d='M-100 50.5h50'/></g><g><path d='M-100 50.5h50'/></g></svg>");
    assert_contains(succeed(COMPILE "art.svg --layers --preview art.png --report art.html"),
                    "shares the code");
    assert_contains(read_text("art.html"), "art_1_draw");
    bs_picture preview = load_picture("art.png");
    assert_true(preview.width == 256 && preview.height == 256);
    int lit = 0;
    for (int i = 0; i < 256 * 256; i++)
        lit += preview.pixels[i] >= 0x80000000;
    assert_in_range(lit, 50, 53);
    assert_int_equal(preview.pixels[178 * 256 + 50], 0xFFFFFFFF);
    bs_picture_free(&preview);
}

TEST(what_cannot_be_done_is_refused_and_spares_the_output) {
    static const struct {
        const char *options, *message;
        int status;
    } cases[] = {
        {"--size 300", "the beam is safe only within", 1},
        {"--advance 9 --size 60", "between two zeros", 1},
        {"--profile quick", "cautious", 2},
        {"--idle tick", "--idle takes", 2},
        {"--idle tick:9,tick:10", "one cost", 2},
        {"--idle tick:9 --optimize size", "needs unrolled code", 2},
        {"--org 0", "is for a binary", 2},
        {"--syntax as09 --calling cmoc", "object module", 2},
        {"--syntax as6809 --advance 9", "C cannot promise", 2},
        {"--syntax binary --no-runtime", "nothing outside itself", 2},
        {"--syntax binary --org 0x7F00", "a cartridge has room for", 1},
    };
    write_text("art.asm", "kept");
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell(COMPILE SAMPLE " -o art.asm %s", cases[i].options), cases[i].status,
                       cases[i].message);
    assert_string_equal(read_text("art.asm"), "kept");
}

// The figure is the floor's, of three bytes for each stroke and each move, and not that of a search.
TEST(too_many_separate_strokes_are_refused_without_a_search) {
    bs_buffer svg = {0};
    for (int i = 0; i < 6000; i++)
        bs_buffer_printf(&svg, "M%d %dh1", i % 60 * 2, i / 60);
    write_text("art.svg", text(OPEN_SVG "<path d='%s'/></svg>", bs_buffer_text(&svg)));
    bs_buffer_free(&svg);
    expect_failure(shell(COMPILE "art.svg"), 1, "need at least 36000 bytes");
}

TEST(the_scaffolds_beat_the_hand_tuned_code_even_at_the_least_effort) {
    succeed(COMPILE "%s", corpus("vectors/scaffold.svg"));
    assert_true(figure("cycles") < 11500);
    succeed(COMPILE "%s", corpus("vectors/scaffold-with-rails.svg"));
    assert_true(figure("cycles") < 14000);
}

RUN_TESTS(CASE(random_drawings_are_proved_under_mixed_options), CASE(the_proof_notices_a_spoilt_instruction),
          CASE(the_proof_notices_a_spoilt_runtime_or_table),
          CASE(the_proof_notices_what_only_a_beam_with_no_lag_shows),
          CASE(idle_cycles_are_counted_by_the_machine_and_can_be_had),
          CASE(an_end_may_miss_by_one_unit_in_any_direction),
          CASE(a_longer_ramp_moves_no_end_by_more_than_the_rules_allow), CASE(groups_become_tables),
          CASE(idle_routines_run_once_each_and_cost_next_to_nothing),
          CASE(leaving_restores_what_the_bios_expects), CASE(a_binary_is_the_source_assembled),
          CASE(as09_source_gives_the_same_bytes), CASE(c_gets_a_module_and_a_header),
          CASE(the_proof_calls_as_each_compiler_does), CASE(the_cache_saves_searches_and_changes_nothing),
          CASE(the_manual_has_the_flags_code_and_cycles), CASE(fewer_bytes_cost_more_cycles),
          CASE(frames_that_are_alike_share_code_and_the_preview_shows_the_first),
          CASE(what_cannot_be_done_is_refused_and_spares_the_output),
          CASE(too_many_separate_strokes_are_refused_without_a_search),
          CASE(the_scaffolds_beat_the_hand_tuned_code_even_at_the_least_effort))
