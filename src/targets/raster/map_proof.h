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

// map_costs.c: adds the level to the result's `levels`.
void bs_add_level_costs(const bs_map_build *build, const bs_level *level, const bs_level_measures *measures,
                        bs_result *result);

// Every `spacing`th pixel, each way, of the map's top left corner.
bs_picture bs_draw_map(const bs_art *art, const bs_map *map, int width, int height, int spacing);
