// The compiler writes one plain form of source, which lwasm and asm6809 both read. This respells it for
// others.
#pragma once

#include "targets/vectrex/build.h"

// Each part is "" if it is missing. They all point into `text`.
typedef struct {
    char *text;
    const char *label, *operation, *operand;
    const char *comment; // from its semicolon on
} vx_line;

typedef BS_VECTOR(vx_line) vx_lines;

vx_lines bs_vx_split_lines(const char *source);
void bs_vx_lines_free(vx_lines *lines);
bool bs_vx_is_constant(const vx_line *line);

// For --syntax as09: it still assembles alone, and is what the proof assembles.
void bs_vx_spell_as09(const char *source, bs_buffer *out);

// The output in the syntax that the options ask for, and as an object module if C is to call it.
void bs_vx_spell_output(const vx_build *build, bs_buffer *out);
