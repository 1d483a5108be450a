// The Game Boy Advance's memory and registers, as GBATEK describes them. link.ld gives each its address.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdint.h>

enum { KIT_WIDTH = 240, KIT_HEIGHT = 160 };

// Each from 0 to 31.
#define KIT_RGB(red, green, blue) ((uint16_t)((red) | (green) << 5 | (blue) << 10))

#ifdef __arm__
// For a function: ARM code in IWRAM, which runs two or three times as fast as Thumb code in the cartridge.
#define KIT_FAST __attribute__((section(".iwram.code"), target("arm"), long_call, noinline))
// For a large variable: the 256 KB of slow memory, rather than the 32 KB of fast. It starts as zeros.
#define KIT_LARGE __attribute__((section(".sbss"), aligned(4)))
#else
#define KIT_FAST
#define KIT_LARGE
#endif

typedef struct {
    uint16_t control, unused, status, line;
} kit_display_registers;

enum { KIT_MODE_3 = 0x403, KIT_MODE_4 = 0x404, KIT_SECOND_PAGE = 0x10 }; // for `control`

typedef struct {
    uint16_t control, alpha, level;
} kit_blend_registers;

// Writing `control` starts it, and the processor waits until it is done.
typedef struct {
    const volatile void *source;
    volatile void *destination;
    uint32_t control;
} kit_dma_registers;

#define KIT_DMA_HALFWORDS 0x80000000u // to be ORed with their number
#define KIT_DMA_WORDS 0x84000000u
#define KIT_DMA_FIXED_SOURCE 0x01000000u

extern volatile kit_display_registers kit_display;
extern volatile kit_blend_registers kit_blend;
extern volatile kit_dma_registers kit_dma;      // channel 3
extern volatile uint16_t kit_sound_registers[]; // from 0x04000060
extern const volatile uint16_t kit_keys_up;     // a bit is 0 while its key is down
extern volatile uint16_t kit_interrupts_on;     // the master switch
extern volatile uint8_t kit_mark; // tells `blitsmith run` about the loop; a console has nothing here
extern uint16_t kit_palette[256], kit_video_memory[]; // these take no single bytes
