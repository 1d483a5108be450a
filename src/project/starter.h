// New games. A starter is the folder starters/TARGET-LANGUAGE, which holds a game named "game".
#pragma once

#include "base/diagnostics.h"

// Adds "TARGET-LANGUAGE" for each.
void bs_list_starters(bs_strings *names);

// Copies a starter, naming the game after the folder, and adds the new files' names to `made`. No file is
// replaced. A NULL language is C if the target has that.
bool bs_start_game(const char *folder, const char *target, const char *language, bs_strings *made,
                   bs_diagnostics *diagnostics);
