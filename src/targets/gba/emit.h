// Writes the instructions for a plan that the search has ordered.
#pragma once

#include "targets/gba/body.h"

gba_body bs_gba_emit(gba_plan *plan, unsigned allowed_registers, bool for_size);
