// EASy68K's TRAP #15 tasks as C functions. They are inlined, so that each costs a few instructions.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "box.h"

// Puts a variable in a register. Editors and linters that parse this for another processor do without.
#ifdef __m68k__
#define KIT_IN(name) __asm__(#name)
#else
#define KIT_IN(name)
#endif

enum { KIT_WIDTH = 640, KIT_HEIGHT = 480 };

// EASy68K keeps blue in the high byte: KIT_RGB(0xFF8000) is orange.
typedef uint32_t kit_colour;
#define KIT_RGB(rgb) ((kit_colour)(((rgb)&0xFFu) << 16 | ((rgb)&0xFF00u) | ((rgb) >> 16 & 0xFFu)))

typedef struct {
    uint32_t d0, d1, d2;
} kit_registers;

// Any task, by the numbers in EASy68K's help.
static inline kit_registers kit_task(uint32_t task, uint32_t first, uint32_t second, const void *address) {
    register uint32_t d0 KIT_IN(d0) = task, d1 KIT_IN(d1) = first, d2 KIT_IN(d2) = second;
    register const void *a1 KIT_IN(a1) = address;
    __asm__ volatile("trap #15" : "+r"(d0), "+r"(d1), "+r"(d2) : "r"(a1) : "memory");
    return (kit_registers){d0, d1, d2};
}

// A task that takes D1 alone and changes no register.
static inline void kit_tell(uint32_t task, uint32_t value) {
    register uint32_t d0 KIT_IN(d0) = task, d1 KIT_IN(d1) = value;
    __asm__ volatile("trap #15" : : "r"(d0), "r"(d1));
}

// A task that takes D1 alone and answers in it.
static inline uint32_t kit_ask(uint32_t task, uint32_t value) {
    register uint32_t d0 KIT_IN(d0) = task, d1 KIT_IN(d1) = value;
    __asm__ volatile("trap #15" : "+r"(d1) : "r"(d0));
    return d1;
}

// A task that draws between two points.
static inline void kit_shape(uint32_t task, int16_t x1, int16_t y1, int16_t x2, int16_t y2) {
    register uint32_t d0 KIT_IN(d0) = task;
    register int16_t d1 KIT_IN(d1) = x1, d2 KIT_IN(d2) = y1, d3 KIT_IN(d3) = x2, d4 KIT_IN(d4) = y2;
    __asm__ volatile("trap #15" : : "r"(d0), "r"(d1), "r"(d2), "r"(d3), "r"(d4));
}

static inline void kit_pen(kit_colour colour) {
    kit_tell(80, colour);
}

// Compiled pictures, cutouts and kit_fill need it to be 1.
static inline void kit_pen_width(uint32_t width) {
    kit_tell(93, width);
}

// With the pen, both ends included.
static inline void kit_line(int16_t x1, int16_t y1, int16_t x2, int16_t y2) {
    kit_shape(84, x1, y1, x2, y2);
}

// The box must not be empty.
static inline void kit_fill(kit_box box, kit_colour colour) {
    kit_pen(colour);
    kit_tell(81, colour);
    // Task 87 draws nothing for a single pixel.
    kit_shape(kit_box_width(box) == 1 ? 84 : 87, box.left, box.top, (int16_t)(box.right - 1),
              (int16_t)(box.bottom - 1));
}

// Prints to the text screen, which `blitsmith run` also sends to its output.
static inline void kit_print(const char *text) {
    kit_task(14, 0, 0, text);
}

// Hundredths of a second since midnight.
static inline int32_t kit_time_of_day(void) {
    return (int32_t)kit_ask(8, 0);
}

// By its Windows key code, which for a letter is its capital.
static inline bool kit_is_down(uint8_t code) {
    return kit_ask(19, code) & 1;
}
