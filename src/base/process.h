// Other programs. No shell stands between, so a word is always one argument.
// On Linux, none outlives its starter.
#pragma once

#include "base/buffer.h"

// The path of a program that is on the PATH, newly allocated; or NULL.
char *bs_find_program(const char *name);

// `words` begins with the program's path. Gathers all that it prints, and gives its exit status, or 128
// and the number of the signal that ended it.
int bs_run_program(const bs_strings *words, bs_buffer *printed);

// Starts it in `folder`, sharing this program's terminal unless it is `silenced`. Returns what the other two
// take.
int bs_start_program(const bs_strings *words, const char *folder, bool silenced);
int bs_await_program(int process);
void bs_stop_program(int process);
