// The search's quick account of the screen pointer. A single store reaches some way from it and can move it
// for nothing, before or after; an STM must start at it or beside it. So rather than one position, this keeps
// all that cost the same. route.h works out the real positions, once.
#pragma once

#include "targets/gba/plan.h"

enum { GBA_MOST_POINTS = 8 };

typedef struct {
    int32_t low, high; // a range, empty if low > high
    int32_t count, points[GBA_MOST_POINTS];
} gba_reach;

static inline gba_reach gba_reach_at(int32_t base) {
    return (gba_reach){1, 0, 1, {base}};
}

// Passes one store, and returns how many additions it needs first.
int bs_gba_reach(gba_reach *reach, const gba_cell *cells, int count);
