// The pace of the game, and the keys.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "hardware.h"
#include "keys.h"

enum {
    KIT_A = 1,
    KIT_B = 2,
    KIT_SELECT = 4,
    KIT_START = 8,
    KIT_RIGHT = 0x10,
    KIT_LEFT = 0x20,
    KIT_UP = 0x40,
    KIT_DOWN = 0x80,
    KIT_R = 0x100,
    KIT_L = 0x200,
};

extern kit_keys kit_input;

// How many vertical blankings have begun.
extern volatile uint32_t kit_blankings;

// Sleeps until the beam leaves the screen, which begins a pass of the game's loop, and reads the keys.
void kit_wait_vblank(void);

// Only sleeps.
void kit_sleep(void);

// For a game that draws by itself rather than by kit_frame: the screen now holds a whole picture.
void kit_picture_finished(void);

// This pass builds a new screen, and nothing is played in it. `blitsmith run` leaves it out of the work.
void kit_loading(void);

// For mode 4: waits, shows the page that was hidden, and returns the one that is hidden now.
void *kit_flip(void);
