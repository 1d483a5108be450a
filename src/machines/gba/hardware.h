// The Game Boy Advance's sizes and addresses, from GBATEK.
#pragma once

#include <stdint.h>

enum {
    GBA_WIDTH = 240,
    GBA_HEIGHT = 160,
    GBA_CYCLES_A_SECOND = 1 << 24,
    GBA_LINE_CYCLES = 1232,
    GBA_FRAME_CYCLES = 228 * GBA_LINE_CYCLES,
};

enum {
    GBA_BIOS_BYTES = 0x4000,
    GBA_EWRAM = 0x02000000,
    GBA_EWRAM_BYTES = 0x40000,
    GBA_IWRAM = 0x03000000,
    GBA_IWRAM_BYTES = 0x8000,
    GBA_IO = 0x04000000,
    GBA_DISPSTAT = GBA_IO + 4,
    GBA_VCOUNT = GBA_IO + 6,
    GBA_DMA3 = GBA_IO + 0xD4, // source, destination, then count and control
    GBA_WAITCNT = GBA_IO + 0x204,
    GBA_PALETTE = 0x05000000,
    GBA_VRAM = 0x06000000,
    GBA_SECOND_PAGE = GBA_VRAM + 0xA000,
    GBA_ROM = 0x08000000,
    GBA_ROM_BYTES = 32 << 20,
};

// For DMA's third word, with a count.
#define GBA_DMA_COPY_WORDS 0x84000000u
#define GBA_DMA_FILL_WORDS 0x85000000u

// The wait states that nearly every cartridge allows, with prefetch.
enum { GBA_USUAL_WAITCNT = 0x4317 };

enum { GBA_SP = 13, GBA_LR, GBA_PC, GBA_CPSR };

// Five bits a channel, red lowest.
static inline uint32_t bs_gba_colour(uint32_t rgb) {
    return (rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10;
}
