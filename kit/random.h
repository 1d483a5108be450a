// Seeded random numbers, the same on every machine: Marsaglia's 32-bit xorshift.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "fixed.h"

typedef struct {
    uint32_t state;
} kit_random;

// Any seed will do, 0 too, and neighbours give unrelated numbers.
void kit_random_seed(kit_random *random, uint32_t seed);
uint16_t kit_random_next(kit_random *random);

// From 0 to `limit` - 1.
static inline uint16_t kit_random_below(kit_random *random, uint16_t limit) {
    return (uint16_t)(kit_multiply_unsigned(kit_random_next(random), limit) >> 16);
}

// Both ends included.
static inline int16_t kit_random_between(kit_random *random, int16_t least, int16_t most) {
    return (int16_t)(least + kit_random_below(random, (uint16_t)(most - least + 1)));
}
