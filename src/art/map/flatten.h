// Turns a level's stamps into a grid of shared cells.
#pragma once

#include "art/census.h"
#include "art/map/map.h"
#include "art/map/world.h"

// A spare tile, laid on what lies under a removable one, or on the background if `under` is BS_NONE.
typedef struct {
    int32_t tile, under, cell;
} bs_spare_cell;

// What the tables need of a map besides what a target does.
typedef struct {
    const bs_world *world;
    const bs_world_level *level;
    int scale;
    uint16_t *under; // for each place, its cell without its removable tiles; NULL if the map has none
    BS_VECTOR(bs_spare_cell) spares;
} bs_map_extras;

// One for all the maps of a call.
typedef struct {
    bs_map_options *options;
    int scale, channel_bits;
    uint32_t background; // for a level that has none of its own
    bs_census *census;
    bs_diagnostics *diagnostics;
    uint64_t pixels_painted, cell_pixels;
} bs_flattening;

// The map has its name and source already. Its cells are filled with census numbers.
bool bs_flatten(bs_flattening *job, bs_map_extras *extras, bs_map *map);

// Once the cells hold palette indices: merges those that have become equal, and puts the shown ones first.
void bs_share_cells(bs_map *map, bs_map_extras *extras);

// Whether the owner of these properties has one of that name, in any letter case, that is true.
bool bs_has_true_property(json_t *properties, const char *name);

// Whether --spare names the tile itself, and not just all of them.
bool bs_is_named_spare(bs_map_options *options, const bs_tile *tile);
