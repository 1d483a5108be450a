// The host's clock and terminal.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// From an arbitrary start. Nothing that is compiled may depend on it.
double bs_seconds(void);
bool bs_is_terminal(FILE *stream);
