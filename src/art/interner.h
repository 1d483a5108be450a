// Gives each distinct string of bytes a number, from 0 in the order met, and keeps a copy of it.
#pragma once

#include "base/memory.h"

typedef struct {
    void *bytes; // a NUL follows them
    size_t size;
    uint64_t hash;
} bs_interned;

// All zeros is empty.
typedef struct {
    BS_VECTOR(bs_interned) keys;
    uint32_t *slots; // a hash table of keys' numbers, plus one
    size_t slot_count;
} bs_interner;

enum { BS_NOT_INTERNED = -1 };

// A key is new if its number equals `keys.count` as it was before.
int32_t bs_intern(bs_interner *interner, const void *bytes, size_t size);
int32_t bs_find_interned(const bs_interner *interner, const void *bytes, size_t size);
void bs_interner_free(bs_interner *interner);

static inline int32_t bs_intern_text(bs_interner *interner, const char *text) {
    return bs_intern(interner, text, strlen(text));
}

static inline int32_t bs_find_text(const bs_interner *interner, const char *text) {
    return bs_find_interned(interner, text, strlen(text));
}
