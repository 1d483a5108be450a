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

RUN_TESTS(CASE(costs_and_calls_go_to_their_symbols), CASE(a_budget_makes_it_a_check),
          CASE(elf_symbols_agree_with_nm))
