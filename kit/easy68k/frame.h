// The game loop: a hidden picture to draw on, a steady pace, and the keys.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "heap.h"
#include "keys.h"

enum {
    KIT_LEFT = 1,
    KIT_UP = 2,
    KIT_RIGHT = 4,
    KIT_DOWN = 8,
    KIT_SPACE = 16,
    KIT_ENTER = 32,
    KIT_ESCAPE = 64,
    KIT_P = 128,
};

enum { KIT_TICKS_A_SECOND = 100, KIT_TICKS_A_MINUTE = 6000 };

extern kit_keys kit_input;   // as the frame began
extern uint16_t kit_elapsed; // ticks since the last frame: the period, unless the game had to skip some time
extern kit_heap kit_memory;  // all that the program leaves free, about 13 MB

// Call it first. A frame lasts `period` ticks, so 2 gives 50 a second. The first frame counts as loading.
void kit_start(uint16_t period);

// From the next frame on.
void kit_set_period(uint16_t period);

// For a game that runs its rules once for each period in kit_elapsed. A late frame is then followed by no
// hurried ones: kit_elapsed has all the whole periods that it took. So a slow simulator shows fewer pictures
// of a game that goes at its usual speed.
void kit_drop_late_frames(void);

// Waits until the frame is due, shows what has been drawn, and reads the keys. The hidden picture is kept.
// After a short delay the next frames hurry to catch up; after a long one the time is skipped.
void kit_frame(void);

// Ends this frame, and begins one that may take as long as it needs to set up a screen.
// It does nothing in such a frame.
void kit_loading(void);
