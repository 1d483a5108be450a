#include "cpu/m68000_forms.h"

enum {
    DN = 1 << M68_DATA_REGISTER,
    AN = 1 << M68_ADDRESS_REGISTER,
    UP = 1 << M68_POSTINCREMENT,
    DOWN = 1 << M68_PREDECREMENT,
    NEAR = 1 << M68_DISPLACED,
    NUMBER = 1 << M68_IMMEDIATE,
    ABSOLUTE = 1 << M68_SHORT_ADDRESS | 1 << M68_LONG_ADDRESS,
    PLACE = 1 << M68_INDIRECT | NEAR | 1 << M68_INDEXED | ABSOLUTE,
    CONTROL = PLACE | 1 << M68_PC_DISPLACED | 1 << M68_PC_INDEXED,
    MEMORY = PLACE | UP | DOWN, // that can be written
    WRITABLE = MEMORY | DN,
    DATA = WRITABLE | CONTROL | NUMBER,
    ANY = DATA | AN,
    B = 1,
    W = 2,
    L = 4,
};

// clang-format off
#define EA(modes) {modes, M68_IN_EA}
#define LOW(modes) {modes, M68_IN_LOW}
#define HIGH(modes) {modes, M68_IN_HIGH}
#define VALUE(place) {NUMBER, M68_IN_##place}
#define ONLY(mode) {1 << M68_##mode, M68_NOWHERE}
#define LIST {1 << M68_LIST, M68_IN_WORD}
#define SIZED B | W | L, M68_SIZE_AT_6
#define JUST(sizes) sizes, M68_FIXED_SIZE

#define ARITHMETIC(name, bits, immediate, quick) \
    {#name "A", M68_##name##A, (bits) | 0xC0, W | L, M68_LONG_AT_8, {EA(ANY), HIGH(AN)}}, \
    {#name "Q", M68_##name, quick, SIZED, {VALUE(COUNT), EA(WRITABLE)}}, \
    {#name "Q", M68_##name##A, quick, W | L, M68_SIZE_AT_6, {VALUE(COUNT), EA(AN)}}, \
    {#name "I", M68_##name, immediate, SIZED, {VALUE(SIZED), EA(WRITABLE)}}, \
    {#name, M68_##name, bits, SIZED, {EA(ANY), HIGH(DN)}}, \
    {#name, M68_##name, (bits) | 0x100, SIZED, {HIGH(DN), EA(MEMORY)}}, \
    {#name "X", M68_##name##X, (bits) | 0x100, SIZED, {LOW(DN), HIGH(DN)}}, \
    {#name "X", M68_##name##X, (bits) | 0x108, SIZED, {LOW(DOWN), HIGH(DOWN)}}
#define LOGIC_IMMEDIATE(name, bits) \
    {#name "I", M68_##name, bits, SIZED, {VALUE(SIZED), EA(WRITABLE)}}, \
    {#name "I", M68_##name##_SR, (bits) | 0x3C, JUST(B), {VALUE(SIZED), ONLY(CCR)}}, \
    {#name "I", M68_##name##_SR, (bits) | 0x7C, JUST(W), {VALUE(SIZED), ONLY(SR)}}
#define LOGIC(name, bits) \
    {#name, M68_##name, bits, SIZED, {EA(DATA), HIGH(DN)}}, \
    {#name, M68_##name, (bits) | 0x100, SIZED, {HIGH(DN), EA(MEMORY)}}
#define SHIFT(name, kind, left) \
    {#name, M68_##name, 0xE000 | (left) << 8 | (kind) << 3, SIZED, {VALUE(COUNT), LOW(DN)}}, \
    {#name, M68_##name, 0xE020 | (left) << 8 | (kind) << 3, SIZED, {HIGH(DN), LOW(DN)}}, \
    {#name, M68_##name, 0xE0C0 | (left) << 8 | (kind) << 9, JUST(W), {EA(MEMORY)}}
#define BIT(name, bits, memory) \
    {#name, M68_##name, 0x0100 | (bits), JUST(L), {HIGH(DN), EA(DN)}}, \
    {#name, M68_##name, 0x0100 | (bits), JUST(B), {HIGH(DN), EA(memory)}}, \
    {#name, M68_##name, 0x0800 | (bits), JUST(L), {VALUE(WORD), EA(DN)}}, \
    {#name, M68_##name, 0x0800 | (bits), JUST(B), {VALUE(WORD), EA((memory) & ~NUMBER)}}
#define DECIMAL(name, bits) \
    {#name, M68_##name, bits, JUST(B), {LOW(DN), HIGH(DN)}}, \
    {#name, M68_##name, (bits) | 8, JUST(B), {LOW(DOWN), HIGH(DOWN)}}

const bs_m68_form bs_m68_forms[] = {
    {"ILLEGAL", M68_ILLEGAL, 0x4AFC},
    {"MOVE", M68_MOVE, 0x0000, B | W | L, M68_MOVE_SIZE, {EA(ANY), {WRITABLE, M68_IN_MOVE_EA}}},
    {"MOVEA", M68_MOVEA, 0x0040, W | L, M68_MOVE_SIZE, {EA(ANY), HIGH(AN)}},
    {"MOVEQ", M68_MOVEQ, 0x7000, JUST(L), {VALUE(BYTE), HIGH(DN)}},
    {"MOVE", M68_MOVE_TO_SR, 0x44C0, JUST(W), {EA(DATA), ONLY(CCR)}},
    {"MOVE", M68_MOVE_TO_SR, 0x46C0, JUST(W), {EA(DATA), ONLY(SR)}},
    {"MOVE", M68_MOVE_FROM_SR, 0x40C0, JUST(W), {ONLY(SR), EA(WRITABLE)}},
    {"MOVE", M68_MOVE_USP, 0x4E60, JUST(L), {LOW(AN), ONLY(USP)}},
    {"MOVE", M68_MOVE_USP, 0x4E68, JUST(L), {ONLY(USP), LOW(AN)}},
    {"MOVEM", M68_MOVEM, 0x4880, W | L, M68_LONG_AT_6, {LIST, EA(PLACE | DOWN)}},
    {"MOVEM", M68_MOVEM, 0x4C80, W | L, M68_LONG_AT_6, {EA(CONTROL | UP), LIST}},
    {"MOVEP", M68_MOVEP, 0x0188, W | L, M68_LONG_AT_6, {HIGH(DN), LOW(NEAR)}},
    {"MOVEP", M68_MOVEP, 0x0108, W | L, M68_LONG_AT_6, {LOW(NEAR), HIGH(DN)}},
    {"LEA", M68_LEA, 0x41C0, JUST(L), {EA(CONTROL), HIGH(AN)}},
    {"PEA", M68_PEA, 0x4840, JUST(L), {EA(CONTROL)}},
    {"EXG", M68_EXG, 0xC140, JUST(L), {HIGH(DN), LOW(DN)}},
    {"EXG", M68_EXG, 0xC148, JUST(L), {HIGH(AN), LOW(AN)}},
    {"EXG", M68_EXG, 0xC188, JUST(L), {HIGH(DN), LOW(AN)}},
    {"SWAP", M68_SWAP, 0x4840, JUST(W), {LOW(DN)}},
    {"EXT", M68_EXT, 0x4880, W | L, M68_LONG_AT_6, {LOW(DN)}},
    ARITHMETIC(ADD, 0xD000, 0x0600, 0x5000),
    ARITHMETIC(SUB, 0x9000, 0x0400, 0x5100),
    {"CMP", M68_CMP, 0xB000, SIZED, {EA(ANY), HIGH(DN)}},
    {"CMPA", M68_CMPA, 0xB0C0, W | L, M68_LONG_AT_8, {EA(ANY), HIGH(AN)}},
    {"CMPI", M68_CMP, 0x0C00, SIZED, {VALUE(SIZED), EA(WRITABLE)}},
    {"CMPM", M68_CMP, 0xB108, SIZED, {LOW(UP), HIGH(UP)}},
    LOGIC(AND, 0xC000), LOGIC_IMMEDIATE(AND, 0x0200),
    LOGIC(OR, 0x8000), LOGIC_IMMEDIATE(OR, 0x0000),
    {"EOR", M68_EOR, 0xB100, SIZED, {HIGH(DN), EA(WRITABLE)}}, LOGIC_IMMEDIATE(EOR, 0x0A00),
    DECIMAL(ABCD, 0xC100), DECIMAL(SBCD, 0x8100),
    {"NBCD", M68_NBCD, 0x4800, JUST(B), {EA(WRITABLE)}},
    {"NEGX", M68_NEGX, 0x4000, SIZED, {EA(WRITABLE)}},
    {"CLR", M68_CLR, 0x4200, SIZED, {EA(WRITABLE)}},
    {"NEG", M68_NEG, 0x4400, SIZED, {EA(WRITABLE)}},
    {"NOT", M68_NOT, 0x4600, SIZED, {EA(WRITABLE)}},
    {"TST", M68_TST, 0x4A00, SIZED, {EA(WRITABLE)}},
    {"TAS", M68_TAS, 0x4AC0, JUST(B), {EA(WRITABLE)}},
    {"MULU", M68_MULU, 0xC0C0, JUST(W), {EA(DATA), HIGH(DN)}},
    {"MULS", M68_MULS, 0xC1C0, JUST(W), {EA(DATA), HIGH(DN)}},
    {"DIVU", M68_DIVU, 0x80C0, JUST(W), {EA(DATA), HIGH(DN)}},
    {"DIVS", M68_DIVS, 0x81C0, JUST(W), {EA(DATA), HIGH(DN)}},
    {"CHK", M68_CHK, 0x4180, JUST(W), {EA(DATA), HIGH(DN)}},
    SHIFT(ASR, 0, 0), SHIFT(ASL, 0, 1), SHIFT(LSR, 1, 0), SHIFT(LSL, 1, 1),
    SHIFT(ROXR, 2, 0), SHIFT(ROXL, 2, 1), SHIFT(ROR, 3, 0), SHIFT(ROL, 3, 1),
    BIT(BTST, 0x00, DATA & ~DN), BIT(BCHG, 0x40, MEMORY), BIT(BCLR, 0x80, MEMORY), BIT(BSET, 0xC0, MEMORY),
    {"BRA", M68_BRANCH, 0x6000, JUST(0), {{ABSOLUTE, M68_IN_BRANCH}}},
    {"BSR", M68_BSR, 0x6100, JUST(0), {{ABSOLUTE, M68_IN_BRANCH}}},
    {"B?", M68_BRANCH, 0x6000, JUST(0), {{ABSOLUTE, M68_IN_BRANCH}}},
    {"DBRA", M68_DBCC, 0x51C8, JUST(W), {LOW(DN), {ABSOLUTE, M68_IN_DISTANCE}}},
    {"DB?", M68_DBCC, 0x50C8, JUST(W), {LOW(DN), {ABSOLUTE, M68_IN_DISTANCE}}},
    {"S?", M68_SCC, 0x50C0, JUST(B), {EA(WRITABLE)}},
    {"JMP", M68_JMP, 0x4EC0, JUST(0), {EA(CONTROL)}},
    {"JSR", M68_JSR, 0x4E80, JUST(0), {EA(CONTROL)}},
    {"LINK", M68_LINK, 0x4E50, JUST(0), {LOW(AN), VALUE(WORD)}},
    {"UNLK", M68_UNLK, 0x4E58, JUST(0), {LOW(AN)}},
    {"TRAP", M68_TRAP, 0x4E40, JUST(0), {VALUE(VECTOR)}},
    {"STOP", M68_STOP, 0x4E72, JUST(0), {VALUE(WORD)}},
    {"RESET", M68_RESET, 0x4E70}, {"NOP", M68_NOP, 0x4E71}, {"RTE", M68_RTE, 0x4E73},
    {"RTS", M68_RTS, 0x4E75}, {"TRAPV", M68_TRAPV, 0x4E76}, {"RTR", M68_RTR, 0x4E77},
    {"BFTST", M68_BIT_FIELD, 0xE8C0, JUST(0), {EA(DN | CONTROL)}},
    {"BFEXTU", M68_BIT_FIELD, 0xE9C0, JUST(0), {EA(DN | CONTROL), {DN, M68_IN_FIELD}}},
    {"BFCHG", M68_BIT_FIELD, 0xEAC0, JUST(0), {EA(DN | PLACE)}},
    {"BFEXTS", M68_BIT_FIELD, 0xEBC0, JUST(0), {EA(DN | CONTROL), {DN, M68_IN_FIELD}}},
    {"BFCLR", M68_BIT_FIELD, 0xECC0, JUST(0), {EA(DN | PLACE)}},
    {"BFFFO", M68_BIT_FIELD, 0xEDC0, JUST(0), {EA(DN | CONTROL), {DN, M68_IN_FIELD}}},
    {"BFSET", M68_BIT_FIELD, 0xEEC0, JUST(0), {EA(DN | PLACE)}},
    {"BFINS", M68_BIT_FIELD, 0xEFC0, JUST(0), {{DN, M68_IN_FIELD}, EA(DN | PLACE)}},
    {0},
};
// clang-format on

const char bs_m68_conditions[16][3] = {"T",  "F",  "HI", "LS", "CC", "CS", "NE", "EQ",
                                       "VC", "VS", "PL", "MI", "GE", "LT", "GT", "LE"};

uint16_t bs_m68_size_bits(const bs_m68_form *form, int size) {
    switch (form->size_field) {
    case M68_SIZE_AT_6: return (uint16_t)(size / 2 << 6);
    case M68_LONG_AT_6: return size == L ? 0x40 : 0;
    case M68_LONG_AT_8: return size == L ? 0x100 : 0;
    case M68_MOVE_SIZE: return size == B ? 0x1000 : size == W ? 0x3000 : 0x2000;
    default: return 0;
    }
}

uint16_t bs_m68_operand_bits(bs_m68_place place, bs_m68_mode mode, int value) {
    int kind = BS_MIN((int)mode, 7),
        number = mode < M68_SHORT_ADDRESS ? value & 7 : (int)mode - M68_SHORT_ADDRESS;
    switch (place) {
    case M68_IN_EA: return (uint16_t)(kind << 3 | number);
    case M68_IN_MOVE_EA: return (uint16_t)(kind << 6 | number << 9);
    case M68_IN_LOW: return value & 7;
    case M68_IN_HIGH:
    case M68_IN_COUNT: return (uint16_t)((value & 7) << 9);
    case M68_IN_BYTE:
    case M68_IN_BRANCH: return value & 0xFF;
    case M68_IN_VECTOR: return value & 15;
    default: return 0;
    }
}

typedef struct {
    uint16_t bits;
    uint8_t mode, value;
} choice;

enum { MOST_CHOICES = 256 };

static int list_choices(bs_m68_slot slot, int size, choice choices[MOST_CHOICES]) {
    int count = 0, quick = slot.place == M68_IN_COUNT                                 ? 8
                           : slot.place == M68_IN_VECTOR                              ? 16
                           : slot.place == M68_IN_BYTE || slot.place == M68_IN_BRANCH ? 256
                                                                                      : 0;
    for (int i = 0; i < quick; i++)
        choices[count++] = (choice){bs_m68_operand_bits(slot.place, M68_QUICK, i), M68_QUICK,
                                    (uint8_t)(quick == 8 && !i ? 8 : i)};
    for (int mode = 0; mode <= M68_LIST && !quick; mode++) {
        bool allowed = slot.modes >> mode & 1 && (mode != M68_ADDRESS_REGISTER || size != B);
        for (int i = 0; allowed && i < (mode < M68_SHORT_ADDRESS && slot.place != M68_IN_FIELD ? 8 : 1); i++)
            choices[count++] = (choice){bs_m68_operand_bits(slot.place, (bs_m68_mode)mode, i), (uint8_t)mode,
                                        (uint8_t)(mode ? 8 + i : i)};
    }
    if (!slot.modes)
        choices[count++] = (choice){0, M68_ABSENT};
    return count;
}

// Where two forms share an opcode, the earlier one names it.
static void decode_form(const bs_m68_form *form, int size, bs_m68_decoded *table) {
    choice sources[MOST_CHOICES], destinations[MOST_CHOICES];
    bool single = !form->operands[1].modes;
    int source_count = list_choices(form->operands[single], size, sources),
        destination_count = list_choices(form->operands[!single], size, destinations);
    for (int condition = 0; condition < (strchr(form->name, '?') ? 16 : 1); condition++)
        for (int i = 0; i < source_count * destination_count; i++) {
            choice from = sources[i % source_count], to = destinations[i / source_count];
            int opcode = form->bits | bs_m68_size_bits(form, size) | condition << 8 | from.bits | to.bits;
            if (!table[opcode].size)
                table[opcode] =
                    (bs_m68_decoded){form->operation,  (uint8_t)size,        (uint8_t)(form - bs_m68_forms),
                                     opcode >> 8 & 15, {from.mode, to.mode}, {from.value, to.value}};
        }
}

bs_m68_decoded *bs_m68_decode_all(void) {
    bs_m68_decoded *table = bs_alloc(M68_OPCODES, sizeof *table);
    for (const bs_m68_form *form = bs_m68_forms; form->name; form++)
        for (int size = B; size <= L; size *= 2)
            if ((form->sizes ? form->sizes : W) & size)
                decode_form(form, size, table);
    return table;
}
