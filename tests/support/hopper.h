// Hopper's rules, compiled for the host, and a look into its cartridge.
#pragma once

#include "games/hopper/world.h"
#include "support/guest.h"

#define HOPPER BUILD_DIR "/games/hopper/hopper.gba"
#define HOPPER_LEVELS SOURCE_DIR "/games/hopper/levels.txt"

// One frame of the rules, with these of the kit's keys held.
void step_with(int keys);

// Reads one of the game's levels, as the cartridge has it.
void load_level(int number);

// The name of the cartridge's present state. It lasts until the next call.
const char *hopper_state(const guest *game);
