// Vectrex cartridges: assembled from a few lines, and run in MAME on a BIOS of our own.
#pragma once

#include "base/buffer.h"

// Assembles `code` behind a header, with DP at $D0.
void write_cartridge(const char *path, const char *code);

// Assembles `code`, which has the label `main`, with the kit. Its symbols are written too.
void write_kit_cartridge(const char *path, const char *code);

// A BIOS that sets the VIA as the real one leaves it, skips the header and jumps. Returns its path.
// Interrupts go to the real one's slots in RAM.
const char *write_vectrex_bios(void);

// As run_mame(). The script also has cycle(), and trace_writes(path, first, last), which logs a line
// "cycle address value" for each write until finish().
void run_vectrex_in_mame(const char *cartridge, const char *options, const char *script);
