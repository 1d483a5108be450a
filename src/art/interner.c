#include "art/interner.h"

#include "base/random.h"

static uint64_t hash_of(const void *bytes, size_t size) {
    bs_random mixer = {bs_hash(size, bytes, size)};
    return bs_random_next(&mixer);
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *slot_for(const bs_interner *interner, const void *bytes, size_t size, uint64_t hash) {
    for (size_t at = (size_t)hash;; at++) {
        uint32_t *slot = &interner->slots[at & (interner->slot_count - 1)];
        if (!*slot)
            return slot;
        const bs_interned *key = &interner->keys.at[*slot - 1];
        if (key->hash == hash && key->size == size && (!size || memcmp(key->bytes, bytes, size) == 0))
            return slot;
    }
}

static void grow(bs_interner *interner) {
    free(interner->slots);
    interner->slot_count = BS_MAX(interner->slot_count * 4, 64);
    interner->slots = bs_alloc(interner->slot_count, sizeof *interner->slots);
    for (size_t i = 0; i < interner->keys.count; i++) {
        const bs_interned *key = &interner->keys.at[i];
        *slot_for(interner, key->bytes, key->size, key->hash) = (uint32_t)i + 1;
    }
}

int32_t bs_intern(bs_interner *interner, const void *bytes, size_t size) {
    if (interner->keys.count * 2 >= interner->slot_count)
        grow(interner);
    uint64_t hash = hash_of(bytes, size);
    uint32_t *slot = slot_for(interner, bytes, size, hash);
    if (!*slot) {
        void *copy = bs_alloc(size + 1, 1);
        if (size)
            memcpy(copy, bytes, size);
        *BS_APPEND(interner->keys) = (bs_interned){.bytes = copy, .size = size, .hash = hash};
        *slot = (uint32_t)interner->keys.count;
    }
    return (int32_t)*slot - 1;
}

int32_t bs_find_interned(const bs_interner *interner, const void *bytes, size_t size) {
    if (!interner->slots)
        return BS_NOT_INTERNED;
    return (int32_t)*slot_for(interner, bytes, size, hash_of(bytes, size)) - 1;
}

void bs_interner_free(bs_interner *interner) {
    BS_EACH(bs_interned, key, interner->keys)
        free(key->bytes);
    free(interner->keys.at);
    free(interner->slots);
    *interner = (bs_interner){0};
}
