// The maps of one call, from their files to their cells and tables.
#pragma once

#include "art/art.h"
#include "art/map/flatten.h"

typedef struct {
    bs_map_options options;
    bs_flattening job;
    BS_VECTOR(bs_world *) worlds;
    BS_VECTOR(bs_map_extras) extras; // one for each of the art's maps
} bs_map_loader;

// Whether the document is one of Tiled's or LDtk's, though perhaps not one that can be compiled.
bool bs_is_map_document(const json_t *root);

// Each gives a world that the loader owns, or NULL.
const bs_world *bs_read_map_document(bs_map_loader *loader, const char *source, const bs_document *document);

// Takes the picture over.
const bs_world *bs_read_map_picture(bs_map_loader *loader, const char *source, bs_picture *picture,
                                    bs_box part);

// Takes the name over. The cells hold census numbers for now.
bool bs_add_map(bs_map_loader *loader, const bs_world *world, const bs_world_level *level, char *name,
                bs_art *art);

// Once the cells hold palette indices. `prefix` begins the names of what the maps share.
bool bs_finish_maps(bs_map_loader *loader, const char *prefix, bs_art *art);
void bs_map_loader_free(bs_map_loader *loader);
