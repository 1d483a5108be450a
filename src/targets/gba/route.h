// Steers the screen pointer past a list of stores with the fewest additions, using every addressing mode.
#pragma once

#include "asm/arm_code.h"
#include "targets/gba/plan.h"

// One store's place in its plan, and where the pointer is around it.
typedef struct {
    const gba_cell *cells;
    int count;
    int move;          // added first
    int before, after; // the store itself
} gba_stop;

typedef BS_VECTOR(gba_stop) gba_route;

gba_route bs_gba_route(const gba_plan *plan);

// The store at a stop, through the pointer `base`. ARM_LOAD makes it a load.
uint32_t bs_gba_transfer(const gba_stop *stop, int base, unsigned registers);
