// The 6809 as lwasm and asm6809 both write it.
#pragma once

#include "asm/dialect.h"

enum { M6809_NUMERIC_LABELS = 100 };

typedef struct {
    int direct_page;                    // -1: none is assumed
    int numbered[M6809_NUMERIC_LABELS]; // how many of each have been defined so far
} bs_m6809_assembly_state;

extern const bs_dialect bs_vectrex_dialect;

// False if the line's operation is no instruction.
bool bs_m6809_assemble_instruction(bs_assembler *as);
