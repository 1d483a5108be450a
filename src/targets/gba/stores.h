// The best body that the processor's own stores can make of a plan.
#pragma once

#include "targets/cache.h"
#include "targets/gba/body.h"

typedef struct {
    int effort;
    bool for_size;
    unsigned registers; // that it may use
    bool all_free;      // none of them needs saving
    bs_cache *cache;    // or NULL
} gba_store_options;

gba_body bs_gba_store(const gba_plan *plan, const gba_store_options *options);
