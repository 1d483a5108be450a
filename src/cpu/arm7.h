// As much of the ARM7TDMI as compiled pictures need, from ARM's data sheet: in ARM state, the ALU with shifts
// by a constant, MUL and MLA, single and multiple loads and stores, and branches. There are no modes,
// interrupts or Thumb instructions. It keeps no time: it says what each instruction did, and the machine
// prices that.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ARM7_SP = 13, ARM7_LR, ARM7_PC };

typedef struct {
    uint32_t r[16]; // between instructions, r[15] is the address of the next
    bool negative, zero, carry, overflow;
    bool thumb; // a BX has left ARM state, and it can go no further
    // Addresses are aligned to `size`, which is 1, 2 or 4.
    uint32_t (*read)(void *context, uint32_t address, int size);
    void (*write)(void *context, uint32_t address, int size, uint32_t value);
    void *context;
} bs_arm7;

typedef struct {
    enum {
        ARM7_PLAIN,
        ARM7_MULTIPLY,
        ARM7_LOAD,
        ARM7_STORE,
        ARM7_LOAD_MANY,
        ARM7_STORE_MANY,
        ARM7_UNKNOWN
    } kind;
    uint32_t address; // of a load or a store: the lowest
    int size;         // of a single one, in bytes
    int count;        // the words of a multiple one; or the multiplier's cycles
    bool jumped;
} bs_arm7_effect;

// Runs the instruction, which the caller has fetched from r[15].
bs_arm7_effect bs_arm7_execute(bs_arm7 *cpu, uint32_t instruction);
