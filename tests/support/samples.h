// Small BMP and Aseprite files, written byte by byte from the formats' descriptions.
#pragma once

#include "base/buffer.h"

// Four by two pixels in the colours of test_colour(), as "1122 3210".
typedef enum {
    BMP_4_BIT,
    BMP_8_BIT_OS2,
    BMP_RUNS_4,
    BMP_RUNS_8,
    BMP_24_BIT,
    BMP_32_BIT_TOP_DOWN,
    BMP_SAMPLES
} bmp_sample;
bs_buffer sample_bmp(bmp_sample kind);

// Indexed, four by two, in two frames: "1122 ..33" and "1122 .3..". It has a hidden layer and a linked cel.
bs_buffer sample_aseprite(unsigned blend_mode);

// Two by one. Over #404040 lies a group at half opacity, which holds #404040 in its first pixel and then a
// multiply layer of #808080 in both. The file says whether groups blend. Its slice "hand" is the second
// pixel, with a pivot.
bs_buffer sample_aseprite_group(bool groups_blend);

// Three frames, "11 11", "12 11" and "1. 31", of which the later ones hold only what changes.
void save_sample_gif(const char *path);
