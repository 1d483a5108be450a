// The options that say how maps are read.
#pragma once

#include "art/colour.h"

// Names that a user gave, which remember whether anything had them.
typedef struct {
    bs_strings names;
    bool *met;
} bs_name_list;

// In any letter case.
bool bs_name_list_has(bs_name_list *list, const char *name);

typedef struct {
    bool pictures_are_maps;
    int cell[2]; // 0 if not given
    bs_name_list levels, hidden, shown, collision, removable, spare;
} bs_map_options;

bool bs_read_map_options(const bs_settings *settings, bs_map_options *options, bs_diagnostics *diagnostics);

// Refuses a name that no map had, since it is probably mistyped.
bool bs_check_map_names(const bs_map_options *options, bs_diagnostics *diagnostics);
void bs_map_options_free(bs_map_options *options);
