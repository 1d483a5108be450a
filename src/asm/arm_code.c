#include "asm/arm_code.h"

#define ALWAYS ((uint32_t)ARM_ALWAYS << 28)
enum { IMMEDIATE = 1 << 25, BEFORE = 1 << 24, UP = 1 << 23, BRANCH = 0x0A000000, MOST_PARTS = 4 };

// The least rotation, as GNU as chooses it.
uint32_t bs_arm_immediate(uint32_t value) {
    for (uint32_t rotation = 0; rotation < 16; rotation++, value = arm_rotate(value, 30))
        if (value < 256)
            return IMMEDIATE | rotation << 8 | value;
    return 0;
}

uint32_t bs_arm_alu(bs_arm_operation operation, int rd, int rn, uint32_t operand) {
    bool compares = operation == ARM_TST || operation == ARM_CMP;
    bool moves = operation == ARM_MOV || operation == ARM_MVN;
    return ALWAYS | operation << 21 | (compares ? ARM_SET_FLAGS : (uint32_t)rd << 12) |
           (moves ? 0 : (uint32_t)rn << 16) | operand;
}

uint32_t bs_arm_single(bs_arm_size size, int rd, int rn, int offset, bs_arm_indexing indexing) {
    static const uint32_t sizes[] = {[ARM_BYTE] = 0x04400000,
                                     [ARM_HALF] = 0x004000B0,
                                     [ARM_SIGNED_HALF] = 0x004000F0,
                                     [ARM_WORD] = 0x04000000,
                                     [ARM_SIGNED_BYTE] = 0x004000D0};
    static const uint32_t indexings[] = {BEFORE, BEFORE | ARM_WRITE_BACK, 0};
    uint32_t distance = (uint32_t)abs(offset);
    if (size != ARM_BYTE && size != ARM_WORD)
        distance = (distance & 0xF0) << 4 | (distance & 0xF);
    return ALWAYS | sizes[size] | indexings[offset ? indexing : ARM_OFFSET] | (offset >= 0 ? UP : 0) |
           (uint32_t)rn << 16 | (uint32_t)rd << 12 | distance;
}

uint32_t bs_arm_multiple(bs_arm_direction direction, int rn, unsigned registers) {
    return ALWAYS | 0x08000000 | direction << 23 | (uint32_t)rn << 16 | registers;
}

static size_t add_item(bs_arm_code *code, bs_arm_item item) {
    *BS_APPEND(*code) = item;
    return code->count - 1;
}

size_t bs_arm_add(bs_arm_code *code, uint32_t instruction) {
    return add_item(code, (bs_arm_item){.kind = ARM_INSTRUCTION, .word = instruction});
}

size_t bs_arm_add_data(bs_arm_code *code, uint32_t word) {
    return add_item(code, (bs_arm_item){.kind = ARM_DATA, .word = word});
}

size_t bs_arm_add_address(bs_arm_code *code, const char *symbol) {
    return bs_arm_add_address_plus(code, symbol, 0);
}

size_t bs_arm_add_address_plus(bs_arm_code *code, const char *symbol, size_t bytes) {
    return add_item(code, (bs_arm_item){.kind = ARM_ADDRESS, .word = (uint32_t)bytes, .symbol = symbol});
}

void bs_arm_add_bytes(bs_arm_code *code, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (i % 4 == 0)
            bs_arm_add_data(code, 0);
        code->at[code->count - 1].word |= (uint32_t)bytes[i] << i % 4 * 8;
    }
}

void bs_arm_add_code(bs_arm_code *code, const bs_arm_code *more) {
    BS_EACH(const bs_arm_item, item, *more)
        add_item(code, *item);
}

void bs_arm_comment(bs_arm_code *code, const char *comment) {
    code->at[code->count - 1].comment = comment;
}

void bs_arm_branch(bs_arm_code *code, bs_arm_condition condition, const char *symbol) {
    add_item(code, (bs_arm_item){.kind = ARM_BRANCH, .word = arm_if(condition, BRANCH), .symbol = symbol});
}

// The program counter reads as two words ahead.
static int words_from_pc(size_t from, size_t to) {
    return (int)to - (int)from - 2;
}

size_t bs_arm_branch_to(bs_arm_code *code, bs_arm_condition condition, size_t index) {
    return bs_arm_add(code, arm_if(condition, BRANCH | (words_from_pc(code->count, index) & 0xFFFFFF)));
}

void bs_arm_land(bs_arm_code *code, size_t branch) {
    uint32_t *word = &code->at[branch].word;
    *word = (*word & 0xFF000000) | (words_from_pc(branch, code->count) & 0xFFFFFF);
}

void bs_arm_load_from(bs_arm_code *code, int rd, size_t index) {
    bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_WORD, rd, ARM_PC, 4 * words_from_pc(code->count, index),
                                              ARM_OFFSET));
}

void bs_arm_point_here(bs_arm_code *code, size_t index, int rd) {
    uint32_t operand;
    while (!(operand = bs_arm_immediate(4 * (uint32_t)words_from_pc(index, code->count))))
        bs_arm_add_data(code, 0);
    code->at[index].word = bs_arm_alu(ARM_ADD, rd, ARM_PC, operand);
}

static bool is_one(unsigned registers) {
    return !(registers & (registers - 1));
}

void bs_arm_push(bs_arm_code *code, unsigned registers) {
    if (registers)
        bs_arm_add(code, is_one(registers)
                             ? bs_arm_single(ARM_WORD, __builtin_ctz(registers), ARM_SP, -4, ARM_PRE_INDEX)
                             : bs_arm_multiple(ARM_DB, ARM_SP, registers) | ARM_WRITE_BACK);
}

void bs_arm_pop(bs_arm_code *code, unsigned registers) {
    if (registers)
        bs_arm_add(code, ARM_LOAD | (is_one(registers)
                                         ? bs_arm_single(ARM_WORD, __builtin_ctz(registers), ARM_SP, 4,
                                                         ARM_POST_INDEX)
                                         : bs_arm_multiple(ARM_IA, ARM_SP, registers) | ARM_WRITE_BACK));
}

// Cuts a value into the fewest immediates.
static int cut(uint32_t value, uint32_t parts[MOST_PARTS]) {
    int fewest = MOST_PARTS + 1;
    // Starting elsewhere pays only if a byte can wrap round from the top.
    for (int start = 0; start < (value >> 26 ? 8 : 2); start += 2) {
        uint32_t rest = arm_rotate(value, start), found[MOST_PARTS];
        int count = 0;
        for (; rest; count++) {
            uint32_t part = rest & 0xFFu << (__builtin_ctz(rest) & ~1);
            found[count] = arm_rotate(part, -start);
            rest ^= part;
        }
        if (count < fewest) {
            fewest = count;
            memcpy(parts, found, sizeof *found * (size_t)count);
        }
    }
    return fewest;
}

int bs_arm_set(bs_arm_code *code, int rd, uint32_t value) {
    uint32_t ones[MOST_PARTS] = {0}, zeros[MOST_PARTS] = {0};
    int setting = BS_MAX(cut(value, ones), 1), clearing = BS_MAX(cut(~value, zeros), 1);
    bool inverted = clearing < setting;
    int count = inverted ? clearing : setting;
    for (int i = 0; i < count && code; i++)
        bs_arm_add(code, inverted ? bs_arm_alu(i ? ARM_BIC : ARM_MVN, rd, rd, bs_arm_immediate(zeros[i]))
                                  : bs_arm_alu(i ? ARM_ORR : ARM_MOV, rd, rd, bs_arm_immediate(ones[i])));
    return count;
}

int bs_arm_move_by(bs_arm_code *code, int rd, int rn, int offset) {
    uint32_t parts[MOST_PARTS] = {0};
    int count = cut((uint32_t)abs(offset), parts);
    if (!count && rd != rn)
        count = 1;
    for (int i = 0; i < count && code; i++)
        bs_arm_add(code,
                   bs_arm_alu(offset < 0 ? ARM_SUB : ARM_ADD, rd, i ? rd : rn, bs_arm_immediate(parts[i])));
    return count;
}
