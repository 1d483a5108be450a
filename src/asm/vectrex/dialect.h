// The 6809 as lwasm and asm6809 both write it.
#pragma once

#include "asm/dialect.h"

enum { M6809_NUMERIC_LABELS = 100 };

typedef struct {
    int direct_page;                    // -1: none is assumed
    int numbered[M6809_NUMERIC_LABELS]; // how many of each have been defined so far
    bool emitting;                      // a line that makes bytes is being read
    uint32_t line_address;
} bs_m6809_assembly_state;

extern const bs_dialect bs_vectrex_dialect;

// Until the line's end, "*" stays the address of its first byte.
static inline void bs_m6809_set_emitting(const bs_assembler *as, bool emitting) {
    bs_m6809_assembly_state *state = as->state;
    state->emitting = emitting;
    state->line_address = as->address;
}

// False if the line's operation is no instruction.
bool bs_m6809_assemble_instruction(bs_assembler *as);
