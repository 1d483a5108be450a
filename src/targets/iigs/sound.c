#include "targets/iigs/sound.h"

#include "machines/iigs/bus.h"
#include "targets/iigs/build.h"

#include <math.h>

#define FRAME_SECONDS (262.0 * IIGS_LINE_TICKS / IIGS_TICKS_PER_SECOND)
// With all 32 oscillators on and a wave of 256 bytes.
#define PITCH_A_HERTZ (131072.0 / (IIGS_TICKS_PER_SECOND / 16.0 / 34))

enum { NOISE_SLOWING = 16, MOST_BYTES = 0xF000 };

static int pitch_of(double hertz, bs_wave wave) {
    return (int)fmin(round(hertz * PITCH_A_HERTZ / (wave == BS_NOISE ? NOISE_SLOWING : 1)), 0xFFFF);
}

static bs_buffer voice_words(const bs_voice *voice, bool loops) {
    bs_buffer out = {0};
    bs_note_clock clock = {FRAME_SECONDS};
    bs_buffer_add_le(&out, voice->wave, 2);
    BS_EACH(const bs_note, note, voice->notes) {
        int frames = bs_frames_of_note(&clock, note);
        if (!frames)
            continue;
        int volume = note->volume * 0x1100, pitch = pitch_of(note->hertz, voice->wave);
        const int words[] = {
            frames, volume, note->fade > 0 ? (int)fmin(ceil(volume * FRAME_SECONDS / note->fade), 0xFFFF) : 0,
            pitch, (pitch_of(note->end_hertz, voice->wave) - pitch) / BS_MAX(frames - 1, 1)};
        for (size_t i = 0; i < BS_COUNT(words); i++)
            bs_buffer_add_le(&out, (uint32_t)words[i], 2);
    }
    uint32_t back = loops ? (uint32_t)out.size - 2 : 0;
    bs_buffer_add_le(&out, back << 16, 4);
    return out;
}

static void write_sound(const bs_sound *sound, bool for_c, bs_w65_code *code) {
    bs_buffer voices[BS_MOST_VOICES];
    size_t count = sound->voices.count, offset = 2 + 2 * count;
    bs_w65_write(code, "sound_%s::", sound->name);
    if (for_c)
        bs_w65_write(code, "_sound_%s::", sound->name);
    bs_w65_word(code, NULL, (int32_t)count);
    bs_w65_comment(code, "voices, and where each is");
    for (size_t i = 0; i < count; offset += voices[i++].size) {
        voices[i] = voice_words(&sound->voices.at[i], sound->loops);
        bs_w65_word(code, NULL, (int32_t)offset);
    }
    for (size_t i = 0; i < count; i++) {
        bs_w65_bytes(code, voices[i].data, voices[i].size);
        bs_buffer_free(&voices[i]);
    }
}

bool bs_iigs_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                           bs_diagnostics *diagnostics) {
    bs_w65_syntax syntax;
    if (!bs_iigs_read_syntax(settings, &syntax, diagnostics))
        return false;
    bs_w65_program program = {.near = true};
    bs_w65_code code = {0}, heading = {0};
    BS_EACH(const bs_sound, sound, score->sounds)
        write_sound(sound, syntax == W65_CA65, &code);
    bool good = code.size <= MOST_BYTES ||
                bs_bad_input(diagnostics, "the sounds take %zu bytes, and must share a bank. Convert fewer.",
                             code.size);
    bs_w65_note(&heading, "Converted by Blitsmith for kit/iigs/sound.s. Change the score, not this file.");
    bs_w65_add_piece(&program, &code);
    good = good && bs_w65_link(&program, 0, diagnostics) &&
           bs_w65_print(&program,
                        &(bs_w65_printing){syntax, bs_setting(settings, "output"),
                                           syntax == W65_CA65 ? "RODATA" : "sounds", &heading},
                        files, diagnostics);
    bs_w65_free(&heading);
    bs_w65_program_free(&program);
    return good;
}
