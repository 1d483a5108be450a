// Lays one colour on another, both with alpha. The arithmetic is Aseprite's, to the last bit.
#pragma once

#include <stdint.h>

// Numbered as in Aseprite's files.
typedef enum {
    BS_BLEND_NORMAL,
    BS_BLEND_MULTIPLY,
    BS_BLEND_SCREEN,
    BS_BLEND_OVERLAY,
    BS_BLEND_DARKEN,
    BS_BLEND_LIGHTEN,
    BS_BLEND_DODGE,
    BS_BLEND_BURN,
    BS_BLEND_HARD_LIGHT,
    BS_BLEND_SOFT_LIGHT,
    BS_BLEND_DIFFERENCE,
    BS_BLEND_EXCLUSION,
    BS_BLEND_HUE,
    BS_BLEND_SATURATION,
    BS_BLEND_COLOUR,
    BS_BLEND_LUMINOSITY,
    BS_BLEND_ADD,
    BS_BLEND_SUBTRACT,
    BS_BLEND_DIVIDE,
    BS_BLEND_MODES
} bs_blend_mode;

// `opacity` is from 0 to 255.
uint32_t bs_blend(uint32_t under, uint32_t over, int opacity, bs_blend_mode mode);

// a * b / 255, rounded.
int bs_times_fraction(int a, int b);

// Each of the four channels times the other's.
uint32_t bs_tint(uint32_t colour, uint32_t tint);
