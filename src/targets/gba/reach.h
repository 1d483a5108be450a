// The search's quick estimate of the additions to the screen pointer. route.h works out the real ones, once.
//
// Method. A single store reaches some way from the pointer, and can move it for nothing, before or after; an
// STM must start at it or beside it. So rather than one position, this keeps the set of all that cost the
// same, and counts an addition only when none of them serves the next store.
//
// Invariants. The set is never empty. Unused points are 0, so that two sets can be compared as bytes.
#pragma once

#include "targets/gba/plan.h"

enum { GBA_MOST_POINTS = 8 };

typedef struct {
    int32_t low, high; // a range, empty if low > high
    int32_t count, points[GBA_MOST_POINTS];
} gba_reach;

#define GBA_NO_REACH ((gba_reach){.low = 1, .high = 0})

static inline gba_reach gba_reach_at(int32_t base) {
    return (gba_reach){.low = 1, .high = 0, .count = 1, .points = {base}};
}

// Passes one store, and returns how many additions it needs first.
int bs_gba_reach(gba_reach *reach, const gba_chunk *chunks, int count);
