// Cuts a picture into frames, and scales and flips them.
#pragma once

#include "art/art.h"
#include "art/census.h"
#include "base/box.h"

enum { BS_FLIP_ACROSS = 1, BS_FLIP_DOWN = 2 };

typedef struct {
    int crop[4], frame[2]; // a width of 0: not given
    int margin, spacing, scale;
    unsigned flip;
    unsigned also_flip; // bit n: add a copy with flip n
    enum { BS_TOP_LEFT, BS_CENTRE, BS_FEET, BS_AT_POINT } anchor;
    int origin[2];
    bs_colour_name transparent;
    bool no_key, quantize;
} bs_sheet_options;

// What all the sheets of a call have come to so far.
typedef struct {
    bs_census census;
    size_t frames, pixels, opaque_pixels;
} bs_sheet_totals;

bool bs_read_sheet_options(const bs_settings *settings, bs_sheet_options *options,
                           bs_diagnostics *diagnostics);

// Clears the alpha of the key colour, in the palette too.
bool bs_apply_colour_key(const char *source, const bs_sheet_options *options, bs_picture *picture,
                         bs_diagnostics *diagnostics);

// The part of the picture that a --crop names, or all of it if the crop's width is 0.
bool bs_crop_box(const char *source, const bs_picture *picture, const int crop[4], bs_box *part,
                 bs_diagnostics *diagnostics);

// Fills the sprite's frames with census numbers. `extra_flip` makes a mirrored copy, origin and all.
bool bs_cut_sheet(const bs_picture *picture, const bs_sheet_options *options, unsigned extra_flip,
                  const bs_art_limits *limits, bs_sheet_totals *totals, bs_sprite *sprite,
                  bs_diagnostics *diagnostics);

// Reads an option such as "h,v". Adds to `together` every flip that it names, and to `set` a bit for each
// item.
bool bs_read_flips(const bs_settings *settings, const char *name, unsigned *together, unsigned *set,
                   bs_diagnostics *diagnostics);
