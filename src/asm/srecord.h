// Motorola S-records, as EASy68K's .S68 files hold them.
#pragma once

#include "asm/assembler.h"

// Lines break where EASy68K's own assembler breaks them.
void bs_write_srecords(const bs_assembly *assembly, bs_buffer *out);

bool bs_looks_like_srecords(const bs_buffer *contents);

// Fills the segments, the entry, and the headers that follow EASy68K's own. `text` is tidied, and is cut up.
bool bs_read_srecords(const char *path, char *text, bs_assembly *assembly, bs_diagnostics *diagnostics);
