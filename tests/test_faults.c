// Faults and warnings that teach: each has its line, its callers and its likely cause.
#include "support/programs.h"
#include "support/support.h"

static outcome run(const char *image, const char *options) {
    return shell("blitsmith run %s --headless --frames 40 %s", image, options);
}

static void expect_said(outcome result, int status, const char *first, const char *second) {
    expect_failure(result, status, first);
    assert_contains(result.err, second);
}

static int count_warnings(outcome result) {
    int count = 0;
    for (const char *at = result.err; (at = strstr(at, "warning:")); at++)
        count++;
    return count;
}

TEST(a_fault_names_its_line_its_callers_and_the_size) {
    outcome result =
        run(easy68k_program(" LEA SLOT+1,A2\n BSR STORE\n SIMHALT\nSTORE MOVE.L D0,(A2)+\n RTS\nSLOT DS.L 2"),
            "--json out.json");
    expect_said(result, 1, "test.X68:6: stopped at $00100E (STORE)", "writes a long word at the odd address");
    assert_contains(result.err, "Called from START+6 (test.X68:4).");
    const json_t *stop = json_object_get(read_json("out.json"), "stop");
    assert_int_equal(json_figure(stop, "line", NULL), 6);
    assert_contains(json_string_value(json_object_get(stop, "source")), "/test.X68");
    assert_string_equal(json_string_value(json_object_get(stop, "reason")), "fault");
}

TEST(returning_or_jumping_to_what_was_never_loaded_is_a_fault) {
    expect_said(run(easy68k_program(" BSR WORK\n SIMHALT\nWORK MOVE.L D2,-(SP)\n RTS"), ""), 1,
                "test.X68:6: stopped at $00100A (WORK+2)", "left 4 bytes on the stack");
    expect_said(run(easy68k_program(" BSR WORK\n SIMHALT\nWORK MOVE.W (SP)+,D2\n RTS"), ""), 1,
                "test.X68:6:", "took 2 bytes too many");
    expect_said(run(easy68k_program(" RTS"), ""), 1, "test.X68:3:", "No call is under way");
    expect_said(run(easy68k_program(" JSR (A0)"), ""), 1, "test.X68:3:", "null pointer");
    expect_said(run(easy68k_program(" MOVE.L #5,(A0)\n JSR (A0)"), ""), 1, "test.X68:4:", "jumps to $000000");
    expect_said(run(easy68k_program(" NOP\n JMP $9000"), ""), 1,
                "test.X68:4:", "jumps to $009000, where nothing was loaded");
    // As in the original, a program may end by running off its end, or by a branch to there.
    assert_int_equal(run(easy68k_program(" NOP"), "").status, 0);
    assert_int_equal(run(easy68k_program(" BRA DONE\n NOP\nDONE"), "").status, 0);

    expect_said(run(vectrex_program(" bsr work\n bra *\nwork ldx #$4000\n pshs x\n rts"), ""), 1,
                "test.asm:8:", "left 2 bytes on the stack");
    expect_said(run(vectrex_program(" jmp $C900"), ""), 1, "test.asm:4:", "where nothing was loaded");
    expect_said(run(vectrex_program(" nop"), ""), 1, "test.asm:4:", "runs past the end");
    expect_said(run(iigs_program("jsr work\n stp\nwork: pea $4000\nback: rts"), ""), 1, "(back)",
                "left 2 bytes on the stack");
    outcome null_call = run(gba_program("void (*volatile think)(void);\nint main(void) { for (int i = 0;; "
                                        "i++) {\nif (i == 30) think();\nkit_frame(); } }"),
                            "");
    expect_said(null_call, 1, "null pointer? Called from main+", "(main.c:4)");
    expect_failure(run(gba_program("int main(void) { ((void (*)(void))0x02020001)(); }"), ""), 1,
                   "jumps to $02020000, where there is no code");
}

TEST(each_place_that_stores_astray_is_warned_of_once) {
    outcome result = run(gba_program("struct foe { int x, y; } *volatile boss;\nint main(void) { for (;;) "
                                     "{\nboss->y += 1;\n*(volatile int *)0x10000000 = 1;\n"
                                     "*(volatile char *)0x06000001 = 5;\nkit_frame(); } }"),
                         "");
    expect_said(result, 0, "main.c:4: at $", "through a null pointer, to $00000004");
    expect_said(result, 0, "main.c:5: at $", "where there is no memory");
    expect_said(result, 0, "main.c:6: at $", "writes a byte to $06000001");
    assert_int_equal(count_warnings(result), 3);
    result = run(easy68k_program(" MOVE.L #START,$80\nLOOP MOVE.W D0,4(A1)\n BRA LOOP"), "");
    expect_said(result, 0, "test.X68:4: at $", "through a null pointer");
    assert_int_equal(count_warnings(result), 1);
    result = run(vectrex_program(" ldx #0\nloop sta 2,x\n sta $9000\n bra loop"), "");
    expect_said(result, 0, "test.asm:5: at $", "$9000, where there is no RAM");
    assert_int_equal(count_warnings(result), 2);
    result = run(iigs_program("stz 0\n stz 8\n ldy #2\nloop: sta (8),y\n sta f:$400000\n bra loop"), "");
    expect_said(result, 0, "(loop), it writes through a null pointer", "$40/0000, where there is no memory");
    assert_int_equal(count_warnings(result), 2);
}

TEST(reading_what_was_never_written_is_warned_of_on_request) {
    const char *images[] = {
        easy68k_program(" SEQ A\n MOVE SR,A+2\n CLR.W A\n MOVE.W A,D0\n MOVE.W C,D0\nBAD MOVE.W B,D0\n "
                        "SIMHALT\nC DC.W 1\nA DS.W 2\nB DS.W 1"),
        iigs_program("stz $4000\n lda $4000\n lda known\nBAD: lda $4002\n stp\nknown: .word 1"),
    };
    for (size_t i = 0; i < BS_COUNT(images); i++) {
        assert_int_equal(count_warnings(run(images[i], "")), 0);
        outcome result = run(images[i], "--warn-unwritten");
        expect_said(result, 0, "(BAD), it reads $", "never written");
        assert_int_equal(count_warnings(result), 1);
    }
    assert_int_equal(count_warnings(run(vectrex_program(" clr $C900\n lda $C900\n lda $C901\n bra *"),
                                        "--warn-unwritten")),
                     1);
    assert_int_equal(count_warnings(run(gba_program("static volatile int n; int main(void) { n++; n = "
                                                    "*(volatile int *)0x02030000; for (;;) kit_frame(); }"),
                                        "--warn-unwritten")),
                     1);
}

TEST(recursion_without_end_is_a_fault) {
    static const char down[] =
        " LEA $9000,SP\n MOVE.W #%d,D0\n BSR DOWN\n SIMHALT\nDOWN SUBQ.W #1,D0\n BEQ UP\n BSR DOWN\nUP RTS";
    assert_int_equal(run(easy68k_program(text(down, 1000)), "").status, 0);
    expect_said(run(easy68k_program(text(down, 0)), ""), 1, "test.X68:9:", "call itself without end");
    expect_said(run(easy68k_program(" LEA $9000,SP\nDOWN MOVEM.L D0-D7,-(SP)\n BSR DOWN"), ""), 1,
                "test.X68:5:", "call itself without end");
}

TEST(a_cartridges_places_and_callers_are_named_truly) {
    outcome result = run(vectrex_program("last jsr $F192"), "--memory '$C900'");
    expect_failure(result, 1, "calls the BIOS");
    assert_null(strstr(result.err, "Called from"));
    assert_contains(text("%s%s", result.out, result.err), "$C900: ");
}

TEST(the_debug_log_is_shown) {
    const char *cartridge = gba_program("static void say(const char *s) { for (int i = 0; s[i]; i++) "
                                        "((volatile char *)0x4FFF600)[i] = s[i];\n"
                                        "*(volatile short *)0x4FFF700 = 0x103; }\n"
                                        "int main(void) { *(volatile unsigned short *)0x4FFF780 = 0xC0DE; "
                                        "say(\"hello, game\"); say(\"bye\"); }");
    outcome result = run(cartridge, "");
    assert_string_equal(result.out, "hello, game\nbye\n");
    assert_int_equal(count_warnings(result), 0);
}

RUN_TESTS(CASE(a_fault_names_its_line_its_callers_and_the_size),
          CASE(returning_or_jumping_to_what_was_never_loaded_is_a_fault),
          CASE(each_place_that_stores_astray_is_warned_of_once),
          CASE(reading_what_was_never_written_is_warned_of_on_request),
          CASE(recursion_without_end_is_a_fault), CASE(a_cartridges_places_and_callers_are_named_truly),
          CASE(the_debug_log_is_shown))
