// Seeded random numbers and hashing that come out the same on every computer.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The SplitMix64 generator.
typedef struct {
    uint64_t state;
} bs_random;

static inline uint64_t bs_random_next(bs_random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline int bs_random_below(bs_random *random, int limit) {
    return (int)(bs_random_next(random) % (uint64_t)limit);
}

static inline void bs_random_fill(bs_random *random, uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++, bits >>= 8) {
        if (i % 8 == 0)
            bits = bs_random_next(random);
        bytes[i] = (uint8_t)bits;
    }
}

// FNV-1a, continued from `hash`.
static inline uint64_t bs_hash(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3u;
    return hash;
}
