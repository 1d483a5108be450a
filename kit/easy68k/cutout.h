// Parts of a BMP file, converted once into lists of rectangles. The whole outline is painted in the
// commonest colour, and the other colours over it.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/picture.h"

enum { KIT_LONGEST_CUT = 256 }; // pixels of the picture, across or down

// A cutout is a row of these, up to one whose colour is KIT_CLEAR.
typedef struct {
    kit_colour colour;
    uint16_t task, last; // 87 for rectangles or 82 for points, and their number less one
    kit_box corners[];   // here `right` and `bottom` lie inside
} kit_cutout;

// The region's top left corner becomes the cutout's, and each pixel `scale` pixels square. kit_free it.
// NULL if the memory is short, or the region is too large or not all in the picture.
kit_cutout *kit_cut(const kit_picture *picture, kit_box region, int16_t scale);

// It may lie partly off the screen.
void kit_draw_cutout(const kit_cutout *cutout, int x, int y);

// For tiles.c, which packs many cutouts into one block.
typedef struct {
    const kit_picture *picture;
    int16_t scale, x, y; // where the picture's top left corner would be drawn
    void *scratch;       // of kit_scratch_size bytes
    uint8_t *next, *end; // the room for cutouts
} kit_cutter;

uint32_t kit_scratch_size(int16_t width, int16_t height);
kit_cutout *kit_cut_next(kit_cutter *cutter, kit_box region);

// Draws it at 0, 0, in three instructions a rectangle instead of seven.
void kit_draw_in_place(const kit_cutout *cutout);

static inline const kit_cutout *kit_next_colour(const kit_cutout *part) {
    return (const kit_cutout *)(const void *)(part->corners + part->last + 1);
}
