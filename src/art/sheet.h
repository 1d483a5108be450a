// Makes the frames of a sprite from its layout: resizes, scales and flips them, and counts their colours.
#pragma once

#include "art/art.h"
#include "art/census.h"
#include "art/layout.h"

// What all the sheets of a call have come to so far.
typedef struct {
    bs_census census;
    size_t frames, pixels, opaque_pixels;
} bs_sheet_totals;

// Fills the sprite's frames with census numbers. `extra_flip` makes a mirrored copy, origin and all.
bool bs_cut_sheet(const bs_sheet *sheet, const bs_layout *layout, unsigned extra_flip,
                  bs_sheet_totals *totals, bs_sprite *sprite);

// Where a box of the layout's frames lies in the finished ones.
bs_box bs_finished_box(const bs_sheet *sheet, const bs_layout *layout, bs_box box);
