// One 6809 instruction as text that `blitsmith asm` turns back into the same bytes.
#pragma once

#include <stdint.h>

enum { M6809_LONGEST = 5, M6809_TEXT_SIZE = 40 };

// Returns the instruction's length, or 0 and "???" if it is undefined.
int bs_m6809_disassemble(const uint8_t bytes[M6809_LONGEST], uint16_t address, char text[M6809_TEXT_SIZE]);
