// Only the four operations of arithmetic are used, so the samples are the same on every computer.
#include "art/synthesis.h"

#include "base/random.h"

#include <math.h>

#define LOUDEST_VOICE 9000.0
#define RAMP_SECONDS 0.003 // at each end of a note, against clicks

enum { NOISE_STEPS = 16 }; // new levels in one cycle of the note

typedef struct {
    double phase, noise;
    bs_random random;
} oscillator;

// Rounds off a jump at phase 0 over the samples beside it, which would otherwise sound out of tune.
static double rounding(double phase, double step) {
    double distance = phase < step ? 1 - phase / step : phase > 1 - step ? 1 - (1 - phase) / step : 0;
    return (phase < step ? -distance : distance) * distance;
}

static double pulse(double phase, double step, double width) {
    double since_fall = phase < width ? phase + 1 - width : phase - width;
    return (phase < width ? 1 : -1) + rounding(phase, step) - rounding(since_fall, step) - (2 * width - 1);
}

static double next_level(oscillator *source, bs_wave wave, double step) {
    double phase = source->phase;
    source->phase += wave == BS_NOISE ? fmin(step * NOISE_STEPS, 1) : step;
    if (source->phase >= 1) {
        source->phase -= 1;
        source->noise = bs_random_below(&source->random, 2001) / 1000.0 - 1;
    }
    switch (wave) {
    case BS_SQUARE: return pulse(phase, step, 0.5);
    case BS_PULSE: return pulse(phase, step, 0.25);
    case BS_TRIANGLE: return 1 - 4 * fabs(phase - 0.5);
    case BS_SAW: return 2 * phase - 1 - rounding(phase, step);
    default: return source->noise;
    }
}

// Notes begin on the sample nearest their true time, so a long tune does not drift.
static void add_voice(const bs_voice *voice, int rate, float *mix, size_t count) {
    oscillator source = {0};
    double seconds = 0;
    size_t first = 0;
    BS_EACH(const bs_note, note, voice->notes) {
        seconds += note->seconds;
        size_t end = BS_MIN((size_t)lround(seconds * rate), count);
        for (size_t i = first; i < end && note->volume; i++) {
            double time = (double)(i - first) / rate, left = (double)(end - i) / rate;
            double level = note->fade > 0 ? 1 - time / note->fade : 1;
            if (level <= 0)
                break;
            double hertz = note->hertz + (note->end_hertz - note->hertz) * time / (time + left);
            level *= fmin(fmin(time, left) / RAMP_SECONDS, 1) * note->volume / BS_LOUDEST;
            mix[i] +=
                (float)(LOUDEST_VOICE * level * next_level(&source, voice->wave, fmin(hertz / rate, 0.5)));
        }
        first = end;
    }
}

int16_t *bs_synthesise(const bs_sound *sound, int rate, size_t *count) {
    *count = (size_t)BS_MAX(lround(sound->voices.at->seconds * rate), 1);
    float *mix = bs_alloc(*count, sizeof *mix), peak = INT16_MAX;
    BS_EACH(const bs_voice, voice, sound->voices)
        add_voice(voice, rate, mix, *count);
    for (size_t i = 0; i < *count; i++)
        peak = BS_MAX(peak, fabsf(mix[i]));
    int16_t *samples = bs_alloc(*count, sizeof *samples);
    for (size_t i = 0; i < *count; i++)
        samples[i] = (int16_t)(mix[i] / peak * INT16_MAX);
    free(mix);
    return samples;
}
