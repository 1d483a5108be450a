// Allocation and growable arrays.
// Inputs are held to their limits before memory is taken, so running out of it aborts.
#pragma once

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define BS_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BS_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BS_PRINTF(text, first) __attribute__((format(printf, text, first)))

// A growable array. All zeros is empty; free(vector.at) releases it.
#define BS_VECTOR(type)                                                                                      \
    struct {                                                                                                 \
        type *at; /* NOLINT(bugprone-macro-parentheses) */                                                   \
        size_t count, capacity;                                                                              \
    }

// Appends one zeroed element and yields its address, which holds until the next append.
#define BS_APPEND(vector)                                                                                    \
    ((vector).at = bs_grow((vector).at, (vector).count, &(vector).capacity,                                  \
                           sizeof *(vector).at), /* NOLINT(bugprone-sizeof-expression) */                    \
     &(vector).at[(vector).count++])

#define BS_EACH(type, item, vector)                                                                          \
    for (type *item = (vector).at; /* NOLINT(bugprone-macro-parentheses) */                                  \
         (item) && (item) < (vector).at + (vector).count; (item)++)

// Zeroed memory.
void *bs_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *bs_resize(void *memory, size_t size) __attribute__((returns_nonnull));
void *bs_duplicate(const void *memory, size_t size) __attribute__((returns_nonnull));
void *bs_grow(void *elements, size_t count, size_t *capacity, size_t size) __attribute__((returns_nonnull));

// Newly allocated text.
char *bs_format(const char *format, ...) BS_PRINTF(1, 2) __attribute__((returns_nonnull));
char *bs_vformat(const char *format, va_list arguments) BS_PRINTF(1, 0) __attribute__((returns_nonnull));

// Strings that are all freed together.
typedef BS_VECTOR(char *) bs_strings;

char *bs_strings_add(bs_strings *strings, const char *format, ...) BS_PRINTF(2, 3);
void bs_strings_free(bs_strings *strings);
