// The host's clock, terminal and loader.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// From an arbitrary start. Nothing that is compiled may depend on it.
double bs_seconds(void);
void bs_sleep(double seconds);
bool bs_is_terminal(FILE *stream);

// A symbol of a module that lies beside the program. On failure, NULL and why.
const void *bs_load_module(const char *file, const char *symbol, const char **reason);
