// The parts of an Aseprite file that make its pictures, located but not yet unpacked.
// After ase-file-specs.md in Aseprite's documentation.
#pragma once

#include "art/formats.h"

enum { ASE_RAW_CEL, ASE_LINKED_CEL, ASE_PACKED_CEL, ASE_TILEMAP_CEL };
enum { ASE_MOST_DEPTH = 64 };

typedef struct {
    bool visible, background; // visible: its groups are too
    bool is_group;
    bool isolated; // a group that is flattened first, and then laid on what is under it as one layer
    int group;     // the layer that holds it, or -1
    unsigned depth, blend_mode, opacity;
    uint32_t tileset;
} ase_layer;

typedef struct {
    unsigned frame, layer, type, opacity;
    int x, y, z;
    unsigned width, height; // in pixels, or tiles
    unsigned linked_frame;
    uint32_t tile_mask, flip_x, flip_y, flip_diagonal;
    bs_reader data;
} ase_cel;

typedef struct {
    uint32_t id, tiles;
    unsigned width, height;
    bs_reader data;
} ase_tileset;

typedef struct {
    unsigned width, height, frames, pixel_bytes, transparent_index;
    uint32_t palette[256]; // with alpha
    int palette_size;
    BS_VECTOR(ase_layer) layers;
    BS_VECTOR(ase_cel) cels; // by frame, then by layer
    BS_VECTOR(ase_tileset) tilesets;
} ase_file;

// Gives the file's picture its durations, tags and slices too.
bool bs_aseprite_parse(const bs_decoding *file, ase_file *ase);
void bs_aseprite_free(ase_file *ase);

// Orders cels by frame and layer, for qsort and bsearch.
int bs_aseprite_compare_cels(const void *first, const void *second);
