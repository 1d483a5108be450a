#include "cpu/m6809_opcodes.h"

// clang-format off
#define ONE(code, name, mode) [code] = {name, M6809_##mode}
// The opcode map is regular: an instruction keeps its column from one addressing mode to the next.
#define MEMORY(code, name) \
    ONE((code) + 0x10, name, DIRECT), ONE((code) + 0x20, name, INDEXED), ONE((code) + 0x30, name, EXTENDED)
#define BYTE(code, name) ONE(code, name, IMMEDIATE_8), MEMORY(code, name)
#define WORD(code, name) ONE(code, name, IMMEDIATE_16), MEMORY(code, name)
#define BOTH(code, name) BYTE(code, name "a"), BYTE((code) + 0x40, name "b")
#define IN_PLACE(code, name) \
    ONE(code, name, DIRECT), ONE((code) + 0x60, name, INDEXED), ONE((code) + 0x70, name, EXTENDED)
#define MODIFY(code, name) \
    IN_PLACE(code, name), ONE((code) + 0x40, name "a", INHERENT), ONE((code) + 0x50, name "b", INHERENT)
#define BRANCH(code, name) ONE(code, name, RELATIVE_8), ONE((code) + 0x100, "l" name, RELATIVE_16)

const bs_m6809_opcode bs_m6809_opcodes[M6809_OPCODES] = {
    MODIFY(0x0, "neg"), MODIFY(0x3, "com"), MODIFY(0x4, "lsr"), MODIFY(0x6, "ror"), MODIFY(0x7, "asr"),
    MODIFY(0x8, "asl"), MODIFY(0x9, "rol"), MODIFY(0xA, "dec"), MODIFY(0xC, "inc"), MODIFY(0xD, "tst"),
    MODIFY(0xF, "clr"), IN_PLACE(0xE, "jmp"),

    ONE(0x12, "nop", INHERENT), ONE(0x13, "sync", INHERENT), ONE(0x16, "lbra", RELATIVE_16),
    ONE(0x17, "lbsr", RELATIVE_16), ONE(0x19, "daa", INHERENT), ONE(0x1A, "orcc", IMMEDIATE_8),
    ONE(0x1C, "andcc", IMMEDIATE_8), ONE(0x1D, "sex", INHERENT), ONE(0x1E, "exg", PAIR),
    ONE(0x1F, "tfr", PAIR),

    ONE(0x20, "bra", RELATIVE_8), BRANCH(0x21, "brn"), BRANCH(0x22, "bhi"), BRANCH(0x23, "bls"),
    BRANCH(0x24, "bcc"), BRANCH(0x25, "bcs"), BRANCH(0x26, "bne"), BRANCH(0x27, "beq"), BRANCH(0x28, "bvc"),
    BRANCH(0x29, "bvs"), BRANCH(0x2A, "bpl"), BRANCH(0x2B, "bmi"), BRANCH(0x2C, "bge"), BRANCH(0x2D, "blt"),
    BRANCH(0x2E, "bgt"), BRANCH(0x2F, "ble"),

    ONE(0x30, "leax", INDEXED), ONE(0x31, "leay", INDEXED), ONE(0x32, "leas", INDEXED),
    ONE(0x33, "leau", INDEXED), ONE(0x34, "pshs", LIST), ONE(0x35, "puls", LIST), ONE(0x36, "pshu", LIST),
    ONE(0x37, "pulu", LIST), ONE(0x39, "rts", INHERENT), ONE(0x3A, "abx", INHERENT),
    ONE(0x3B, "rti", INHERENT), ONE(0x3C, "cwai", IMMEDIATE_8), ONE(0x3D, "mul", INHERENT),
    ONE(0x3F, "swi", INHERENT), ONE(0x13F, "swi2", INHERENT), ONE(0x23F, "swi3", INHERENT),

    BOTH(0x80, "sub"), BOTH(0x81, "cmp"), BOTH(0x82, "sbc"), BOTH(0x84, "and"), BOTH(0x85, "bit"),
    BOTH(0x86, "ld"), BOTH(0x88, "eor"), BOTH(0x89, "adc"), BOTH(0x8A, "or"), BOTH(0x8B, "add"),
    MEMORY(0x87, "sta"), MEMORY(0xC7, "stb"), ONE(0x8D, "bsr", RELATIVE_8), MEMORY(0x8D, "jsr"),

    WORD(0x83, "subd"), WORD(0xC3, "addd"), WORD(0x183, "cmpd"), WORD(0x283, "cmpu"), WORD(0x8C, "cmpx"),
    WORD(0x18C, "cmpy"), WORD(0x28C, "cmps"), WORD(0xCC, "ldd"), WORD(0x8E, "ldx"), WORD(0x18E, "ldy"),
    WORD(0xCE, "ldu"), WORD(0x1CE, "lds"), MEMORY(0xCD, "std"), MEMORY(0x8F, "stx"), MEMORY(0x18F, "sty"),
    MEMORY(0xCF, "stu"), MEMORY(0x1CF, "sts"),
};
// clang-format on

const char *const bs_m6809_registers[16] = {"d", "x", "y", "u", "s", "pc", [8] = "a", "b", "cc", "dp"};

const char *bs_m6809_listed_register(int opcode, int bit) {
    static const char *const names[] = {"cc", "a", "b", "dp", "x", "y", "u", "pc"};
    return bit == 6 && opcode & 2 ? "s" : names[bit];
}
