// The shapes of Windows-1252's characters, as strokes of our own.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A path is strokes through points "xy", parted by spaces. Capitals span x 0 to 4 and y 0 to 6, and tails
// reach y 8. An accent is drawn for y 0 to 1, and then lifted.
typedef struct {
    const char *path;
    const char *accent; // above the letter, or ""
    bool is_tall;       // it must shrink to make room for the accent
} bs_glyph;

bs_glyph bs_glyph_of(uint8_t character);
