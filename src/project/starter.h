// New games. A starter is the folder starters/TARGET-LANGUAGE or starters/TARGET-LANGUAGE-KIND, which holds a
// game named "game".
#pragma once

#include "base/diagnostics.h"

// The kind of those whose folder names none.
#define BS_PLAIN_STARTER "plain"

typedef struct {
    const char *folder, *target, *language, *kind;
} bs_starter;

typedef struct {
    BS_VECTOR(bs_starter) all;
    bs_strings strings;
} bs_starters;

bs_starters bs_list_starters(void);
void bs_starters_free(bs_starters *starters);

// Its folder, newly allocated; or NULL. A NULL language is C if the target has that, and a NULL kind is
// plain.
char *bs_find_starter(const char *target, const char *language, const char *kind,
                      bs_diagnostics *diagnostics);

// Copies a starter or an example, and adds the new files' names to `made`. No file is replaced.
// A starter's game is named after the folder.
bool bs_start_game(const char *folder, const char *starter, bs_strings *made, bs_diagnostics *diagnostics);
