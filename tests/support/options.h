// Options written as one string, for tests that call the library directly.
#pragma once

#include "base/settings.h"

// Words such as "a.png frame=2x2 remap": those with a dot before any "=" are inputs.
void parse_words(const char *words, bs_settings *settings, bs_strings *inputs);
