// The frame meter, against programs that hang, overrun, start slowly or change their rate.
#include "support/programs.h"
#include "support/support.h"

static double figure(const char *key, const char *inner) {
    return json_figure(read_json("out.json"), key, inner);
}

static void run(const char *image, const char *options) {
    succeed("blitsmith run %s --headless --json out.json %s", image, options);
}

// ---- The same loops for each machine ----

#define GBA_WAIT "while (VCOUNT >= 160) {} while (VCOUNT < 160) {}"
#define GBA_LOOP(start, turns)                                                                               \
    "#define VCOUNT (*(volatile short *)0x4000006)\nstatic volatile int n;\n"                                \
    "int main(void) { " start " for (;;) { for (int i = 0; i < " #turns "; i++) n++; " GBA_WAIT " } }"

// `turns` take five cycles each, and about 8,600 fill a frame.
static const char *iigs_loop(const char *start, const char *each, int turns) {
    return iigs_program(
        text("sep #$20\n%s\nloop:\n: lda $C02E\n cmp #$E3\n bne :-\n: lda $C02E\n cmp #$E4\n bne :-\n"
             "%s\n ldx #%d\n: dex\n bne :-\n bra loop",
             start, each, turns));
}

// `turns` take eight cycles each.
static const char *vectrex_loop(const char *start, const char *each, int turns) {
    return vectrex_program(text("%s\nloop lda #$20\nwait bita $D00D\n beq wait\n ldd #$3075\n std $D008\n%s\n"
                                " ldx #%d\nspin leax -1,x\n bne spin\n bra loop",
                                start, each, turns));
}

static void expect_hang(const char *image, const char *options, const char *place) {
    outcome result = shell("blitsmith profile %s --quiet %s", image, options);
    expect_failure(result, 3, "seems to be stuck");
    assert_contains(result.err, place);
}

static void expect_late_hang(const char *image, const char *place) {
    expect_hang(image, "--frames 120", place);
    expect_failure(shell("blitsmith run %s --headless --frames 120 --json out.json", image), 0, place);
    assert_true(figure("late_frames", NULL) >= 1);
}

TEST(a_game_that_hangs_fails_and_is_told_where) {
    expect_late_hang(
        gba_program("static volatile int slots[8];\n"
                    "__attribute__((noinline)) static int find_free(void) {\n"
                    "    int i = 0; while (slots[i]) i = (i + 1) & 7; return i; }\n"
                    "int main(void) { kit_new_scene(); for (;;) { slots[find_free()] = 1; kit_frame(); } }"),
        "(find_free");
    expect_failure(
        shell("printf '[check speed]\\nframes = 120\\n' >> game/blitsmith.ini && blitsmith build game"), 3,
        "(find_free");
    // Too short a run to call it a hang, but the pass is over its budget already.
    expect_failure(shell("blitsmith profile game/build/game.gba --frames 20 --budget 90%%"), 3, "(find_free");

    for (int marked = 0; marked < 2; marked++) {
        expect_late_hang(
            iigs_loop("ldy #9", text("%s\n dey\nstuck: beq stuck", marked ? "MARK MARK_PASS" : ""), 9),
            "(stuck)");
        expect_late_hang(
            vectrex_loop(" ldy #9", text("%s\n leay -1,y\nstuck beq stuck", marked ? " sta $FFB3" : ""), 9),
            "(stuck)");
        expect_hang(
            easy68k_program(
                text(" MOVEQ #17,D1\n MOVEQ #92,D0\n TRAP #15\n MOVEQ #9,D7\nLOOP MOVEQ #94,D0\n TRAP #15\n"
                     "%s\n SUBQ.L #1,D7\nSTUCK BEQ STUCK\n BRA LOOP",
                     marked ? " EXG D3,D3" : "")),
            "--frames 120 --speed 20000", "(STUCK)");
    }
    expect_hang(
        iigs_loop("ldy #9", "MARK MARK_PASS\n dey\n bne go\n MARK MARK_LOADING\nstuck: bra stuck\ngo:", 9),
        "--frames 330", "(stuck): it has been loading");
}

static void expect_half_rate(const char *image, const char *rate) {
    succeed("blitsmith profile %s --frames 41 --json out.json", image);
    assert_in_range(figure("passes", NULL), 18, 41);
    assert_int_equal(figure("late_frames", NULL), figure("passes", NULL));
    expect_failure(shell("blitsmith profile %s --frames 41 --budget 100%%", image), 3, "over the budget");
    succeed("blitsmith profile %s --frames 41 --budget 90%% --rate %s --json out.json", image, rate);
    assert_int_equal(figure("late_frames", NULL), 0);
}

TEST(missing_refreshes_is_late_without_marks_unless_the_rate_is_declared) {
    const char *cartridge = gba_program(GBA_LOOP("", 20000));
    expect_half_rate(cartridge, "30");
    expect_failure(shell("blitsmith profile %s --rate 25", cartridge), 2, "whole number of refreshes");
    succeed("printf '[check speed]\\nframes = 40\\nbudget = 90%%%%\\nrate = 30\\n' >> game/blitsmith.ini && "
            "blitsmith build game");
    // It waits a little in every frame, as it starts from the bottom of the screen.
    expect_half_rate(iigs_loop("", "", 9500), "30");
    expect_half_rate(vectrex_loop("", "", 5000), "25");
    run(iigs_loop("", "", 7500), "--frames 30");
    assert_int_equal(figure("late_frames", NULL), 0);
    assert_in_range(figure("work", "max_share"), 85, 90);
}

static void expect_light(const char *image) {
    succeed("blitsmith profile %s --frames 60 --budget 50%% --json out.json", image);
    assert_int_equal(figure("late_frames", NULL), 0);
    run(image, "--frames 60");
    assert_int_equal(figure("late_frames", NULL), 0);
    assert_in_range(figure("work", "max_share"), 0, 50);
}

TEST(start_up_is_not_play_however_long_it_takes) {
    expect_light(gba_program(GBA_LOOP("for (int i = 0; i < 200000; i++) n++;", 9)));
    expect_light(iigs_loop("ldx #0\n: dex\n bne :-", "", 9));
    expect_light(vectrex_loop(" ldx #0\nslow leax -1,x\n bne slow", "", 9));
    for (int marked = 0; marked < 2; marked++) {
        expect_light(easy68k_program(
            text(" MOVE.W #30000,D7\n DBRA D7,*\n MOVEQ #17,D1\n MOVEQ #92,D0\n TRAP #15\n"
                 "LOOP MOVEQ #2,D1\n MOVEQ #23,D0\n TRAP #15\n MOVEQ #94,D0\n TRAP #15\n%s\n BRA LOOP",
                 marked ? " EXG D3,D3" : "")));
    }
}

// Twenty light passes at 60 Hz, and then heavy ones that say that they take two refreshes.
TEST(a_game_may_change_its_rate) {
    const char *disk = iigs_loop("ldy #20", "MARK MARK_PASS\n dey\n bpl loop\n MARK $12", 12000);
    run(disk, "--frames 60");
    assert_int_equal(figure("late_frames", NULL), 0);
    assert_int_equal(figure("budget", NULL), 33376);
    assert_in_range(figure("work", "max_share"), 95, 100); // its waiting is not marked
    run(iigs_loop("MARK $12", "MARK MARK_PASS", 18000), "--frames 60");
    assert_in_range(figure("late_frames", NULL), 18, 20);
    run(gba_program(
            "static volatile int n;\nint main(void) { for (int pass = 0;; pass++) { kit_wait_vblank();\n"
            "kit_mark = pass < 9 ? 0x12 : 0x11; for (int i = 0; i < 20000; i++) n++; } }"),
        "--frames 30");
    assert_in_range(figure("late_frames", NULL), 5, 6);
    run(vectrex_loop(" clr $FFC2", " sta $FFB3", 5000), "--frames 20");
    assert_int_equal(figure("late_frames", NULL), 0);
}

// Each pass gives a column of every row a new colour, from the top down, starting as the beam leaves row 0.
static void scroll_behind_the_beam(int turns_a_row, const char *first) {
    run(iigs_program(text(
            "sep #$20\n lda #$C1\n sta $C029\n ldx #31\n: txa\n sta f:$E19E00,x\n dex\n bpl :-\n MARK $12\n"
            "loop: MARK MARK_WAIT\n: lda $C02E\n cmp #$80\n bne :-\n: lda $C02E\n cmp #$81\n bne :-\n"
            "MARK MARK_PASS\n inc 0\n ldx #0\n"
            "row: %s\n ldy #%d\n: dey\n bne :-\n lda 0\n sta f:$E12000,x\n"
            "rep #$21\n txa\n adc #160\n tax\n sep #$20\n cpx #32000\n bcc row\n MARK MARK_PICTURE\n bra "
            "loop",
            first, turns_a_row)),
        "--frames 40");
}

TEST(one_buffer_updated_behind_the_beam_at_30_hz_is_judged_rightly) {
    scroll_behind_the_beam(66, "");
    assert_in_range(figure("work", "max"), 27000, 29200);
    assert_int_equal(
        figure("late_frames", NULL) + figure("torn_frames", NULL) + figure("flickered_frames", NULL), 0);
    scroll_behind_the_beam(75, ""); // the beam overtakes it, though it ends within two frames
    assert_int_equal(figure("late_frames", NULL) + figure("flickered_frames", NULL), 0);
    assert_in_range(figure("torn_frames", NULL), 17, 20);
    scroll_behind_the_beam(60, "lda #$FF\n sta f:$E12000+199*160"); // the last row is wrong until its turn
    assert_in_range(figure("flickered_frames", NULL), 17, 20);
}

#define VINYL BUILD_DIR "/games/vinyl/vinyl.S68"

TEST(run_and_profile_number_frames_alike) {
    static const char *const options[] = {"", "--speed 100000"};
    for (size_t i = 0; i < BS_COUNT(options); i++) {
        const char *both =
            text("--input '" SOURCE_DIR "/games/vinyl/stress.replay' --frames 500 %s", options[i]);
        run(VINYL, both);
        succeed("blitsmith profile " VINYL " --json profile.json %s", both);
        assert_true(json_equal(json_object_get(read_json("out.json"), "work"),
                               json_object_get(read_json("profile.json"), "work")));
    }
}

TEST(late_passes_do_not_raise_the_budget) {
    static const int speeds[] = {25000, 100000};
    for (size_t i = 0; i < BS_COUNT(speeds); i++) {
        run(VINYL,
            text("--input '" SOURCE_DIR "/games/vinyl/stress.replay' --frames 300 --speed %d", speeds[i]));
        assert_true(figure("budget", NULL) == speeds[i] / 50.0);
    }
}

RUN_TESTS(CASE(a_game_that_hangs_fails_and_is_told_where),
          CASE(missing_refreshes_is_late_without_marks_unless_the_rate_is_declared),
          CASE(start_up_is_not_play_however_long_it_takes), CASE(a_game_may_change_its_rate),
          CASE(one_buffer_updated_behind_the_beam_at_30_hz_is_judged_rightly),
          CASE(run_and_profile_number_frames_alike), CASE(late_passes_do_not_raise_the_budget))
