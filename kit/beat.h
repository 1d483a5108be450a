// Counts the beats of a song. A beat is seldom a whole number of ticks, so the remainder is carried
// exactly and the count never drifts.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "fixed.h"

#include <stdbool.h>

typedef struct {
    uint32_t phase; // of the present beat, out of `ticks_a_minute`
    uint16_t beats_a_minute, ticks_a_minute;
    uint16_t count; // beats since the start
} kit_beat;

// A tick is whatever time is counted in: there are 6,000 hundredths of a second in a minute.
static inline kit_beat kit_beat_start(uint16_t beats_a_minute, uint16_t ticks_a_minute) {
    return (kit_beat){0, beats_a_minute, ticks_a_minute, 0};
}

// Returns whether a beat fell within these ticks.
static inline bool kit_beat_advance(kit_beat *beat, uint16_t ticks) {
    beat->phase += kit_multiply_unsigned(ticks, beat->beats_a_minute);
    bool fell = beat->phase >= beat->ticks_a_minute;
    for (; beat->phase >= beat->ticks_a_minute; beat->phase -= beat->ticks_a_minute)
        beat->count++;
    return fell;
}
