// What art tells a game besides its pixels: in the program for assembly, and as a header for cc65.
#pragma once

#include "art/tables.h"
#include "asm/w65816_program.h"

void bs_iigs_add_tables(const bs_tables *tables, bs_w65_program *program, bs_diagnostics *diagnostics);

// `name` begins the header's guard.
void bs_iigs_write_table_header(const bs_tables *tables, const char *name, bs_buffer *out);
