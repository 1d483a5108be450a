// Turns part of a picture into a list of rectangles, for cutout.c and tiles.c. The whole outline is painted
// in the commonest colour, and the other colours over it.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/picture.h"

enum { KIT_POINTS = 82, KIT_RECTANGLES = 87 };

// A list is a row of these, up to one whose colour is KIT_CLEAR.
typedef struct {
    kit_colour colour;
    uint16_t task, last; // that draws them, and their number less one
    kit_box corners[];   // here `right` and `bottom` lie inside
} kit_shapes;

typedef struct {
    const kit_picture *picture;
    int16_t scale, x, y; // where the picture's top left corner would be drawn
    void *scratch;       // of kit_scratch_size bytes
    uint8_t *next, *end; // the room for lists
} kit_cutter;

uint32_t kit_scratch_size(int16_t width, int16_t height);

// NULL if the room is short.
kit_shapes *kit_cut_next(kit_cutter *cutter, kit_box region);
void kit_draw_shapes(const kit_shapes *shapes);

static inline kit_shapes *kit_next_colour(const kit_shapes *part) {
    return (kit_shapes *)(void *)(part->corners + part->last + 1);
}
