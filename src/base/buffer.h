// Bytes or text being built up, and bytes being taken apart.
#pragma once

#include "base/memory.h"

// All zeros is empty. Once anything is added, a NUL follows the last byte.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} bs_buffer;

// Adds zeroed bytes and returns the first.
uint8_t *bs_buffer_extend(bs_buffer *buffer, size_t size);
void bs_buffer_add(bs_buffer *buffer, const void *data, size_t size);
void bs_buffer_add_le(bs_buffer *buffer, uint32_t value, int size);
void bs_buffer_printf(bs_buffer *buffer, const char *format, ...) BS_PRINTF(2, 3);
const char *bs_buffer_text(const bs_buffer *buffer);
void bs_buffer_free(bs_buffer *buffer);

// Reading past the end yields zeros and sets `overrun`, so one check can follow many reads.
typedef struct {
    const uint8_t *data;
    size_t left;
    bool overrun;
} bs_reader;

// Returns NULL on an overrun.
const uint8_t *bs_take(bs_reader *reader, size_t size);
uint32_t bs_take_le(bs_reader *reader, int size);
uint32_t bs_take_be(bs_reader *reader, int size);
