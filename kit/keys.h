// Which keys are down, and which have just gone down or come up. Each machine's kit says what the bits are.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdint.h>

typedef struct {
    uint16_t held, pressed, released;
} kit_keys;

// Once a frame, with a bit set for each key that is down now.
static inline void kit_keys_update(kit_keys *keys, uint16_t down) {
    keys->pressed = (uint16_t)(down & ~keys->held);
    keys->released = (uint16_t)(keys->held & ~down);
    keys->held = down;
}
