#include "base/buffer.h"

uint8_t *bs_buffer_extend(bs_buffer *buffer, size_t size) {
    if (!buffer->data || buffer->size + size >= buffer->capacity) {
        buffer->capacity = BS_MAX(buffer->capacity * 2, buffer->size + size + 64);
        buffer->data = bs_resize(buffer->data, buffer->capacity);
    }
    uint8_t *added = memset(buffer->data + buffer->size, 0, size + 1);
    buffer->size += size;
    return added;
}

void bs_buffer_add(bs_buffer *buffer, const void *data, size_t size) {
    uint8_t *added = bs_buffer_extend(buffer, size);
    if (size)
        memcpy(added, data, size);
}

void bs_buffer_add_le(bs_buffer *buffer, uint32_t value, int size) {
    uint8_t *added = bs_buffer_extend(buffer, (size_t)size);
    for (int i = 0; i < size; i++)
        added[i] = (uint8_t)(value >> 8 * i);
}

void bs_buffer_printf(bs_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    bs_buffer_add(buffer, text, strlen(text));
    free(text);
}

const char *bs_buffer_text(const bs_buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

void bs_buffer_free(bs_buffer *buffer) {
    free(buffer->data);
    *buffer = (bs_buffer){0};
}

const uint8_t *bs_take(bs_reader *reader, size_t size) {
    if (size > reader->left) {
        reader->overrun = true;
        reader->left = 0;
        return NULL;
    }
    const uint8_t *taken = reader->data;
    reader->data += size;
    reader->left -= size;
    return taken;
}

uint32_t bs_take_le(bs_reader *reader, int size) {
    const uint8_t *bytes = bs_take(reader, (size_t)size);
    uint32_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

uint32_t bs_take_be(bs_reader *reader, int size) {
    const uint8_t *bytes = bs_take(reader, (size_t)size);
    uint32_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}
