// The debugger's commands as a person types them, with gdb's usual words, and its answers as text.
#pragma once

#include "debug/debugger.h"

typedef struct {
    bs_debugger *debugger;
    int level;      // of the call stack, that `list` and `frame` are about
    int repeats;    // of the motion under way, after this one
    char *repeated; // what an empty line does; or NULL
    bs_strings displays;
    uint32_t listed_file;
    int listed_to; // the line at which `list` goes on; 0 to start afresh
    bool quits;
    int goal; // the number of the breakpoint that `advance` runs to, or 0
} bs_commands;

// Adds its answer to `out`. If it begins a motion, the debugger is moving afterwards. False on an error.
bool bs_obey(bs_commands *commands, const char *line, bs_buffer *out, bs_diagnostics *diagnostics);

// Once that motion has stopped: says where and why; or begins it again, if it was given a count.
void bs_after_motion(bs_commands *commands, bs_buffer *out);
void bs_commands_free(bs_commands *commands);

// The name of each command, for completion. NULL past the last.
const char *bs_command_name(size_t index);
