#include "targets/cache.h"

#include "base/file.h"
#include "base/random.h"
#include "base/tree.h"
#include "search_version.h"

#include <inttypes.h>
#include <stdatomic.h>

// An entry is this line, the key's digest, the value, and a digest of all that.
static const char signature[] = "Blitsmith cache 1\n";

enum { MOST_BYTES = 256 << 20 };

struct bs_cache {
    char *folder;
    bool distrusted;
    atomic_bool was_read, lost_some;
};

typedef struct {
    uint64_t high, low;
} digest;

// Two unlike hashes. A collision would still be caught by the proof.
static digest digest_of(const uint8_t *bytes, size_t size) {
    digest sum = {.high = bs_hash(size, BS_SEARCH_VERSION, sizeof BS_SEARCH_VERSION)};
    sum.low = bs_hash(sum.high, bytes, size);
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, BS_MIN(sizeof word, size - at));
        sum.high = bs_random_next(&(bs_random){sum.high ^ word});
    }
    return sum;
}

bs_cache *bs_open_cache(const char *folder, bs_diagnostics *diagnostics) {
    if (!bs_make_folder(folder, diagnostics))
        return NULL;
    bs_cache *cache = bs_alloc(1, sizeof *cache);
    cache->folder = bs_format("%s", folder);
    return cache;
}

void bs_close_cache(bs_cache *cache, bs_diagnostics *diagnostics) {
    if (!cache)
        return;
    if (cache->lost_some)
        bs_warn(diagnostics, "%s: some searches could not be kept there, and will be made again.",
                cache->folder);
    free(cache->folder);
    free(cache);
}

bool bs_distrust_cache(bs_cache *cache) {
    cache->distrusted = true;
    return cache->was_read;
}

static char *path_of(const bs_cache *cache, digest key) {
    return bs_format("%s/%016" PRIx64 "%016" PRIx64 ".search", cache->folder, key.high, key.low);
}

static bs_buffer make_entry(digest key, const uint8_t *value, size_t size) {
    bs_buffer entry = {0};
    bs_buffer_add(&entry, signature, strlen(signature));
    bs_buffer_add(&entry, &key, sizeof key);
    bs_buffer_add(&entry, value, size);
    digest sum = digest_of(entry.data, entry.size);
    bs_buffer_add(&entry, &sum, sizeof sum);
    return entry;
}

// An entry is whole if it is what would be written for the value in it.
static bool fetch(const bs_cache *cache, digest key, bs_buffer *value) {
    size_t head = strlen(signature) + sizeof key;
    char *path = path_of(cache, key);
    bs_buffer entry = {0};
    bs_diagnostics ignored = {0};
    bool whole = bs_is_file(path) && bs_read_file(path, MOST_BYTES, &entry, &ignored) &&
                 entry.size >= head + sizeof(digest);
    if (whole) {
        size_t size = entry.size - head - sizeof(digest);
        bs_buffer again = make_entry(key, entry.data + head, size);
        whole = memcmp(again.data, entry.data, entry.size) == 0;
        bs_buffer_add(value, entry.data + head, whole ? size : 0);
        bs_buffer_free(&again);
    }
    bs_diagnostics_free(&ignored);
    bs_buffer_free(&entry);
    free(path);
    return whole;
}

static void keep(bs_cache *cache, digest key, const bs_buffer *value) {
    char *path = path_of(cache, key);
    bs_files files = {0};
    bs_diagnostics ignored = {0};
    *bs_files_add(&files, path) = make_entry(key, (const uint8_t *)bs_buffer_text(value), value->size);
    if (!bs_files_write(&files, &ignored))
        cache->lost_some = true;
    bs_diagnostics_free(&ignored);
    bs_files_free(&files);
    free(path);
}

static bool unpack(const bs_search *search, const bs_buffer *value, void *result) {
    bs_reader reader = {.data = (const uint8_t *)bs_buffer_text(value), .left = value->size};
    return search->unpack(search->context, &reader, result);
}

void bs_cached(bs_cache *cache, const bs_buffer *key, const bs_search *search, void *result) {
    digest name = cache ? digest_of(key->data, key->size) : (digest){0};
    bs_buffer value = {0};
    bool found = cache && !cache->distrusted && fetch(cache, name, &value) && unpack(search, &value, result);
    bs_buffer_free(&value);
    if (found) {
        cache->was_read = true;
        return;
    }
    search->search(search->context, &value);
    if (!unpack(search, &value, result))
        abort(); // the two disagree, whatever the input
    if (cache)
        keep(cache, name, &value);
    bs_buffer_free(&value);
}

bs_buffer bs_swap_note(bs_cache *cache, const char *subject, const bs_buffer *note) {
    digest name = digest_of((const uint8_t *)subject, strlen(subject));
    bs_buffer last = {0};
    fetch(cache, name, &last);
    keep(cache, name, note);
    return last;
}
