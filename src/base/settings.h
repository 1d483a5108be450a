// Options by name, as typed on a command line or given to the library, and their values parsed.
// Each getter leaves `*value` alone when the option is absent, and reports bad usage otherwise.
#pragma once

#include "base/diagnostics.h"

// What it means to give an option again, with another value.
typedef enum {
    BS_ONCE,     // it is refused
    BS_REPEATED, // each value counts: bs_setting_values gives them all
    BS_LIST,     // its value is a list between commas, which the new value lengthens
} bs_repetition;

// Tables of these end with an entry that has no name.
typedef struct {
    const char *name;
    const char *argument; // NULL for a switch
    const char *help;
    bs_repetition repeats;
} bs_option;

// NULL if the table, which may be NULL itself, has none of that name.
const bs_option *bs_option_named(const bs_option *table, const char *name);

typedef struct {
    bs_strings names, values;
} bs_settings;

// A switch has the value "". This replaces nothing: a user's options go through bs_settings_add.
void bs_settings_set(bs_settings *settings, const char *name, const char *value);

// Takes an option from a user. One that is there already adds up or is refused, as its `repeats` says.
bool bs_settings_add(bs_settings *settings, const bs_option *option, const char *value,
                     bs_diagnostics *diagnostics);

// Adds those of `defaults` whose names the settings lack.
void bs_settings_add_defaults(bs_settings *settings, const bs_settings *defaults);
void bs_settings_free(bs_settings *settings);

// The last value, or NULL when absent.
const char *bs_setting(const bs_settings *settings, const char *name);

// Every value, in the order given. The caller frees them.
bs_strings bs_setting_values(const bs_settings *settings, const char *name);
bool bs_setting_number(const bs_settings *settings, const char *name, int least, int most, int *value,
                       bs_diagnostics *diagnostics);

// `count` numbers between commas or x's, none negative. `form` shows the user what is meant.
bool bs_setting_numbers(const bs_settings *settings, const char *name, const char *form, int count,
                        int *values, bs_diagnostics *diagnostics);

// The value's place in `choices`, which is written "first|second|third".
bool bs_setting_choice(const bs_settings *settings, const char *name, const char *choices, int *value,
                       bs_diagnostics *diagnostics);
