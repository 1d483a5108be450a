// All that a raster machine supplies: its search, its emitter and its harness. pipeline.c calls these in the
// order given. Those marked optional may be NULL.
#pragma once

#include "targets/raster/harness.h"

// A back end's own reckoning, in any unit of time. It only chooses what to generate: the proof counts.
typedef struct {
    int64_t cost;
    size_t bytes;
} bs_estimate;

struct bs_back_end {
    size_t build_size; // of its structure, which begins with a bs_raster_build and starts as zeros
    size_t code_size;  // of what it keeps for each routine

    // Reads its own options, and fills in `screen`.
    bool (*configure)(bs_raster_build *build, bs_diagnostics *diagnostics);
    // Optional. For art that has maps, it takes the place of every later stage: see map_back_end.h.
    bool (*compile_maps)(bs_raster_build *build, bs_result *result, bs_diagnostics *diagnostics);
    // Optional. The art is loaded: it may reorder the palette or rename sprites, and refuse what it cannot
    // do.
    bool (*prepare)(bs_raster_build *build, bs_diagnostics *diagnostics);
    // What the screen holds for a colour; and the reverse, for direct colour only. Optional with a palette.
    uint32_t (*pixel_of)(uint32_t rgb);
    uint32_t (*rgb_of)(uint32_t pixel);

    // Optional. Another name than the usual, newly allocated; or NULL.
    char *(*name)(const bs_raster_build *build, const bs_raster_routine *routine, const char *kind);
    // Optional. True for a routine that cannot exist, such as a phase that never fits the screen.
    bool (*omits)(const bs_raster_build *build, const bs_raster_routine *routine);
    // Optional, in place of the job's own key: all that the routine's code depends on, its style aside.
    // Routines with one key share their code. One with an empty key shares with none.
    void (*key)(const bs_raster_build *build, const bs_raster_routine *routine, const bs_raster_job *job,
                bs_buffer *key);
    // Optional. The routines are listed: the last chance to refuse before the search.
    bool (*check)(bs_raster_build *build, bs_diagnostics *diagnostics);

    // Fills in `routine->code`, on any thread. It is not called for an alias. What is slow goes through
    // bs_cached.
    void (*search)(const bs_raster_build *build, bs_raster_routine *routine, const bs_raster_job *job);
    bs_estimate (*estimate)(const bs_raster_build *build, const bs_raster_routine *routine);

    // Keeps to --max-bytes, adds tables and shared code, and encodes the whole.
    bool (*link)(bs_raster_build *build, bs_diagnostics *diagnostics);
    // Gives the routine's row its bytes, floor and memory.
    void (*describe)(const bs_raster_build *build, const bs_raster_routine *routine, const bs_raster_job *job,
                     bs_routine *row);
    const bs_harness_type *harness;

    // After the proof: sets `total_bytes`, and adds the files if the request has an output.
    bool (*print)(bs_raster_build *build, bs_result *result, bs_diagnostics *diagnostics);
    bool (*make_demo)(bs_raster_build *build, bs_buffer *image, bs_diagnostics *diagnostics);

    // Each frees what its structure points to, and must take one that is still all zeros.
    void (*free_code)(void *code);
    void (*free_build)(bs_raster_build *build);
};
