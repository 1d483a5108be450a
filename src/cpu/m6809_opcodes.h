// The 6809's documented instructions, for the processor, the assembler and the disassembler.
#pragma once

#include <stdint.h>

typedef enum {
    M6809_UNDEFINED,
    M6809_INHERENT,
    M6809_IMMEDIATE_8,
    M6809_IMMEDIATE_16,
    M6809_DIRECT,
    M6809_INDEXED,
    M6809_EXTENDED,
    M6809_RELATIVE_8,
    M6809_RELATIVE_16,
    M6809_PAIR, // of registers, for TFR and EXG
    M6809_LIST, // of registers, for pushes and pulls
    M6809_MODES
} bs_m6809_mode;

// An opcode is its byte, plus $100 after the prefix $10 or $200 after $11.
enum { M6809_OPCODES = 0x300, M6809_FIRST_PREFIX = 0x10 };

typedef struct {
    const char *name;
    bs_m6809_mode mode;
} bs_m6809_opcode;

extern const bs_m6809_opcode bs_m6809_opcodes[M6809_OPCODES];

// By their number in TFR and EXG; NULL where there is none.
extern const char *const bs_m6809_registers[16];

// By their bit in a list. Bit 6 is U on the S stack, and S on the U stack.
const char *bs_m6809_listed_register(int opcode, int bit);
