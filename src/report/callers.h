// What `profile` tells of its call tree.
#pragma once

#include "report/profile.h"

#include <jansson.h>

// For each routine, the dearest first, a line for each place that calls it.
void bs_report_callers(const bs_profile *profile, bool every_row, bs_buffer *out);
json_t *bs_callers_json(const bs_profile *profile);

// The outermost routines, each as {name, total, children}. Calls of one routine from one other are joined.
json_t *bs_flame_json(const bs_profile *profile);
