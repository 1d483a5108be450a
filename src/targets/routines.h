// What every target does with its list of routines: name them, find the aliases, and prove them.
#pragma once

#include "targets/target.h"

// SPRITE_KIND, or SPRITE_FRAME_KIND if there are several frames, and then the ending. `strings` keeps it.
const char *bs_routine_name(bs_strings *strings, const char *sprite, size_t frames, int frame,
                            const char *kind, const char *ending);

// For each routine, the number of the first that does the same job: its own, if none before it does.
// Routines that are the same must have one hash. Newly allocated.
size_t *bs_find_originals(const void *context, size_t count,
                          uint64_t (*hash)(const void *context, size_t routine),
                          bool (*same)(const void *context, size_t first, size_t second));

// Adds a routine to the result, with copies of its strings, and room for its trace if that is wanted.
void bs_add_routine(const bs_request *request, bs_result *result, bs_routine routine);

// Runs one proof, and gives NULL or what went wrong, newly allocated. It may then set `failed`, which
// starts as `index`, to the place of the faulty routine in the result.
typedef char *bs_proof(void *context, size_t index, int worker, size_t *failed);

// Runs them on the request's workers, and reports the first that fails.
bool bs_run_proofs(const bs_request *request, const bs_result *result, size_t count, bs_proof *proof,
                   void *context, bs_diagnostics *diagnostics);
