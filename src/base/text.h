// Small jobs on text: numbers, lines and words, and making users' text safe to write.
#pragma once

#include "base/memory.h"

bool bs_equal_ignoring_case(const char *a, const char *b);
int bs_compare_ignoring_case(const char *a, const char *b);
bool bs_starts_with(const char *text, const char *beginning);

typedef enum {
    BS_EXACT_CASE,
    BS_ANY_CASE,
    BS_AS_A_SHELL, // in the exact case; [a-z] and [!a-z] are classes, and a backslash makes the next
                   // character plain
} bs_matching;

// In the pattern, * stands for any run of characters and ? for any one.
bool bs_matches(const char *pattern, const char *text, bs_matching how);

// The whole of `text` as a number: decimal, or hexadecimal after "$" or "0x".
bool bs_parse_number(const char *text, int64_t *value);

// Cuts the next line out of the text at `*rest`, without its blanks at either end. NULL at the end.
char *bs_next_line(char **rest);

// Cuts out the next word between any of `separators`. NULL at the end.
char *bs_next_word(char **rest, const char *separators);

// Adds the words between blanks. One in double quotes may have blanks of its own.
void bs_add_words(bs_strings *words, const char *text);
bool bs_has_string(const bs_strings *strings, const char *text);

// Adds a copy, unless the text is there already or is empty.
void bs_add_once(bs_strings *strings, const char *text);

// A name that every assembler and C take: ASCII letters, digits and underscores, a letter first.
char *bs_symbol_from(const char *text);

// A copy for a comment or a terminal: control characters become "?".
char *bs_printable(const char *text);

// The entry of a NULL-ended list that `word` is probably a mistyping of, or NULL.
const char *bs_nearest_word(const char *word, const char *const *candidates);
