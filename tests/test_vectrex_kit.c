// kit/vectrex, and scores as it plays them.
#include "machines/vectrex/phosphor.h"
#include "support/bare_vectrex.h"
#include "support/guest.h"
#include "support/support.h"
#include "support/vectrex.h"

static void assert_clean(const guest *game) {
    assert_int_equal(game->machine->statistics.rule_violations, 0);
    assert_int_equal(game->machine->statistics.late_frames, 0);
}

// ---- The controller ----

#define IDLE "main jsr kit_frame\n bra main"

TEST(each_control_has_its_bit_and_is_pressed_once) {
    static const char *const keys[] = {"a", "s", "d", "f", "left", "right", "down", "up"};
    write_kit_cartridge("idle.vec", IDLE);
    guest game = start_guest("idle.vec", "");
    hold(&game, 2, "");
    for (size_t bit = 0; bit < BS_COUNT(keys); bit++)
        for (int frame = 0; frame < 2; frame++) {
            hold(&game, 1, keys[bit]);
            assert_int_equal(guest_byte(&game, "kit_held", 0), 1 << bit);
            assert_int_equal(guest_byte(&game, "kit_pressed", 0), frame ? 0 : 1 << bit);
        }
    hold(&game, 1, "up left f");
    assert_int_equal(guest_byte(&game, "kit_held", 0), 0x98);
    assert_clean(&game);
    stop_guest(&game);
}

TEST(the_controls_of_mame_give_the_same_bits) {
    write_kit_cartridge("idle.vec", IDLE);
    run_vectrex_in_mame(
        "idle.vec", "",
        "ports = manager.machine.ioport.ports\n"
        "function button(n) return {ports[':BUTTONS'].fields['P1 Button ' .. n], 1, 0} end\n"
        "x, y = ports[':CONTR1X'].fields['AD Stick X'], ports[':CONTR1Y'].fields['AD Stick Y']\n"
        "controls = {button(1), button(2), button(3), button(4), {x, 0, 128}, {x, 255, 128}, {y, 0, 128},\n"
        "            {y, 255, 128}}\n"
        "log, frame = io.open('bits.txt', 'w'), 0\n"
        "emu.register_frame_done(function()\n"
        "  frame = frame + 1\n"
        "  if frame % 6 > 0 then return end\n"
        "  log:write(memory:read_u8(0xC800), ' ')\n"
        "  local last, next = controls[frame // 6 - 1], controls[frame // 6]\n"
        "  if last then last[1]:set_value(last[3]) end\n"
        "  if next then next[1]:set_value(next[2]) else log:close(); finish() end end)\n");
    assert_string_equal(read_text("bits.txt"), "0 1 2 4 8 16 32 64 128 ");
}

// ---- Text ----

// The columns and rows between which anything is lit: left, top, right, bottom.
static void find_lit(const bs_picture *screen, int box[4]) {
    box[0] = box[1] = INT32_MAX;
    box[2] = box[3] = -1;
    for (int i = 0; i < screen->width * screen->height; i++)
        if ((screen->pixels[i] & 0xFF) > 128) {
            box[0] = BS_MIN(box[0], i % screen->width);
            box[1] = BS_MIN(box[1], i / screen->width);
            box[2] = BS_MAX(box[2], i % screen->width);
            box[3] = BS_MAX(box[3], i / screen->width);
        }
}

static guest print(const char *lines) {
    write_kit_cartridge("text.vec", text("main jsr kit_frame\n ldb #127\n jsr kit_brightness\n ldx #words\n"
                                         " jsr kit_print\n bra main\nwords\n%s fcb 0",
                                         lines));
    guest game = start_guest("text.vec", "");
    hold(&game, 3, "");
    assert_clean(&game);
    return game;
}

TEST(text_is_centred_where_it_is_put_and_as_large_as_asked) {
    const double pixels = 127 / 74.5; // to a unit
    for (int size = 13; size <= 40; size += 9) {
        guest game = print(text(" KIT_TEXT %d,30,100,\"HE  HOE\"\n", size));
        int box[4];
        find_lit(&game.machine->screen, box);
        assert_float_equal(((box[0] + box[2] - VECTREX_SCREEN_WIDTH) / 2.0 / pixels), 30, 2);
        assert_float_equal(((VECTREX_SCREEN_HEIGHT / 2.0 - box[1]) / pixels), 100, 2);
        assert_float_equal(((box[3] - box[1]) / pixels), (size * 0.52), 1.5);
        stop_guest(&game);
    }
}

TEST(every_letter_keeps_the_rules_at_the_corners_and_at_both_sizes) {
    for (int first = ' '; first <= 'Z'; first += 4) {
        bs_buffer lines = {0};
        for (int i = 0; i < 4 && first + i <= 'Z'; i++)
            bs_buffer_printf(&lines, " fcb 13,%d,%d,2,%d,%d\n fcb 40,%d,%d,2,%d,%d\n", i % 2 ? 121 : -115,
                             i / 2 ? 92 : -100, first + i, first + i, i % 2 ? 121 : -104, i / 2 ? 76 : -100,
                             first + i, first + i);
        guest game = print(bs_buffer_text(&lines));
        stop_guest(&game);
        bs_buffer_free(&lines);
    }
}

// ---- Random numbers ----

TEST(the_random_sequence_has_its_full_length) {
    write_kit_cartridge("random.vec",
                        "main ldx #0\n ldy kit_seed\n1 jsr kit_random\n leax 1,x\n cmpy kit_seed\n"
                        " bne 1b\n stx kit_free_ram\n bra *");
    guest game = start_guest("random.vec", "");
    while (game.machine->statistics.frames < 200)
        assert_true(bs_run_frame(game.machine, &(bs_input){0}, &(bs_diagnostics){0}));
    assert_int_equal(guest_word(&game, "kit_free_ram", 0), 0xFFFF);
    stop_guest(&game);
}

// ---- Sound ----

static bare_vectrex *play(const char *score, const char *calls) {
    write_text("s.score", score);
    succeed("blitsmith score -t vectrex s.score -o sounds.asm");
    write_kit_cartridge("sound.vec",
                        text("main\n%s\n1 jsr kit_frame\n bra 1b\n include \"sounds.asm\"", calls));
    bare_vectrex *game = start_bare("sound.vec");
    bare_frame(game, &(bs_input){0});
    return game;
}

// Runs on, and gives the sound chip's registers.
static const uint8_t *after(bare_vectrex *game, int frames) {
    while (frames-- > 0)
        bare_frame(game, &(bs_input){0});
    assert_int_equal(game->checker.broken, 0);
    return game->console.ay.registers;
}

enum { NOISE = 6, MIXER, VOLUME };

static int period(const uint8_t *registers, int channel) {
    return registers[2 * channel] | registers[2 * channel + 1] << 8;
}

TEST(notes_slide_fade_rest_and_loop) {
    bare_vectrex *game =
        play("sound a loop tempo 60 voice saw volume 15 a3>a5/4 r fade 1000 volume 4 a1 fade 0 a4/1+1",
             " ldx #sound_a\n jsr kit_music");
    for (int lap = 0; lap < 2; lap++) {
        const uint8_t *chip = after(game, 1);
        assert_int_equal(period(chip, 0), 426);
        assert_int_equal(chip[VOLUME], 15);
        assert_in_range(period(after(game, 24), 0), 210, 217); // halfway in time is halfway in pitch
        assert_int_equal(period(after(game, 25), 0), 107);
        assert_int_equal(after(game, 1)[VOLUME], 0);
        assert_int_equal(period(after(game, 50), 0), 1705);
        assert_int_equal(chip[VOLUME], 11); // 4/15 of the amplitude
        assert_int_equal(after(game, 25)[VOLUME], 5);
        assert_int_equal(after(game, 24)[VOLUME], 0);
        assert_int_equal(after(game, 400)[VOLUME], 11); // a note may outlast a step
    }
    stop_bare(game);
}

TEST(an_effect_takes_the_last_channel_and_leaves_the_tune) {
    bare_vectrex *game =
        play("sound tune loop voice square a4/1 voice square a3/1\nsound hiss voice noise c6/4",
             " ldx #sound_tune\n jsr kit_music\n ldx #sound_hiss\n jsr kit_effect");
    const uint8_t *chip = after(game, 25);
    assert_int_equal(chip[MIXER], 0x1C); // tones on A and B, noise on C, and the buttons' port an input
    assert_int_equal(chip[NOISE], 4);
    assert_true(chip[VOLUME] && chip[VOLUME + 1] && chip[VOLUME + 2]);
    after(game, 1);
    assert_true(chip[VOLUME] && chip[VOLUME + 1] && !chip[VOLUME + 2]);
    assert_int_equal(period(chip, 1), 426);
    stop_bare(game);
}

TEST(what_the_console_cannot_take_is_refused) {
    write_text("s.score", "sound big voice saw c voice saw c voice saw c voice saw c");
    expect_failure(shell("blitsmith score -t vectrex s.score -o s.asm"), 1, "\"big\" has 4 voices");
    write_text("s.score", "sound long voice saw [c2>c4/1]200");
    expect_failure(shell("blitsmith score -t vectrex s.score -o s.asm"), 1, "over the 32,768 bytes");
    assert_false(exists("s.asm"));
    write_text("main.c", "int main(void);\n");
    write_text("blitsmith.ini", "[game]\nformat = 1\ntarget = vectrex\nsources = main.c\n");
    expect_failure(shell("blitsmith build"), 1, "no C compiler for the Vectrex");
}

// ---- The starter ----

TEST(the_starter_catches_stars_within_the_rules) {
    succeed("blitsmith new saucer -t vectrex && blitsmith build saucer");
    guest game = start_guest("saucer/build/saucer.vec", "");
    for (int frame = 0; frame < 250; frame++) {
        int up = (int8_t)guest_byte(&game, "star", 0) - (int8_t)guest_byte(&game, "saucer", 0),
            right = (int8_t)guest_byte(&game, "star", 1) - (int8_t)guest_byte(&game, "saucer", 1);
        hold(&game, 1, text("%s %s", up > 0 ? "up" : "down", right > 0 ? "right" : "left"));
    }
    assert_true(guest_byte(&game, "caught", 0) >= 2);
    assert_clean(&game);
    stop_guest(&game);
}

// lwasm and asm6809 share no kind of local label, and lwasm has no comparisons or shifts. Neither is
// packaged.
TEST(the_kit_and_the_starter_keep_to_what_other_assemblers_share) {
    succeed("blitsmith new plain -t vectrex && blitsmith build plain --effort 0");
    succeed("cat '" SOURCE_DIR
            "'/kit/vectrex/*.asm plain/main.asm $(find plain/build -name '*.asm') > all.txt");
    assert_contains(read_text("all.txt"), "sound_catch.voice1");
    assert_string_equal(
        shell("sed 's/;.*//' all.txt | grep -E '^[.0-9]|@|[ ,#]([.][a-z]|[0-9][bf]$)|%%[01]|[a-z0-9)][<>]'")
            .out,
        "");
}

TEST(a_game_in_as09_can_use_the_kit) {
    write_kit_cartridge(
        "text.vec", "main jsr kit_frame\n ldb #100 + 27\n jsr kit_brightness\n ldx #words\n jsr kit_print\n"
                    " jmp main\nwords KIT_TEXT 40,0,0,\"I, I\"\n db 0");
    guest game = start_guest("text.vec", "");
    hold(&game, 3, "");
    int box[4];
    find_lit(&game.machine->screen, box);
    assert_in_range(box[3] - box[1], 33, 38);
    assert_clean(&game);
    stop_guest(&game);
}

RUN_TESTS(CASE(the_kit_and_the_starter_keep_to_what_other_assemblers_share),
          CASE(a_game_in_as09_can_use_the_kit), CASE(each_control_has_its_bit_and_is_pressed_once),
          CASE(the_controls_of_mame_give_the_same_bits),
          CASE(text_is_centred_where_it_is_put_and_as_large_as_asked),
          CASE(every_letter_keeps_the_rules_at_the_corners_and_at_both_sizes),
          CASE(the_random_sequence_has_its_full_length), CASE(notes_slide_fade_rest_and_loop),
          CASE(an_effect_takes_the_last_channel_and_leaves_the_tune),
          CASE(what_the_console_cannot_take_is_refused), CASE(the_starter_catches_stars_within_the_rules))
