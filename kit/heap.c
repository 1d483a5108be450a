// SPDX-License-Identifier: 0BSD
#include "heap.h"

#include <stddef.h>

typedef struct {
    uint32_t size; // with this header
    uint32_t mark;
} header;

// They read as "FREE" and "USED" in a 68000's memory window.
enum { FREE = 0x46524545, USED = 0x55534544, GRAIN = sizeof(header) };

static header *first(const kit_heap *heap) {
    return (header *)(void *)heap->start;
}

static header *after(header *block) {
    return block + block->size / GRAIN;
}

// False at the heap's end too, which ends every walk.
static bool is_sound(const kit_heap *heap, const header *block) {
    uint32_t room = (uint32_t)(heap->end - (const uint8_t *)block);
    return room && (block->mark == FREE || block->mark == USED) && block->size && block->size % GRAIN == 0 &&
           block->size <= room;
}

static void absorb_next(const kit_heap *heap, header *block) {
    if (is_sound(heap, after(block)) && after(block)->mark == FREE)
        block->size += after(block)->size;
}

// Keeps `size` bytes of the block's, which it must have, and frees the rest.
static void split(const kit_heap *heap, header *block, uint32_t size) {
    uint32_t kept = GRAIN + (size + GRAIN - 1) / GRAIN * GRAIN, spare = block->size - kept;
    if (!spare)
        return;
    block->size = kept;
    *after(block) = (header){spare, FREE};
    absorb_next(heap, after(block));
}

void kit_heap_init(kit_heap *heap, void *memory, uint32_t size) {
    uint32_t skipped = (uint32_t)(-(uintptr_t)memory % GRAIN);
    uint32_t usable = size > skipped ? (size - skipped) / GRAIN * GRAIN : 0;
    uint8_t *start = (uint8_t *)memory + (usable ? skipped : 0);
    *heap = (kit_heap){start, start + usable, KIT_HEAP_OK};
    if (usable)
        *first(heap) = (header){usable, FREE};
}

void *kit_allocate(kit_heap *heap, uint32_t size) {
    header *block = first(heap);
    size += !size;
    for (; is_sound(heap, block); block = after(block))
        if (block->mark == FREE && block->size - GRAIN >= size) {
            block->mark = USED;
            split(heap, block, size);
            heap->status = KIT_HEAP_OK;
            return block + 1;
        }
    heap->status = (uint8_t *)block == heap->end ? KIT_HEAP_EXHAUSTED : KIT_HEAP_DAMAGED;
    return NULL;
}

// Walks to the block, so that an old header left in free memory is never believed. Sets the status.
static header *find(kit_heap *heap, const void *memory, header **previous) {
    header *block = first(heap);
    for (*previous = NULL; is_sound(heap, block); *previous = block, block = after(block))
        if ((uintptr_t)memory - (uintptr_t)block < block->size) {
            heap->status = block->mark == FREE   ? KIT_HEAP_DOUBLE_FREE
                           : memory == block + 1 ? KIT_HEAP_OK
                                                 : KIT_HEAP_NOT_A_BLOCK;
            return heap->status == KIT_HEAP_OK ? block : NULL;
        }
    heap->status = (uint8_t *)block == heap->end ? KIT_HEAP_NOT_A_BLOCK : KIT_HEAP_DAMAGED;
    return NULL;
}

kit_heap_status kit_free(kit_heap *heap, void *memory) {
    heap->status = KIT_HEAP_OK;
    header *previous, *block = memory ? find(heap, memory, &previous) : NULL;
    if (block) {
        block->mark = FREE;
        absorb_next(heap, block);
        if (previous && previous->mark == FREE)
            absorb_next(heap, previous);
    }
    return heap->status;
}

kit_heap_status kit_shrink(kit_heap *heap, void *memory, uint32_t size) {
    header *previous, *block = find(heap, memory, &previous);
    if (block && size < block->size - GRAIN)
        split(heap, block, size + !size);
    return heap->status;
}

uint32_t kit_heap_largest(const kit_heap *heap) {
    uint32_t largest = 0;
    for (header *block = first(heap); is_sound(heap, block); block = after(block))
        if (block->mark == FREE && block->size - GRAIN > largest)
            largest = block->size - GRAIN;
    return largest;
}

bool kit_heap_is_whole(const kit_heap *heap) {
    header *block = first(heap);
    return is_sound(heap, block) && block->mark == FREE && (uint8_t *)after(block) == heap->end;
}
