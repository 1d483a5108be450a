// Checks of the portable kit, in freestanding C, so that the same ones run on the host and on the 68000.
#pragma once

#include <stdint.h>

// Ends the function with the line's number if the condition is false.
#define CHECK(condition)                                                                                     \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return __LINE__;                                                                                 \
    } while (0)

// Returns 0, or the line of kit_checks.c that failed.
int check_kit(uint32_t seed, int round_count);
