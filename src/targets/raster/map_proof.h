// Proves a level's routines by running them, and keeps what the machine counted.
#pragma once

#include "targets/raster/map_back_end.h"

// One step of a scroll.
typedef struct {
    int x, y; // the camera after it
    bs_map_outcome outcome;
} bs_scroll_sample;

typedef struct {
    BS_VECTOR(bs_scroll_sample) samples; // the pan's, in order, and then some from all over the map
    size_t pan_samples;
} bs_scroll_samples;

typedef struct {
    bs_map_outcome routines[BS_MAP_ROUTINES]; // a typical call of each
    bs_scroll_samples scrolls[BS_MOST_SCROLLS];
    // What failed, if anything did.
    bs_map_call failed;
} bs_level_measures;

// Gives NULL or what went wrong, newly allocated.
char *bs_prove_level(const bs_map_back_end *back_end, const void *target, const bs_map_build *build,
                     const bs_level *level, bs_level_measures *measures);
void bs_level_measures_free(bs_level_measures *measures);
