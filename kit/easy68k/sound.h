// WAV files, played by the simulator's DirectMusic tasks, which mix several at once.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>
#include <stdint.h>

// `blitsmith score` writes these. For a WAV file of your own: {.file = "boom.wav", .slot = 200}.
typedef struct {
    const char *file;
    uint32_t ticks; // its length, in hundredths of a second
    uint16_t tempo; // quarter notes a minute
    uint8_t slot;   // in the simulator; each sound needs its own
    bool loops;
} kit_sound;

// Loads each, up to a NULL. Returns the first that could not be loaded, which will be silent, or NULL.
const kit_sound *kit_load_sounds(const kit_sound *const *sounds);

void kit_play(const kit_sound *sound);
void kit_stop(const kit_sound *sound);
