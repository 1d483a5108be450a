// The 65816's opcode matrix: what each byte does and how it addresses memory. It holds no timing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define W65_MNEMONICS(X) \
    X(ADC) X(AND) X(ASL) X(BCC) X(BCS) X(BEQ) X(BIT) X(BMI) X(BNE) X(BPL) X(BRA) X(BRK) X(BRL) X(BVC) \
    X(BVS) X(CLC) X(CLD) X(CLI) X(CLV) X(CMP) X(COP) X(CPX) X(CPY) X(DEC) X(DEX) X(DEY) X(EOR) X(INC) \
    X(INX) X(INY) X(JML) X(JMP) X(JSL) X(JSR) X(LDA) X(LDX) X(LDY) X(LSR) X(MVN) X(MVP) X(NOP) X(ORA) \
    X(PEA) X(PEI) X(PER) X(PHA) X(PHB) X(PHD) X(PHK) X(PHP) X(PHX) X(PHY) X(PLA) X(PLB) X(PLD) X(PLP) \
    X(PLX) X(PLY) X(REP) X(ROL) X(ROR) X(RTI) X(RTL) X(RTS) X(SBC) X(SEC) X(SED) X(SEI) X(SEP) X(STA) \
    X(STP) X(STX) X(STY) X(STZ) X(TAX) X(TAY) X(TCD) X(TCS) X(TDC) X(TRB) X(TSB) X(TSC) X(TSX) X(TXA) \
    X(TXS) X(TXY) X(TYA) X(TYX) X(WAI) X(WDM) X(XBA) X(XCE)
// clang-format on

#define W65_ENUMERATE(name) W65_##name,
typedef enum { W65_MNEMONICS(W65_ENUMERATE) W65_MNEMONIC_COUNT } bs_w65_mnemonic;
#undef W65_ENUMERATE

typedef enum {
    W65_IMP,  // no operand
    W65_ACC,  // the accumulator
    W65_IMM,  // #n, as wide as the register
    W65_DP,   // d
    W65_DPX,  // d,x
    W65_DPY,  // d,y
    W65_IND,  // (d)
    W65_INDX, // (d,x)
    W65_INDY, // (d),y
    W65_FAR,  // [d]
    W65_FARY, // [d],y
    W65_SR,   // d,s
    W65_SRY,  // (d,s),y
    W65_ABS,  // a
    W65_ABSX, // a,x
    W65_ABSY, // a,y
    W65_LNG,  // al
    W65_LNGX, // al,x
    W65_VEC,  // (a)
    W65_VECX, // (a,x)
    W65_VECL, // [a]
    W65_REL,  // an 8-bit displacement
    W65_RELL, // a 16-bit displacement
    W65_MOVE, // two banks
    W65_MODE_COUNT
} bs_w65_mode;

typedef struct {
    uint8_t mnemonic, mode;
} bs_w65_opcode;

extern const bs_w65_opcode bs_w65_opcodes[256];
extern const char bs_w65_names[W65_MNEMONIC_COUNT][4];

// What is written before and after the number in each mode.
extern const struct bs_w65_notation { const char *before, *after; } bs_w65_notations[W65_MODE_COUNT];

// The opcode, or -1 if the instruction has no such mode.
int bs_w65_find_opcode(bs_w65_mnemonic mnemonic, bs_w65_mode mode);
int bs_w65_operand_size(uint8_t opcode, bool short_a, bool short_index);
