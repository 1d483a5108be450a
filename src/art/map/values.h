// Turns the values of maps' properties into numbers. Texts and lists go into two tables that all the maps
// of a call share, and stand elsewhere as their offsets there.
#pragma once

#include "art/map/world.h"
#include "art/tables.h"

typedef struct {
    const char *prefix; // of the shared symbols
    bs_tables *tables;
    bs_interner texts, lists;
    BS_VECTOR(int32_t) text_offsets;
    BS_VECTOR(int32_t) list_offsets;
    bs_table text_bytes, list_items;
    bs_interner object_ids;            // of the map in hand
    BS_VECTOR(int32_t) object_numbers; // for each of those
    bool overflowed;                   // some number did not fit in 32 bits
} bs_values;

enum { BS_FRACTION_ONE = 256 };

// From now on, links lead to this level's objects.
void bs_values_enter(bs_values *values, const bs_world_level *level);

// With `as_fraction`, an integer is in 256ths as a real always is. NULL is 0.
int32_t bs_number_for(bs_values *values, const json_t *value, bool as_fraction);
int32_t bs_number_for_text(bs_values *values, const char *text);

// What the number means, for a note: "", or such as "in 256ths".
const char *bs_meaning_of(const json_t *value);

// Adds the two tables, if anything is in them, and frees the rest.
void bs_values_finish(bs_values *values);
