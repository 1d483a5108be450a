// The usual way to draw, for comparison: one scale, and a list that a loop like the BIOS's walks.
#pragma once

#include "art/vector/drawing.h"

// The cycles that it was counted to take for these strokes in this order; 0 if the list would not fit.
int64_t bs_vx_plain_cycles(const bs_strokes *strokes, bool is_sprite);
