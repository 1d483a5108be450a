// The Vectrex under `blitsmith run`: each beam rule at its very edge, the BIOS, the controls and the sound.
#include "machines/vectrex/rules.h"
#include "support/guest.h"
#include "support/support.h"
#include "support/vectrex.h"

// ---- The rules ----

// A trace is writes such as "14:B00": cycles since the last, a register's letter, and a value.
#define ZEROED "0:M80 4:B03 4:A00 4:B02 12:B01 4:PCE "
#define REFRESH " 4:B03 4:A00 4:B02 12:B01 "
#define RAMP ZEROED "4:L0A 4:H00 " // E is 12 later

static bs_vectrex_checker checked(int profile, const char *trace) {
    bs_vectrex_checker checker = bs_vectrex_checker_new(&bs_vectrex_profiles[profile], VECTREX_USUAL_RAMP);
    static const char letters[] = "BA..LH....SMP";
    bs_via_access access = {1000};
    for (char *at = (char *)trace; *at; at += *at == ' ') {
        access.cycle += (uint64_t)strtol(at, &at, 10);
        access.reg = (uint8_t)(strchr(letters, at[1]) - letters);
        access.value = (uint8_t)strtol(at + 2, &at, 16);
        access.instruction++;
        bs_vectrex_check(&checker, &access);
    }
    return checker;
}

static void assert_edge(int profile, bs_vectrex_rule rule, const char *keeps, const char *breaks) {
    bs_vectrex_checker good = checked(profile, keeps), bad = checked(profile, breaks);
    if (good.broken || !bad.breaches[rule].count || bad.broken != bad.breaches[rule].count)
        fail_msg("profile %d, rule %d: %d broken by \"%s\", and %d by \"%s\"", profile, rule,
                 (int)good.broken, keeps, (int)bad.broken, breaks);
}

// The figures are those of docs/vectrex.md, and not the checker's own.
TEST(each_timing_is_kept_at_its_limit_and_broken_a_cycle_beyond) {
    static const struct {
        const char *before, *after;
        bs_vectrex_rule rule;
        int limits[VECTREX_PROFILES], base, beyond;
    } cases[] = {
        {ZEROED "4:B00 ", ":B01", VECTREX_RULE_Y_WINDOW, {12, 8, 6}, 0, -1},
        {ZEROED "4:B05 4:B04 ", ":B05", VECTREX_RULE_OTHER_WINDOW, {12, 8, 8}, 0, -1},
        {ZEROED "4:B03 4:B02 ", ":B03", VECTREX_RULE_OTHER_WINDOW, {12, 8, 8}, 0, -1},
        {RAMP, ":A01", VECTREX_RULE_DAC_STEADY, {14, 6, 0}, 12, -1},
        {RAMP, ":B00", VECTREX_RULE_SETTLE, {20, 14, 6}, 12, -1},
        {RAMP, ":H00", VECTREX_RULE_SETTLE, {20, 14, 6}, 12, -1},
        {RAMP, ":PCC", VECTREX_RULE_SETTLE, {20, 14, 6}, 12, -1},
        {RAMP "4:PEE ", ":PCE", VECTREX_RULE_STAY_LIT, {14, 14, 14}, 8, -1},
        {RAMP "4:PEE ", ":PCE", VECTREX_RULE_REST, {48, 48, 48}, 8, 1},
        {RAMP "4:PEE ", ":H00", VECTREX_RULE_REST, {48, 48, 48}, 8, 1},
        {ZEROED "4:PCC" REFRESH, ":PCE", VECTREX_RULE_ZERO_HELD, {75, 60, 40}, -24, -1},
        {ZEROED, ":PCC", VECTREX_RULE_ZERO_OFTEN, {1000, 1500, 3000}, 0, 1},
        {"0:S00 ", ":S00", VECTREX_RULE_SHIFT, {18, 18, 18}, 0, -1},
    };
    for (int profile = 0; profile < VECTREX_PROFILES; profile++) {
        for (size_t i = 0; i < BS_COUNT(cases); i++) {
            int limit = cases[i].base + cases[i].limits[profile];
            assert_edge(profile, cases[i].rule, text("%s%d%s", cases[i].before, limit, cases[i].after),
                        text("%s%d%s", cases[i].before, limit + cases[i].beyond, cases[i].after));
        }
    }
}

TEST(each_other_rule_is_kept_and_broken) {
    assert_edge(VECTREX_CAUTIOUS, VECTREX_RULE_STRENGTH, ZEROED "4:A64 4:L0A 4:H00",
                ZEROED "4:A65 4:L0A 4:H00");
    assert_edge(VECTREX_STANDARD, VECTREX_RULE_STRENGTH, ZEROED "4:A81 4:L0A 4:H00",
                ZEROED "4:A80 4:L0A 4:H00");
    assert_edge(VECTREX_STANDARD, VECTREX_RULE_SCALE, ZEROED "4:L05 4:H00", ZEROED "4:L04 4:H00");
    assert_edge(VECTREX_FAST, VECTREX_RULE_SCALE, ZEROED "4:L03 4:H00", ZEROED "4:L02 4:H00");
    const char *too_much =
        ZEROED "4:A7F 4:L0A 4:H00 20:A40 6:PEE 4:H00"; // 127 + 64 steps for each cycle of K
    assert_edge(VECTREX_STANDARD, VECTREX_RULE_RAMP_ERROR, ZEROED "4:A7F 4:L0A 4:H00 20:A3F 6:PEE 4:H00",
                too_much);
    assert_int_equal(checked(VECTREX_FAST, too_much).broken, 0);
    // A stroke that starts beyond them, and ends within the bounds.
    assert_edge(VECTREX_STANDARD, VECTREX_RULE_RAMP_ERROR,
                ZEROED "4:A7F 4:L0A 4:H00 20:A3F 10:H00 20:A90 6:PEE 4:H00",
                ZEROED "4:A7F 4:L0A 4:H00 20:A40 10:H00 20:A90 6:PEE 4:H00");
    assert_edge(VECTREX_FAST, VECTREX_RULE_SAFE_AREA, ZEROED "4:A64 4:LA1 4:H00 200:A90 4:H00 4:PEE",
                ZEROED "4:A64 4:LA2 4:H00 200:A90 4:H00 4:PEE");
    assert_edge(VECTREX_FAST, VECTREX_RULE_DAC_FIRST, ZEROED "4:A10 4:B00", ZEROED "4:B00 1:A10");
    assert_edge(VECTREX_FAST, VECTREX_RULE_REFERENCE, ZEROED "4:PCC" REFRESH "80:PCE", ZEROED "4:PCC 80:PCE");
    assert_edge(VECTREX_FAST, VECTREX_RULE_SAFE_AREA, ZEROED "4:A64 4:LA1 4:H00 4:PEE",
                ZEROED "4:A64 4:LA2 4:H00 4:PEE");
    assert_edge(VECTREX_FAST, VECTREX_RULE_SAFE_AREA, ZEROED "4:A64 4:B00 8:B01 1:A00 4:LC1 4:H00 4:PEE",
                ZEROED "4:A64 4:B00 8:B01 1:A00 4:LC2 4:H00 4:PEE");
    const char *by_software = ZEROED "4:B81 4:M00 4:B01 20:A10";
    assert_int_equal(checked(VECTREX_FAST, by_software).breaches[VECTREX_RULE_DAC_STEADY].found, -1);
    assert_int_equal(checked(VECTREX_STANDARD, RAMP "30:PEE 200:PCE").broken, 0); // a dot
}

TEST(a_stroke_is_lit_before_a_beam_with_no_lag_has_gone_a_unit) {
    for (int profile = VECTREX_CAUTIOUS; profile <= VECTREX_STANDARD; profile++) {
        const bs_vectrex_rule rule = VECTREX_RULE_LIT_IN_TIME;
        assert_edge(profile, rule, ZEROED "4:A1F 4:L28 4:H00 4:PEE", ZEROED "4:A20 4:L28 4:H00 4:PEE");
        assert_edge(profile, rule, ZEROED "4:AE1 4:L28 4:H00 4:PEE", ZEROED "4:AE1 4:L28 4:H00 5:PEE");
        // Both axes count: 22 on each is 31.1 along the stroke.
        assert_edge(profile, rule, ZEROED "4:A16 4:B00 12:B01 4:L28 4:H00 4:PEE",
                    ZEROED "4:A17 4:B00 12:B01 4:L28 4:H00 4:PEE");
        // A short ramp is over for a beam with no lag, while a lagging one has most of it to draw.
        assert_edge(profile, rule, ZEROED "4:A64 4:L05 4:PEE 4:H00", ZEROED "4:A64 4:L05 4:H00 9:PEE");
        assert_edge(profile, rule, ZEROED "4:M98 4:A64 4:L28 4:SFF 4:H00",
                    ZEROED "4:M98 4:A64 4:L28 4:H00 4:SFF");
        assert_edge(profile, rule, ZEROED "4:B81 4:M00 4:A1F 4:B01 4:PEE",
                    ZEROED "4:B81 4:M00 4:A20 4:B01 4:PEE");
    }
    assert_int_equal(checked(VECTREX_FAST, ZEROED "4:A7F 4:L28 4:H00 6:PEE").broken, 0);
}

// ---- Cartridges ----

#define RUN "blitsmith run test.vec --headless --frames 5 "
#define EACH_FRAME(code)                                                                                     \
    " ldd #$80CC\n std $D00B\nframe ldd #$3075\n std $D008\n" code                                           \
    "\n lda #$20\n1 bita $D00D\n beq 1B\n bra frame"

// A line to the right, of strength 100 and scale 48, which begins after a wait of 1,275 cycles.
#define LINE(brightness)                                                                                     \
    EACH_FRAME(" ldd #$0500+" #brightness                                                                    \
               "\n std $D000\n dec $D000\n brn *\n ldd #$0300\n std $D000\n dec $D000\n"                     \
               " nop\n inc $D000\n lda #1\n sta $D000\n clr $D000\n nop\n ldd #$0164\n std $D000\n lda "     \
               "#$CE\n sta $D00C\n"                                                                          \
               " ldb #255\n2 decb\n bne 2B\n ldd #$3000\n std $D004\n lda #$EE\n sta $D00C\n"                \
               " ldb #12\n2 decb\n bne 2B\n lda #$CC\n sta $D00C")

typedef struct {
    int left, right;
    uint32_t middle;
} glow;

static glow glow_of(const char *options) {
    succeed(RUN "--screenshot shot.png %s", options);
    bs_picture shot = load_picture("shot.png");
    glow found = {shot.width};
    for (int i = 0; i < shot.width * shot.height; i++) {
        if ((shot.pixels[i] & 0xFF) < 100)
            continue;
        found.left = BS_MIN(found.left, i % shot.width);
        found.right = BS_MAX(found.right, i % shot.width);
    }
    found.middle = shot.pixels[shot.height / 2 * shot.width + (found.left + found.right) / 2] & 0xFF;
    bs_picture_free(&shot);
    return found;
}

// A pixel is 74.5 steps.
TEST(ramp_length_drift_and_brightness_show_in_the_picture) {
    write_cartridge("test.vec", LINE(127));
    assert_contains(shell(RUN "--rules fast").err, "rules broken 0");
    glow usual = glow_of("");
    assert_in_range(usual.left, 238, 240);
    assert_in_range(usual.right - 240, 66, 68);
    assert_in_range(glow_of("--ramp 6").right - usual.right, 5, 6);
    assert_in_range(glow_of("--drift 1000").left - usual.left, 14, 17);
    write_cartridge("test.vec", LINE(64));
    assert_in_range(glow_of("").middle, 100, usual.middle - 40);
}

// The line is lit 6 cycles after its ramp starts, by when a beam with no lag has gone 600 steps.
TEST(a_beam_with_no_lag_loses_the_start_of_a_line_that_is_lit_late) {
    write_cartridge("test.vec", LINE(127));
    glow usual = glow_of(""), prompt = glow_of("--lag 0");
    assert_in_range(prompt.left - usual.left, 7, 9);
    assert_int_equal(prompt.right, usual.right);
    assert_contains(shell(RUN).err, "breaks the rule \"lit-in-time\"");
    expect_failure(shell(RUN "--lag 16"), 2, "--lag");
}

TEST(a_broken_rule_is_named_with_its_address) {
    write_cartridge("test.vec", LINE(127));
    outcome run = shell(RUN "--rules cautious --json out.json");
    assert_contains(run.err, "breaks the rule \"zero-often\"");
    assert_contains(run.err, "$002");
    assert_true(json_integer_value(json_object_get(read_json("out.json"), "rule_violations")) >= 5);
    assert_null(strstr(shell(RUN "--rules none").err, "breaks"));
}

TEST(a_cartridge_that_calls_the_bios_is_told_so_or_given_one) {
    write_cartridge("test.vec", " jsr $F192\n1 bra 1B");
    expect_failure(shell(RUN), 1, "calls the BIOS at $F192");
    bs_buffer bios = *read_file(write_vectrex_bios());
    bios.data[0xF192 - VECTREX_BIOS] = 0x39;
    write_file("bios.bin", bios.data, bios.size);
    succeed(RUN "--bios bios.bin");
    expect_failure(shell(RUN "--bios /dev/null"), 1, "a Vectrex BIOS has 8,192");
}

TEST(a_bad_cartridge_is_refused_and_a_wild_one_is_stopped) {
    write_text("test.vec", "g GCE 2026 and no more");
    expect_failure(shell(RUN), 1, "the header is broken");
    succeed("head -c 40000 /dev/zero >> test.vec");
    expect_failure(shell(RUN), 1, "32,768");
    write_cartridge("test.vec", " fcb $01");
    expect_failure(shell(RUN), 1, "undefined instruction");
    write_cartridge("test.vec", " sta $D800");
    expect_failure(shell(RUN), 1, "both answer");
}

#define CHOOSE_AY(reg) " lda #" #reg "\n sta $D001\n ldd #$1901\n sta $D000\n stb $D000\n"
#define WRITE_AY(reg, value)                                                                                 \
    CHOOSE_AY(reg) " lda #" #value "\n sta $D001\n ldd #$1101\n sta $D000\n stb $D000\n"
#define COMPARE(pot, level, to)                                                                              \
    " ldd #" #pot "*512+256+" #level "\n std $D000\n lda $D000\n anda #$20\n sta " #to "\n"

TEST(the_stick_and_buttons_are_read_as_on_a_console) {
    write_cartridge("test.vec",
                    EACH_FRAME(CHOOSE_AY(14) " clr $D003\n lda #9\n sta $D000\n lda $D001\n stb $D000\n dec "
                                             "$D003\n coma\n sta $C880\n" COMPARE(0, 0x40, 0xC881)
                                                 COMPARE(0, 0xC0, 0xC882) COMPARE(1, 0x40, 0xC883)));
    static const struct {
        const char *keys;
        uint8_t seen[4];
    } cases[] = {{"", {0, 0, 0x20, 0}}, {"right a f", {9, 0x20, 0x20, 0}}, {"left up s", {2, 0, 0, 0x20}}};
    guest running = start_guest("test.vec", "");
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        hold(&running, 2, cases[i].keys);
        for (uint32_t byte = 0; byte < 4; byte++)
            assert_int_equal(running.machine->type->peek(running.machine, 0xC880 + byte),
                             cases[i].seen[byte]);
    }
    stop_guest(&running);
}

TEST(a_tone_has_its_pitch) {
    write_cartridge("test.vec", WRITE_AY(0, 125) WRITE_AY(7, 0x3E) WRITE_AY(8, 15) EACH_FRAME(""));
    guest running = start_guest("test.vec", "");
    hold(&running, 3, "");
    int rises = 0;
    for (size_t i = 1; i < running.machine->sound.count; i++)
        rises += running.machine->sound.at[i - 1] < 0 && running.machine->sound.at[i] >= 0;
    assert_in_range(rises, 14, 16); // 93,750 / 125 Hz, for a fiftieth of a second
    stop_guest(&running);
}

TEST(a_frame_that_outlasts_t2_is_late) {
    write_cartridge("test.vec", EACH_FRAME(" ldx #4000\n2 leax -1,x\n bne 2B"));
    succeed(RUN "--json out.json");
    assert_true(json_integer_value(json_object_get(read_json("out.json"), "late_frames")) >= 4);
    assert_in_range(json_number_value(json_object_get(json_object_get(read_json("out.json"), "work"), "max")),
                    32000, 32060);
}

RUN_TESTS(CASE(each_timing_is_kept_at_its_limit_and_broken_a_cycle_beyond),
          CASE(each_other_rule_is_kept_and_broken),
          CASE(a_stroke_is_lit_before_a_beam_with_no_lag_has_gone_a_unit),
          CASE(ramp_length_drift_and_brightness_show_in_the_picture),
          CASE(a_beam_with_no_lag_loses_the_start_of_a_line_that_is_lit_late),
          CASE(a_broken_rule_is_named_with_its_address),
          CASE(a_cartridge_that_calls_the_bios_is_told_so_or_given_one),
          CASE(a_bad_cartridge_is_refused_and_a_wild_one_is_stopped),
          CASE(the_stick_and_buttons_are_read_as_on_a_console), CASE(a_tone_has_its_pitch),
          CASE(a_frame_that_outlasts_t2_is_late))
