// Shares IWRAM among a game's art, and says what is largest when a memory overflows.
#pragma once

#include "targets/toolchain.h"

// The last build's share is tried first, since it is nearly always still right.
void bs_gba_recall_share(const bs_game *game, bs_art_file *art);
bool bs_gba_share_iwram(bs_game *game);
void bs_gba_explain_link(const bs_game *game, const char *printed, bs_diagnostics *diagnostics);
