// Spreads a game's art over the banks of a 1 MB IIGS, and says what is largest when it does not fit.
#pragma once

#include "targets/toolchain.h"

enum { IIGS_FIRST_ART_BANK = 2, IIGS_LINKED_BANKS = 16 };

// Gives a section a segment of its own, which can then go in any bank.
void bs_iigs_choose_segment(const bs_game *game, bs_art_file *art);

// `sizes` is what `od65 --dump-segsize` says of the objects. Adds to the kit's linker `script` the banks and
// segments that it lacks, and sets `written` for each bank that ld65 will then write as OUTPUT.N.
bool bs_iigs_place_art(const bs_game *game, const char *sizes, bs_buffer *script,
                       bool written[IIGS_LINKED_BANKS], bs_diagnostics *diagnostics);

void bs_iigs_explain_link(const bs_game *game, const bs_command *command, const char *printed,
                          bs_diagnostics *diagnostics);

// Where the build keeps `sizes`. Newly allocated.
char *bs_iigs_sizes_path(const bs_game *game);
