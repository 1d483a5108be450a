// What the parts of the Tiled reader share. After Tiled's "TMX Map Format" and "JSON Map Format".
#pragma once

#include "art/map/world.h"

// A cell of a layer holds a tile's global number, with its flips in the top bits.
enum { TILED_NUMBER_MASK = 0x0FFFFFFF };

typedef struct {
    char *path; // NULL if it is in the map's own file
    int32_t first_number;
    bool fits_grid;         // its tiles are stretched to the map's tile size
    bool keeps_aspect;      // when they are stretched
    int anchor_x, anchor_y; // of its tiles as objects: 0, 1 or 2 halves across and down
} tiled_tileset;

typedef struct {
    bs_world *world;
    BS_VECTOR(tiled_tileset) sets;
    bs_interner numbers;       // of the world's first tiles, in the same order
    BS_VECTOR(int32_t) set_of; // for each of those
    BS_VECTOR(int32_t) tile_of;
    int32_t next_number; // beyond all of them
} tiled_tilesets;

// Reads all that the map lists.
bool bs_tiled_read_tilesets(const bs_document *map, tiled_tilesets *sets);

// The first number of the tileset that a template names. It is read if the map does not list it. 0 on
// failure.
int32_t bs_tiled_need_tileset(const bs_document *from, const char *name, tiled_tilesets *sets);

// The world's tile of that number and its tileset, or BS_NONE.
int32_t bs_tiled_find_tile(const tiled_tilesets *sets, uint32_t number, const tiled_tileset **set);
void bs_tiled_free_tilesets(tiled_tilesets *sets);

// Adds the owner's custom properties to `properties`.
void bs_tiled_read_properties(const bs_document *document, const json_t *owner, json_t *properties);

// Tiled has called it "type", then "class", and then "type" again.
const char *bs_tiled_class(const json_t *owner);

// Adds x and y of each point of a polygon or polyline, from (x, y), to an array. False if it is neither.
bool bs_tiled_read_points(const bs_document *document, const json_t *object, double x, double y,
                          json_t *points);

// The picture of a tileset, a tile or an image layer. NULL if it names none, or on failure.
const bs_picture *bs_tiled_picture(const bs_document *document, const json_t *owner, bs_world *world);

// Decodes the `count` cells of a layer, or of one of its chunks. Newly allocated; NULL on failure.
uint32_t *bs_tiled_read_cells(const bs_document *document, const json_t *layer, const json_t *chunk,
                              size_t count);
