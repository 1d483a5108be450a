// The debugger, from the terminal and as a library.
#include "debug/debugger.h"
#include "support/bugs.h"
#include "support/options.h"
#include "support/programs.h"
#include "support/support.h"

static outcome debug(const char *image, const char *options, const char *commands) {
    write_text("commands.txt", commands);
    return shell("timeout 100 blitsmith debug '%s' --headless %s < commands.txt", image, options);
}

static const char *answers(const char *image, const char *commands) {
    outcome result = debug(image, "--frames 100", commands);
    if (result.status)
        fail_msg("%s%s", result.out, result.err);
    return result.out;
}

// Each of the texts between "|" comes after the one before.
static void assert_in_order(const char *whole, const char *parts) {
    char *rest = text("%s", parts);
    const char *at = whole;
    for (const char *part; (part = strsep(&rest, "|")); at += strlen(part))
        if (!(at = strstr(at, part))) {
            fail_msg("\"%s\" is not where it should be in:\n%s", part, whole);
            return;
        }
}

TEST(a_bug_is_found_by_a_watchpoint_and_by_running_backwards) {
    for (int which = 0; which < PLANTED_BUGS; which++) {
        planted_bug bug = plant_bug(which);
        const char *name = bs_path_name(bug.source), *culprit = text("%s:%d", name, bug.bug_line);
        const char *to_end = text("break %s:%d\ncontinue\n", name, bug.end_line);
        const char *listed = strstr(answers(bug.image, "info variables lives\n"), "lives = ");
        assert_non_null(listed);
        assert_null(strstr(listed + 1, "lives = "));
        assert_in_order(
            answers(bug.image, text("break clear\ncontinue\nwatch lives\ncontinue\nbt\n")),
            text("Breakpoint 1.|changed from 3 to 0 by|%s.|#1 |%s:%d", culprit, name, bug.call_line));
        assert_in_order(
            answers(bug.image, text("%sprint lives\nwho-wrote lives\nprint lives\nreverse-finish\n", to_end)),
            text("lives = 0|Went back|%s,|lives = 3|%s:%d,", culprit, name, bug.call_line));
        assert_in_order(
            answers(bug.image,
                    text("%swatch lives\nreverse-continue\ndelete\nbreak %s if lives == 3\nrc\np lives\n",
                         to_end, culprit)),
            text("about to be changed from 3 to 0|%s.|Breakpoint 3.|%s,|lives = 3", culprit, culprit));
        assert_in_order(
            answers(bug.image, text("tbreak %s:%d\nc\nnext\nreverse-next\nstep\nbt\nfinish\np lives\n", name,
                                    bug.call_line)),
            text(":%d,|:%d,|:%d,|clear|#1|lives = 0", bug.call_line, bug.end_line, bug.call_line));
    }
}

TEST(lines_are_known_through_includes_and_macros) {
    write_text("twice.inc", "TWICE MACRO\n ADD.L \\1,\\1\n ADDQ.L #1,\\1\n ENDM\nHELP MOVEQ #1,D3\n RTS\n");
    write_text("main.X68", " ORG $1000\n INCLUDE 'twice.inc'\nSTART TWICE D1\n TWICE D2\n* nothing\n BSR "
                           "HELP\n SIMHALT\n END START\n");
    succeed("blitsmith asm main.X68 -o main.S68");
    for (int i = 0; i < 2; i++) {
        const char *image = i ? "main.S68" : "main.X68";
        assert_in_order(answers(image, "step\nstep\nnext\nstep\nlist\n"),
                        "main.X68:3,|twice.inc:3,|main.X68:4,|main.X68:6,|twice.inc:5,|=>   5\tHELP");
        assert_in_order(answers(image, "break TWICE.INC:3\nbreak main.X68:5\nc\nc\np d1\np d2\nc\n"),
                        "and 1 more places|main.X68:6|d1 = 1 |d2 = 0 |Breakpoint 2.");
    }
    write_text("main.lines", "blitsmith lines 2\n");
    expect_failure(shell("blitsmith run main.S68 --headless"), 1, "only version 1");
    write_text("main.lines", "blitsmith lines 1\n$1000 2 7 1\n");
    expect_failure(shell("blitsmith run main.S68 --headless"), 1, "main.lines:2: the line table is damaged");
    expect_failure(shell("blitsmith asm main.X68 -o main.S68"), 1, "did not write this file");
}

TEST(constants_are_known_as_values_and_as_places) {
    write_text("equ.X68", "LIVES EQU $2000\nMOST EQU 3\n ORG $1000\nSTART MOVEQ #0,D1\nMORE ADDQ.B #1,D1\n"
                          " MOVE.B D1,LIVES\n BRA MORE\n END START\n");
    succeed("blitsmith asm equ.X68 -o equ.S68");
    for (int i = 0; i < 2; i++)
        assert_in_order(answers(i ? "equ.S68" : "equ.X68",
                                "p most*2\ntbreak more if d1 == MOST\nc\np lives.b\nwatch lives.b\nc\n"),
                        "most*2 = 6|lives.b = 3|changed from 3 to 4");
}

// It reads two numbers, prints each doubled, and appends each to a file.
#define DOUBLER                                                                                              \
    " LEA NAME,A1\n MOVEQ #51,D0\n TRAP #15\n MOVE.L D1,D6\n LEA HELD,A1\n MOVEQ #1,D2\n MOVEQ #53,D0\n "    \
    "TRAP #15\n MOVEQ #1,D7\n"                                                                               \
    "LOOP MOVEQ #4,D0\n TRAP #15\n ADD.L D1,D1\nSHOW MOVEQ #3,D0\n TRAP #15\n DBRA D7,LOOP\n"                \
    " ADDQ.B #1,HELD\n MOVE.L D6,D1\n MOVEQ #0,D2\n MOVEQ #55,D0\n TRAP #15\n MOVEQ #1,D2\n MOVEQ #54,D0\n " \
    "TRAP #15\n MOVEQ #50,D0\n TRAP #15\n"                                                                   \
    "DONE SIMHALT\nNAME DC.B 'count.txt',0\nHELD DC.B 0\nAFTER"

TEST(going_back_repeats_no_output_and_no_write_to_a_file) {
    const char *program = easy68k_program(DOUBLER);
    write_text("count.txt", "1");
    const char *said = answers(program, "c\ntype 4321\nc\ntype 1111\nc\nrc\nc\np held\nrc\nstepi 9\n");
    assert_in_order(
        said,
        "waits for input|8642|waits for input|2222|has ended|start of the program|has ended|held = 50 ");
    assert_null(strstr(strstr(said, "8642") + 1, "8642"));
    assert_string_equal(read_text("count.txt"), "2");
    // A change makes a new future, in which it does print again.
    write_text("typed.txt", "5\n6\n7\n");
    assert_in_order(debug(program, "--stdin typed.txt --read-only",
                          "b show\nc\nc\nrc\nset d1=777\ndelete\nc\nrc\nc\np d1\n")
                        .out,
                    "10\n|77714|start of|ended");
}

TEST(a_fault_stops_it_and_can_be_gone_back_from) {
    outcome result = debug(easy68k_program(" BSR WORK\n SIMHALT\nWORK MOVE.L D2,-(SP)\n RTS"), "",
                           "c\nbt\nc\nset d1=1\nrs\nstack 2\nrs\n");
    assert_in_order(
        result.out,
        "Fault: it returns to $000000|test.X68:6,|#1 |test.X68:3|test.X68:6,|: 0000 0000\n|test.X68:5,");
    assert_in_order(result.err, "can only go backwards|Step back first");
    assert_int_equal(result.status, 1);
}

TEST(the_stack_is_shown_no_further_than_memory_goes) {
    assert_in_order(answers(easy68k_program(" MOVE.W #$1234,-(SP)\n SIMHALT"), "stack\nstep\nstack\n"),
                    "The stack is empty.|$FFFFFE: 1234\n");
}

TEST(advance_leaves_no_breakpoint_behind) {
    assert_in_order(answers(easy68k_program(" NOP\nEARLY NOP\nLATE NOP\n SIMHALT"),
                            "tbreak early\nadvance late\ninfo break\nset variable d0 = 5\nc\np d0\n"),
                    "Breakpoint 1.|There are none.|has ended|d0 = 5 ");
}

TEST(a_register_is_not_watched_as_if_it_were_memory) {
    outcome result = debug(easy68k_program(" NOP\n SIMHALT"), "", "s\nwatch d3\nwho-wrote a0\nwatch [a0]\n");
    assert_in_order(result.err, "write [d3]|write [a0]");
    assert_contains(result.out, "Watchpoint 1: 2 bytes at $000000");
}

TEST(bad_commands_are_refused_and_it_goes_on) {
    const char *program = easy68k_program(" NOP\n SIMHALT");
    outcome result = debug(program, "",
                           "brak 3\nbreak nowhere\nbreak 99\nbreak other.X68:1\nb 3 if d1 ==\nwatch\ndelete "
                           "7\nx/9999999x 0\nstep -1\nrs\nfinish\n"
                           "who-drew 1\nwho-drew 999,0\nup\nset d0.b=300\ninfo what\np 1+2*3\n");
    assert_in_order(result.err, "Did you mean break|\"nowhere\"|no code at or after line "
                                "99|\"other.X68\"|missing at the end|it is written: watch|no breakpoint 7|"
                                "a format is|takes a number|start of the program|no call|who-drew X,Y|640 by "
                                "480|levels 0 to 0|8 bits|info tells");
    assert_contains(result.out, "1+2*3 = 7");
    write_text("script.txt", "\xEF\xBB\xBF# a comment\r\nStep\r\n\r\nwrong\r\nstep\r\n");
    expect_failure(shell("blitsmith debug %s --headless --script script.txt --batch", program), 1,
                   "script.txt:4: there is no command");
}

TEST(the_window_stays_open_while_it_is_stopped) {
    write_text("commands.txt", "next-frame 3\nscreenshot now.png\nrf\n");
    assert_in_order(succeed("ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "
                            "blitsmith debug %s < commands.txt",
                            easy68k_program(" BRA *")),
                    "frame 3|frame 2");
    assert_true(exists("now.png"));
}

// The transcript in the manual is what its commands give.
TEST(the_manual_finds_its_bug) {
    static const char opening[] = "    $ blitsmith debug total.X68 --headless\n", prompt[] = "(blitsmith) ";
    char *rest = strstr(text("%s", read_text(SOURCE_DIR "/docs/debug.md")), opening);
    assert_non_null(rest);
    rest += strlen(opening);
    const char *commands = "", *expected = "";
    for (const char *line; *(line = strsep(&rest, "\n"));) {
        line += strlen("    ");
        if (strncmp(line, prompt, strlen(prompt)) == 0)
            commands = text("%s%s\n", commands, line + strlen(prompt));
        else
            expected = text("%s%s\n", expected, line);
    }
    succeed("cp '" SOURCE_DIR "/samples/debug/total.X68' .");
    assert_string_equal(answers("total.X68", commands), expected);
    assert_string_equal(
        succeed("sed -i 's/MOVE.L  #1/MOVE.W  #1/' total.X68 && blitsmith run total.X68 --headless"), "150");
}

// ---- The games ----

static const char *const games[][2] = {
    {"rocks", "po"}, {"girders", "vec"}, {"hopper", "gba"}, {"lander", "S68"}};

static bs_debugger *open_game(size_t game, const char *options) {
    bs_settings settings = {0};
    parse_words(text("headless read-only %s", options), &settings, NULL);
    bs_debugger *debugger =
        bs_open_debugger(text(BUILD_DIR "/games/%s/%s.%s", games[game][0], games[game][0], games[game][1]),
                         &settings, &(bs_diagnostics){0});
    assert_non_null(debugger);
    bs_settings_free(&settings);
    return debugger;
}

static void finish_motion(bs_debugger *debugger, bs_random *random) {
    static const int keys[] = {BS_KEY_LEFT, BS_KEY_RIGHT, BS_KEY_UP, BS_KEY_RETURN, ' '};
    bs_input input;
    do {
        input = (bs_input){0};
        input.held[keys[bs_random_below(random, BS_COUNT(keys))]] = true;
    } while (bs_go_on(debugger, &input));
}

static bool move(bs_debugger *debugger, bs_motion motion, bool backwards, bs_random *random) {
    bs_diagnostics attempt = {0};
    bool began = bs_begin_motion(debugger, motion, backwards, &attempt);
    bs_diagnostics_free(&attempt);
    finish_motion(debugger, random);
    return began;
}

// Of its registers, clock, screen, sound, and the memory at each label.
static uint64_t fingerprint(const bs_machine *machine) {
    uint64_t hash = machine->type->clock(machine);
    for (int i = 0; machine->type->registers[i].name; i++)
        hash = bs_hash(hash, &(uint32_t){machine->type->get_register(machine, i)}, sizeof(uint32_t));
    BS_EACH(const bs_label, label, machine->symbols.labels)
        hash = bs_hash(hash, &(uint32_t){bs_peek(machine, label->address, 4)}, sizeof(uint32_t));
    for (size_t i = 0; i < bs_picture_pixels(&machine->screen); i++)
        hash = hash * 31 + machine->screen.pixels[i];
    return bs_hash(hash, machine->sound.at, machine->sound.count * sizeof *machine->sound.at);
}

typedef struct {
    uint64_t instructions, state;
} sighting;

TEST(every_state_is_found_again_as_it_was) {
    bs_random random = {7};
    for (size_t game = 0; game < BS_COUNT(games); game++) {
        bs_debugger *debugger = open_game(game, "");
        const bs_machine *machine = debugger->machine;
        BS_VECTOR(sighting) seen = {0};
        sighting last = {0};
        int found_again = 0;
        while (machine->statistics.passes < 5)
            move(debugger, BS_STEP_FRAME, false, &random);
        for (int step = 0; step < rounds(100, 3000) + 20; step++) {
            static const bs_motion motions[] = {BS_STEP_FRAME, BS_STEP_FRAME, BS_STEP_INSTRUCTION,
                                                BS_STEP_INSTRUCTION, BS_STEP_INTO};
            uint64_t before = machine->instructions;
            bool backwards = bs_random_below(&random, 5) < 2;
            bs_motion motion = motions[bs_random_below(&random, BS_COUNT(motions))];
            if (!move(debugger, motion, backwards, &random))
                continue;
            assert_true(backwards ? machine->instructions < before : machine->instructions > before);
            if (motion == BS_STEP_INSTRUCTION)
                assert_int_equal(machine->instructions, backwards ? before - 1 : before + 1);
            uint64_t now = fingerprint(machine);
            BS_EACH(const sighting, earlier, seen)
                if (earlier->instructions == machine->instructions) {
                    assert_int_equal(earlier->state, now);
                    found_again++;
                }
            last = (sighting){.instructions = machine->instructions, .state = now};
            *BS_APPEND(seen) = last;
        }
        assert_true(found_again > 3);
        // And from the very start, by the logged input alone.
        move(debugger, BS_CONTINUE, true, &random);
        assert_int_equal(debugger->halt.reason, BS_AT_START_OF_HISTORY);
        while (machine->instructions < last.instructions || !machine->in_frame)
            bs_advance(&debugger->time, &(bs_input){0}, last.instructions);
        assert_int_equal(fingerprint(machine), last.state);
        free(seen.at);
        bs_close_debugger(debugger);
    }
}

TEST(who_drew_a_pixel_is_found_on_every_machine) {
    assert_in_order(
        answers(easy68k_program(" MOVE.L #$FF,D1\n MOVEQ #80,D0\n TRAP #15\n MOVEQ #5,D1\n MOVEQ #5,D2\n "
                                "MOVEQ #82,D0\nDOT TRAP #15\n MOVEQ #6,D1\n TRAP #15\n SIMHALT"),
                "c\nwho-drew 7,5\nwho-drew 5,5\n"),
        "No instruction has|Went back|(DOT)");
    assert_in_order(
        answers(
            iigs_program("lda #$17\n sep #$20\n sta $C035\ndot: sta f:$012000+160*5+2\n sta f:$012000\n stp"),
            "c\nwho-drew 5,5\n"),
        "Went back|(dot)");
    assert_in_order(
        answers(
            gba_program("int main(void) { *(volatile short *)0x4000000 = 0x403;\n((volatile short "
                        "*)0x6000000)[5 * 240 + 5] = 31;\n*(volatile short *)0x6000000 = 1; for (;;) {} }"),
            "nf 2\nwho-drew 5,5\n"),
        "Went back|main.c:3,");
    // A stroke to the right from the centre, and then one back and upwards.
    assert_in_order(
        answers(vectrex_program(" lda #$80\n sta $D00B\n ldd #$047F\n stb $D001\n sta $D000\n lda #1\n sta "
                                "$D000\n lda #$EE\n sta "
                                "$D00C\n lda #100\n sta $D004\n"
                                "first clr $D005\n bsr wait\n lda #$81\n sta $D001\n lda #20\n sta "
                                "$D004\nsecond clr $D005\n bsr wait\n lda #$CE\n sta $D00C\n bra *\n"
                                "wait lda #$40\n bita $D00D\n beq wait\n mul\n mul\n rts"),
                "nf\nwho-drew 10,10\nwho-drew 400,320\nwho-drew 300,320\nwho-drew 300,320\n"),
        "No instruction has|Went back|(second)|Went back|(first)");
}

TEST(the_call_stack_survives_compiled_sprites) {
    bs_random random = {1};
    bs_debugger *debugger = open_game(0, "");
    const bs_machine *machine = debugger->machine;
    while (machine->statistics.passes < 30)
        move(debugger, BS_STEP_FRAME, false, &random);
    while (bs_stack_top(machine) < 0x2000 || bs_stack_top(machine) > 0x9D00 ||
           bs_program_counter(machine) < 0x20000) // on the screen
        move(debugger, BS_STEP_INSTRUCTION, false, &random);
    bool reaches_main = false;
    for (int level = 0; level < bs_stack_depth(debugger); level++)
        reaches_main |= strstr(bs_name_place(&machine->symbols, bs_level_address(debugger, level),
                                             (char[BS_PLACE_SIZE]){0}),
                               "_main") != NULL;
    assert_true(reaches_main);
    assert_in_range(bs_stack_depth(debugger), 3, 9);
    bs_close_debugger(debugger);
}

RUN_TESTS(CASE(a_bug_is_found_by_a_watchpoint_and_by_running_backwards), CASE(the_manual_finds_its_bug),
          CASE(lines_are_known_through_includes_and_macros),
          CASE(constants_are_known_as_values_and_as_places),
          CASE(going_back_repeats_no_output_and_no_write_to_a_file),
          CASE(a_fault_stops_it_and_can_be_gone_back_from),
          CASE(the_stack_is_shown_no_further_than_memory_goes), CASE(advance_leaves_no_breakpoint_behind),
          CASE(a_register_is_not_watched_as_if_it_were_memory), CASE(bad_commands_are_refused_and_it_goes_on),
          CASE(the_window_stays_open_while_it_is_stopped), CASE(every_state_is_found_again_as_it_was),
          CASE(who_drew_a_pixel_is_found_on_every_machine), CASE(the_call_stack_survives_compiled_sprites))
