// Long runs of words, handed to DMA channel 3.
#pragma once

#include "targets/gba/body.h"

// Each takes the runs that suit it out of the plan, and gives a body for them that leaves r0 alone.
// A copy beats LDM and STM only if its words are many and nearly all different.
gba_body bs_gba_dma_copies(gba_plan *plan);
// A fill is always slower than STM, but takes a few bytes however long it is.
gba_body bs_gba_dma_fills(gba_plan *plan);
