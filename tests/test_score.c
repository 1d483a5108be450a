// The score format, and what the IIGS and Vectrex kits make of it.
#include "art/score.h"
#include "support/mame.h"
#include "support/support.h"
#include "support/vectrex.h"

#include <math.h>

TEST(notes_keep_their_octave_and_length_and_repeats_unroll) {
    bs_score score = {0};
    assert_true(bs_parse_score("s",
                               "# c\nSOUND Tune loop tempo 60 voice saw a4/8 c#5 | [bb/4. [r/2+4]3] volume 3 "
                               "fade 250 c>c3\nvoice noise c",
                               &score, &(bs_diagnostics){0}));
    const bs_sound *sound = score.sounds.at;
    const bs_note *notes = sound->voices.at->notes.at;
    assert_true(sound->loops);
    assert_int_equal(sound->voices.at->notes.count, 11);
    assert_float_equal(notes[0].hertz, 440, 0.01);
    assert_float_equal(notes[1].hertz, 554.37, 0.01);
    assert_float_equal(notes[1].seconds, 0.5, 0);
    assert_float_equal(notes[6].hertz, 932.33, 0.01);
    assert_float_equal(notes[6].seconds, 1.5, 0);
    assert_float_equal(notes[9].seconds, 3, 0);
    assert_float_equal(notes[10].end_hertz, 130.81, 0.01);
    assert_float_equal(notes[10].fade, 0.25, 0);
    assert_float_equal(sound->voices.at[1].notes.at[1].seconds, 24, 0.001); // padded to the first voice
    bs_score_free(&score);
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"c4", "s.score:1: a score begins with"},
        {"sound a\r\nvoice saw\r\nc4 h4", "s.score:3: \"h4\" is not a note"},
        {"sound a voice organ", "a voice is square"},
        {"sound a voice saw [c", "still open"},
        {"sound a voice saw c\nsound A", "s.score:2: there is a sound \"a\" already"},
        {"sound a voice saw volume 16", "from 0 to 15"},
        {"sound a tempo 1000 voice saw [[[[c/256]999]999]999]999", "over the limit"},
        {"", "no sound"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        write_text("s.score", cases[i][0]);
        expect_failure(shell("blitsmith score -t iigs s.score -o s.s"), 1, cases[i][1]);
    }
    assert_false(exists("s.s"));
}

// The rises through a level well clear of silence, in all channels together.
static void hear(const char *path, int *cycles, double *seconds) {
    const bs_buffer *wav = read_file(path);
    int channels = wav->data[22], rate = wav->data[24] | wav->data[25] << 8, first = 0, last = 0;
    bool high = false;
    double offset = 0; // MAME's Vectrex is silent far from 0
    *cycles = 0;
    for (size_t at = 44, i = 0; at + 2 * (size_t)channels <= wav->size; i++) {
        int sample = 0;
        for (int channel = 0; channel < channels; channel++, at += 2)
            sample += (int16_t)(wav->data[at] | wav->data[at + 1] << 8);
        offset += (sample - offset) / 64;
        sample -= (int)offset;
        if (!high && sample > 100) {
            first = (*cycles)++ ? first : (int)i;
            last = (int)i;
        }
        high = sample > (high ? -100 : 100);
    }
    *seconds = (double)(last - first) / rate;
}

TEST(the_iigs_kit_plays_a_note_in_tune_and_for_its_time) {
    write_text("s.score", "sound note tempo 60 voice triangle volume 15 a4/4");
    write_text("main.c",
               "#include \"iigs/kit.h\"\nextern const char sound_note[];\n"
               "int main(void) { kit_show(); kit_play(3, sound_note); for (;;) kit_frame(); return 0; }\n");
    write_text("tables.s", ".include \"kit.inc\"\n.include \"dot.s\"\n.export kit_printers: far = dot_draw, "
                           "kit_palette: far = dot_palette\n");
    save_sprite("dot.png", "1", true);
    succeed("cp -r '" SOURCE_DIR "/kit/iigs' . && blitsmith score -t iigs s.score --syntax ca65 -o s.s && "
            "blitsmith compile -t iigs dot.png --clip-rows --syntax ca65 --segment BANK2 -o dot.s && "
            "cl65 -t none --cpu 65c02 -I . --asm-include-dir iigs -C iigs/link.cfg -o game main.c s.s "
            "tables.s iigs/*.s && "
            "blitsmith pack -t iigs game@0xC00 game.2@0x20000 -o game.po && blitsmith run game.po --headless "
            "--frames 120 --wav ours.wav");
    int cycles;
    double seconds;
    hear("ours.wav", &cycles, &seconds);
    assert_float_equal(seconds, 1, 0.01);
    assert_float_equal(((cycles - 1) / seconds), 440, 0.5);

    boot_iigs_disk("game.po", "-wavwrite theirs.wav", "after_frames(150, finish)");
    hear("theirs.wav", &cycles, &seconds);
    assert_float_equal(seconds, 1, 0.01);
    assert_float_equal(((cycles - 1) / seconds), 440, 1.5);
}

TEST(the_vectrex_kit_plays_a_note_in_tune_and_for_its_time) {
    write_text("s.score", "sound note tempo 60 voice triangle volume 15 r/4 a4");
    succeed("blitsmith score -t vectrex s.score -o sounds.asm");
    write_kit_cartridge("note.vec", "main ldx #sound_note\n jsr kit_effect\n1 jsr kit_frame\n bra 1b\n"
                                    " include \"sounds.asm\"");
    succeed("blitsmith run note.vec --headless --frames 120 --wav ours.wav");
    run_vectrex_in_mame("note.vec", "-wavwrite theirs.wav", "after_frames(180, finish)");
    for (int theirs = 0; theirs < 2; theirs++) {
        int cycles;
        double seconds;
        hear(theirs ? "theirs.wav" : "ours.wav", &cycles, &seconds);
        assert_float_equal(seconds, 1, 0.01);
        assert_float_equal(((cycles - 1) / seconds), 440, 1.5);
    }
}

RUN_TESTS(CASE(notes_keep_their_octave_and_length_and_repeats_unroll), CASE(a_mistake_is_named_with_its_line),
          CASE(the_iigs_kit_plays_a_note_in_tune_and_for_its_time),
          CASE(the_vectrex_kit_plays_a_note_in_tune_and_for_its_time))
