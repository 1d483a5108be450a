// Sprites cut from a BMP file while the game runs. Each becomes a routine on the heap.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/picture.h"

enum { KIT_LONGEST_CUT = 256 }; // pixels of the picture, across or down

typedef struct kit_cutout kit_cutout;

// The region's top left corner becomes the cutout's, and each pixel `scale` pixels square. kit_free it.
// NULL if the memory is short, or the region is too large or not all in the picture.
kit_cutout *kit_cut(const kit_picture *picture, kit_box region, int16_t scale);

// It may lie partly off the screen.
static inline void kit_draw_cutout(const kit_cutout *cutout, int x, int y) {
    register int d3 KIT_IN(d3) = x, d4 KIT_IN(d4) = y;
    register const kit_cutout *a0 KIT_IN(a0) = cutout;
    register int d0 KIT_IN(d0), d1 KIT_IN(d1), d2 KIT_IN(d2);
    __asm__ volatile("jsr (%%a0)" : "+r"(d3), "+r"(d4), "=&r"(d0), "=&r"(d1), "=&r"(d2) : "r"(a0) : "cc");
}
