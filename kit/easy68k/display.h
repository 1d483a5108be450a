// Seven-segment numbers. Each segment is one line, and only those that change are drawn.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/tasks.h"

enum { KIT_MOST_DIGITS = 4, KIT_SEGMENTS = 7 };

// A digit's corners are `size` apart across and twice that down. Digits are size + 2 * thickness + 2 apart.
typedef struct {
    int16_t x, y; // the first digit's top left corner
    int16_t digits, size, thickness;
    kit_colour lit, unlit;

    // The kit's own.
    int16_t lines[KIT_SEGMENTS][4];
    uint8_t shown[KIT_MOST_DIGITS]; // a bit for each lit segment, the units first
    uint16_t value;
} kit_display;

// Draws every segment. Call it first, and after drawing over the display or changing its colours.
void kit_display_draw(kit_display *display, uint16_t value);

// Leading zeros are unlit, and a value that is too large shows as nines.
void kit_display_change(kit_display *display, uint16_t value);

static inline void kit_display_show(kit_display *display, uint16_t value) {
    if (value != display->value)
        kit_display_change(display, value);
}
