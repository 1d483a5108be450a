// Gets the values that each store needs into registers. A value costs a cycle, whether one ALU instruction
// makes it from what is there or an LDM brings it, and each LDM costs two more. So an LDM is left open: a
// register that has not been touched since can still be added to it afterwards.
#pragma once

#include "targets/gba/plan.h"

// Loops over the slots vectorise if they run for a whole number of lanes, and take their bits from a table.
enum { GBA_MOST_SLOTS = 13, GBA_LANES = 16 };
static const unsigned gba_slot_bits[GBA_LANES] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};

typedef struct {
    uint32_t values[GBA_LANES];
    unsigned known, touched; // a bit for each slot
} gba_file;

#define GBA_EMPTY_FILE ((gba_file){.touched = ~0u})

// One ALU instruction, with slots where its registers go.
typedef struct {
    uint8_t operation, slot, first, second; // `second` is unused if `operand` is an immediate
    uint32_t operand, result;
} gba_recipe;

typedef struct {
    bool opens;      // a new LDM comes just before this store
    unsigned loaded; // slots added to the open LDM
    int made;
    gba_recipe recipes[GBA_MOST_SLOTS];
} gba_supply;

// The slots whose values match in the bits of `care`.
static inline unsigned gba_holders(const gba_file *file, uint32_t value, uint32_t care) {
    unsigned found = 0;
    for (int i = 0; i < GBA_LANES; i++)
        found |= gba_slot_bits[i] & -(unsigned)(((file->values[i] ^ value) & care) == 0);
    return found & file->known;
}

static inline uint32_t gba_care(const gba_cell *cell) {
    return cell->kind == GBA_WORD ? ~0u : 0xFFFF;
}

// Finds one instruction that makes the bits of `value` that are in `care`, and leaves its `slot` to the
// caller.
bool bs_gba_find_recipe(const gba_file *file, uint32_t value, uint32_t care, gba_recipe *recipe);

// Readies the cells of one store. A lone cell is moved to any slot that holds its value already.
void bs_gba_supply(gba_file *file, gba_cell *cells, int count, gba_supply *supply);
