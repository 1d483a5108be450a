// The EASy68K simulator, through programs of our own.
#include "art/wav.h"
#include "machines/easy68k/canvas.h"
#include "support/guest.h"
#include "support/support.h"

// `task N` is TRAP #15, and `show X` prints a long and a blank.
static const char *write_program(const char *lines) {
    write_text("a.X68",
               text("task macro\n moveq #\\1,d0\n trap #15\n endm\n"
                    "show macro\n movem.l d0-d1,-(sp)\n move.l \\1,d1\n task 3\n moveq #' ',d1\n task 6\n"
                    " movem.l (sp)+,d0-d1\n endm\n"
                    " org $1000\nstart\n%s\n end start\n",
                    lines));
    return "blitsmith run a.X68 --headless";
}

static const char *output_of(const char *lines, const char *options) {
    return succeed("%s %s </dev/null", write_program(lines), options);
}

static const char *with_replay(const char *lines) {
    write_text("a.replay", text("blitsmith replay 1\n%s\n", lines));
    return "--input a.replay";
}

static double run_figure(const char *key) {
    return json_number_value(json_object_get(read_json("a.json"), key));
}

// Draws "task(D1,D2,D3,D4) ..." and holds the result against rows of P for the pen, f for the fill, and dots.
static void expect_drawing(const char *calls, const char *rows) {
    bs_buffer lines = {0};
    bs_buffer_printf(&lines, " move.l #$0000FF,d1\n task 80\n move.l #$FF0000,d1\n task 81\n");
    for (char *at = (char *)calls; *at >= '0'; at += strspn(at, ") ")) {
        long task = strtol(at, &at, 10);
        for (int i = 1; *at != ')'; i++)
            bs_buffer_printf(&lines, " move.l #%ld,d%d\n", strtol(at + 1, &at, 10), i);
        bs_buffer_printf(&lines, " task %ld\n", task);
    }
    output_of(text("%s simhalt", lines.data), "--screenshot a.png");
    bs_picture screen = load_picture("a.png");
    bs_buffer drawn = {0};
    int width = (int)strcspn(rows, "\n");
    for (int y = 0; drawn.size < strlen(rows); y++)
        for (int x = 0; x <= width; x++) {
            uint32_t pixel = screen.pixels[y * screen.width + x] & BS_RGB;
            bs_buffer_printf(&drawn, x == width          ? "\n"
                                     : pixel == 0xFF0000 ? "P"
                                     : pixel == 0xFF     ? "f"
                                     : pixel             ? "?"
                                                         : ".");
        }
    assert_string_equal(text("\n%s", drawn.data), text("\n%s", rows));
    bs_buffer_free(&lines);
    bs_buffer_free(&drawn);
    bs_picture_free(&screen);
}

TEST(it_draws_what_the_original_drew) {
    int cases = 0;
    for (const char *at = read_text(corpus("../hardware/easy68k-pixels.txt")); (at = strstr(at, "\n\n"));
         cases++) {
        const char *rows = strchr(at += 2, '\n') + 1, *end = strstr(rows, "\n\n");
        expect_drawing(at, text("%.*s", end ? (int)(end + 1 - rows) : (int)strlen(rows), rows));
    }
    assert_true(cases >= 6);
}

TEST(points_lines_rectangles_and_floods) {
    expect_drawing("87(3,2,0,0) 87(5,0,5,0) 82(7,1) 86(9,0) 85(11,0) 85(11,2)",
                   "PPPP.....PPP\nPffP...P...P\nPPPP.......P\n");
    expect_drawing("90(0,0,4,2) 89(2,1) 92(14) 84(0,0,6,0)", ".....PP\nPfffP..\nPPPPP..\n");
    assert_string_equal(
        output_of(
            " moveq #17,d1\n task 92\n move.l #$123456,d1\n task 80\n moveq #5,d1\n moveq #6,d2\n task 82\n"
            " task 83\n show d0\n moveq #-1,d1\n task 83\n show d0\n simhalt",
            ""),
        "1193046 -1 ");
}

TEST(a_teacher_grades_a_text_program_by_pipe) {
    const char *command = write_program(
        " lea ask,a1\n task 18\n move.l d1,d7\n lea line,a1\n task 2\n move.l d1,d6\n task 13\n"
        " move.l d7,d1\n muls d6,d1\n moveq #6,d2\n task 20\n moveq #16,d2\n moveq #-2,d1\n task 15\n"
        " task 9\nask dc.b 'n? ',0\nline ds.b 80");
    assert_string_equal(succeed("printf -- '-12\\r\\nhello\\n' | %s", command), "n? hello\n   -60FFFFFFFE");
    expect_failure(shell("echo 1 | %s", command), 1, "the input has ended");
}

TEST(memory_starts_as_ff_and_faults_say_where) {
    assert_string_equal(output_of(" show blank\n show sp\n simhalt\nblank ds.l 1", ""), "-1 16777208 ");
    outcome result = shell("%s", write_program(" nop\nodd move.w $2001,d0"));
    expect_failure(result, 1, "(odd)");
    assert_contains(result.err, "odd address $002001");
    expect_failure(shell("%s", write_program(" task 99")), 1, "no task 99");
    expect_failure(shell("%s --limit 5000", write_program(" bra *")), 3, "after 5000 instructions");
    assert_contains(shell("%s", write_program(" task 10\n task 40\n task 100\n simhalt")).err,
                    "network, which is not supported");
}

TEST(a_run_that_would_take_too_long_says_how_to_go_on) {
    const char *command = write_program(
        " lea name,a1\n move.l #210000,d7\nagain task 59\n subq.l #1,d7\n bne again\n simhalt\nname dc.b 0");
    expect_failure(shell("%s", command), 3, "--frames sets another end");
    succeed("%s --frames 1000 --limit 9000000", command);
}

TEST(time_follows_the_instruction_count) {
    const char *program = " move.w #29999,d7\n dbra d7,*\n task 8\n show d1\n moveq #50,d1\n task 23\n task "
                          "8\n show d1\n simhalt";
    assert_string_equal(output_of(program, ""), "3 53 ");
    assert_string_equal(output_of(program, "--speed 100000 --clock 8639960"), "8639990 40 ");
    assert_string_equal(output_of(" task 30\n mulu d1,d1\n task 31\n show d1\n simhalt", ""), "42 ");
}

TEST(a_frame_ends_at_task_94_or_each_sixtieth) {
    output_of(" move.l #99,d1\n task 23\n simhalt", "--json a.json");
    assert_int_equal(run_figure("frames"), 60);
    output_of(
        " moveq #17,d1\n task 92\n moveq #2,d7\nagain moveq #50,d1\n task 23\n task 94\n dbra d7,again\n"
        " moveq #0,d1\n moveq #0,d2\n task 82\n simhalt",
        "--json a.json --screenshot a.png");
    assert_int_equal(run_figure("frames"), 4);
    bs_picture screen = load_picture("a.png");
    assert_int_equal(screen.pixels[0], BS_OPAQUE); // drawn, but never shown
    bs_picture_free(&screen);
}

// Games leave exceptions to an option that Sim68K remembers.
TEST(handlers_run_without_being_asked_for) {
    assert_string_equal(output_of(" move.l #tick,$64\n move.l #own,$8C\n trap #3\n"
                                  " moveq #6,d1\n move.b #$81,d2\n moveq #20,d3\n task 32\n"
                                  "wait stop #$2000\n cmpi.w #5,d7\n blt wait\n task 8\n show d1\n simhalt\n"
                                  "tick addq.w #1,d7\n rte\nown show #7\n rte",
                                  ""),
                        "7 10 ");
}

TEST(keys_and_the_mouse_come_from_a_replay) {
    assert_string_equal(output_of("wait move.l #$25204100,d1\n task 19\n tst.l d1\n beq wait\n show d1\n"
                                  " move.l #click,$68\n move.w #$0201,d1\n task 60\n stop #$2000\n"
                                  "click moveq #2,d1\n task 61\n show d0\n show d1\n simhalt",
                                  with_replay("2\n2 space a\n2 @3,2\n2 mouse-right @3,2")),
                        "16776960 2 131075 ");
    assert_string_equal(output_of(" moveq #0,d1\n task 12\n task 4\n show d1\n simhalt",
                                  with_replay("1 4\n1 5\n1 backspace\n1 2\n1 return\n1")),
                        "42 ");
}

TEST(files_resolve_as_on_windows_inside_the_folder) {
    succeed("mkdir -p game/Data && printf 1234 > game/Data/Level.bin && printf 1234 > secret && ln -s "
            "../secret game/link");
    write_program(
        " lea level,a1\n task 51\n lea $2000,a1\n moveq #9,d2\n task 53\n show d2\n task 53\n show d0\n"
        " lea score,a1\n task 52\n lea $2000,a1\n moveq #3,d2\n task 54\n task 50\n"
        " lea up,a1\n task 51\n show d0\n task 57\n lea link,a1\n task 51\n show d0\n simhalt\n"
        "level dc.b 'DATA\\level.BIN',0\nscore dc.b 'data\\score',0\nup dc.b '..\\secret',0\nlink dc.b "
        "'link',0");
    assert_string_equal(succeed("mv a.X68 game && blitsmith run game/a.X68 --headless %s", with_replay("5")),
                        "4 1 2 2 ");
    assert_false(exists("game/Data/score"));
    assert_contains(shell("blitsmith run game/a.X68 --headless").err,
                    "not a file inside the program's folder");
    assert_string_equal(read_text("game/Data/score"), "123");
    assert_true(exists("secret"));
}

TEST(one_player_is_busy_and_the_other_mixes) {
    int16_t samples[4410];
    for (size_t i = 0; i < BS_COUNT(samples); i++)
        samples[i] = 1000;
    bs_buffer wav = {0};
    bs_encode_wav(samples, BS_COUNT(samples), 22050, &wav);
    write_file("Beep.wav", wav.data, wav.size);
    bs_buffer_free(&wav);
    assert_string_equal(
        output_of(" lea name,a1\n task 70\n show d0\n task 70\n show d0\n task 73\n task 73\n show d0\n"
                  " moveq #30,d1\n task 23\n simhalt\nname dc.b 'beep.WAV',0",
                  "--wav a.wav"),
        "1 0 1 ");
    const uint8_t *heard = read_file("a.wav")->data + 44;
    assert_int_equal(heard[2 * 4000] | heard[2 * 4000 + 1] << 8, 3000);
    assert_int_equal(heard[2 * 9000] | heard[2 * 9000 + 1] << 8, 0);
}

TEST(a_recording_keeps_its_colours_when_the_scene_changes) {
    output_of(" moveq #17,d1\n task 92\n moveq #0,d2\n moveq #2,d7\nscene move.w #199,d6\n"
              "dot addq.l #5,d5\n move.l d5,d1\n task 80\n move.w d6,d1\n task 82\n dbra d6,dot\n"
              " moveq #5,d1\n task 23\n task 94\n dbra d7,scene\n simhalt",
              "--record a.gif");
    succeed("blitsmith compile -t easy68k a.gif --effort 0 --crop 0,0,200,1 -o a.s");
    assert_contains(read_text("a.s"), "0x000BB8"); // the last of 600 colours
    succeed("sed -i 's/#199/#599/' a.X68 && blitsmith run a.X68 --headless --record a.gif && blitsmith "
            "compile -t easy68k a.gif --effort 0 --crop 0,0,600,1 -o a.s");
    assert_contains(read_text("a.s"), "0x02222A"); // the last of 1,800 is $002328, and 600 fit at 6 bits
}

TEST(quirks_drop_the_top_of_an_address) {
    const char *program = " suba.l a0,a0\n lea -1(a0),a0\n show a0\n simhalt";
    assert_string_equal(output_of(program, ""), "-1 ");
    assert_string_equal(output_of(program, "--quirks"), "16777215 ");
}

TEST(bit_fields_are_there_for_those_who_ask) {
    assert_string_equal(
        output_of(" opt bit\n move.l #$12345678,d2\n bfextu d2{4:12},d1\n show d1\n simhalt", ""), "564 ");
    expect_failure(shell("blitsmith asm a.X68 -o a.S68 && blitsmith run a.S68 --headless"), 1,
                   "--bit-fields");
}

// As the compiler's output for a large photograph is.
TEST(an_include_and_records_may_be_larger_than_the_memory) {
    write_text("a.X68", " org $1000\nstart move.l last,d1\n moveq #3,d0\n trap #15\n simhalt\n include "
                        "'big.X68'\n end start\n");
    succeed("(printf '*%%17000000s\\n' ''; echo 'last dc.l 42') > big.X68 && blitsmith asm a.X68 -o "
            "small.S68 && (printf '%%17000000s\\n' ''; cat small.S68) > a.S68");
    assert_string_equal(succeed("blitsmith run a.S68 --headless"), "42");
}

TEST(bad_records_are_named) {
    write_text("a.S68", "S1051000FFFFEC\nS4030000FC\n");
    expect_failure(shell("blitsmith run a.S68 --headless"), 1, "a.S68:2");
    write_text("a.S68", "S30701000000FFFFF9\nS9031000EC\n");
    expect_failure(shell("blitsmith run a.S68 --headless"), 1, "a.S68:1");
    write_text("a.S68", "S1071000FFFFFFFF00\r\nS9031000EC\r\n");
    outcome result = shell("blitsmith run a.S68 --headless");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "checksum");
}

// Every exception goes on at the next random word, and every few words ask for a random task.
TEST(random_memory_never_harms_the_host) {
    uint64_t frames = 0;
    succeed("mkdir alone");
    for (int seed = 0; seed < rounds(12, 3000); seed++) {
        bs_random random = {(uint64_t)seed};
        bs_buffer lines = {0};
        bs_buffer_printf(&lines, " org 8\n dcb.l 62,next\n org $1000\nnext lea $8000,sp\n addq.w "
                                 "#8,jump+2\njump jmp code.w\ncode\n");
        for (int i = 0; i < 3000; i++)
            bs_buffer_printf(
                &lines, " dc.w %d,%d,$%X,$4E4F\n", bs_random_below(&random, 0xFFFF),
                bs_random_below(&random, 0xFFFF),
                0x7000 + (i % 50 ? 24 + bs_random_below(&random, 76) : bs_random_below(&random, 9) + 11));
        write_text("alone/a.X68", text("%s end next\n", lines.data));
        bs_buffer_free(&lines);
        guest running = start_guest("alone/a.X68", text("exceptions noise=%d limit=20000", seed + 1));
        bs_diagnostics diagnostics = {0};
        for (int i = 0;
             i < 8 && !running.machine->ended && bs_run_frame(running.machine, &(bs_input){0}, &diagnostics);
             i++)
            frames++;
        bs_diagnostics_free(&diagnostics);
        stop_guest(&running);
    }
    assert_true(frames >= 12);
    assert_string_equal(succeed("ls -A alone"), "a.X68\n");
}

RUN_TESTS(CASE(it_draws_what_the_original_drew), CASE(points_lines_rectangles_and_floods),
          CASE(a_teacher_grades_a_text_program_by_pipe), CASE(memory_starts_as_ff_and_faults_say_where),
          CASE(a_run_that_would_take_too_long_says_how_to_go_on), CASE(time_follows_the_instruction_count),
          CASE(a_frame_ends_at_task_94_or_each_sixtieth), CASE(handlers_run_without_being_asked_for),
          CASE(keys_and_the_mouse_come_from_a_replay), CASE(files_resolve_as_on_windows_inside_the_folder),
          CASE(one_player_is_busy_and_the_other_mixes),
          CASE(a_recording_keeps_its_colours_when_the_scene_changes), CASE(quirks_drop_the_top_of_an_address),
          CASE(bit_fields_are_there_for_those_who_ask),
          CASE(an_include_and_records_may_be_larger_than_the_memory), CASE(bad_records_are_named),
          CASE(random_memory_never_harms_the_host))
