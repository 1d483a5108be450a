// The results of searches, kept in a folder from one run to the next.
//
// Each is a file named by a hash of its key and of the compiler that made it, and holds a checksum. A file
// that is missing, damaged or unwritable only means a search. What comes from here is proved like anything
// else, and if a proof then fails, the job is run again without reading the cache.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

typedef struct bs_cache bs_cache;

// Makes the folder if need be. NULL on a failure.
bs_cache *bs_open_cache(const char *folder, bs_diagnostics *diagnostics);

// Warns if something could not be kept. Takes NULL.
void bs_close_cache(bs_cache *cache, bs_diagnostics *diagnostics);

// From now on everything is searched again, and replaces what was kept. Says whether anything was read
// before.
bool bs_distrust_cache(bs_cache *cache);

typedef struct {
    const void *context;
    // Adds the result to `bytes`, with no pointers in it.
    void (*search)(const void *context, bs_buffer *bytes);
    // Unpacks such bytes into `result`. False, with nothing left to free, if they are not what `search`
    // writes.
    bool (*unpack)(const void *context, bs_reader *bytes, void *result);
} bs_search;

// `key` must begin with the search's name, and hold all that it reads, effort and goal included. A fresh
// result is packed and unpacked too, so that the output is the same with a cache and without. `cache` may be
// NULL, and threads may share it.
void bs_cached(bs_cache *cache, const bs_buffer *key, const bs_search *search, void *result);

// Keeps a note on a subject for the next run, and gives the last run's, which is empty if there was none.
bs_buffer bs_swap_note(bs_cache *cache, const char *subject, const bs_buffer *note);
