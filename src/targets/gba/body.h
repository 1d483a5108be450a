// The part of a routine that stores: it starts with r0 at the origin, and neither saves registers nor
// returns.
#pragma once

#include "asm/arm_code.h"
#include "targets/gba/plan.h"

// What C lets a function change, r0 aside, and all that it could use.
enum { GBA_FREE_REGISTERS = 0x100E, GBA_ALL_REGISTERS = 0x5FFE };

// An ADR that is still to be pointed at its data.
typedef struct {
    size_t instruction, data;
    int pointer;
} gba_fixup;

typedef struct {
    bs_arm_code code, data;
    BS_VECTOR(gba_fixup) fixups; // in the order of their data
    unsigned used;               // registers
    int base;                    // where r0 ends
    int dma_copied, dma_filled;  // words
} gba_body;

// Adds an instruction that points a register at the data that is added next.
void bs_gba_point_at_data(gba_body *body, int pointer);

// Adds `body` to `code`, then `ending`, then its data.
void bs_gba_place_body(bs_arm_code *code, const gba_body *body, const bs_arm_code *ending);

void bs_gba_join_bodies(gba_body *first, const gba_body *second);
void bs_gba_body_free(gba_body *body);

// The search's own reckoning, with the registers saved and the return. The proof counts for itself.
typedef struct {
    int64_t cycles[2]; // by bs_arm_section
    size_t bytes;
} gba_estimate;

gba_estimate bs_gba_estimate(const gba_body *body);

// Lower is better.
int64_t bs_gba_rank(const gba_body *body, bool for_size);

// Takes over the rival, and frees the loser. An empty `best` always loses.
void bs_gba_keep_better(gba_body *best, gba_body *rival, bool for_size);

// `count` of the `allowed` registers, those that need no saving first.
unsigned bs_gba_choose_registers(unsigned allowed, int count);

// The nth lowest of a set.
int bs_gba_nth_register(unsigned registers, int n);
