// The two files that compiling and converting both write: GNU assembly, and a C header beside it.
#pragma once

#include "targets/gba/build.h"

// Refuses another assembler's syntax, and a name that would be the header's too.
bool bs_gba_check_output(const bs_settings *settings, bs_diagnostics *diagnostics);

// Takes over `header`. Standard output gets the assembly alone.
void bs_gba_add_output(const char *path, const char *heading, const bs_arm_program *program, bs_buffer header,
                       bs_files *files);

// The same for a linked build, if its request has an output. Also sets the result's `total_bytes`.
void bs_gba_add_compiled_output(const gba_build *build, bs_buffer header, bs_result *result);
