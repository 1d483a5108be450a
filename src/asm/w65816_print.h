// Writes a linked 65816 program as an assembler's source, or as bytes and a list of symbols.
#pragma once

#include "asm/w65816_program.h"
#include "base/file.h"

#define W65_SYNTAX_NAMES "merlin|ca65|orca|64tass|binary"
typedef enum { W65_MERLIN, W65_CA65, W65_ORCA, W65_64TASS, W65_BINARY } bs_w65_syntax;

// A byte that every file of a program must have the same. ca65 with ld65, and 64tass, refuse files that
// differ.
typedef struct {
    const char *name;
    int value, usual;
} bs_w65_agreement;

typedef struct {
    bs_w65_syntax syntax;
    const char *path;    // further files are named after it
    const char *segment; // for ca65 and ORCA/M; later banks add their number
    const bs_w65_code *heading;
    const bs_w65_agreement *agreement; // or NULL
} bs_w65_printing;

bool bs_w65_print(const bs_w65_program *program, const bs_w65_printing *how, bs_files *files,
                  bs_diagnostics *diagnostics);
