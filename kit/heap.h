// A first-fit heap. Each block begins with an 8-byte header, its size and whether it is in use, and no two
// free blocks are neighbours.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    KIT_HEAP_OK,
    KIT_HEAP_EXHAUSTED,   // no free block was large enough
    KIT_HEAP_DOUBLE_FREE, // the address lies in memory that is free already
    KIT_HEAP_NOT_A_BLOCK, // the heap never gave out this address
    KIT_HEAP_DAMAGED,     // something wrote over a header
} kit_heap_status;

typedef struct {
    uint8_t *start, *end;
    kit_heap_status status; // of the last allocation, shrinking or freeing
} kit_heap;

// The memory may hold anything, and lie at any address.
void kit_heap_init(kit_heap *heap, void *memory, uint32_t size);

// Uncleared memory at a multiple of 8, or NULL.
void *kit_allocate(kit_heap *heap, uint32_t size);

// Freeing NULL does nothing. A failure changes nothing.
kit_heap_status kit_free(kit_heap *heap, void *memory);

// Gives back all but the first `size` bytes.
kit_heap_status kit_shrink(kit_heap *heap, void *memory, uint32_t size);

// The most that one allocation could get.
uint32_t kit_heap_largest(const kit_heap *heap);

// Whether it is one free block again.
bool kit_heap_is_whole(const kit_heap *heap);
