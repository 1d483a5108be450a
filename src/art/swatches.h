// The binary palettes of Microsoft and Adobe: RIFF, ACT, ACO and ASE.
#pragma once

#include "art/palette_file.h"

bool bs_is_swatch_file(const bs_buffer *file);
bool bs_decode_swatches(const char *path, const bs_buffer *file, bs_colours *colours,
                        bs_diagnostics *diagnostics);
