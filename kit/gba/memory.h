// All that there is of a C library. With even addresses and an even size, these store no single byte.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
