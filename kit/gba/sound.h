// Plays what `blitsmith score -t gba` converts, on the four tone generators. It runs in the blanking
// interrupt, so the music keeps time while a screen loads.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>

typedef struct kit_sound kit_sound;

// Replaces the music; NULL stops it.
void kit_music(const kit_sound *music);

// Holds the music where it is, or lets it go on. Effects still play.
void kit_pause_music(bool paused);

// An effect takes the generators that it needs from the music, and from an earlier effect, until it ends.
void kit_play(const kit_sound *effect);

// Called by start.s.
void kit_sound_tick(void);
