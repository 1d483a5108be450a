// Which frame of a sheet stands for which character.
#pragma once

#include "art/art.h"

enum { BS_FONT_CODES = 128, BS_NO_GLYPH = -1 };

// The frames stand for the option "characters" in order, or else for ASCII from the space on.
// A letter with no glyph takes that of its other case.
bool bs_map_font(const bs_sprite *sprite, const bs_settings *settings, int frames[BS_FONT_CODES],
                 bs_diagnostics *diagnostics);
