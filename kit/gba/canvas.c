// SPDX-License-Identifier: 0BSD
#include "canvas.h"

#include "box.h"

uint16_t *kit_canvas = kit_video_memory;

// `stride` is 0 for a fill. Words move faster than halfwords, but every row must then begin and end on one.
static void transfer(int x, int y, int width, int height, const volatile uint16_t *source, int stride) {
    kit_box box = kit_box_common(kit_box_at(x, y, width, height), kit_box_at(0, 0, KIT_WIDTH, KIT_HEIGHT));
    if (kit_box_is_empty(box))
        return;
    if (stride)
        source += (box.top - y) * stride + box.left - x;
    uint16_t *row = kit_canvas + box.top * KIT_WIDTH + box.left;
    uint32_t count = (uint32_t)kit_box_width(box);
    bool in_words = !(((uintptr_t)source | (uintptr_t)row) & 2) && !((count | (uint32_t)stride) & 1);
    uint32_t control = (in_words ? KIT_DMA_WORDS | count / 2 : KIT_DMA_HALFWORDS | count) |
                       (stride ? 0 : KIT_DMA_FIXED_SOURCE);
    __asm__ volatile("" ::: "memory"); // the compiler does not know that DMA reads and writes
    for (int rows = kit_box_height(box); rows > 0; rows--, row += KIT_WIDTH, source += stride) {
        kit_dma.source = source;
        kit_dma.destination = row;
        kit_dma.control = control;
    }
    __asm__ volatile("" ::: "memory");
}

void kit_fill(int x, int y, int width, int height, uint16_t colour) {
    _Alignas(4) volatile uint16_t pair[] = {colour, colour};
    transfer(x, y, width, height, pair, 0);
}

void kit_copy_image(int x, int y, int width, int height, const uint16_t *pixels) {
    transfer(x, y, width, height, pixels, width);
}
