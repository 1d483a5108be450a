// A BMP file, read onto the heap so that parts can be cut out of it.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "bmp.h"
#include "easy68k/tasks.h"

#define KIT_CLEAR UINT32_MAX // in place of a colour: nothing is there

typedef struct {
    bmp_file bmp;           // has its width and height
    kit_colour transparent; // magenta at first

    // The kit's own.
    uint8_t *file, *unpacked;
    const uint8_t *top_row;
    int32_t row_step;
    kit_colour palette[256];
} kit_picture;

// Returns NULL, or what went wrong as a phrase such as "the file is missing". Only success needs closing.
const char *kit_open_picture(kit_picture *picture, const char *path);
void kit_close_picture(kit_picture *picture);

// KIT_CLEAR for the transparent colour, and where the file's alpha is under a half.
kit_colour kit_picture_colour(const kit_picture *picture, int16_t x, int16_t y);

// Pixels of one colour, side by side.
typedef struct {
    kit_colour colour;
    int16_t right;
} kit_run;

// Describes the top row of the region, in at most as many runs as it is wide. Returns how many rows, from
// there down, are known to be the same: at least 1.
int16_t kit_picture_runs(const kit_picture *picture, const kit_box *region, kit_run *runs);
