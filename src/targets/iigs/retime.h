// Moves instructions into the slack before earlier stores.
// A screen write waits for a 1 MHz cycle to begin, and work done in that wait is free.
#pragma once

#include "targets/iigs/coder.h"

// Reorders straight-line code from the coder. Returns the cost saved.
int32_t bs_iigs_retime(bs_w65_code *code, const iigs_prices *prices);
