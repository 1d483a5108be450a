// The four tone generators play everything, so sound costs the processor almost nothing. A sound is four
// words, the offset of each generator's track or 0. A track is a word for its wave, then steps of three
// halfwords: how many frames, and the values for the generator's volume and frequency registers. A step of no
// frames ends it, and its second halfword says whether it repeats. Slides, and fades that the hardware lacks,
// are cut into steps here.
#include "targets/gba/sound.h"

#include "machines/gba/hardware.h"
#include "targets/gba/output.h"

#include <math.h>

#define FRAME_SECONDS ((double)GBA_FRAME_CYCLES / GBA_CYCLES_A_SECOND)

enum { SQUARE_1, SQUARE_2, WAVE, NOISE, GENERATORS, RESTART = 0x8000 };

static uint32_t frequency_of(int generator, double hertz) {
    if (generator == NOISE) { // it runs at 524,288 Hz over a ratio and a power of two
        double divisor = 524288 / (hertz * 16);
        int shift = (int)fmin(fmax(ceil(log2(divisor / 14)), 0), 13);
        return (uint32_t)shift << 4 | (uint32_t)fmin(round(divisor / (2 << shift)), 7);
    }
    double clock = generator == WAVE ? 65536 : 131072;
    while (clock / hertz > 2048) // too low, so it goes up an octave
        hertz *= 2;
    return (uint32_t)(2048 - fmax(round(clock / hertz), 1));
}

static uint32_t volume_of(int generator, bs_wave wave, const bs_note *note, double seconds) {
    if (generator == WAVE) {
        static const uint32_t quarters[] = {0, 0x6000, 0x4000, 0x8000, 0x2000};
        double level = note->volume * (note->fade > 0 ? fmax(1 - seconds / note->fade, 0) : 1);
        return quarters[(int)ceil(level * 4 / BS_LOUDEST - 0.25)];
    }
    // The envelope falls by one every `period` 64ths of a second.
    double period =
        note->fade > 0 && note->volume ? fmin(fmax(round(note->fade * 64 / note->volume), 1), 7) : 0;
    return (uint32_t)note->volume << 12 | (uint32_t)period << 8 |
           (generator == NOISE ? 0
            : wave == BS_PULSE ? 0x40
                               : 0x80);
}

static void add_step(bs_buffer *out, int frames, uint32_t volume, uint32_t frequency) {
    bs_buffer_add_le(out, (uint32_t)frames, 2);
    bs_buffer_add_le(out, volume, 2);
    bs_buffer_add_le(out, frequency, 2);
}

static void add_note(bs_buffer *out, int generator, bs_wave wave, const bs_note *note, int frames) {
    if (note->hertz <= 0) {
        add_step(out, frames, 0, RESTART);
        return;
    }
    uint32_t volume = 0, frequency = 0;
    int began = 0;
    for (int frame = 0; frame <= frames; frame++) {
        double hertz = note->hertz * pow(note->end_hertz / note->hertz, frame / fmax(frames - 1, 1));
        uint32_t next_volume = volume_of(generator, wave, note, frame * FRAME_SECONDS);
        uint32_t next_frequency = frequency_of(generator, hertz);
        if (frame && (frame == frames || next_volume != volume || next_frequency != frequency)) {
            add_step(out, frame - began, volume, frequency | (began ? 0 : RESTART));
            began = frame;
        }
        volume = next_volume;
        frequency = next_frequency;
    }
}

static void add_track(bs_buffer *out, int generator, const bs_voice *voice, bool loops) {
    bs_note_clock clock = {FRAME_SECONDS};
    bs_buffer_add_le(out, voice->wave, 4);
    BS_EACH(const bs_note, note, voice->notes) {
        int frames = bs_frames_of_note(&clock, note);
        if (frames)
            add_note(out, generator, voice->wave, note, frames);
    }
    add_step(out, 0, loops && clock.frame, 0);
    bs_buffer_extend(out, out->size % 4);
}

// Music starts from the second square generator and effects from the first, so that an effect spares the
// tune.
static bool assign_voices(const bs_sound *sound, const bs_voice *voices[GENERATORS],
                          bs_diagnostics *diagnostics) {
    for (int squares = 0; squares < 2; squares++)
        BS_EACH(const bs_voice, voice, sound->voices) {
            if ((voice->wave == BS_SQUARE || voice->wave == BS_PULSE) != squares)
                continue;
            int first = sound->loops ? SQUARE_2 : SQUARE_1, second = SQUARE_1 + SQUARE_2 - first;
            int generator = !squares          ? (voice->wave == BS_NOISE ? NOISE : WAVE)
                            : !voices[first]  ? first
                            : !voices[second] ? second
                                              : WAVE;
            if (voices[generator])
                return bs_bad_input(
                    diagnostics,
                    "sound %s: has more voices than the GBA: two of square or pulse, one of any wave "
                    "but noise, and one of noise. Remove one.",
                    sound->name);
            voices[generator] = voice;
        }
    return true;
}

static bool write_sound(const bs_sound *sound, bs_arm_code *code, bs_diagnostics *diagnostics) {
    const bs_voice *voices[GENERATORS] = {0};
    bs_buffer tracks = {0};
    if (!assign_voices(sound, voices, diagnostics))
        return false;
    for (int generator = 0; generator < GENERATORS; generator++) {
        bs_arm_add_data(code, voices[generator] ? 4 * GENERATORS + (uint32_t)tracks.size : 0);
        if (voices[generator])
            add_track(&tracks, generator, voices[generator], sound->loops);
    }
    bs_arm_comment(code, "where each generator's track is");
    bs_arm_add_bytes(code, tracks.data, tracks.size);
    bs_buffer_free(&tracks);
    return true;
}

bool bs_gba_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                          bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output");
    bs_arm_program program = {0};
    bs_strings names = {0};
    bs_buffer header = {0};
    bs_buffer_printf(&header,
                     "/* Converted by Blitsmith. Change the score, not this file. */\n#pragma once\n\n");
    bool good = bs_gba_check_output(settings, diagnostics);
    BS_EACH(const bs_sound, sound, score->sounds) {
        const char *name = bs_strings_add(&names, "sound_%s", sound->name);
        bs_buffer_printf(&header, "extern const struct kit_sound %s;\n", name);
        good = good &&
               write_sound(sound, &bs_arm_add_piece(&program, name, ARM_IN_ROM, NULL)->code, diagnostics);
    }
    if (good)
        bs_gba_add_output(output,
                          "@ Converted by Blitsmith for kit/gba/sound.c. Change the score, not this file.\n",
                          &program, header, files);
    else
        bs_buffer_free(&header);
    bs_arm_program_free(&program);
    bs_strings_free(&names);
    return good;
}
