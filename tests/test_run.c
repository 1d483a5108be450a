// `blitsmith run`, `pack` and `--demo`, and the IIGS's devices, with small programs of the tests' own.
#include "player/sound_feed.h"
#include "support/guest.h"
#include "support/programs.h"
#include "support/support.h"

#define RUN "blitsmith run test.po --headless "

static double figure(const char *key, const char *inner) {
    return json_figure(read_json("out.json"), key, inner);
}

static int count_pixels(const bs_picture *picture, uint32_t rgb) {
    int count = 0;
    for (size_t i = 0; i < bs_picture_pixels(picture); i++)
        count += picture->pixels[i] == (BS_OPAQUE | rgb);
    return count;
}

TEST(a_demo_disk_boots_and_shows_every_frame) {
    static const char *const options[] = {"", "--calling mrsprite", "--origin centre --background 9",
                                          "--no-draw --or", "--scale 50"};
    save_sprite("art.png", "1.22.3 .1.233", true);
    for (size_t i = 0; i < BS_COUNT(options); i++) {
        succeed("blitsmith compile -t iigs art.png --frame 2x2 --effort 0 %s --demo test.po && " RUN
                "--frames 60 --screenshot shown.png",
                options[i]);
        bs_picture shown = load_picture("shown.png");
        int area = i == 4 ? 2500 : 1;
        assert_int_equal(count_pixels(&shown, test_colour(1)), 2 * area);
        assert_int_equal(count_pixels(&shown, test_colour(2)), 3 * area);
        assert_int_equal(count_pixels(&shown, test_colour(3)), 3 * area);
        bs_picture_free(&shown);
    }
}

TEST(a_font_prints_lines_at_any_glyph_width) {
    save_sprite("font.png", "111222 1...2.", true);
    succeed("blitsmith compile -t iigs font.png --frame 3x2 --font --characters AB --erase 7 --syntax ca65 "
            "--segment FAR -o font.s");
    write_text("test.s",
               ".p816\n.a16\n.i16\n lda #$1FF\n tcs\n sep #$20\n lda #$17\n sta $C035\n rep #$20\n jml "
               "far\n.segment \"FAR\"\n"
               "far: jsl blit_begin\n lda #$2001\n ldx #^words\n ldy #.loword(words)\n jsl font_print\n"
               " lda #$2001\n ldx #^first\n ldy #.loword(first)\n jsl font_print_erase\n jsl blit_end\n stp\n"
               "words: .byte \"Ab?A\", 10, \"B\", 0\nfirst: .byte \"a\", 0\n.include \"font.s\"\n");
    write_text(
        "test.cfg",
        "MEMORY { M: start = $0C00, size = $100; F: start = $20000, size = $8000, file = \"far.bin\"; }"
        "SEGMENTS { CODE: load = M; FAR: load = F; }");
    succeed("ca65 --smart test.s && ld65 -C test.cfg test.o -o test.bin && blitsmith pack -t iigs "
            "test.bin@0xC00 far.bin@0x20000 -o test.po && rm -f test.sym");
    guest program = start_guest("test.po", "");
    while (!program.machine->ended)
        assert_true(bs_run_frame(program.machine, &(bs_input){0}, &(bs_diagnostics){0}));
    const char *rows = "";
    for (uint32_t i = 0; i < 4 * 7; i++)
        rows = text("%s%02X%s", rows,
                    program.machine->type->peek(program.machine, 0xE12000 + i / 7 * 160 + i % 7),
                    i % 7 == 6 ? " " : "");
    assert_string_equal(rows, "00777222000111 00700020000100 00222000000000 00020000000000 ");
    stop_guest(&program);
}

TEST(a_fault_gives_the_address_the_symbol_and_the_registers) {
    iigs_program("nop\nplace: lda #$1234\n brk");
    outcome result = shell(RUN "--frames 9 --trace trace.txt --screenshot last.png");
    expect_failure(result, 1, "stopped at $00/0C04 (place+3) in frame 0: it meets a BRK. A=1234");
    assert_contains(read_text("trace.txt"), "00/0C01 place                        LDA #$1234       A=0050");
    assert_true(exists("last.png"));
}

TEST(a_disk_that_needs_apples_firmware_is_told_so) {
    iigs_program("toolbox: jsl $E10000");
    expect_failure(shell(RUN "--frames 9"), 1, "needs Apple's firmware");
    iigs_program("print: jsr $FDED");
    expect_failure(shell(RUN "--frames 9"), 1, "(print) in frame 0: it calls the ROM at $00/FDED");
    iigs_program("jsr $C50A");
    expect_failure(shell(RUN "--frames 9"), 1, "must be called in emulation mode");
}

TEST(random_memory_run_as_a_program_harms_nothing) {
    iigs_program("stp");
    const bs_buffer *disk = read_file("test.po");
    for (int seed = 0; seed < rounds(40, 2000); seed++) {
        bs_random_fill(&(bs_random){(uint64_t)seed}, disk->data + 2, 510);
        write_file("noise.po", disk->data, disk->size);
        guest program = start_guest("noise.po", text("noise=%d", seed + 1));
        bs_diagnostics diagnostics = {0};
        for (int frame = 0; frame < 3 && bs_run_frame(program.machine, &(bs_input){0}, &diagnostics);)
            frame++;
        assert_true(diagnostics.status == BS_OK || strstr(diagnostics.error, "stopped at"));
        bs_diagnostics_free(&diagnostics);
        stop_guest(&program);
    }
}

// Each pass waits for line 200 and then spins for so many turns of five cycles.
static void run_loop(int turns, const char *while_waiting) {
    iigs_program(
        text("sep #$20\nloop: MARK MARK_WAIT\n%s\n: lda $C02E\n cmp #$E3\n bne :-\n: lda $C02E\n cmp "
             "#$E4\n bne :-\n"
             "MARK MARK_PASS\n ldx #%d\n: dex\n bne :-\n bra loop",
             while_waiting, turns));
}

TEST(work_and_lateness_are_measured_from_the_marks) {
    run_loop(1000, "");
    succeed(RUN "--frames 20 --json out.json");
    assert_in_range(figure("work", "max"), 1935, 1950); // 5,000 cycles at 2.577 MHz
    assert_int_equal(figure("late_frames", NULL), 0);
    assert_int_equal(figure("frames", NULL), 20);
    run_loop(10000, "");
    succeed(RUN "--frames 20 --json out.json");
    assert_int_equal(figure("late_frames", NULL), 9);
    run_loop(1, "sta $1000");
    expect_failure(shell(RUN "--frames 20"), 1, "while it says that it only waits");
}

TEST(interrupts_come_from_blanking_and_from_a_line) {
    iigs_program(
        "lda #$1FF\n tcs\n lda #$5C|(<handler)<<8\n sta f:$E10010\n lda #>handler\n sta f:$E10012\n "
        "sep #$20\n"
        "lda #$C1\n sta $C029\n lda #$40\n sta f:$E19D32\n lda #2\n sta $C023\n lda #8\n sta $C041\n "
        "ldx #0\n cli\n: wai\n bra :-\n"
        "handler: lda $C02E\n sta lines,x\n inx\n stz $C047\n stz $C032\n rti\nlines: .res 64");
    guest program = start_guest("test.po", "");
    for (int frame = 0; frame < 4; frame++)
        assert_true(bs_run_frame(program.machine, &(bs_input){0}, &(bs_diagnostics){0}));
    int first = guest_byte(&program, "lines", 0) == 0x80 + 50 / 2 ? 0 : 1;
    for (int i = 0; i < 6; i++)
        assert_int_equal(guest_byte(&program, "lines", first + i), 0x80 + (i % 2 ? 192 : 50) / 2);
    stop_guest(&program);
}

TEST(the_screen_is_interleaved_until_it_is_made_linear) {
    iigs_program("sep #$20\n lda #1\n sta $C029\n rep #$20\n"
                 "lda #$2211\n sta f:$E12000\n sep #$20\n lda #$17\n sta $C035\n lda #$33\n sta f:$016000\n"
                 "lda #$41\n sta $C029\n lda #$44\n sta f:$E12003\n stp");
    guest program = start_guest("test.po", "noise=1");
    assert_true(bs_run_frame(program.machine, &(bs_input){0}, &(bs_diagnostics){0}));
    static const uint8_t expected[] = {0x11, 0x33, 0x22, 0x44};
    for (uint32_t i = 0; i < sizeof expected; i++)
        assert_int_equal(program.machine->type->peek(program.machine, 0xE12000 + i), expected[i]);
    stop_guest(&program);
}

TEST(an_accelerator_shortens_the_work) {
    run_loop(1000, "");
    succeed(RUN "--frames 20 --mhz 8 --json out.json");
    assert_in_range(figure("work", "max"), 620, 632); // 5,000 cycles
}

static bool is_heard(const char *options) {
    guest program = start_guest("test.po", options);
    for (int frame = 0; frame < 3; frame++)
        assert_true(bs_run_frame(program.machine, &(bs_input){0}, &(bs_diagnostics){0}));
    bool heard = program.machine->sound.at[0];
    stop_guest(&program);
    return heard;
}

// Oscillator 0 rests on a sample of $FF in channel 1, at the Control Panel's volume.
TEST(sound_has_two_sides_and_a_volume) {
    iigs_program("sep #$20\n lda #$40\n sta $C03C\n stz $C03E\n stz $C03F\n lda #$FF\n sta $C03D\n"
                 "lda f:$E100CA\n sta $C03C\n lda #$40\n sta $C03E\n sta $C03D\n"
                 "lda #$A0\n sta $C03E\n lda #$10\n sta $C03D\n: bra :-");
    assert_true(is_heard(""));
    assert_true(is_heard("speaker=left"));
    assert_false(is_heard("speaker=right"));
    assert_false(is_heard("volume=0"));
}

TEST(a_replay_plays_and_records_the_same) {
    iigs_program(
        "sep #$20\nloop: MARK MARK_PASS\n: lda $C000\n bpl :-\n sta $C010\n cmp #$80|'!'\n bne loop\n stp");
    write_text("in.replay",
               "\xEF\xBB\xBF"
               "Blitsmith Replay 1\r\n\r\n 2 # nothing\r\n3\tLEFT  pad-a\r\n1 1 shift\r\n50\r\n");
    succeed(RUN "--input in.replay --record-input out.replay --json out.json");
    assert_int_equal(figure("frames", NULL), 6);
    assert_contains(read_text("out.replay"), "\n2\n3 left pad-a\n1 1 shift\n");
    write_text("bad.replay", "blitsmith replay 1\n3 lfet\n");
    expect_failure(shell(RUN "--input bad.replay"), 1, "bad.replay:2: there is no key \"lfet\"");
    write_text("new.replay", "blitsmith replay 2\n");
    expect_failure(shell(RUN "--input new.replay"), 1, "version 2");
    expect_failure(shell(RUN), 2, "needs an end");
    expect_failure(shell(RUN "--frames 1 --json test.po"), 2, "would be overwritten");
    expect_failure(shell("blitsmith run test.s"), 1, "not an image that can be run");
}

TEST(packing_checks_its_parts_and_keeps_the_saves) {
    iigs_program("stp");
    const bs_buffer *disk = read_file("test.po");
    disk->data[1592 * 512] = 42;
    write_file("test.po", disk->data, disk->size);
    succeed("blitsmith pack -t iigs test.bin@0x1000 -o test.po");
    assert_int_equal(read_file("test.po")->data[1592 * 512], 42);
    expect_failure(shell("blitsmith pack -t iigs test.bin -o test.po"), 2, "say where it loads");
    expect_failure(shell("blitsmith pack -t iigs test.bin@0x800 -o test.po"), 1, "A disk can load");
    expect_failure(shell("blitsmith pack -t iigs test.bin@0x1100 test.s@0x1000 -o test.po"), 1,
                   "overlaps test.bin");
}

// The device's clock runs a little fast or slow, and takes its samples in blocks.
TEST(the_sound_queue_neither_runs_dry_nor_grows) {
    for (int parts_in_1000 = -3; parts_in_1000 <= 3; parts_in_1000 += 3) {
        bs_sound_feed feed = {0};
        int16_t frame[736] = {0};
        size_t queued = 0;
        double owed = 0;
        for (int frames = 0; frames < 20000; frames++) {
            bs_feed_sound(&feed, frame, BS_COUNT(frame), queued);
            queued += feed.out.count;
            owed += 736 * (1 + parts_in_1000 / 1000.0);
            while (owed >= 512) {
                assert_in_range(queued, 513, 2 * BS_SAMPLES_AHEAD);
                queued -= 512;
                owed -= 512;
            }
        }
        free(feed.out.at);
    }
}

TEST(the_window_runs_and_says_when_it_cannot_open) {
    run_loop(1000, "");
    succeed("ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy blitsmith run test.po "
            "--overlay --frames 10 "
            "--json out.json --record run.gif");
    assert_int_equal(figure("frames", NULL), 10);
    bs_picture film = load_picture("run.gif");
    assert_int_equal(film.width, 320);
    bs_picture_free(&film);
    expect_failure(shell("ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=none blitsmith run test.po"), 1,
                   "Pass --headless");
}

RUN_TESTS(CASE(a_demo_disk_boots_and_shows_every_frame), CASE(a_font_prints_lines_at_any_glyph_width),
          CASE(a_fault_gives_the_address_the_symbol_and_the_registers),
          CASE(a_disk_that_needs_apples_firmware_is_told_so),
          CASE(random_memory_run_as_a_program_harms_nothing),
          CASE(work_and_lateness_are_measured_from_the_marks),
          CASE(interrupts_come_from_blanking_and_from_a_line), CASE(a_replay_plays_and_records_the_same),
          CASE(the_screen_is_interleaved_until_it_is_made_linear), CASE(an_accelerator_shortens_the_work),
          CASE(sound_has_two_sides_and_a_volume), CASE(packing_checks_its_parts_and_keeps_the_saves),
          CASE(the_sound_queue_neither_runs_dry_nor_grows),
          CASE(the_window_runs_and_says_when_it_cannot_open))
