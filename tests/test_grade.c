// blitsmith grade.
#include "support/support.h"

#include <expat.h>

static void submit(const char *path, const char *body) {
    write_text(path, text(" org $1000\nstart:\n%s\n simhalt\n end start\n", body));
}

static outcome grade(const char *cases, const char *arguments) {
    write_text("all.cases", text("blitsmith cases 1\n%s\n", cases));
    return shell("blitsmith grade all.cases %s", arguments);
}

// One case on one program. `complaint` is NULL if it should pass.
static void expect_verdict(const char *body, const char *lines, const char *complaint) {
    submit("one.X68", body);
    outcome result = grade(text("case only\n%s", lines), "one.X68");
    if (result.status != (complaint ? 3 : 0))
        fail_msg("%s: status %d: %s%s", lines, result.status, result.out, result.err);
    assert_contains(result.out, complaint ? complaint : "1 of 1 passed");
}

// The nth block of the page.
static const char *block_of(const char *page, int number) {
    const char *start = page;
    for (int i = 0; i <= 2 * number; i++)
        start = strstr(start, "```\n") + 4;
    return text("%.*s", (int)(strstr(start, "```\n") - start), start);
}

TEST(the_manuals_example_is_true) {
    const char *page = read_text(SOURCE_DIR "/docs/grade.md");
    succeed("mkdir class");
    write_text("sum.cases", block_of(page, 0));
    write_text("class/right.X68", block_of(page, 1));
    write_text("class/bytes.X68", block_of(page, 2));
    outcome result = shell("blitsmith grade sum.cases class/*.X68");
    assert_int_equal(result.status, 3);
    assert_string_equal(result.out, block_of(page, 3));
}

TEST(input_and_output) {
    static const char twice[] =
        " moveq #4,d0\n trap #15\n add.l d1,d1\n lea said,a1\n moveq #17,d0\n trap #15\n"
        " simhalt\nsaid dc.b 'Caf',$E9,13,10,'Twice: ',0";
    expect_verdict(twice, "type 21\nprints Caf\xC3\xA9\nprints Twice: 42", NULL);
    expect_verdict(twice, "type 21\ncontains : 42", NULL);
    expect_verdict(twice, "type 20\nprints Caf\xC3\xA9\nprints Twice: 42",
                   "line 2: expected \"Twice: 42\", but got \"Twice: 40\"");
    expect_verdict(twice, "type 21\nprints Caf\xC3\xA9", "line 2: expected no more");
    expect_verdict(twice, "type 21\nprints Caf\xC3\xA9\nprints Twice: 42\nprints Bye",
                   "the output had ended");
    expect_verdict(twice, "type 21\ncontains 43", "expected \"43\" in it");
    expect_verdict(twice, "contains 42", "it waits for a key");
}

TEST(registers_and_memory) {
    static const char store[] =
        " move.w input,d3\n neg.w d3\n move.w d3,result+2\n move.l #$68690000,name\n simhalt\n"
        "input ds.w 1\nresult dc.w 7,0\nname ds.b 4";
    expect_verdict(
        store,
        "set input = 5\nexpect d3.w = -5\nexpect result.w = 7, -5\nexpect name = \"hi\"\nexpect d3.w != 5",
        NULL);
    expect_verdict(store, "set input = 5\nexpect result.w = 7, 5",
                   "result.w, 2 bytes on: expected 5 ($0005), but got -5 ($FFFB)");
    expect_verdict(store, "set input = 5\nexpect d3.w == 5", "Expected d3.w == 5, but it is false");
    expect_verdict(store, "expect name = \"h\"", "but got \"hi\" and more");
    expect_verdict(store, "expect total = 1", "no register or symbol \"total\"");
    write_file("five.bin", "\0\5", 2);
    expect_verdict(store, "load five.bin@input\nexpect d3.w = -5", NULL);
}

TEST(a_routine_is_called_with_arguments_and_a_budget) {
    static const char add[] = " simhalt\nplus move.l 4(sp),d0\n add.w 8(sp),d0\n clr.l d2\n rts\n"
                              "lopsided move.l d0,-(sp)\n rts";
    expect_verdict(
        add, "call plus\npush 2.w\npush 40.l\nexpect d0 = 42\npreserve d3-d7\ncycles 50\ninstructions 4",
        NULL);
    expect_verdict(add, "call plus\npreserve d2", "D2 must be preserved");
    expect_verdict(add, "call plus\ncycles 49", "at most 49 cycles, but it took 50");
    expect_verdict(add, "call plus\ninstructions 3", "at most 3 instructions, but it took 4");
    expect_verdict(add, "call lopsided\nset d0 = $4000\nexpect d0 = $4000", "left 4 bytes on the stack");
}

TEST(an_argument_is_pushed_whole_or_refused) {
    static const char first[] =
        " simhalt\nfirst move.l 4(sp),d0\n rts\nendless moveq #1,d0\n simhalt\ntable dc.w 1";
    expect_verdict(first, "call first\npush &table\nexpect d0 = &table", NULL);
    expect_verdict(first, "call first\npush -2.l\nexpect d0 = -2", NULL);
    expect_verdict(first, "call first\npush (70000).l\nexpect d0 = 70000", NULL);
    expect_verdict(first, "call first\npush 70000\nexpect d0 = 70000", "does not fit in 16 bits");
    expect_verdict(first, "call endless\nexpect d0 = 1", "before the routine returned");
}

TEST(cases_are_read_as_people_type_them) {
    static const char minus[] = " moveq #-2,d3\n moveq #';',d4\n lea start,a1";
    expect_verdict(minus,
                   "points 2 # it's hard\nexpect d3.b = %11111110 ; all but one\nexpect d4 = ';'\n"
                   "expect d4 = #59\nexpect d4 = +59\nexpect d3.w < 0 && d3 > -3 && d4 >= 0 && d3.b > 200",
                   NULL);
    expect_verdict(minus, "expect d3.w >= 0", "it is false");
    expect_verdict(minus, "expect d3 & 1 = 0", "write (d3 & 1) == 0");
    expect_verdict(minus, "expect a1 = \"x\"", "write [a1]");
}

TEST(the_panel_and_the_picture) {
    static const char copy[] = "again move.b $E00012,$E00010\n bra again";
    expect_verdict(copy, "hold switch-0 switch-3\nframes 2\nexpect $E00010.b = 9", NULL);
    write_text("press.replay", "blitsmith replay 1\n1\n2 switch-7\n");
    expect_verdict(copy, "replay press.replay\nexpect $E00010.b = $80", NULL);

    static const char dot[] =
        " move.l #$FF,d1\n moveq #80,d0\n trap #15\n moveq #%d,d1\n moveq #9,d2\n moveq #82,d0\n trap #15";
    submit("model.X68", text(dot, 5));
    succeed("blitsmith run model.X68 --headless --screenshot dot.png");
    expect_verdict(text(dot, 5), "picture dot.png", NULL);
    expect_verdict(text(dot, 6), "picture dot.png",
                   "2 pixels differ. At (5, 9) expected #ff0000, but got #000000");
}

TEST(a_routine_of_another_machine_is_called_too) {
    write_text(
        "twice.asm",
        " org 0\n fcc \"g GCE 2026\"\n fcb $80\n fdb $FD0D\n fcb 0\nmain bra main\ntwice addd ,x\n rts\n");
    succeed("blitsmith asm -t vectrex twice.asm -o twice.vec");
    outcome result = grade("case a\nstart main\nset d = 20\nset x = $C900\nset $C900.w = 22\ncall "
                           "twice\nexpect d = 42\npreserve y u",
                           "twice.vec");
    assert_int_equal(result.status, 0);
    assert_contains(grade("case a\nexpect d = 42", "twice.vec").out, "never ends");
}

TEST(a_bad_submission_fails_alone) {
    succeed("mkdir -p all/folder all/empty");
    submit("all/good.X68", " moveq #7,d0");
    submit("all/folder/MAIN.x68", " moveq #7,d0");
    submit("all/typo.X68", " mvoe #7,d0");
    submit("all/loop.X68", "again bra again");
    submit("all/sleep.X68", "again moveq #100,d1\n moveq #23,d0\n trap #15\n bra again");
    submit("all/flood.X68",
           "again lea start,a1\n moveq #13,d0\n trap #15\n moveq #3,d0\n trap #15\n bra again");
    submit("all/babble.X68",
           "again lea words,a1\n moveq #14,d0\n trap #15\n bra again\nwords dc.b 'again',13,0");
    submit("all/writer.X68",
           " lea name,a1\n moveq #52,d0\n trap #15\n moveq #7,d0\n simhalt\nname dc.b 'made.txt',0");
    submit("all/reader.X68",
           " lea name,a1\n moveq #51,d0\n trap #15\n addq.w #7,d0\n simhalt\nname dc.b 'good.X68',0");
    write_text("all/copier.X68", " include 'good.X68'\n");
    outcome result = grade("limit 100000\ncase seven\nexpect d0.w = 7\ncase again\nexpect d0.w = 7", "all/*");
    assert_int_equal(result.status, 3);
    static const char *const complaints[] = {"good              2/2",
                                             "folder            2/2",
                                             "typo.X68:3",
                                             "still running after 100000 instructions",
                                             "without end",
                                             "far more than the case expects",
                                             "writes or deletes a file",
                                             "expected 7 ($0007), but got 9",
                                             "includes another submission",
                                             "has no main.X68",
                                             "2 of 11 passed"};
    for (size_t i = 0; i < BS_COUNT(complaints); i++)
        assert_contains(result.out, complaints[i]);
    assert_false(exists("all/made.txt"));
}

TEST(no_case_sees_what_an_earlier_one_did) {
    submit(
        "count.X68",
        " addq.w #1,runs\n lea name,a1\n moveq #59,d0\n trap #15\n move.w d0,d7\n moveq #52,d0\n trap #15\n"
        " simhalt\nruns dc.w 0\nname dc.b 'note.txt',0");
    assert_int_equal(
        grade("writes-files\nexpect runs = 1\nexpect d7.w = 2\ncase a\ncase b\ncase c", "count.X68").status,
        0);
}

TEST(names_and_output_stay_text) {
    submit("=1+1 <b>\"&\xE9\x1B.X68",
           " lea said,a1\n moveq #14,d0\n trap #15\n simhalt\nsaid dc.b '=cmd|]]><',7,$81,0");
    outcome result = grade("case @first\nprints no", "./=1* --csv r.csv --json r.json --junit r.xml");
    assert_null(strpbrk(result.out, "\x1B\x07"));
    assert_contains(read_text("r.csv"),
                    "out of,\"'@first\",notes\r\n\"'=1+1 <b>\"\"&\xC3\xA9?\",0,1,0,\"'@first: Output");
    const json_t *submission = json_array_get(json_object_get(read_json("r.json"), "submissions"), 0);
    assert_string_equal(json_string_value(json_object_get(submission, "name")), "=1+1 <b>\"&\xC3\xA9?");
    XML_Parser parser = XML_ParserCreate(NULL);
    const bs_buffer *xml = read_file("r.xml");
    assert_int_equal(XML_Parse(parser, (const char *)xml->data, (int)xml->size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_contains(read_text("r.xml"), "tests=\"1\" failures=\"1\"");
}

TEST(bad_cases_are_refused_with_their_line) {
    static const char *const cases[][2] = {
        {"case a\nexpct d0 = 1", "all.cases:3: no line begins with \"expct\". Did you mean expect?"},
        {"case a\npoints many", "all.cases:3: points takes a number"},
        {"case a\ncall x\ncall y", "all.cases:4: \"call\" is here twice"},
        {"case a\nhold switch-9", "no key \"switch-9\""},
        {"case a\nprints x\ncase a", "already a case"},
        {"case a\ncall x\nuntil y\nprints z", "both call and until"},
        {"case a\ntype 1", "expects nothing"},
        {"case a\npicture none.png", "none.png"},
        {"option sped 5", "no machine has an option \"sped\""},
        {"", "has no cases"},
    };
    submit("one.X68", "");
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        expect_failure(grade(cases[i][0], "one.X68"), 1, cases[i][1]);
    expect_failure(grade("case a\nprints x", "absent.X68"), 1, "no such submission");
    expect_failure(grade("case a\nprints x", "one.X68 --csv one.X68"), 2, "is an input");
    write_text("new.cases", "blitsmith cases 2\n");
    expect_failure(shell("blitsmith grade new.cases one.X68"), 1, "Use a newer one");
    write_text("windows.cases", "\xEF\xBB\xBF"
                                "Blitsmith Cases 1\r\nCASE a\r\n\tExpect D0 = 0\r\n");
    succeed("blitsmith grade windows.cases one.X68");
}

RUN_TESTS(CASE(the_manuals_example_is_true), CASE(input_and_output), CASE(registers_and_memory),
          CASE(a_routine_is_called_with_arguments_and_a_budget), CASE(an_argument_is_pushed_whole_or_refused),
          CASE(cases_are_read_as_people_type_them), CASE(the_panel_and_the_picture),
          CASE(a_routine_of_another_machine_is_called_too), CASE(a_bad_submission_fails_alone),
          CASE(no_case_sees_what_an_earlier_one_did), CASE(names_and_output_stay_text),
          CASE(bad_cases_are_refused_with_their_line))
