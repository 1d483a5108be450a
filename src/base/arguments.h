// A command line, read as GNU programs read theirs: options and operands in any order, --name VALUE or
// --name=VALUE, any beginning of a name that only one option has, -xyz for letters, and -- before operands.
#pragma once

#include "base/settings.h"

typedef BS_VECTOR(const bs_option *) bs_option_tables;

// Each of `letters` stands for the first option that begins with it.
bool bs_parse_arguments(const bs_option_tables *tables, const char *letters, const bs_strings *words,
                        bs_settings *settings, bs_strings *operands, bs_diagnostics *diagnostics);

// Adds each setting as words that mean the same.
void bs_spell_arguments(const bs_option_tables *tables, const bs_settings *settings, bs_strings *words);
