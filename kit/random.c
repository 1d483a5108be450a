// SPDX-License-Identifier: 0BSD
#include "random.h"

void kit_random_seed(kit_random *random, uint32_t seed) {
    // Adding between the shifts breaks up the likeness of neighbouring seeds.
    random->state = seed;
    for (int round = 0; round < 4; round++) {
        random->state += 0x9E3779B9u;
        kit_random_next(random);
    }
    random->state += !random->state; // 0 would stay 0
}

uint16_t kit_random_next(kit_random *random) {
    uint32_t state = random->state;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    random->state = state;
    return (uint16_t)(state >> 16);
}
