// Looks into Skimmer's memory, and flies its craft.
#pragma once

#include "support/guest.h"

#define SKIMMER BUILD_DIR "/games/skimmer/"

// A disk with no saved scores, whatever has been played on the built one.
const char *fresh_skimmer_disk(void);

// The sprites of 16x16 or more that are wholly in view, and the shots and bombs in flight.
int count_large_sprites(const guest *game);
int count_missiles(const guest *game);

typedef struct {
    bool uses_stick;
    int crowd;           // it holds its fire until so many enemies are in view
    uint8_t seen[64][2]; // where each enemy and bullet was a pass ago
} skimmer_pilot;

// Plays one pass.
void fly_skimmer(guest *game, skimmer_pilot *pilot);
