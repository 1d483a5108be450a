// The two files that compiling and converting both write: GNU assembly, and a C header beside it.
#pragma once

#include "asm/arm_program.h"
#include "base/file.h"
#include "base/settings.h"

// Refuses another assembler's syntax, and a name that would be the header's too.
bool bs_gba_check_output(const bs_settings *settings, bs_diagnostics *diagnostics);

// Takes over `header`. Standard output gets the assembly alone.
void bs_gba_add_output(const char *path, const char *heading, const bs_arm_program *program, bs_buffer header,
                       bs_files *files);
