// A console with no screen, sound, BIOS or interrupts: the processor, its memories, and DMA channel 3. That
// is enough to prove compiled routines, and needs no library. It counts cycles as libmgba 0.10 does with
// WAITCNT at 0x4317, and tests/test_gba_bare.c holds it to that.
#pragma once

#include "cpu/arm7.h"
#include "machines/gba/hardware.h"

#include <stddef.h>

enum { GBA_VRAM_BYTES = 0x18000 };

// Start it as zeros, and call bs_gba_bare_open.
typedef struct {
    bs_arm7 cpu;
    const char *fault; // the first thing that went wrong

    // Told of each store, by the processor or by DMA, once it is made. May be NULL.
    void (*stored)(void *context, uint32_t address, int size);
    void *context;

    const uint8_t *rom;
    uint32_t rom_address, rom_bytes;
    uint32_t prefetched; // how far the cartridge has read ahead, or 0
    uint32_t dma[3];     // source, destination and control
    bool dma_is_due;
    uint8_t ewram[GBA_EWRAM_BYTES], iwram[GBA_IWRAM_BYTES], vram[GBA_VRAM_BYTES];
} gba_bare;

// The cartridge has these bytes at this address, and nothing else. They must outlast the console.
void bs_gba_bare_open(gba_bare *bare, const uint8_t *rom, size_t size, uint32_t address);

// In EWRAM, IWRAM or video memory; else NULL.
uint8_t *bs_gba_bare_memory(gba_bare *bare, uint32_t address);

// Goes on in ARM state from there.
void bs_gba_bare_jump(gba_bare *bare, uint32_t address);

// Runs one instruction, and any DMA that it starts, and gives their cycles.
int32_t bs_gba_bare_step(gba_bare *bare);
