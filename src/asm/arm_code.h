// ARM7TDMI instructions in ARM state, and lists of them. An instruction is kept as the word that the
// processor runs; arm_print.h spells the same words for GNU as.
#pragma once

#include "base/memory.h"

enum { ARM_IP = 12, ARM_SP, ARM_LR, ARM_PC };

typedef enum { ARM_EQ, ARM_NE, ARM_GE = 10, ARM_LT, ARM_GT, ARM_LE, ARM_ALWAYS } bs_arm_condition;
typedef enum { ARM_LSL, ARM_LSR, ARM_ASR, ARM_ROR } bs_arm_shift;
typedef enum {
    ARM_AND,
    ARM_EOR,
    ARM_SUB,
    ARM_RSB,
    ARM_ADD,
    ARM_TST = 8,
    ARM_CMP = 10,
    ARM_ORR = 12,
    ARM_MOV,
    ARM_BIC,
    ARM_MVN
} bs_arm_operation;

typedef enum { ARM_BYTE, ARM_HALF, ARM_SIGNED_HALF, ARM_WORD, ARM_SIGNED_BYTE } bs_arm_size;
typedef enum { ARM_OFFSET, ARM_PRE_INDEX, ARM_POST_INDEX } bs_arm_indexing;
typedef enum { ARM_DA, ARM_IA, ARM_DB, ARM_IB } bs_arm_direction;

// Bits to OR into an instruction.
enum {
    ARM_SET_FLAGS = 1 << 20,
    ARM_LOAD = 1 << 20,
    ARM_WRITE_BACK = 1 << 21,
    ARM_HALF_REACH = 255,
    ARM_WORD_REACH = 4095,
};

#define ARM_RETURN 0xE12FFF1Eu // bx lr

static inline uint32_t arm_rotate(uint32_t value, int right) {
    return value >> (right & 31) | value << (-right & 31);
}

// The second operand of an ALU instruction. A register by itself is its number.
// An immediate is a byte, rotated by an even number of places; 0 stands for a value that is no such thing.
uint32_t bs_arm_immediate(uint32_t value);

static inline uint32_t arm_shifted(int rm, bs_arm_shift shift, int places) {
    return (uint32_t)rm | (places ? shift << 5 | (uint32_t)places << 7 : 0);
}

static inline uint32_t arm_if(bs_arm_condition condition, uint32_t instruction) {
    return (instruction & 0x0FFFFFFF) | (uint32_t)condition << 28;
}

uint32_t bs_arm_alu(bs_arm_operation operation, int rd, int rn, uint32_t operand);

// Stores, unless ARM_LOAD is added.
uint32_t bs_arm_single(bs_arm_size size, int rd, int rn, int offset, bs_arm_indexing indexing);
uint32_t bs_arm_multiple(bs_arm_direction direction, int rn, unsigned registers);

typedef struct {
    enum {
        ARM_INSTRUCTION,
        ARM_DATA,
        ARM_BRANCH,  // to `symbol`
        ARM_ADDRESS, // of `symbol`, plus `word`
    } kind;
    uint32_t word;
    const char *symbol, *comment; // these outlast the list
} bs_arm_item;

typedef BS_VECTOR(bs_arm_item) bs_arm_code;

// Each returns the index of the word that it adds.
size_t bs_arm_add(bs_arm_code *code, uint32_t instruction);
size_t bs_arm_add_data(bs_arm_code *code, uint32_t word);
size_t bs_arm_add_address(bs_arm_code *code, const char *symbol);
size_t bs_arm_add_address_plus(bs_arm_code *code, const char *symbol, size_t bytes);

void bs_arm_add_bytes(bs_arm_code *code, const uint8_t *bytes, size_t size); // padded with zeros
void bs_arm_add_code(bs_arm_code *code, const bs_arm_code *more);
void bs_arm_comment(bs_arm_code *code, const char *comment); // on the last word

void bs_arm_branch(bs_arm_code *code, bs_arm_condition condition, const char *symbol);
// To an index in the same list. A branch forward is added with any index, and lands later.
size_t bs_arm_branch_to(bs_arm_code *code, bs_arm_condition condition, size_t index);
void bs_arm_land(bs_arm_code *code, size_t branch);
// `rd` = the word at an earlier index.
void bs_arm_load_from(bs_arm_code *code, int rd, size_t index);

// Makes the instruction at `index` point `rd` at the list's end, which is padded until that is within its
// reach.
void bs_arm_point_here(bs_arm_code *code, size_t index, int rd);

// These add nothing for an empty set.
void bs_arm_push(bs_arm_code *code, unsigned registers);
void bs_arm_pop(bs_arm_code *code, unsigned registers);

// `rd` = `value`, or `rn` + `offset`, in the fewest instructions that hold a byte each. With no list, they
// only count.
int bs_arm_set(bs_arm_code *code, int rd, uint32_t value);
int bs_arm_move_by(bs_arm_code *code, int rd, int rn, int offset);
