// New games. A starter is the folder starters/TARGET-LANGUAGE, which holds a game named "game".
#pragma once

#include "base/diagnostics.h"

// Adds "TARGET-LANGUAGE" for each.
void bs_list_starters(bs_strings *names);

// Its folder, newly allocated; or NULL. A NULL language is C if the target has that.
char *bs_find_starter(const char *target, const char *language, bs_diagnostics *diagnostics);

// Copies a starter or an example, and adds the new files' names to `made`. No file is replaced.
// A starter's game is named after the folder.
bool bs_start_game(const char *folder, const char *starter, bs_strings *made, bs_diagnostics *diagnostics);
