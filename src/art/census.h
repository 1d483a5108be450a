// Every distinct colour in the art, in the order met, and where each first appears.
#pragma once

#include "base/memory.h"

enum { BS_NO_INDEX = -1 };

typedef struct {
    uint32_t rgb; // as the machine can show it
    int index;    // in an indexed file, or BS_NO_INDEX
    uint32_t original, pixels;
    const char *source;
    int frame, x, y; // frame: of an animation, or -1
} bs_sighting;

typedef struct {
    BS_VECTOR(bs_sighting) sightings;
    uint32_t *slots; // a hash table of sighting numbers, plus one
    size_t slot_count;
    bool by_original; // colours that the machine shows alike are still kept apart
} bs_census;

// Counts `sighting->pixels` more of its colour and index, and returns their number.
int32_t bs_census_add(bs_census *census, const bs_sighting *sighting);
void bs_census_free(bs_census *census);

// "(3, 4)", or "(3, 4) of frame 2".
char *bs_sighting_place(const bs_sighting *sighting);
