// Palettes as paint programs save them: GIMP's GPL, Adobe's ACT, JASC, a list of hex colours, or a picture.
#pragma once

#include "art/colour.h"
#include "base/buffer.h"

typedef BS_VECTOR(uint32_t) bs_colours;

bool bs_read_palette(const char *path, bs_colours *colours, bs_diagnostics *diagnostics);

// The same from memory, which it may change.
bool bs_decode_palette(const char *path, bs_buffer *file, bs_colours *colours, bs_diagnostics *diagnostics);
