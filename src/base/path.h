// Paths as text: nothing here looks at a disk, and no other folder knows how a path is spelt.
// A backslash parts folders in a path that begins with a drive ("Z:\x"), and in any path on a host that may
// be Windows. Elsewhere it is a letter like any other.
#pragma once

#include "base/memory.h"

bool bs_is_absolute(const char *path);

// The last part. It is empty if the path ends in a slash.
const char *bs_path_name(const char *path);

// The dot and what follows it, or the empty string at the path's end.
const char *bs_path_extension(const char *path);

// What follows `folder` and a slash, or NULL if the path is not spelt as being within it.
const char *bs_path_within(const char *path, const char *folder);

// The rest are newly allocated.
char *bs_path_with_extension(const char *path, const char *extension);

// The folder of a bare name is ".".
char *bs_path_folder(const char *path);

// The same, ready for a name to be added: it ends in a slash, and is "" for a bare name.
char *bs_folder_of(const char *path);

// `name` within `folder`, or as it is if it is absolute or the folder is "" or ".".
char *bs_join_path(const char *folder, const char *name);

// Adds the names of the path's parts, leaving out each ".".
void bs_add_path_parts(bs_strings *parts, const char *path);

// Whether two paths are the same once each "." and each "folder/.." is taken out.
bool bs_same_spelling(const char *first, const char *second);
