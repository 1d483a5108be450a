// The profiler, on a IIGS program whose costs are known, and the readers of symbols.
#include "machines/symbols.h"
#include "support/support.h"

#include <math.h>

// Each pass calls `short` three times and `long` once. The tenth also calls `rare`, and the fifth is loading.
// `long` points the stack elsewhere, as compiled sprites do.
static void make_disk(void) {
    write_text("main.s", ".p816\n.smart\n"
                         "start: sep #$30\n ldy #0\n"
                         "main: lda #3\n sta f:$FFB117\n iny\n"
                         " jsr short\n jsr short\n jsr short\n jsr long\n"
                         " cpy #10\n bne :+\n jsr rare\n"
                         ": cpy #5\n bne :+\n lda #5\n sta f:$FFB117\n jsr loader\n"
                         ": lda #1\n sta f:$FFB117\n"
                         ": lda f:$E1C019\n bmi :-\n: lda f:$E1C019\n bpl :-\n bra main\n"
                         "short: .res 47, $EA\n rts\n"
                         "long: tsc\n tcd\n lda #$80\n tcs\n ldx #200\n"
                         "long_loop: dex\n bne long_loop\n tdc\n tcs\n rts\n"
                         "rare: .res 997, $EA\n rts\n"
                         "loader: .res 2000, $EA\n rts\n");
    succeed("cl65 -t none -g --start-addr 0xC00 -Ln game.sym -o game.bin main.s && "
            "blitsmith pack -t iigs game.bin@0xC00 -o game.po");
}

static const json_t *symbol(const json_t *profile, const char *name) {
    const json_t *symbols = json_object_get(profile, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(symbols, i), "name")), name) == 0)
            return json_array_get(symbols, i);
    return NULL;
}

// Fast memory runs at 2.86 MHz, less up to a tenth for its refresh.
static void assert_cycles(double microseconds, int cycles) {
    assert_in_range(lround(microseconds * 2.864), cycles - 2, cycles * 112 / 100);
}

TEST(costs_and_calls_go_to_their_symbols) {
    make_disk();
    assert_contains(succeed("blitsmith profile game.po --frames 40 --json profile.json"), "\nshort ");
    succeed("blitsmith run game.po --headless --frames 40 --json run.json");
    const json_t *profile = read_json("profile.json"), *brief = symbol(profile, "short"),
                 *rare = symbol(profile, "rare");
    assert_true(json_equal(json_object_get(profile, "work"), json_object_get(read_json("run.json"), "work")));
    assert_int_equal(json_figure(brief, "calls", NULL), 3 * json_figure(profile, "passes", NULL));
    assert_int_equal(json_figure(symbol(profile, "long"), "calls", NULL),
                     json_figure(profile, "passes", NULL));
    assert_cycles(json_figure(brief, "call", "min"), 100);
    assert_cycles(json_figure(brief, "call", "max"), 100);
    assert_cycles(json_figure(brief, "frame", "mean"), 300);
    assert_cycles(json_figure(symbol(profile, "long"), "call", "mean"), 1019);
    assert_null(symbol(profile, "long_loop"));
    assert_null(symbol(profile, "loader"));
    assert_int_equal(json_figure(rare, "calls", NULL), 1);
    assert_int_equal(json_figure(rare, "frame", "min"), 0);
    assert_cycles(json_figure(rare, "worst_frame", "cost"), 2000);

    succeed("blitsmith profile game.po --frames 40 --from %.0f --group sh,lo --json later.json",
            json_figure(profile, "work", "max_frame") + 1);
    const json_t *later = read_json("later.json");
    assert_null(symbol(later, "rare"));
    assert_cycles(json_figure(symbol(later, "lo*"), "frame", "min"), 1019);
}

static const json_t *call_from(const json_t *profile, const char *name, const char *place) {
    const json_t *callers = json_object_get(profile, "callers");
    for (size_t i = 0; i < json_array_size(callers); i++) {
        const json_t *call = json_array_get(callers, i);
        if (strcmp(json_string_value(json_object_get(call, "name")), name) == 0 &&
            strstr(json_string_value(json_object_get(call, "from")), place))
            return call;
    }
    fail_msg("%s is not called from %s", name, place);
    return NULL;
}

static double a_pass(const json_t *profile, const json_t *object, const char *key) {
    return json_figure(object, key, NULL) / json_figure(profile, "passes", NULL);
}

// EASy68K's unit is the instruction, so each figure can be counted from the source.
TEST(a_routine_costs_all_that_it_calls_from_each_place) {
    write_text("calls.X68", " ORG $1000\n"
                            "main BSR outer\n BSR leaf\n MOVEQ #3,D1\n BSR nested\n"
                            " MOVEQ #94,D0\n TRAP #15\n BRA main\n"
                            "outer BSR leaf\n BSR leaf\n BRA tail\n"
                            "tail NOP\n RTS\n"
                            "leaf NOP\n NOP\n RTS\n"
                            "nested SUBQ #1,D1\n BEQ nested_end\n BSR nested\nnested_end RTS\n"
                            " END main\n");
    assert_contains(succeed("blitsmith profile calls.X68 --frames 9 --callers --json calls.json"), "(main+");
    const json_t *profile = read_json("calls.json");
    static const struct {
        const char *name, *place;
        int own, total;
    } expected[] = {{"outer", "(main)", 3, 11},        {"leaf", "(outer)", 3, 3},
                    {"leaf", "(outer+", 3, 3},         {"leaf", "(main+", 3, 3},
                    {"tail", "a jump in outer", 2, 2}, {"nested", "(main+", 11, 11}};
    for (size_t i = 0; i < BS_COUNT(expected); i++) {
        const json_t *call = call_from(profile, expected[i].name, expected[i].place);
        assert_float_equal(a_pass(profile, call, "calls"), 1, 0);
        assert_float_equal(a_pass(profile, call, "own"), expected[i].own, 0);
        assert_float_equal(a_pass(profile, call, "total"), expected[i].total, 0);
    }
    assert_float_equal(a_pass(profile, call_from(profile, "main", "no call"), "total"),
                       json_figure(profile, "work", "mean"), 0.01);
}

TEST(callers_survive_a_stack_that_points_elsewhere) {
    make_disk();
    succeed("blitsmith profile game.po --frames 40 --json profile.json");
    const json_t *profile = read_json("profile.json");
    assert_cycles(a_pass(profile, call_from(profile, "long", "(main+"), "total"), 1019);
    assert_cycles(a_pass(profile, call_from(profile, "short", "(main+"), "total"), 100);
    assert_float_equal(a_pass(profile, call_from(profile, "main", "no call"), "total"),
                       json_figure(profile, "work", "mean"), 0.5);
}

TEST(a_compiled_routine_is_one_row) {
    bs_picture flat = bs_picture_new(64, 64);
    for (size_t i = 0; i < bs_picture_pixels(&flat); i++)
        flat.pixels[i] = BS_OPAQUE | test_colour((int)i / 64 / 8);
    save_picture("flat.png", &flat);
    bs_picture_free(&flat);
    write_text("game.X68", " ORG $1000\nSTART MOVEQ #10,D3\n MOVEQ #10,D4\n MOVEQ #32,D1\n MOVEQ #32,D2\n"
                           " JSR flat_restore\n MOVEQ #94,D0\n TRAP #15\n BRA START\n"
                           " INCLUDE 'flat.X68'\n END START\n");
    succeed("blitsmith compile -t easy68k flat.png --backdrop --effort 0 -o flat.X68 && "
            "blitsmith profile game.X68 --frames 5 --json profile.json");
    assert_contains(read_text("flat.X68"), "flat_l");
    const json_t *profile = read_json("profile.json");
    assert_int_equal(json_array_size(json_object_get(profile, "symbols")), 2);
    assert_int_equal(json_array_size(json_object_get(profile, "callers")), 2);
    assert_float_equal(a_pass(profile, symbol(profile, "flat_restore"), "calls"), 1, 0);
}

TEST(a_budget_makes_it_a_check) {
    make_disk();
    succeed("blitsmith profile game.po --frames 40 --budget 1500,short=120,10%% --budget rare=5%%");
    expect_failure(shell("blitsmith profile game.po --frames 40 --budget 1000 --json kept.json"), 3,
                   "over the budget of 1000");
    assert_true(exists("kept.json"));
    expect_failure(shell("blitsmith profile game.po --frames 40 --budget short=100"), 3, "short takes 1");
    expect_failure(shell("blitsmith profile game.po --budget shrot=100"), 2, "no symbol or group \"shrot\"");
    expect_failure(shell("blitsmith profile game.po --budget much"), 2, "--budget takes a cost");
    expect_failure(shell("blitsmith profile game.po --budget ''"), 2, "--budget takes a cost");
    expect_failure(shell("blitsmith profile game.po --frames 9 --from 9 --budget 1"), 1, "no frame of play");
    expect_failure(shell("blitsmith profile game.po --frames 40 --report game.po"), 2, "is an input");
    expect_failure(shell("rm game.sym && blitsmith profile game.po --frames 40"), 0, "no symbols were found");
}

static void check_elf(const char *prefix, const char *flags) {
    write_text("a.c", "int count; static int twice(int x) { return 2 * x; }\n"
                      "void _start(void) { for (;;) count = twice(count); }\n");
    succeed("%sgcc %s -nostdlib -static a.c -o a.elf", prefix, flags);
    bs_symbols symbols = {0};
    bs_diagnostics diagnostics = {0};
    assert_true(bs_read_symbols("a.elf", &symbols, &diagnostics));
    static const char *const names[] = {"count", "twice", "_start"};
    for (size_t i = 0; i < BS_COUNT(names); i++) {
        const bs_label *label = bs_find_label(&symbols, names[i]);
        assert_non_null(label);
        assert_contains(succeed("%snm a.elf | grep ' %s$'", prefix, names[i]), text("%08x ", label->address));
        assert_int_equal(label->is_function, i > 0);
    }
    assert_null(bs_find_label(&symbols, "$t"));
    bs_symbols_free(&symbols);

    const bs_buffer *whole = read_file("a.elf");
    bs_random random = {1};
    for (int round = 0; round < rounds(200, 20000); round++) {
        uint8_t *bytes = bs_duplicate(whole->data, whole->size);
        for (int i = 0; i < 20; i++) // the tables are at the end
            bytes[whole->size - 1 - (size_t)bs_random_below(&random, 600)] = (uint8_t)bs_random_next(&random);
        write_file("b.elf", bytes, round ? whole->size : whole->size / 2);
        if (bs_read_symbols("b.elf", &symbols, &diagnostics))
            assert_int_not_equal(round, 0);
        else
            assert_contains(diagnostics.error, "b.elf: ");
        bs_diagnostics_free(&diagnostics);
        bs_symbols_free(&symbols);
        free(bytes);
    }
}

TEST(elf_symbols_agree_with_nm) {
    check_elf("arm-none-eabi-", "-mthumb");
    check_elf("m68k-linux-gnu-", "");
}

RUN_TESTS(CASE(a_routine_costs_all_that_it_calls_from_each_place),
          CASE(callers_survive_a_stack_that_points_elsewhere), CASE(a_compiled_routine_is_one_row),
          CASE(costs_and_calls_go_to_their_symbols), CASE(a_budget_makes_it_a_check),
          CASE(elf_symbols_agree_with_nm))
