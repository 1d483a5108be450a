// File names as Windows programs write them: in any letter case, and with either slash.
#pragma once

#include "base/path.h"

// The path that `name` means from `folder`. Parts that do not exist keep their spelling.
char *bs_resolve_name(const char *folder, const char *name);

// The same, or NULL if the name leads outside the folder, by a link or in any other way, or to
// something that is not a file.
char *bs_resolve_inside(const char *folder, const char *name);

// The names in a folder, sorted.
bs_strings bs_list_folder(const char *folder);
