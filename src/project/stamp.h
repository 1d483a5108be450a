// How a build knows that a command need not run again.
//
// One that succeeds leaves a stamp: a hash, and a line for each file that it read or wrote. The hash covers
// its words, its program, the contents of what it read, and any file that would now be found in place of one
// of those. The stamp is removed before the command starts, so one that was cut short runs again.
#pragma once

#include "targets/toolchain.h"

typedef struct {
    const bs_command *command;
    const char *program; // its path
    const bs_strings *include_folders;
    bs_strings read, written;
} bs_stamp;

// Newly allocated.
char *bs_stamp_path(const bs_command *command);

// Fills `read` and `written` from the last run's stamp.
bool bs_is_up_to_date(bs_stamp *stamp);

// Forgets all but what the command itself names.
void bs_reset_stamp(bs_stamp *stamp);

// Adds the prerequisites of the first rule in the command's depfile, if it has one.
void bs_read_depfile(bs_stamp *stamp);

// An input that was saved after `started` may have been read before that, so then no stamp is written.
void bs_write_stamp(const bs_stamp *stamp, int64_t started);
void bs_stamp_free(bs_stamp *stamp);
