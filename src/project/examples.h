// The games that come with the program: their sources are in examples/NAME, and they lie built in games/NAME.
#pragma once

#include "base/diagnostics.h"

// Their names, each after a blank. Newly allocated, as is the folder of one's sources.
char *bs_example_names(void);
char *bs_find_example(const char *name, bs_diagnostics *diagnostics);

// Adds the image and the options that `blitsmith run` needs to play one. A game that saves in its image
// is first copied to the user's data folder.
bool bs_prepare_example(const char *name, bs_strings *words, bs_diagnostics *diagnostics);
