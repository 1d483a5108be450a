// The little that a game needs of text, without a C library.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdint.h>

enum { KIT_DIGITS_SIZE = 6 };

static inline int16_t kit_text_length(const char *text) {
    int16_t length = 0;
    while (text[length])
        length++;
    return length;
}

// Where text of such letters begins if its middle is at x.
static inline int kit_centred(const char *text, int letter_width, int x) {
    return x - kit_text_length(text) * letter_width / 2;
}

// Writes the number at the end of `digits`, and returns where it begins.
static inline const char *kit_decimal(uint16_t value, char digits[KIT_DIGITS_SIZE]) {
    char *first = digits + KIT_DIGITS_SIZE - 1;
    *first = 0;
    do
        *--first = (char)('0' + value % 10);
    while (value /= 10);
    return first;
}
