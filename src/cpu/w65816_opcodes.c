#include "cpu/w65816_opcodes.h"

#define NAME(name) #name,
const char bs_w65_names[W65_MNEMONIC_COUNT][4] = {W65_MNEMONICS(NAME)};

// clang-format off
#define OP(mnemonic, mode) {W65_##mnemonic, W65_##mode}
const bs_w65_opcode bs_w65_opcodes[256] = {
    OP(BRK, IMM),  OP(ORA, INDX), OP(COP, IMM),  OP(ORA, SR),   // $00
    OP(TSB, DP),   OP(ORA, DP),   OP(ASL, DP),   OP(ORA, FAR),  // $04
    OP(PHP, IMP),  OP(ORA, IMM),  OP(ASL, ACC),  OP(PHD, IMP),  // $08
    OP(TSB, ABS),  OP(ORA, ABS),  OP(ASL, ABS),  OP(ORA, LNG),  // $0C
    OP(BPL, REL),  OP(ORA, INDY), OP(ORA, IND),  OP(ORA, SRY),  // $10
    OP(TRB, DP),   OP(ORA, DPX),  OP(ASL, DPX),  OP(ORA, FARY), // $14
    OP(CLC, IMP),  OP(ORA, ABSY), OP(INC, ACC),  OP(TCS, IMP),  // $18
    OP(TRB, ABS),  OP(ORA, ABSX), OP(ASL, ABSX), OP(ORA, LNGX), // $1C
    OP(JSR, ABS),  OP(AND, INDX), OP(JSL, LNG),  OP(AND, SR),   // $20
    OP(BIT, DP),   OP(AND, DP),   OP(ROL, DP),   OP(AND, FAR),  // $24
    OP(PLP, IMP),  OP(AND, IMM),  OP(ROL, ACC),  OP(PLD, IMP),  // $28
    OP(BIT, ABS),  OP(AND, ABS),  OP(ROL, ABS),  OP(AND, LNG),  // $2C
    OP(BMI, REL),  OP(AND, INDY), OP(AND, IND),  OP(AND, SRY),  // $30
    OP(BIT, DPX),  OP(AND, DPX),  OP(ROL, DPX),  OP(AND, FARY), // $34
    OP(SEC, IMP),  OP(AND, ABSY), OP(DEC, ACC),  OP(TSC, IMP),  // $38
    OP(BIT, ABSX), OP(AND, ABSX), OP(ROL, ABSX), OP(AND, LNGX), // $3C
    OP(RTI, IMP),  OP(EOR, INDX), OP(WDM, IMM),  OP(EOR, SR),   // $40
    OP(MVP, MOVE), OP(EOR, DP),   OP(LSR, DP),   OP(EOR, FAR),  // $44
    OP(PHA, IMP),  OP(EOR, IMM),  OP(LSR, ACC),  OP(PHK, IMP),  // $48
    OP(JMP, ABS),  OP(EOR, ABS),  OP(LSR, ABS),  OP(EOR, LNG),  // $4C
    OP(BVC, REL),  OP(EOR, INDY), OP(EOR, IND),  OP(EOR, SRY),  // $50
    OP(MVN, MOVE), OP(EOR, DPX),  OP(LSR, DPX),  OP(EOR, FARY), // $54
    OP(CLI, IMP),  OP(EOR, ABSY), OP(PHY, IMP),  OP(TCD, IMP),  // $58
    OP(JML, LNG),  OP(EOR, ABSX), OP(LSR, ABSX), OP(EOR, LNGX), // $5C
    OP(RTS, IMP),  OP(ADC, INDX), OP(PER, RELL), OP(ADC, SR),   // $60
    OP(STZ, DP),   OP(ADC, DP),   OP(ROR, DP),   OP(ADC, FAR),  // $64
    OP(PLA, IMP),  OP(ADC, IMM),  OP(ROR, ACC),  OP(RTL, IMP),  // $68
    OP(JMP, VEC),  OP(ADC, ABS),  OP(ROR, ABS),  OP(ADC, LNG),  // $6C
    OP(BVS, REL),  OP(ADC, INDY), OP(ADC, IND),  OP(ADC, SRY),  // $70
    OP(STZ, DPX),  OP(ADC, DPX),  OP(ROR, DPX),  OP(ADC, FARY), // $74
    OP(SEI, IMP),  OP(ADC, ABSY), OP(PLY, IMP),  OP(TDC, IMP),  // $78
    OP(JMP, VECX), OP(ADC, ABSX), OP(ROR, ABSX), OP(ADC, LNGX), // $7C
    OP(BRA, REL),  OP(STA, INDX), OP(BRL, RELL), OP(STA, SR),   // $80
    OP(STY, DP),   OP(STA, DP),   OP(STX, DP),   OP(STA, FAR),  // $84
    OP(DEY, IMP),  OP(BIT, IMM),  OP(TXA, IMP),  OP(PHB, IMP),  // $88
    OP(STY, ABS),  OP(STA, ABS),  OP(STX, ABS),  OP(STA, LNG),  // $8C
    OP(BCC, REL),  OP(STA, INDY), OP(STA, IND),  OP(STA, SRY),  // $90
    OP(STY, DPX),  OP(STA, DPX),  OP(STX, DPY),  OP(STA, FARY), // $94
    OP(TYA, IMP),  OP(STA, ABSY), OP(TXS, IMP),  OP(TXY, IMP),  // $98
    OP(STZ, ABS),  OP(STA, ABSX), OP(STZ, ABSX), OP(STA, LNGX), // $9C
    OP(LDY, IMM),  OP(LDA, INDX), OP(LDX, IMM),  OP(LDA, SR),   // $A0
    OP(LDY, DP),   OP(LDA, DP),   OP(LDX, DP),   OP(LDA, FAR),  // $A4
    OP(TAY, IMP),  OP(LDA, IMM),  OP(TAX, IMP),  OP(PLB, IMP),  // $A8
    OP(LDY, ABS),  OP(LDA, ABS),  OP(LDX, ABS),  OP(LDA, LNG),  // $AC
    OP(BCS, REL),  OP(LDA, INDY), OP(LDA, IND),  OP(LDA, SRY),  // $B0
    OP(LDY, DPX),  OP(LDA, DPX),  OP(LDX, DPY),  OP(LDA, FARY), // $B4
    OP(CLV, IMP),  OP(LDA, ABSY), OP(TSX, IMP),  OP(TYX, IMP),  // $B8
    OP(LDY, ABSX), OP(LDA, ABSX), OP(LDX, ABSY), OP(LDA, LNGX), // $BC
    OP(CPY, IMM),  OP(CMP, INDX), OP(REP, IMM),  OP(CMP, SR),   // $C0
    OP(CPY, DP),   OP(CMP, DP),   OP(DEC, DP),   OP(CMP, FAR),  // $C4
    OP(INY, IMP),  OP(CMP, IMM),  OP(DEX, IMP),  OP(WAI, IMP),  // $C8
    OP(CPY, ABS),  OP(CMP, ABS),  OP(DEC, ABS),  OP(CMP, LNG),  // $CC
    OP(BNE, REL),  OP(CMP, INDY), OP(CMP, IND),  OP(CMP, SRY),  // $D0
    OP(PEI, IND),  OP(CMP, DPX),  OP(DEC, DPX),  OP(CMP, FARY), // $D4
    OP(CLD, IMP),  OP(CMP, ABSY), OP(PHX, IMP),  OP(STP, IMP),  // $D8
    OP(JML, VECL), OP(CMP, ABSX), OP(DEC, ABSX), OP(CMP, LNGX), // $DC
    OP(CPX, IMM),  OP(SBC, INDX), OP(SEP, IMM),  OP(SBC, SR),   // $E0
    OP(CPX, DP),   OP(SBC, DP),   OP(INC, DP),   OP(SBC, FAR),  // $E4
    OP(INX, IMP),  OP(SBC, IMM),  OP(NOP, IMP),  OP(XBA, IMP),  // $E8
    OP(CPX, ABS),  OP(SBC, ABS),  OP(INC, ABS),  OP(SBC, LNG),  // $EC
    OP(BEQ, REL),  OP(SBC, INDY), OP(SBC, IND),  OP(SBC, SRY),  // $F0
    OP(PEA, ABS),  OP(SBC, DPX),  OP(INC, DPX),  OP(SBC, FARY), // $F4
    OP(SED, IMP),  OP(SBC, ABSY), OP(PLX, IMP),  OP(XCE, IMP),  // $F8
    OP(JSR, VECX), OP(SBC, ABSX), OP(INC, ABSX), OP(SBC, LNGX), // $FC
};
// clang-format on

const struct bs_w65_notation bs_w65_notations[W65_MODE_COUNT] = {
    [W65_IMP] = {"", ""},       [W65_ACC] = {"", ""},    [W65_IMM] = {"#", ""},     [W65_DP] = {"", ""},
    [W65_DPX] = {"", ",x"},     [W65_DPY] = {"", ",y"},  [W65_IND] = {"(", ")"},    [W65_INDX] = {"(", ",x)"},
    [W65_INDY] = {"(", "),y"},  [W65_FAR] = {"[", "]"},  [W65_FARY] = {"[", "],y"}, [W65_SR] = {"", ",s"},
    [W65_SRY] = {"(", ",s),y"}, [W65_ABS] = {"", ""},    [W65_ABSX] = {"", ",x"},   [W65_ABSY] = {"", ",y"},
    [W65_LNG] = {"", ""},       [W65_LNGX] = {"", ",x"}, [W65_VEC] = {"(", ")"},    [W65_VECX] = {"(", ",x)"},
    [W65_VECL] = {"[", "]"},    [W65_REL] = {"", ""},    [W65_RELL] = {"", ""},     [W65_MOVE] = {"", ""},
};

int bs_w65_find_opcode(bs_w65_mnemonic mnemonic, bs_w65_mode mode) {
    for (int opcode = 0; opcode < 256; opcode++)
        if (bs_w65_opcodes[opcode].mnemonic == mnemonic && bs_w65_opcodes[opcode].mode == mode)
            return opcode;
    return -1;
}

static int immediate_size(bs_w65_mnemonic mnemonic, bool short_a, bool short_index) {
    switch (mnemonic) {
    case W65_BRK:
    case W65_COP:
    case W65_REP:
    case W65_SEP:
    case W65_WDM: return 1;
    case W65_CPX:
    case W65_CPY:
    case W65_LDX:
    case W65_LDY: return short_index ? 1 : 2;
    default: return short_a ? 1 : 2;
    }
}

int bs_w65_operand_size(uint8_t opcode, bool short_a, bool short_index) {
    bs_w65_mode mode = bs_w65_opcodes[opcode].mode;
    if (mode == W65_IMM)
        return immediate_size(bs_w65_opcodes[opcode].mnemonic, short_a, short_index);
    if (mode == W65_LNG || mode == W65_LNGX)
        return 3;
    return mode <= W65_ACC ? 0 : mode <= W65_SRY || mode == W65_REL ? 1 : 2;
}
