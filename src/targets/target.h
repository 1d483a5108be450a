// What a target is given and what it gives back. Shared code knows a target by this descriptor alone.
#pragma once

#include "art/picture.h"
#include "art/score.h"
#include "base/file.h"
#include "base/parallel.h"
#include "blitsmith/routine.h"
#include "targets/cache.h"
#include "targets/raster/map_costs.h"
#include "targets/trace.h"

typedef enum { BS_FOR_TIME, BS_FOR_CYCLES, BS_FOR_SIZE } bs_goal;

enum { BS_DEFAULT_EFFORT = 5, BS_MOST_EFFORT = 9 };

typedef struct bs_proved_maps bs_proved_maps;

typedef struct {
    const bs_strings *inputs;
    const bs_settings *settings;
    const char *output; // or NULL
    bs_goal goal;
    int effort;
    int max_bytes; // for all routines together; 0: no limit
    bs_workers workers;
    bs_cache *cache; // or NULL
    bool wants_traces;
    // May be NULL. It is given maps that have been proved, so that a test can make calls of its own.
    void (*try_maps)(void *context, const bs_proved_maps *proved);
    void *try_context;
} bs_request;

// So many bytes of a machine's fast memory would save so many cycles.
typedef struct {
    size_t bytes;
    int64_t gain;
} bs_fast_claim;

// For `build`, which shares such memory among a game's art.
typedef struct {
    size_t limit, used;
    BS_VECTOR(bs_fast_claim) claims; // in the order tried, whatever the limit; none on a machine without it
} bs_fast_memory;

typedef struct {
    BS_VECTOR(bs_routine) routines;
    bs_strings strings; // what the routines point to
    BS_VECTOR(uint32_t) palette;
    size_t total_bytes; // with tables and shared code
    bs_picture preview; // the first routine's picture, as the machine drew it
    bs_files files;
    BS_VECTOR(bs_trace) traces;       // if wanted, one for each routine
    BS_VECTOR(bs_level_costs) levels; // if the art is maps
    bs_fast_memory fast_memory;
} bs_result;

// One of bs_routine's `figures`.
typedef struct {
    const char *key;     // in JSON; NULL where unused
    const char *heading; // in the table; NULL to leave it out
    bool whole;
} bs_figure;

// Why a target lacks options that others have.
typedef struct {
    const char *options; // between blanks
    const char *reason;
} bs_refusal;

typedef struct {
    const char *name, *title;
    const bs_option *const *options; // tables, up to a NULL
    bs_figure figures[BS_FIGURES];
    const char *unit;         // of traces' costs and routines' floors, unless that is cycles
    const char *plain_method; // what `gain` is measured against
    // Makes and proves the routines. Files are returned, not written.
    bool (*compile)(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics);
    // The ending of a file that these options put beside the output, such as ".h", or NULL: so that one
    // that is in the way is refused before the search. May be NULL itself.
    const char *(*side_extension)(const bs_settings *settings);
    // Turns a score into what the machine's kit plays.
    bool (*convert_score)(const bs_score *score, const bs_settings *settings, bs_files *files,
                          bs_diagnostics *diagnostics);
    // Makes a bootable image of linked binaries. NULL where a linker's own output is one.
    bool (*pack)(const bs_strings *parts, const bs_settings *settings, bs_files *files,
                 bs_diagnostics *diagnostics);
    const bs_option *pack_options; // which a manifest's [game] takes too; or NULL
    const bs_refusal *refusals;    // up to one with no options; or NULL
} bs_target;

// Up to a NULL.
extern const bs_target *const bs_targets[];

// The one that the option "target" names.
const bs_target *bs_choose_target(const bs_settings *settings, bs_diagnostics *diagnostics);

void bs_result_free(bs_result *result);
