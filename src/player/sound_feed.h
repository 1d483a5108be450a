// Keeps a sound device fed from a machine that is paced by another clock.
// Each frame's samples are stretched by up to half a percent, too little to hear, so that the device's
// queue neither runs dry nor grows.
#pragma once

#include "machines/machine.h"

enum { BS_SAMPLES_AHEAD = BS_SAMPLE_RATE / 20 };

typedef struct {
    double position; // between `previous` and the next sample
    int16_t previous;
    BS_VECTOR(int16_t) out;
} bs_sound_feed;

// Fills `out` with what to queue, given how many samples are still queued.
void bs_feed_sound(bs_sound_feed *feed, const int16_t *samples, size_t count, size_t queued);
