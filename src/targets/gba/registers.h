// Gets the values that each store needs into registers. The search and the emitter both step through a plan
// with this, so the code costs what the search thought.
//
// Method. A value costs a cycle, whether one ALU instruction makes it from what is at hand or an LDM brings
// it, and each LDM costs two more. So the latest LDM is left *open*: a slot that nothing has touched since
// can still be added to its list. A missing value joins the open LDM if it can, else is made by the ALU, and
// only else opens a new LDM.
//
// Invariant. A slot that is not in `touched` has been neither read nor written since the open LDM.
#pragma once

#include "targets/gba/plan.h"

// Loops over the slots vectorise if they run for a whole number of lanes, and take their bits from a table.
enum { GBA_MOST_SLOTS = 13, GBA_LANES = 16, GBA_NO_SLOT = GBA_LANES };
static const unsigned gba_slot_bits[GBA_LANES] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};

// What the registers hold between two stores.
typedef struct {
    uint32_t values[GBA_LANES];
    unsigned known, touched; // a bit for each slot
} gba_register_state;

// At the start nothing is known, and no LDM is open.
#define GBA_UNKNOWN_REGISTERS ((gba_register_state){.touched = ~0u})

// One ALU instruction, with slots where its registers go.
typedef struct {
    uint8_t operation;
    uint8_t destination, first, second; // `second` is unused if `operand` is an immediate
    uint32_t operand, result;
} gba_alu_op;

// What must come before one store.
typedef struct {
    bool opens_ldm;  // a new LDM comes just before it
    unsigned loaded; // slots added to the open LDM
    int op_count;
    gba_alu_op ops[GBA_MOST_SLOTS];
} gba_setup;

// The slots whose values match in the bits of `mask`.
static inline unsigned gba_slots_holding(const gba_register_state *registers, uint32_t value, uint32_t mask) {
    unsigned found = 0;
    for (int i = 0; i < GBA_LANES; i++)
        found |= gba_slot_bits[i] & -(unsigned)(((registers->values[i] ^ value) & mask) == 0);
    return found & registers->known;
}

// The bits of its register that reach the screen.
static inline uint32_t gba_stored_bits(const gba_chunk *chunk) {
    return chunk->kind == GBA_WORD ? ~0u : 0xFFFF;
}

// Finds one instruction that makes the bits of `value` that are in `mask`. The caller sets its destination.
bool bs_gba_find_alu_op(const gba_register_state *registers, uint32_t value, uint32_t mask, gba_alu_op *op);

// Readies the registers for the chunks of one store. A lone chunk is moved to any slot that holds its value
// already.
void bs_gba_set_up_store(gba_register_state *registers, gba_chunk *chunks, int count, gba_setup *setup);
