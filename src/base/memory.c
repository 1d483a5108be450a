#include "base/memory.h"

#include <stdio.h>

static void *obtained(void *memory) {
    if (!memory)
        abort();
    return memory;
}

void *bs_alloc(size_t count, size_t size) {
    return obtained(calloc(BS_MAX(count, 1), BS_MAX(size, 1)));
}

void *bs_resize(void *memory, size_t size) {
    return obtained(realloc(memory, BS_MAX(size, 1)));
}

void *bs_duplicate(const void *memory, size_t size) {
    void *copy = bs_resize(NULL, size);
    return size ? memcpy(copy, memory, size) : copy;
}

void *bs_grow(void *elements, size_t count, size_t *capacity, size_t size) {
    if (!elements || count == *capacity) {
        *capacity = count ? count * 2 : 8;
        elements = bs_resize(elements, *capacity * size);
    }
    memset((char *)elements + count * size, 0, size);
    return elements;
}

char *bs_vformat(const char *format, va_list arguments) {
    char small[256]; // so that most texts are formatted once
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    char *text = obtained(length < 0 ? NULL : malloc((size_t)length + 1));
    if ((size_t)length < sizeof small)
        memcpy(text, small, (size_t)length + 1);
    else
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text;
}

char *bs_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    return text;
}

char *bs_strings_add(bs_strings *strings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    *BS_APPEND(*strings) = text;
    return text;
}

void bs_strings_free(bs_strings *strings) {
    BS_EACH(char *, text, *strings)
        free(*text);
    free(strings->at);
    *strings = (bs_strings){0};
}
