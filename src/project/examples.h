// The games that come with the program: their sources are in examples/NAME, and they lie built in games/NAME.
#pragma once

#include "base/settings.h"

// Their names, each after a blank. Newly allocated, as is the folder of one's sources.
char *bs_example_names(void);
char *bs_find_example(const char *name, bs_diagnostics *diagnostics);

// Adds the game's image to `words`, and its manifest's options for `run` to `defaults`. A game that saves
// runs from a copy among the user's data.
bool bs_prepare_example(const char *name, bs_strings *words, bs_settings *defaults,
                        bs_diagnostics *diagnostics);
