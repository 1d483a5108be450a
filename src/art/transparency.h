// Colour keys: colours that stand for "not drawn".
#pragma once

#include "art/picture.h"
#include "art/sheet_options.h"

// Clears the alpha of the colours that --transparent names, or else of magenta if the file has no
// transparency of its own.
bool bs_apply_colour_keys(const char *source, const bs_sheet_options *options, bs_picture *picture,
                          bs_diagnostics *diagnostics);

// Warns of an opaque picture that seems to have been meant to have a key.
void bs_suggest_colour_key(const char *source, const bs_sheet_options *options, const bs_picture *picture,
                           bs_diagnostics *diagnostics);
