// What a routine's gain is measured against: loops in IWRAM, a pixel at a time.
#pragma once

#include "targets/gba/console.h"

// Runs the loop that does the operation's work for the frame, and returns its cycles. It spoils the screen
// and `buffer`, which has a halfword for each pixel.
int64_t bs_gba_plain_cost(gba_console *console, bs_operation operation, const bs_frame *frame,
                          uint32_t buffer);
