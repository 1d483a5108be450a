// The options that say how pictures are cut into frames.
#pragma once

#include "art/colour.h"
#include "base/box.h"

enum { BS_FLIP_ACROSS = 1, BS_FLIP_DOWN = 2 };

typedef struct {
    char *name; // or NULL
    BS_VECTOR(bs_box) crops;
    int frame[2], grid[2], resize[2]; // both 0: not given
    bool slices, islands;
    int margin, spacing, scale;
    unsigned flip;
    unsigned also_flip; // bit n: add a copy with flip n
    enum { BS_TOP_LEFT, BS_CENTRE, BS_FEET, BS_AT_PIVOT, BS_AT_POINT } anchor;
    int origin[2];
    BS_VECTOR(bs_colour_name) transparent;
    bool no_key, quantize;
    bool meant_opaque; // as a font or a backdrop may be
} bs_sheet_options;

// Those of the call, and over them those that any --for gives this file. `--name` counts if it is the only
// file. They must be freed even after a failure.
bool bs_read_sheet_options(const bs_settings *settings, const char *path, bool only_file,
                           bs_sheet_options *options, bs_diagnostics *diagnostics);
void bs_sheet_options_free(bs_sheet_options *options);

// Refuses a --for that fits none of the files.
bool bs_check_patterns(const bs_settings *settings, const bs_strings *paths, bs_diagnostics *diagnostics);

// Reads an option such as "h,v". Adds to `together` every flip that it names, and to `set` a bit for each
// item.
bool bs_read_flips(const bs_settings *settings, const char *name, unsigned *together, unsigned *set,
                   bs_diagnostics *diagnostics);
