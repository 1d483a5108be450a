// Where each level of a compilation is dear: under the table, in --json, and as a page.
#pragma once

#include "targets/target.h"

#include <jansson.h>

void bs_report_worst_steps(const bs_result *result, bs_buffer *out);
json_t *bs_levels_json(const bs_result *result);
void bs_report_levels_page(const bs_target *target, const bs_result *result, const char *title,
                           bs_buffer *out);
