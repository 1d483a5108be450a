// What `profile` tells of a run: a table for people, JSON for scripts, and a page.
#pragma once

#include "report/profile.h"

// A long table is cut short unless `every_row` is set.
void bs_report_profile(const bs_profile *profile, bool every_row, bs_buffer *out);
void bs_report_profile_json(const bs_profile *profile, bs_buffer *out);
void bs_report_profile_page(const bs_profile *profile, const char *title, bs_buffer *out);
