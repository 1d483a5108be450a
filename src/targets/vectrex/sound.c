// The player knows only steps: a period held for some frames. A slide is a step a frame.
#include "targets/vectrex/sound.h"

#include "machines/vectrex/hardware.h"

#include <math.h>

#define FRAMES_A_SECOND ((double)VECTREX_HERTZ / VECTREX_FRAME_CYCLES)
#define TONE_HERTZ (VECTREX_HERTZ / 16.0) // at a period of 1
#define NOISE_HERTZ 4186.0                // c8 is the brightest noise

enum { CHANNELS = 3, LONGEST_STEP = 255, LONGEST_TONE = 0xFFF, LONGEST_NOISE = 31 };
enum { STRIKES = 0x8000, SHAPES = 0x4000 }; // flags beside a step's period

typedef struct {
    bs_buffer *text;
    size_t bytes;
    int level, fade; // as the player has them, in sixteenths of the chip's volume
} writer;

static int period_of(double hertz, bs_wave wave) {
    bool is_noise = wave == BS_NOISE;
    return (int)fmax(1, fmin(round((is_noise ? NOISE_HERTZ : TONE_HERTZ) / hertz),
                             is_noise ? LONGEST_NOISE : LONGEST_TONE));
}

static int period_at(const bs_note *note, bs_wave wave, int frame, int frames) {
    if (note->hertz <= 0 || !note->volume)
        return 0;
    return period_of(note->hertz * pow(note->end_hertz / note->hertz, (double)frame / BS_MAX(frames - 1, 1)),
                     wave);
}

static void write_step(writer *out, int frames, int word) {
    bs_buffer_printf(out->text, "        fcb     %d,$%02X,$%02X", frames, word >> 8, word & 0xFF);
    if (word & SHAPES)
        bs_buffer_printf(out->text, ",$%02X,%d", out->level, out->fade);
    bs_buffer_printf(out->text, "\n");
    out->bytes += word & SHAPES ? 5 : 3;
}

// The flags of a note's first step. A score's volume is an amplitude, and the chip's goes by 3 dB.
static int strike(writer *out, const bs_note *note) {
    int level = 16 * (int)round(15 + 2 * log2((double)note->volume / BS_LOUDEST)) + 15;
    int fade = note->fade > 0 ? (int)fmax(1, fmin(round(level / (note->fade * FRAMES_A_SECOND)), level)) : 0;
    bool is_new = level != out->level || fade != out->fade;
    out->level = level;
    out->fade = fade;
    return STRIKES | (is_new ? SHAPES : 0);
}

static void write_note(writer *out, const bs_note *note, bs_wave wave, int frames) {
    for (int frame = 0, held; frame < frames; frame += held) {
        int period = period_at(note, wave, frame, frames);
        for (held = 1; frame + held < frames && held < LONGEST_STEP &&
                       period_at(note, wave, frame + held, frames) == period;)
            held++;
        write_step(out, held, period | (period && !frame ? strike(out, note) : 0));
    }
}

static void write_voice(writer *out, const bs_sound *sound, size_t index) {
    const bs_voice *voice = &sound->voices.at[index];
    bs_buffer_printf(out->text, "sound_%s.voice%zu\n        fcb     %s\n", sound->name, index + 1,
                     voice->wave == BS_NOISE ? "$08             ; noise" : "$01             ; a tone");
    bs_note_clock clock = {1 / FRAMES_A_SECOND};
    out->level = 0;
    BS_EACH(const bs_note, note, voice->notes)
        write_note(out, note, voice->wave, bs_frames_of_note(&clock, note));
    bs_buffer_printf(out->text, "        fcb     0\n        fdb     ");
    if (sound->loops)
        bs_buffer_printf(out->text, "sound_%s.voice%zu+1\n", sound->name, index + 1);
    else
        bs_buffer_printf(out->text, "0\n");
    out->bytes += 4;
}

static bool write_sound(writer *out, const bs_sound *sound, bs_diagnostics *diagnostics) {
    size_t voices = sound->voices.count;
    if (voices > CHANNELS)
        return bs_bad_input(diagnostics, "the sound \"%s\" has %zu voices, and the Vectrex has 3. Drop some.",
                            sound->name, voices);
    bs_buffer_printf(out->text, "\nsound_%s\n        fcb     %zu\n", sound->name, voices);
    for (size_t i = 0; i < voices; i++)
        bs_buffer_printf(out->text, "        fdb     sound_%s.voice%zu\n", sound->name, i + 1);
    out->bytes += 1 + 2 * voices;
    for (size_t i = 0; i < voices; i++)
        write_voice(out, sound, i);
    return out->bytes <= VECTREX_CARTRIDGE_BYTES ||
           bs_bad_input(diagnostics,
                        "with \"%s\" the sounds take over the 32,768 bytes of a cartridge. Shorten them; a "
                        "slide takes up to 150 bytes a second.",
                        sound->name);
}

bool bs_vectrex_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                              bs_diagnostics *diagnostics) {
    writer out = {bs_files_add(files, bs_setting(settings, "output"))};
    bs_buffer_printf(out.text,
                     "; Converted by Blitsmith for kit/vectrex/kit_sound.asm, which explains the format.\n"
                     "; Change the score, not this file.\n");
    BS_EACH(const bs_sound, sound, score->sounds)
        if (!write_sound(&out, sound, diagnostics))
            return false;
    return true;
}
