// The best body that the processor's own stores can make of a plan.
#pragma once

#include "targets/gba/body.h"

typedef struct {
    int effort;
    bool for_size;
    unsigned registers; // that it may use
} gba_aims;

// The plans are different ways to do one job, and any one will do.
gba_body bs_gba_store(const gba_plan *plans, int count, const gba_aims *aims);
