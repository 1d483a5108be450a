// What a map file holds before it is flattened, whichever editor wrote it: tiles, and levels that are lists
// of tiles to stamp, in order from the back.
//
// Properties are JSON objects whose values are of these kinds only: an integer, a real, a string, a link
// to an object as {"id": STRING}, or an array of those.
#pragma once

#include "art/blend.h"
#include "art/document.h"
#include "art/interner.h"
#include "art/map/options.h"
#include "base/box.h"

enum {
    BS_MOST_TILES = 1 << 18,  // in one file's tilesets
    BS_MOST_STAMPS = 1 << 22, // in all its levels
    BS_MOST_LAYERS = 4096,    // in one level
    BS_MOST_OBJECTS = 32767,  // in one level
    BS_NONE = -1,             // in place of a tile, a layer or a place
};

typedef struct {
    int32_t tile;
    int milliseconds;
} bs_tile_step;

typedef struct {
    const bs_picture *picture;
    int frame;
    bs_box source;
    int offset_x, offset_y; // it is drawn this far from where it is put
    int32_t number;         // in the whole file, from 1; or 0 if it is in no tileset
    int32_t id;             // in its tileset, from 0
    const char *class_name; // or ""
    json_t *properties;     // or NULL
    bs_box shape;           // round its collision shapes, within the tile; or empty
    BS_VECTOR(bs_tile_step) steps;
    int64_t period; // of the steps, in milliseconds
} bs_tile;

// The diagonal flip, which swaps x and y, comes first.
enum { BS_TILE_ACROSS = 1, BS_TILE_DOWN = 2, BS_TILE_DIAGONAL = 4 };

// A tile stretched over a box, which is then turned clockwise about its top left corner.
typedef struct {
    int32_t tile, layer;
    int32_t x, y, width, height;
    float degrees;
    uint8_t flips, opacity;
    int32_t place;  // of the grid, where the tile was put; or BS_NONE
    int32_t object; // that it shows; or BS_NONE
} bs_stamp;

typedef struct {
    const char *name;
    int32_t group; // the layer that holds this one, which comes before it; or BS_NONE
    bool visible;  // its own setting; a group may hide it
    bool has_tiles;
    uint32_t tint; // with its opacity as alpha, and with its groups' multiplied in
    bs_blend_mode blend;
    json_t *properties;

    // Its own grid, and what a collision table would hold for each place of that.
    int columns, rows, cell_size;
    int32_t *values;     // NULL if they follow from its stamps
    json_t *value_names; // an object of names and values, or NULL
} bs_layer;

typedef struct {
    const char *name, *class_name;
    char *id;
    int32_t layer, tile;
    int x, y, width, height; // from its top left corner
    double depth;            // of two objects, the deeper is in front
    bool visible;
    json_t *properties;
} bs_map_object;

typedef struct {
    const char *name; // or "" if it is the file's only one
    int width, height, tile_width, tile_height;
    bool in_world; // the editor has it among others, with its corner at:
    int world_x, world_y;
    uint32_t background; // with alpha; 0 if the file gives none
    json_t *properties;
    BS_VECTOR(bs_layer) layers;
    BS_VECTOR(bs_stamp) stamps;
    BS_VECTOR(bs_map_object) objects;
} bs_world_level;

typedef struct {
    const char *source;
    BS_VECTOR(bs_tile) tiles;
    BS_VECTOR(bs_world_level) levels;
    BS_VECTOR(bs_picture *) pictures;
    bs_interner picture_keys; // numbered as the pictures are
    json_t *kept;             // an array of whatever the names above point into
    size_t picture_pixels, stamps, places, properties;
} bs_world;

// These take over nothing from the document, and keep what they need of it.
bool bs_read_tiled(const bs_document *document, bs_world *world);
bool bs_read_ldtk(const bs_document *document, bs_name_list *levels, bs_world *world);

// Takes the picture over. Its frames become one animation.
bool bs_world_of_picture(const bs_document *document, bs_picture *picture, bs_box part, const int cell[2],
                         bs_world *world);
void bs_world_free(bs_world *world);

// What the readers share. Each reports a limit that is passed, and then gives NULL, BS_NONE or false.

// Frees `value` with the world, and returns it.
json_t *bs_world_keep(bs_world *world, json_t *value);

// Reads it once, however often it is named. `key` is a colour with alpha to make transparent, or 0.
const bs_picture *bs_world_picture(bs_world *world, const bs_document *from, const char *name, uint32_t key);
int32_t bs_add_tile(bs_world *world, const bs_document *from, const bs_picture *picture, bs_box source);

// A tile of one pixel, to be stretched.
int32_t bs_add_plain_tile(bs_world *world, const bs_document *from, uint32_t colour);
bool bs_size_level(bs_world *world, const bs_document *from, bs_world_level *level, int64_t width,
                   int64_t height);
int32_t bs_add_layer(const bs_document *from, bs_world_level *level, bs_layer layer);
bool bs_add_stamp(bs_world *world, const bs_document *from, bs_world_level *level, bs_stamp stamp);

// Covers the level with copies of the stamp, along either axis or both.
bool bs_repeat_stamp(bs_world *world, const bs_document *from, bs_world_level *level, bs_stamp stamp,
                     bool across, bool down);
bs_map_object *bs_add_object(const bs_document *from, bs_world_level *level);

// Objects take their tiles' and templates' properties, so a small file could ask for very many.
bool bs_count_properties(bs_world *world, const bs_document *from, const json_t *properties);
void bs_warn_of_parallax(const bs_document *from, const char *layer);

// From 0 to 255, of one from 0 to 1.
uint8_t bs_opacity(double fraction);

// Rounded, so that every computer's library gives the same.
typedef struct {
    double sine, cosine;
} bs_turn;

bs_turn bs_turn_of(double degrees);

// The tile as it is, at (x, y).
bs_stamp bs_stamp_of(const bs_world *world, int32_t tile, int32_t layer, int x, int y);

static inline int bs_level_columns(const bs_world_level *level) {
    return (level->width + level->tile_width - 1) / level->tile_width;
}

static inline int bs_level_rows(const bs_world_level *level) {
    return (level->height + level->tile_height - 1) / level->tile_height;
}

static inline size_t bs_level_places(const bs_world_level *level) {
    return (size_t)bs_level_columns(level) * (size_t)bs_level_rows(level);
}
