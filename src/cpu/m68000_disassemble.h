// A 68000 instruction as text that EASy68K's assembler takes.
#pragma once

#include "base/buffer.h"
#include "cpu/m68000.h"

// Adds the text, and gives the instruction's length in bytes.
int bs_m68_disassemble(const bs_m68000 *cpu, uint32_t address, bs_buffer *text);
