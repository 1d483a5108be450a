// Fractions without floating point, and the sine. Every product is made of 16-bit multiplies, which are
// one instruction on a 68000.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdint.h>

typedef int16_t kit_fix8;  // 8.8: 256 is one
typedef int32_t kit_fix16; // 16.16: 65,536 is one

// For constants, which the compiler works out: KIT_FIX8(1.5).
#define KIT_FIX8(constant) ((kit_fix8)((constant)*256 + ((constant) < 0 ? -0.5 : 0.5)))
#define KIT_FIX16(constant) ((kit_fix16)((constant)*65536.0 + ((constant) < 0 ? -0.5 : 0.5)))

// One instruction on a 68000, where gcc would call a routine for 32 bits.
static inline int32_t kit_multiply(int16_t a, int16_t b) {
#ifdef __m68k__
    int32_t product;
    __asm__("muls.w %2,%0" : "=d"(product) : "0"(a), "dmi"(b) : "cc");
    return product;
#else
    return (int32_t)a * b;
#endif
}

static inline uint32_t kit_multiply_unsigned(uint16_t a, uint16_t b) {
#ifdef __m68k__
    uint32_t product;
    __asm__("mulu.w %2,%0" : "=d"(product) : "0"(a), "dmi"(b) : "cc");
    return product;
#else
    return (uint32_t)a * b;
#endif
}

static inline kit_fix16 kit_fix16_of(int16_t whole) {
    return (kit_fix16)whole * 65536;
}

static inline kit_fix16 kit_fix8_widen(kit_fix8 value) {
    return (kit_fix16)value * 256;
}

// Whole parts and products round down.
static inline int16_t kit_fix16_whole(kit_fix16 value) {
    return (int16_t)(value >> 16);
}

// The result has the form of `value`, which may also be a whole number.
static inline int16_t kit_fix8_times(int16_t value, kit_fix8 factor) {
    return (int16_t)(kit_multiply(value, factor) >> 8);
}

kit_fix16 kit_fix16_times(kit_fix16 a, kit_fix16 b);

// A whole turn is 256.
kit_fix8 kit_sine(uint8_t angle);

static inline kit_fix8 kit_cosine(uint8_t angle) {
    return kit_sine((uint8_t)(angle + 64));
}

static inline int32_t kit_clamp(int32_t value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? most : value;
}

static inline int32_t kit_abs(int32_t value) {
    return value < 0 ? -value : value;
}
