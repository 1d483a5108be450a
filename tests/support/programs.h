// Small programs for each machine, made from a few lines of source. Each gives the path of the image.
#pragma once

// ca65's assembly, which starts at $0C00 with 16-bit registers and may use the kit's macros.
const char *iigs_program(const char *source);

// C, built as a game with the kit, in the folder "game".
const char *gba_program(const char *source);

// These two begin at the first line.
const char *vectrex_program(const char *source);
const char *easy68k_program(const char *source);
