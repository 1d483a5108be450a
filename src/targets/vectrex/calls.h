// Functions for C: each takes its arguments as the compiler passes them, keeps U and Y, and calls a routine.
#pragma once

#include "targets/vectrex/build.h"

enum { VX_FUNCTION_BYTES = 24 }; // at most

// Its C name is `owner` and `ending`, and its label has an underscore before that.
typedef struct {
    const char *owner, *ending;
    const char *routine; // that it calls, unless it takes a frame
    bool takes_place;    // y and x, which come first
    bool takes_frame, takes_level;
} vx_function;

typedef BS_VECTOR(vx_function) vx_functions;

// None unless the options name a compiler.
vx_functions bs_vx_list_functions(const vx_build *build, bool with_runtime);
void bs_vx_write_function(const vx_build *build, const vx_function *function, vx_code *code);

// The header that declares the output's functions, constants and tables.
void bs_vx_write_header(const vx_build *build, bs_buffer *header);
