// Atlases: a picture of packed frames, and a JSON or XML file that says where each is.
#pragma once

#include "art/document.h"

typedef struct {
    char *name; // "" if it is the atlas's only one
    bs_picture picture;
} bs_atlas_sprite;

typedef BS_VECTOR(bs_atlas_sprite) bs_atlas;

bool bs_is_atlas(const json_t *root);

// Each frame is restored to its size before it was trimmed, and turned upright.
bool bs_read_atlas(const bs_document *document, bs_atlas *atlas);
void bs_atlas_free(bs_atlas *atlas);
