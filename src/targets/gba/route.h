// Steers the screen pointer past a list of stores with the fewest additions, using every addressing mode.
#pragma once

#include "asm/arm_code.h"
#include "targets/gba/plan.h"

// One store's place in its plan, and where the pointer is around it.
typedef struct {
    const gba_chunk *chunks;
    int count;
    int addition;      // to the pointer, first
    int before, after; // the pointer, on either side of the store itself
} gba_access;

typedef BS_VECTOR(gba_access) gba_route;

gba_route bs_gba_route(const gba_plan *plan);

// The store of an access, through the pointer `base`. ARM_LOAD makes it a load.
uint32_t bs_gba_transfer(const gba_access *access, int base, unsigned registers);
