// Assembly is drafted once, in EASy68K's dialect, and then spelled for either assembler. In a draft, "@N"
// is a private label, "[X]" is a long address, and a label that ends in a colon is exported.
#pragma once

#include "base/buffer.h"
#include "base/settings.h"

typedef enum { EASY_X68, EASY_GNU } easy_syntax;

// From --syntax, or else from the name of the output, which may be NULL.
bool bs_easy_read_syntax(const bs_settings *settings, const char *output, easy_syntax *syntax,
                         bs_diagnostics *diagnostics);
// Adds whole lines with Windows' line ends, as EASy68K's editor saves them.
void bs_easy_add_with_returns(const char *text, bs_buffer *out);

typedef struct {
    bs_buffer text;
    int labels;
    bool for_c; // routines take their arguments from the stack, and keep D2 and up
} easy_draft;

// Lines are parted by newlines, and all but labels and comments begin with a blank.
void bs_easy_say(easy_draft *draft, const char *format, ...) BS_PRINTF(2, 3);

// The first of `count` numbers for labels.
static inline int easy_new_labels(easy_draft *draft, int count) {
    return (draft->labels += count) - count;
}

// What a routine does first and last. One that is `placed` finds its x and y in D3 and D4.
void bs_easy_enter(easy_draft *draft, const char *name, bool placed);
void bs_easy_leave(easy_draft *draft);

// Private labels begin with `stem` where they cannot be hidden.
void bs_easy_spell(const easy_draft *draft, easy_syntax syntax, const char *stem, bs_buffer *out);
