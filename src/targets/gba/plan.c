#include "targets/gba/plan.h"

#include "machines/gba/hardware.h"

// Four bytes of the screen. Each mask has a bit for each byte.
typedef struct {
    uint32_t value;
    unsigned opaque, inside; // the art has a pixel there; it is in the frame's box
} word;

enum { LOW_HALF = 3, HIGH_HALF = 12, WHOLE_WORD = 15 };

static int round_down(int offset) {
    return offset - (offset & 3);
}

static void add_word(gba_plan *plan, const gba_layout *layout, int offset, word bytes) {
    unsigned stored = bytes.opaque;
    if (layout->filler != BS_CLEAR) {
        stored = (stored & LOW_HALF ? LOW_HALF : 0) | (stored & HIGH_HALF ? HIGH_HALF : 0);
        if (layout->whole_words && stored && bytes.inside & LOW_HALF && bytes.inside & HIGH_HALF)
            stored = WHOLE_WORD;
        for (int i = 0; i < 4; i += layout->pixel_bytes)
            if (!(bytes.opaque >> i & 1))
                bytes.value |= layout->colours[layout->filler] << 8 * i;
    }
    if (stored == WHOLE_WORD) {
        *BS_APPEND(plan->chunks) = (gba_chunk){.offset = offset, .value = bytes.value, .kind = GBA_WORD};
        return;
    }
    static const gba_chunk_kind kinds[] = {[1] = GBA_LOW_BYTE, [2] = GBA_HIGH_BYTE, [3] = GBA_HALF};
    for (int i = 0; i < 4; i += 2)
        if (stored >> i & 3)
            *BS_APPEND(plan->chunks) = (gba_chunk){.offset = offset + i,
                                                   .value = bytes.value >> 8 * i & 0xFFFF,
                                                   .kind = (uint8_t)kinds[stored >> i & 3]};
}

gba_plan bs_gba_plan(const bs_frame *frame, const gba_layout *layout) {
    int size = layout->pixel_bytes, at = 0;
    gba_plan plan = {.base = layout->phase * size};
    word bytes = {0};
    for (int y = layout->first_row; y < layout->end_row; y++)
        for (int x = 0; x < frame->width; x++) {
            int offset = plan.base + ((y - frame->origin_y) * GBA_WIDTH + x - frame->origin_x) * size;
            if (round_down(offset) != at) {
                add_word(&plan, layout, at, bytes);
                bytes = (word){0};
                at = round_down(offset);
            }
            int index = bs_frame_pixel(frame, x, y);
            unsigned mask = (size == 2 ? 3u : 1u) << (offset - at);
            bytes.inside |= mask;
            if (index == BS_CLEAR)
                continue;
            bytes.opaque |= mask;
            bytes.value |= layout->colours[layout->ink == BS_CLEAR ? index : layout->ink]
                           << 8 * (offset - at);
        }
    add_word(&plan, layout, at, bytes);
    return plan;
}

gba_plan bs_gba_copy_plan(const gba_plan *plan) {
    gba_plan copy = {.base = plan->base};
    BS_EACH(const gba_chunk, chunk, plan->chunks)
        *BS_APPEND(copy.chunks) = *chunk;
    return copy;
}

size_t bs_gba_run_length(const gba_plan *plan, size_t first) {
    const gba_chunk *chunks = plan->chunks.at;
    size_t end = first;
    while (end < plan->chunks.count && chunks[end].kind == GBA_WORD &&
           chunks[end].offset == chunks[first].offset + 4 * (int)(end - first))
        end++;
    return end - first;
}
