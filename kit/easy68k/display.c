// SPDX-License-Identifier: 0BSD
#include "easy68k/display.h"

// Segments a to g: clockwise from the top, then the middle. Each runs right or down from a corner.
static const struct {
    uint8_t column, row;
    bool upright;
} segments[KIT_SEGMENTS] = {{0, 0, false}, {1, 0, true}, {1, 1, true}, {0, 2, false},
                            {0, 1, true},  {0, 0, true}, {0, 1, false}};

// Bit 0 is segment a.
static const uint8_t patterns[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};

enum { ALL_SEGMENTS = 0x7F };

static inline void draw_segments(const kit_display *display, int16_t x, uint16_t which, uint16_t lit) {
#pragma GCC unroll 7
    for (int i = 0; i < KIT_SEGMENTS; i++)
        if (which & 1 << i) {
            const int16_t *line = display->lines[i];
            kit_pen(lit & 1 << i ? display->lit : display->unlit);
            kit_line((int16_t)(x + line[0]), line[1], (int16_t)(x + line[2]), line[3]);
        }
}

static inline void draw_digits(kit_display *display, uint16_t value, uint8_t regardless) {
    static const uint16_t largest[KIT_MOST_DIGITS + 1] = {0, 9, 99, 999, 9999};
    int16_t pitch = (int16_t)(display->size + 2 * display->thickness + 2);
    int16_t x = (int16_t)(display->x + pitch * display->digits);
    display->value = value;
    if (value > largest[display->digits])
        value = largest[display->digits];
    kit_pen_width((uint32_t)display->thickness);
    for (uint8_t *shown = display->shown; x != display->x; shown++, value /= 10) {
        uint8_t wanted = value || shown == display->shown ? patterns[value % 10] : 0;
        x = (int16_t)(x - pitch);
        draw_segments(display, x, (wanted ^ *shown) | regardless, wanted);
        *shown = wanted;
    }
    kit_pen_width(1);
}

void kit_display_draw(kit_display *display, uint16_t value) {
    // Segments stop short of the corners, so that none shares a pixel with another.
    int16_t size = display->size, gap = (int16_t)(display->thickness - display->thickness / 4);
    for (int i = 0; i < KIT_SEGMENTS; i++) {
        int16_t *line = display->lines[i];
        line[0] = line[2] = (int16_t)(segments[i].column * size);
        line[1] = line[3] = (int16_t)(display->y + segments[i].row * size);
        line += segments[i].upright;
        line[0] = (int16_t)(line[0] + gap);
        line[2] = (int16_t)(line[2] + size - gap);
    }
    draw_digits(display, value, ALL_SEGMENTS);
}

void kit_display_change(kit_display *display, uint16_t value) {
    draw_digits(display, value, 0);
}
