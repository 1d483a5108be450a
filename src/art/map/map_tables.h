// The tables that tell a game what is in its maps. docs/maps-in.md describes each.
#pragma once

#include "art/art.h"
#include "art/map/flatten.h"

// `extras` has one item for each of the art's maps. `prefix` begins the names of what they share.
bool bs_add_map_tables(bs_art *art, const bs_map_extras *extras, const bs_flattening *job,
                       const char *prefix);
