// Colours are 0xRRGGBB, with alpha in the top byte where a comment says so.
#pragma once

#include "base/settings.h"

#define BS_OPAQUE 0xFF000000u
#define BS_RGB 0x00FFFFFFu
#define BS_MAGENTA 0xFF00FFu

// A colour as a user names it.
typedef struct {
    enum { BS_NO_COLOUR, BS_BY_INDEX, BS_BY_RGB } form;
    uint32_t value;
} bs_colour_name;

// Takes "#rrggbb", "#rgb", "rrggbb", a common name, or a palette index.
bool bs_parse_colour(const char *text, bs_colour_name *colour);
bool bs_setting_colour(const bs_settings *settings, const char *name, bs_colour_name *colour,
                       bs_diagnostics *diagnostics);

// What a machine with `bits` a channel shows for a user's colour. It takes each channel's top bits, as the
// machines' other tools do, so that f8f8f8 and ffffff are both the GBA's white.
uint32_t bs_reduce_colour(uint32_t rgb, int bits);

// The nearest colour that such a machine shows. For colours that we compute, such as the mean of several.
uint32_t bs_round_colour(uint32_t rgb, int bits);

// Squared, and weighted as the eye weighs the channels.
uint32_t bs_colour_distance(uint32_t a, uint32_t b);
size_t bs_nearest_colour(const uint32_t *colours, size_t count, uint32_t rgb);
