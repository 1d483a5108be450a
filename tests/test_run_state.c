// The start and the end of a run: presets, the final state, and what is said beside the program's output.
#include "support/programs.h"
#include "support/support.h"

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// Adds up D2 words of TABLE into TOTAL and D1.
#define SUM                                                                                                  \
    " LEA TABLE,A0\n CLR.L D1\n BRA NEXT\nLOOP ADD.W (A0)+,D1\nNEXT DBRA D2,LOOP\n MOVE.L D1,TOTAL\n "       \
    "SIMHALT\n"                                                                                              \
    "TABLE DS.W 4\nTOTAL DS.L 1\nNAME DS.B 6\nAFTER"

TEST(registers_and_memory_are_preset_and_shown) {
    const char *program = easy68k_program(SUM);
    outcome result =
        shell("blitsmith run %s --headless --set d2=3 --set 'table.w=10,$20,-1' --set 'name=\"a,b\"' "
              "--registers --memory total --memory table --memory name.b:4 --json out.json",
              program);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "D1=00000029");
    assert_contains(result.err, "(TOTAL): 00000029\n");
    assert_contains(result.err, "(TABLE): 000A 0020 FFFF FFFF\n");
    assert_contains(result.err, "(NAME): 61 2C 62 00  a,b.\n");
    const json_t *report = read_json("out.json"),
                 *total = json_array_get(json_object_get(report, "memory"), 0);
    assert_int_equal(json_figure(report, "registers", "d1"), 41);
    assert_int_equal(json_figure(report, "instructions", NULL), 12);
    assert_int_equal(json_figure(report, "cycles", NULL), 12 + 6 + 10 + 3 * (10 + 8) + 14 + 20);
    assert_int_equal(json_integer_value(json_array_get(json_object_get(total, "values"), 0)), 41);
    assert_string_equal(string_at(json_object_get(report, "stop"), "reason"), "end");
}

TEST(further_images_load_as_data) {
    const char *program = easy68k_program(SUM);
    write_file("my@data.bin", "\0\1\0\2", 4);
    write_text("data.X68", " ORG $5000\nHERE DC.L $CAFE\n END HERE\n");
    succeed("blitsmith asm data.X68 -o data.S68");
    assert_contains(
        succeed(
            "blitsmith run %s --headless --load my@data.bin@table --load data.S68 --set d2=2 --memory total "
            "--memory '$5000.l' 2>&1",
            program),
        "00000003\n$005000 (AFTER+16338): 0000CAFE");
    expect_failure(shell("blitsmith run %s --headless --load my@data.bin", program), 2, "say where it goes");
    expect_failure(shell("blitsmith run %s --headless --load my@data.bin@0xFFFFFF", program), 1,
                   "no RAM at $1000000");
    expect_failure(shell("blitsmith run %s --headless --load data.S68 --json data.S68", program), 2,
                   "is an input");
}

TEST(bad_presets_are_refused) {
    static const char *const cases[][2] = {
        {"--set d2", "an assignment is like"},
        {"--set tabel=1", "no register or symbol \"tabel\""},
        {"--set table.b=256", "does not fit in 8 bits"},
        {"--set d1=1/0", "divides by zero"},
        {"--set 'd1=(1'", "is missing"},
        {"--memory table:0", "from 1 to"},
        {"--set-at nowhere", "\"nowhere\""},
        {"--set d1=1,2", "makes no sense"},
    };
    const char *program = easy68k_program(SUM);
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(shell("blitsmith run %s --headless %s", program, cases[i][0]), 2, cases[i][1]);
}

// The loader would overwrite anything that was set at power-on.
TEST(presets_can_wait_for_a_place) {
    const char *disk = iigs_program("begin: lda value\n asl\n sta f:$E10400\n stp\nvalue: .word 1\nafter:");
    assert_contains(
        succeed(
            "blitsmith run %s --headless --frames 9 --set-at begin --set value=21 --memory '$E1/0400.w' 2>&1",
            disk),
        "$E1/0400: 002A");
    expect_failure(shell("blitsmith run %s --headless --frames 9 --set-at after --set a=1", disk), 0,
                   "never got to after");
}

TEST(the_summary_never_joins_the_output) {
    const char *program = easy68k_program(
        " MOVEQ #7,D1\n MOVEQ #3,D0\n TRAP #15\n MOVE.B #$B0,D1\n MOVEQ #6,D0\n TRAP #15\n SIMHALT");
    assert_contains(succeed("blitsmith run %s --headless 2>&1", program), "7\xB0\n1 frames");
    assert_string_equal(succeed("blitsmith run %s --headless --quiet --json out.json 2>&1", program),
                        "7\xB0");
    assert_string_equal(string_at(read_json("out.json"), "output"), "7\xC2\xB0");
}

TEST(no_output_replaces_an_input_or_another_output) {
    const char *disk = iigs_program(": bra :-");
    expect_failure(shell("blitsmith run %s --headless --frames 1 --trace test.sym", disk), 2, "is an input");
    expect_failure(shell("blitsmith profile %s --report test.sym", disk), 2, "is an input");
    assert_int_equal(shell("blitsmith run %s --headless --frames 1 --trace a --wav ./a", disk).status, 2);
    assert_int_equal(shell("blitsmith run %s --headless --frames 1 --frames 2", disk).status, 2);
    assert_false(exists("a"));
}

RUN_TESTS(CASE(registers_and_memory_are_preset_and_shown), CASE(further_images_load_as_data),
          CASE(bad_presets_are_refused), CASE(presets_can_wait_for_a_place),
          CASE(the_summary_never_joins_the_output), CASE(no_output_replaces_an_input_or_another_output))
