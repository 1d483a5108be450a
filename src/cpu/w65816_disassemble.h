// One 65816 instruction as text, for traces.
#pragma once

#include <stdint.h>

enum { W65_TEXT_SIZE = 24 };

// `status` gives the widths of the registers.
void bs_w65_disassemble(const uint8_t bytes[4], uint16_t address, uint8_t status, char text[W65_TEXT_SIZE]);
