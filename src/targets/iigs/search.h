// Finds fast code for a plan, by a beam search over the moves of moves.h.
#pragma once

#include "targets/iigs/schedule.h"

// `spared` is the registers that the code must leave alone. The work done depends on the plan and `effort`
// alone, so the result is the same everywhere.
iigs_body bs_iigs_search(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1, unsigned spared,
                         int effort);
