// Orders a plan's chunks, groups them into stores and gives each a register, by simulated annealing.
#pragma once

#include "targets/gba/plan.h"

typedef struct {
    int slots;     // registers that may hold values
    int ldm_cost;  // beyond its words: 2 for cycles, 1 for size
    int64_t moves; // to try
} gba_search;

void bs_gba_search(gba_plan *plan, const gba_search *search);
