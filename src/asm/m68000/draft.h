// The printer of 68000 code. It is drafted once, in Motorola's syntax, and then spelled for either kind of
// assembler. In a draft, "@N" is a private label, "[X]" is a long address, and a label that ends in a colon
// is exported.
#pragma once

#include "base/buffer.h"

typedef enum { M68_MOTOROLA, M68_GNU } bs_m68_syntax;

typedef struct {
    bs_buffer text;
    int labels;
    bool for_c; // routines take their arguments from the stack, and keep D2 and up
} bs_m68_draft;

// Lines are parted by newlines, and all but labels and comments begin with a blank.
void bs_m68_say(bs_m68_draft *draft, const char *format, ...) BS_PRINTF(2, 3);

// The first of `count` numbers for labels.
static inline int bs_m68_new_labels(bs_m68_draft *draft, int count) {
    int first = draft->labels;
    draft->labels += count;
    return first;
}

// Values that are written several to a line. It starts with only its draft and its size: 'b', 'w' or 'l'.
typedef struct {
    bs_m68_draft *draft;
    char size;
    int on_line;
} bs_m68_data;

void bs_m68_add_datum(bs_m68_data *data, const char *format, ...) BS_PRINTF(2, 3);
// Ends the line, if one is open. More values may follow.
void bs_m68_end_data(bs_m68_data *data);

// Private labels begin with `stem` where they cannot be hidden.
void bs_m68_spell(const bs_m68_draft *draft, bs_m68_syntax syntax, const char *stem, bs_buffer *out);
