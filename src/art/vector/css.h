// What browsers read in an SVG's styles and librsvg does not. Left alone, it would hide a stroke in silence.
#pragma once

#include "base/buffer.h"

typedef struct {
    char *name, *value;
} bs_css_variable;

typedef struct {
    BS_VECTOR(bs_css_variable) variables; // the file's, and then those of the open elements, innermost last
    size_t in_file;                       // how many are the file's
    size_t work;
    bs_strings notes; // of what could not be followed, each once
} bs_css;

// Adds each "--name: value" in the text.
void bs_css_define(bs_css *css, const char *text);

// Forgets all but the first `count`.
void bs_css_forget(bs_css *css, size_t count);

// The text with each var() and each colour of a newer kind replaced. Newly allocated.
char *bs_css_resolve(bs_css *css, const char *text);

// Takes a property out of a style attribute, and returns its value, newly allocated; NULL if it has none.
char *bs_css_take(char *style, const char *property);

// A list of transforms as one matrix a, b, c, d, e, f. False if it is none.
bool bs_css_read_transform(const char *text, double matrix[6]);
void bs_css_free(bs_css *css);
