// Chooses a few colours to stand for many.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t rgb, pixels;
} bs_colour_use;

// The first `kept` of `colours` stay as they are; the rest, up to `size`, are chosen.
// Returns how many there are in the end.
size_t bs_quantize(const bs_colour_use *uses, size_t count, int channel_bits, uint32_t *colours, size_t kept,
                   size_t size);
