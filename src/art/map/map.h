// A map with its layers flattened: a grid of places, each of which shows one of the map's cells.
// bs_load_art makes one of each Tiled file, each LDtk level and, with --map, each picture. They are in the
// art's `maps`, in its palette. Their objects, collision layers and tile properties are in its `tables`.
#pragma once

#include "art/frame.h"

enum {
    BS_LONGEST_MAP_SIDE = 32767, // in pixels, so that any position fits a signed word
    BS_MOST_PLACES = 1 << 20,
    BS_MOST_CELLS = 65535,
    BS_LONGEST_CELL_SIDE = 256,
    BS_MOST_CELL_PIXELS = 16 << 20, // of all a map's cells together
};

typedef struct {
    uint16_t cell;
    int milliseconds; // at least 1
} bs_map_step;

// Cells that take turns, for ever. The grid holds the first step's cell.
typedef struct {
    BS_VECTOR(bs_map_step) steps; // two or more
    BS_VECTOR(uint32_t) places;   // row * columns + column, rising; no place is in two animations
} bs_map_animation;

typedef struct {
    char *name;         // a symbol
    const char *source; // the path as given
    int width, height;  // in pixels; the last column and row of places may reach beyond them
    int cell_width, cell_height, columns, rows;
    uint16_t *grid; // a cell's number for each place, row after row

    // No two are equal, and no pixel is BS_CLEAR. The first `shown_cells` are those of the grid and the
    // animations. The rest are spare, for a game to put in: what lies under a coin, or an open door.
    // The tables name cells by these numbers, so a target must keep them.
    BS_VECTOR(bs_frame) cells;
    size_t shown_cells;

    BS_VECTOR(bs_map_animation) animations;
} bs_map;

void bs_map_free(bs_map *map);

static inline size_t bs_map_places(const bs_map *map) {
    return (size_t)map->columns * (size_t)map->rows;
}

// The palette index at a position within the grid, before any animation.
static inline int32_t bs_map_pixel(const bs_map *map, int x, int y) {
    uint16_t cell = map->grid[y / map->cell_height * map->columns + x / map->cell_width];
    return bs_frame_pixel(&map->cells.at[cell], x % map->cell_width, y % map->cell_height);
}
