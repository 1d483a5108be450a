// A game in assembly, as EASy68K's own editor and simulator need it.
#pragma once

#include "targets/toolchain.h"

// Adds its source, all that this includes, its image and its listing, each by its path within one folder.
// Where that cannot be done, it adds nothing, and warns.
void bs_easy_gather(const bs_game *game, bs_files *files, bs_diagnostics *diagnostics);
