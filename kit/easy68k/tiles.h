// A large picture that stays in one place, such as a level, cut into square tiles. Redrawing a part of it,
// or asking what is there, looks only at the few that the part touches.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/shapes.h"

typedef struct {
    kit_box place; // on the screen
    uint16_t side, columns;
    const kit_shapes *tiles[]; // row after row; NULL for an empty one
} kit_tiles;

// The region must lie in the picture. Its top left corner goes at x, y. kit_free the result, which is NULL if
// the memory is short.
kit_tiles *kit_cut_tiles(const kit_picture *picture, kit_box region, int16_t scale, int16_t x, int16_t y);

// Draws the whole of each tile that the box touches, so draw sprites afterwards.
void kit_draw_tiles(const kit_tiles *tiles, const kit_box *box);

// Whether any pixel in the box is solid. If so, the box shrinks to the smallest that holds them all.
bool kit_find_solid(const kit_tiles *tiles, kit_box *box);

// KIT_CLEAR where there is nothing.
kit_colour kit_tiles_colour(const kit_tiles *tiles, int16_t x, int16_t y);
