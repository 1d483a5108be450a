// What all of the source that is written for EASy68K has in common.
#pragma once

#include "asm/m68000/draft.h"
#include "base/settings.h"

// From --syntax, or else from the name of the output, which may be NULL.
bool bs_easy_read_syntax(const bs_settings *settings, const char *output, bs_m68_syntax *syntax,
                         bs_diagnostics *diagnostics);
// Adds whole lines with Windows' line ends, as EASy68K's editor saves them.
void bs_easy_add_with_returns(const char *text, bs_buffer *out);

// What a routine does first and last. `label` is as a draft has it.
// One that is `placed` finds its x and y in D3 and D4.
void bs_easy_enter(bs_m68_draft *draft, const char *label, bool placed);
void bs_easy_leave(bs_m68_draft *draft);

// The rules that hold for every routine.
void bs_easy_end_heading(bs_m68_draft *draft);

// ".h", if the settings ask for a header beside the output; else NULL.
const char *bs_easy_side_extension(const bs_settings *settings);
