// Palettes as paint programs save them: GIMP's GPL, JASC, a list of hex colours, swatches, or a picture.
#pragma once

#include "art/colour.h"
#include "base/buffer.h"

typedef BS_VECTOR(uint32_t) bs_colours;

// In place of a colour, where a list gives indices and leaves this one out.
#define BS_NO_ENTRY BS_OPAQUE

// A colour of the art that is to have this index, though the entry shows another.
typedef struct {
    uint32_t rgb;
    int index;
} bs_colour_alias;

typedef struct {
    bs_colours colours;
    BS_VECTOR(bs_colour_alias) aliases;
} bs_palette_file;

void bs_palette_file_free(bs_palette_file *palette);

bool bs_read_palette(const char *path, bs_palette_file *palette, bs_diagnostics *diagnostics);

// The same from memory, which it may change.
bool bs_decode_palette(const char *path, bs_buffer *file, bs_palette_file *palette,
                       bs_diagnostics *diagnostics);
