#include "targets/easy68k/sound.h"

#include "art/synthesis.h"
#include "art/wav.h"
#include "base/text.h"
#include "targets/easy68k/text.h"

#include <math.h>

#define HEADING "Converted by Blitsmith. Change the score, not this file."

enum { RATE = 22050, SLOTS = 256, MOST_SECONDS = 1800 };
enum { LONGEST_X68_NAME = 18 }; // so that sound_NAME_length differs within the 32 characters that count

static int64_t hundredths(const bs_sound *sound) {
    return lround(sound->voices.at->seconds * 100);
}

static void write_x68(const bs_score *score, bs_buffer *out) {
    bs_buffer text = {0};
    bs_buffer_printf(&text,
                     "* " HEADING "\n"
                     "* To load a sound:  LEA sound_NAME,A1 / MOVE.B #sound_NAME_slot,D1 / task 74\n"
                     "* To play it:       MOVE.B #sound_NAME_slot,D1 / MOVEQ #sound_NAME_loops,D2 / task 77\n"
                     "* A tempo is in quarter notes a minute, and a length in hundredths of a second.\n");
    BS_EACH(const bs_sound, sound, score->sounds) {
        const char *name = sound->name;
        bs_buffer_printf(&text, "\nsound_%s_slot EQU %td\nsound_%s_loops EQU %d\n", name,
                         sound - score->sounds.at, name, sound->loops);
        bs_buffer_printf(&text, "sound_%s_tempo EQU %d\nsound_%s_length EQU %" PRId64 "\n", name,
                         sound->tempo, name, hundredths(sound));
        bs_buffer_printf(&text, "sound_%s DC.B '%s.wav',0\n", name, name);
    }
    bs_buffer_printf(&text, "        DS.W 0\n");
    bs_easy_add_with_returns(bs_buffer_text(&text), out);
    bs_buffer_free(&text);
}

static void write_gnu(const bs_score *score, bs_buffer *out) {
    bs_buffer_printf(
        out, "| " HEADING "\n| Each sound is a kit_sound: file, hundredths of a second, tempo, slot, loops.\n"
             "        .section .rodata\n        .even\n        .globl all_sounds\nall_sounds:\n");
    BS_EACH(const bs_sound, sound, score->sounds)
        bs_buffer_printf(out, "        .long sound_%s\n", sound->name);
    bs_buffer_printf(out, "        .long 0\n");
    BS_EACH(const bs_sound, sound, score->sounds)
        bs_buffer_printf(out,
                         "\n        .globl sound_%s\nsound_%s:\n        .long 1f, %" PRId64
                         "\n        .word %d\n"
                         "        .byte %td, %d\n1:      .asciz \"%s.wav\"\n        .even\n",
                         sound->name, sound->name, hundredths(sound), sound->tempo, sound - score->sounds.at,
                         sound->loops, sound->name);
}

static void write_header(const bs_score *score, bs_buffer *out) {
    bs_buffer_printf(out,
                     "// " HEADING "\n#pragma once\n\n#include \"easy68k/sound.h\"\n\n"
                     "extern const kit_sound *const all_sounds[]; // in the score's order, up to a NULL\n");
    BS_EACH(const bs_sound, sound, score->sounds)
        bs_buffer_printf(out, "extern const kit_sound sound_%s;\n", sound->name);
}

static void add_wav(const bs_sound *sound, const char *output, bs_files *files) {
    size_t count;
    int16_t *samples = bs_synthesise(sound, RATE, &count);
    char *path = bs_format("%.*s%s.wav", (int)(bs_path_name(output) - output), output, sound->name);
    bs_encode_wav(samples, count, RATE, bs_files_add(files, path));
    free(path);
    free(samples);
}

static bool fits(const bs_score *score, bs_m68_syntax syntax, bs_diagnostics *diagnostics) {
    double seconds = 0;
    BS_EACH(const bs_sound, sound, score->sounds) {
        seconds += sound->voices.at->seconds;
        if (syntax == M68_MOTOROLA && strlen(sound->name) > LONGEST_X68_NAME)
            return bs_bad_input(
                diagnostics, "the name \"%s\" is too long for EASy68K's labels. Use at most %d characters.",
                sound->name, LONGEST_X68_NAME);
    }
    return (score->sounds.count <= SLOTS && seconds <= MOST_SECONDS) ||
           bs_bad_input(diagnostics,
                        "%zu sounds of %.0f seconds in all are over the limit of %d sounds and %d seconds. "
                        "Convert fewer.",
                        score->sounds.count, seconds, SLOTS, MOST_SECONDS);
}

bool bs_easy68k_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                              bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output"), *extension = bs_path_extension(output);
    bs_m68_syntax syntax;
    if (!bs_easy_read_syntax(settings, output, &syntax, diagnostics) || !fits(score, syntax, diagnostics))
        return false;
    if (bs_is_standard_stream(output) || bs_equal_ignoring_case(extension, ".wav") ||
        bs_equal_ignoring_case(extension, ".h"))
        return bs_bad_usage(
            diagnostics,
            "-o names the source file to write, such as sounds.X68. The WAV files go beside it.");
    (syntax == M68_GNU ? write_gnu : write_x68)(score, bs_files_add(files, output));
    if (syntax == M68_GNU) {
        char *header = bs_path_with_extension(output, ".h");
        write_header(score, bs_files_add(files, header));
        free(header);
    }
    BS_EACH(const bs_sound, sound, score->sounds)
        add_wav(sound, output, files);
    return true;
}
