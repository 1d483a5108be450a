// Picks one version of each routine so that together they fit a number of bytes and cost least.
#pragma once

#include "base/diagnostics.h"

enum { BS_MOST_VERSIONS = 8 };

typedef struct {
    int count, chosen;
    int64_t cost[BS_MOST_VERSIONS];
    size_t bytes[BS_MOST_VERSIONS];
} bs_versions;

// Fails, naming the least that would do, if even the smallest versions are too large.
bool bs_fit_budget(bs_versions *routines, size_t count, size_t max_bytes, bs_diagnostics *diagnostics);
