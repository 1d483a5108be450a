// What the rest of this folder asks of an operating system. src/base/posix supplies it, with process.h and
// typing.h; ports/wasm/host.c supplies all three by way of JavaScript. No other folder includes this.
// A function that fails sets errno. Paths are UTF-8, and those that are returned are newly allocated.
#pragma once

#include "base/memory.h"

#include <stdio.h>

typedef enum { BS_HOST_NOTHING, BS_HOST_FILE, BS_HOST_FOLDER, BS_HOST_OTHER } bs_host_kind;

typedef struct {
    bs_host_kind kind;
    uint64_t size;
    int64_t changed;         // as bs_now counts. Moving an older file into place changes it too
    uint64_t device, number; // together they tell files apart, unless `number` is 0
    unsigned permissions;
} bs_host_facts;

// Of what a link leads to, or of the link itself.
bs_host_facts bs_host_examine(const char *path, bool follow_link);

// The mode is "rb", "wb" or "wbx".
FILE *bs_host_open(const char *path, const char *mode);
bool bs_host_may_write(const char *path);
bool bs_host_set_permissions(const char *path, unsigned permissions);

// Replaces `to` in one step.
bool bs_host_rename(const char *from, const char *to);
bool bs_host_remove(const char *path);
bool bs_host_make_folder(const char *path);
bool bs_host_enter_folder(const char *path);

// Adds the names in any order, without "." and "..".
void bs_host_list_folder(const char *path, bs_strings *names);

// The whole path of something that exists, with no link in it; or NULL.
char *bs_host_real_path(const char *path);

// Waits until no other process has the folder. Gives what bs_host_unlock takes.
int bs_host_lock(const char *folder);
void bs_host_unlock(int lock);

int64_t bs_host_calendar_nanoseconds(void);
double bs_host_steady_seconds(void);
void bs_host_sleep(double seconds);

int bs_host_processors(void);
bool bs_host_is_terminal(FILE *stream);
char *bs_host_program_path(void);

// The folder in which this user's programs keep their data.
char *bs_host_data_folder(void);

// A symbol of a shared library. On failure, NULL and why.
const void *bs_host_load(const char *path, const char *symbol, const char **reason);
