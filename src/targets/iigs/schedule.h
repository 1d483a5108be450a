// Turns the moves that the search chose into code.
#pragma once

#include "targets/iigs/choices.h"

typedef struct {
    bs_w65_code code; // ends with 16-bit registers, but with no return
    bool moves_stack;
    int32_t cost;
} iigs_body;

// With `polishes`, it first looks for a better place for each store.
iigs_body bs_iigs_schedule(const iigs_choices *choices, const iigs_moves *moves, bool polishes);
