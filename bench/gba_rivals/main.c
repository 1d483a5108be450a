// The plain ways to draw an opaque square, fill the screen or scroll it, for `blitsmith profile` to time.
// Each takes x and y, as a compiled routine does.
#include "gba/kit.h"

#define INLINE static inline __attribute__((always_inline))
#define IN_ROM __attribute__((noinline))

static const uint32_t in_rom[64 * 64 / 2] = {1};
static uint32_t in_iwram[64 * 64 / 2];

INLINE void copy_rows(int x, int y, const uint32_t *pixels, int size, uint32_t control) {
    uint16_t *row = kit_video_memory + y * KIT_WIDTH + x;
    for (int left = size; left > 0; left--, row += KIT_WIDTH, pixels += size / 2) {
        kit_dma.source = pixels;
        kit_dma.destination = row;
        kit_dma.control = control;
    }
}

INLINE void fill(int x, int y, uint32_t control) {
    static volatile uint32_t colour;
    kit_dma.source = &colour;
    kit_dma.destination = kit_video_memory + y * KIT_WIDTH + x;
    kit_dma.control = control | KIT_DMA_FIXED_SOURCE;
}

static IN_ROM void dma16_16(int x, int y) {
    copy_rows(x, y, in_rom, 16, KIT_DMA_HALFWORDS | 16);
}

static IN_ROM void dma16_32(int x, int y) {
    copy_rows(x, y, in_rom, 32, KIT_DMA_HALFWORDS | 32);
}

static IN_ROM void dma16_64(int x, int y) {
    copy_rows(x, y, in_rom, 64, KIT_DMA_HALFWORDS | 64);
}

static IN_ROM void dma16_240(int x, int y) {
    fill(x, y, KIT_DMA_HALFWORDS | KIT_WIDTH * KIT_HEIGHT);
}

static KIT_FAST void dma32_16(int x, int y) {
    copy_rows(x, y, in_iwram, 16, KIT_DMA_WORDS | 8);
}

static KIT_FAST void dma32_32(int x, int y) {
    copy_rows(x, y, in_iwram, 32, KIT_DMA_WORDS | 16);
}

static KIT_FAST void dma32_64(int x, int y) {
    copy_rows(x, y, in_iwram, 64, KIT_DMA_WORDS | 32);
}

static KIT_FAST void dma32_240(int x, int y) {
    fill(x, y, KIT_DMA_WORDS | KIT_WIDTH * KIT_HEIGHT / 2);
}

// Moves the screen two pixels left, and brings in the new column.
static KIT_FAST void shift32_240(int x, int y) {
    uint32_t *screen = (uint32_t *)(kit_video_memory + y * KIT_WIDTH + x);
    kit_dma.source = screen + 1;
    kit_dma.destination = screen;
    kit_dma.control = KIT_DMA_WORDS | KIT_WIDTH * KIT_HEIGHT / 2;
    const volatile uint32_t *column = in_rom;
    for (int row = 1; row <= KIT_HEIGHT; row++)
        screen[row * KIT_WIDTH / 2 - 1] = *column++;
}

int main(void) {
    static volatile const kit_drawer rivals[] = {dma16_16, dma16_32, dma16_64,  dma16_240,  dma32_16,
                                                 dma32_32, dma32_64, dma32_240, shift32_240};
    for (unsigned turn = 0;; turn++) {
        kit_wait_vblank();
        rivals[turn % 9](0, 0);
    }
}
