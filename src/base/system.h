// The host's clock, terminal and loader.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// From an arbitrary start. Nothing that is compiled may depend on it.
double bs_seconds(void);
void bs_sleep(double seconds);
bool bs_is_terminal(FILE *stream);

// Both are newly allocated. The second is a file or folder that comes with the program, such as "kit",
// whether the program is installed or in its build folder; or NULL.
char *bs_program_path(void);
char *bs_installed_path(const char *name);

// Where a program of that name keeps this user's data. Newly allocated; it may not exist yet.
char *bs_user_data_folder(const char *program);

// Whether the program was built with a module, which is quicker to find out than loading it.
bool bs_has_module(const char *file, const char *symbol);

// A symbol of a module that comes with the program, or that lies on the run path of another program
// which links the library; or, with BLITSMITH_LINK_MODULES, of one that is linked in. On failure, NULL and
// why.
const void *bs_load_module(const char *file, const char *symbol, const char **reason);
