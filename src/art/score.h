// Tunes and effects, read from the text format of docs/score.md. Each target converts them for its machine.
#pragma once

#include "base/diagnostics.h"

#define BS_WAVE_NAMES "square, pulse, triangle, saw or noise"
typedef enum { BS_SQUARE, BS_PULSE, BS_TRIANGLE, BS_SAW, BS_NOISE, BS_WAVES } bs_wave;

enum { BS_LOUDEST = 15, BS_MOST_VOICES = 8 };

typedef struct {
    double seconds;
    double hertz, end_hertz; // 0 for a rest
    int volume;
    double fade; // seconds to die away; 0 holds
} bs_note;

typedef struct {
    bs_wave wave;
    BS_VECTOR(bs_note) notes;
    double seconds;
} bs_voice;

// Its voices are all equally long.
typedef struct {
    char *name;
    bool loops;
    int tempo; // quarter notes a minute, as last set
    BS_VECTOR(bs_voice) voices;
} bs_sound;

typedef struct {
    BS_VECTOR(bs_sound) sounds;
    size_t notes;
} bs_score;

// Adds a file's sounds to the score. `text` has been through bs_tidy_text.
bool bs_parse_score(const char *path, const char *text, bs_score *score, bs_diagnostics *diagnostics);
void bs_score_free(bs_score *score);

// For a player that runs once a frame. Notes begin on the frame nearest their true time, so a long tune does
// not drift.
typedef struct {
    double frame_seconds;
    double seconds; // of the notes so far
    int frame;
} bs_note_clock;

// How many frames the next note lasts, which may be 0.
int bs_frames_of_note(bs_note_clock *clock, const bs_note *note);
