// Finds one palette for all the colours of a call.
#pragma once

#include "art/art.h"
#include "art/census.h"
#include "art/palette_file.h"

typedef struct {
    const bs_art_limits *limits;
    const char *fixed_path; // --palette, or NULL
    bs_palette_file fixed;
    uint32_t suggested[256]; // what unused entries hold: the first indexed file's, made opaque; else 0
    bs_colour_name background, erase;
    bool remap, quantize;
    int most_colours; // --colours, or 0
} bs_palette_request;

// Fills in the art's palette, background and erase, and gives each sighting its index in `indices`.
// Under --colours it first changes the sightings' colours.
bool bs_choose_palette(const bs_palette_request *request, bs_census *census, bs_art *art, int32_t *indices,
                       bs_diagnostics *diagnostics);
