// What `compile` tells of its work: a table for people, JSON for scripts, a page, and a rule for Make.
#pragma once

#include "targets/target.h"

// A long table is cut short unless `every_row` is set.
void bs_report_table(const bs_target *target, const bs_result *result, bool every_row, bs_buffer *out);
void bs_report_json(const bs_target *target, const bs_result *result, bs_buffer *out);
void bs_report_page(const bs_target *target, const bs_result *result, const char *title, bs_buffer *out);
void bs_report_palette(const bs_result *result, bs_buffer *out);
