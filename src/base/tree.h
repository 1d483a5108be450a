// A tree of files as a build sees it: folders, patterns of names, and when files changed.
#pragma once

#include "base/diagnostics.h"
#include "base/path.h"

bool bs_is_folder(const char *path);

// With any parents that it lacks.
bool bs_make_folder(const char *path, bs_diagnostics *diagnostics);
bool bs_enter_folder(const char *path, bs_diagnostics *diagnostics);

// Newly allocated.
char *bs_absolute_path(const char *path);

// Adds what a pattern such as "art/*.png" matches, in order and in any letter case, and says how many.
// The pattern is taken within `folder`, which may be NULL and is never itself a pattern.
size_t bs_add_matches(bs_strings *paths, const char *folder, const char *pattern);

// Adds every file in or below the folder, hidden ones too, by its path from there.
void bs_add_files_below(bs_strings *paths, const char *folder);

// Nanoseconds of the calendar's clock. A file that does not exist changed at 0.
int64_t bs_now(void);
int64_t bs_changed_at(const char *path);

// Waits until no other process has the folder. Returns what bs_unlock_folder takes.
int bs_lock_folder(const char *path);
void bs_unlock_folder(int lock);
