// Options by name, as typed on a command line or given to the library, and their values parsed.
// Each getter leaves `*value` alone when the option is absent, and reports bad usage otherwise.
#pragma once

#include "base/diagnostics.h"

// Tables of these end with an entry that has no name.
typedef struct {
    const char *name;
    const char *argument; // NULL for a switch
    const char *help;
} bs_option;

// NULL if the table, which may be NULL itself, has none of that name.
const bs_option *bs_option_named(const bs_option *table, const char *name);

typedef struct {
    bs_strings names, values;
} bs_settings;

// A switch has the value "". The last value given wins.
void bs_settings_set(bs_settings *settings, const char *name, const char *value);
void bs_settings_free(bs_settings *settings);

// NULL when absent.
const char *bs_setting(const bs_settings *settings, const char *name);
bool bs_setting_number(const bs_settings *settings, const char *name, int least, int most, int *value,
                       bs_diagnostics *diagnostics);

// `count` numbers between commas or x's, none negative. `form` shows the user what is meant.
bool bs_setting_numbers(const bs_settings *settings, const char *name, const char *form, int count,
                        int *values, bs_diagnostics *diagnostics);

// The value's place in `choices`, which is written "first|second|third".
bool bs_setting_choice(const bs_settings *settings, const char *name, const char *choices, int *value,
                       bs_diagnostics *diagnostics);
