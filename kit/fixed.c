// SPDX-License-Identifier: 0BSD
#include "fixed.h"

kit_fix16 kit_fix16_times(kit_fix16 a, kit_fix16 b) {
    uint16_t a_high = (uint16_t)(a >> 16), a_low = (uint16_t)a, b_high = (uint16_t)(b >> 16),
             b_low = (uint16_t)b;
    // Read as unsigned, a negative factor is too large by 65,536.0, which adds the other to the whole part.
    uint32_t whole = kit_multiply_unsigned(a_high, b_high) - (a < 0 ? b_low : 0u) - (b < 0 ? a_low : 0u);
    return (kit_fix16)((whole << 16) + kit_multiply_unsigned(a_high, b_low) +
                       kit_multiply_unsigned(a_low, b_high) + (kit_multiply_unsigned(a_low, b_low) >> 16));
}

kit_fix8 kit_sine(uint8_t angle) {
    static const kit_fix8 quarter[65] = {0,   6,   13,  19,  25,  31,  38,  44,  50,  56,  62,  68,  74,
                                         80,  86,  92,  98,  104, 109, 115, 121, 126, 132, 137, 142, 147,
                                         152, 157, 162, 167, 172, 177, 181, 185, 190, 194, 198, 202, 206,
                                         209, 213, 216, 220, 223, 226, 229, 231, 234, 237, 239, 241, 243,
                                         245, 247, 248, 250, 251, 252, 253, 254, 255, 255, 256, 256, 256};
    kit_fix8 size = quarter[angle & 64 ? 64 - (angle & 63) : angle & 63];
    return angle & 128 ? (kit_fix8)-size : size;
}
