// Every form of every 68000 instruction, for the processor, the disassembler and the assembler.
// Source: the M68000 Family Programmer's Reference Manual. The 68020's bit fields are here because
// EASy68K offers them.
#pragma once

#include "base/memory.h"

// The first twelve are in the order of the effective-address field.
typedef enum {
    M68_DATA_REGISTER,
    M68_ADDRESS_REGISTER,
    M68_INDIRECT,
    M68_POSTINCREMENT,
    M68_PREDECREMENT,
    M68_DISPLACED,
    M68_INDEXED,
    M68_SHORT_ADDRESS,
    M68_LONG_ADDRESS,
    M68_PC_DISPLACED,
    M68_PC_INDEXED,
    M68_IMMEDIATE,
    M68_SR,
    M68_CCR,
    M68_USP,
    M68_LIST,
    M68_QUICK, // only once decoded: an immediate value within the opcode
    M68_ABSENT,
} bs_m68_mode;

// Where an operand is encoded.
typedef enum {
    M68_NOWHERE,
    M68_IN_EA,       // bits 5-0
    M68_IN_MOVE_EA,  // bits 11-6
    M68_IN_LOW,      // a register in bits 2-0
    M68_IN_HIGH,     // a register in bits 11-9
    M68_IN_COUNT,    // 1 to 8, in bits 11-9
    M68_IN_BYTE,     // bits 7-0
    M68_IN_VECTOR,   // bits 3-0
    M68_IN_SIZED,    // after the opcode, of the instruction's size
    M68_IN_WORD,     // after the opcode, and before any other extension
    M68_IN_BRANCH,   // bits 7-0, or else a word
    M68_IN_DISTANCE, // a word
    M68_IN_FIELD,    // a register in a bit field's extension word
} bs_m68_place;

// clang-format off
typedef enum {
    M68_ILLEGAL, M68_MOVE, M68_MOVEA, M68_MOVEQ, M68_MOVEM, M68_MOVEP, M68_MOVE_TO_SR, M68_MOVE_FROM_SR, M68_MOVE_USP,
    M68_ADD, M68_SUB, M68_CMP, M68_AND, M68_OR, M68_EOR, M68_ADDA, M68_SUBA, M68_CMPA, M68_ADDX, M68_SUBX,
    M68_AND_SR, M68_OR_SR, M68_EOR_SR, M68_ABCD, M68_SBCD, M68_NBCD, M68_NEG, M68_NEGX, M68_NOT, M68_CLR, M68_TST, M68_TAS,
    M68_EXT, M68_SWAP, M68_EXG, M68_MULU, M68_MULS, M68_DIVU, M68_DIVS, M68_CHK, M68_LEA, M68_PEA,
    M68_ASR, M68_ASL, M68_LSR, M68_LSL, M68_ROXR, M68_ROXL, M68_ROR, M68_ROL, M68_BTST, M68_BCHG, M68_BCLR, M68_BSET,
    M68_BRANCH, M68_BSR, M68_DBCC, M68_SCC, M68_JMP, M68_JSR, M68_RTS, M68_RTE, M68_RTR, M68_LINK, M68_UNLK,
    M68_TRAP, M68_TRAPV, M68_STOP, M68_RESET, M68_NOP, M68_BIT_FIELD,
} bs_m68_operation;
// clang-format on

typedef enum { M68_FIXED_SIZE, M68_SIZE_AT_6, M68_LONG_AT_6, M68_LONG_AT_8, M68_MOVE_SIZE } bs_m68_size_field;

typedef struct {
    uint16_t modes; // a bit for each
    uint8_t place;
} bs_m68_slot;

typedef struct {
    const char *name; // a last "?" stands for a condition, in bits 11-8
    uint8_t operation;
    uint16_t bits;
    uint8_t sizes; // 1, 2 and 4, ORed; 0 if it takes none
    uint8_t size_field;
    bs_m68_slot operands[2];
} bs_m68_form;

// Up to one with no name.
extern const bs_m68_form bs_m68_forms[];
extern const char bs_m68_conditions[16][3];

// What an opcode means. An absent source comes first, so the second operand is the one written.
typedef struct {
    uint8_t operation, size, form, condition;
    uint8_t modes[2];
    uint8_t registers[2]; // D0 is 0 and A0 is 8; or a quick value
} bs_m68_decoded;

enum { M68_OPCODES = 0x10000 };

// Newly allocated, by opcode. Unused ones are M68_ILLEGAL, of size 0.
bs_m68_decoded *bs_m68_decode_all(void);

uint16_t bs_m68_size_bits(const bs_m68_form *form, int size);
uint16_t bs_m68_operand_bits(bs_m68_place place, bs_m68_mode mode, int value);
