// The plain ways to draw an opaque square or fill the screen, for `blitsmith profile` to time. Each takes x
// and y, as a compiled routine does.
#include "gba/kit.h"

#define INLINE static inline __attribute__((always_inline))
#define RIVAL(name, placement, body)                                                                         \
    placement void name(int x, int y);                                                                       \
    placement void name(int x, int y) {                                                                      \
        body;                                                                                                \
    }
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
    volatile uint32_t colour = 0;
    kit_dma.source = &colour;
    kit_dma.destination = kit_video_memory + y * KIT_WIDTH + x;
    kit_dma.control = control | KIT_DMA_FIXED_SOURCE;
}

RIVAL(dma16_16, IN_ROM, copy_rows(x, y, in_rom, 16, KIT_DMA_HALFWORDS | 16))
RIVAL(dma16_32, IN_ROM, copy_rows(x, y, in_rom, 32, KIT_DMA_HALFWORDS | 32))
RIVAL(dma16_64, IN_ROM, copy_rows(x, y, in_rom, 64, KIT_DMA_HALFWORDS | 64))
RIVAL(dma16_240, IN_ROM, fill(x, y, KIT_DMA_HALFWORDS | KIT_WIDTH * KIT_HEIGHT))
RIVAL(dma32_16, KIT_FAST, copy_rows(x, y, in_iwram, 16, KIT_DMA_WORDS | 8))
RIVAL(dma32_32, KIT_FAST, copy_rows(x, y, in_iwram, 32, KIT_DMA_WORDS | 16))
RIVAL(dma32_64, KIT_FAST, copy_rows(x, y, in_iwram, 64, KIT_DMA_WORDS | 32))
RIVAL(dma32_240, KIT_FAST, fill(x, y, KIT_DMA_WORDS | KIT_WIDTH * KIT_HEIGHT / 2))

int main(void) {
    static volatile const kit_drawer rivals[] = {dma16_16, dma16_32, dma16_64, dma16_240,
                                                 dma32_16, dma32_32, dma32_64, dma32_240};
    for (unsigned turn = 0;; turn++) {
        kit_wait_vblank();
        rivals[turn % 8](0, 0);
    }
}
