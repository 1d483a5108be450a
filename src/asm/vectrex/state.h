// What the 6809's two dialects and its instructions share.
#pragma once

#include "asm/vectrex/dialect.h"

enum { M6809_NUMERIC_LABELS = 100 };
typedef enum { M6809_CODE, M6809_DATA, M6809_BSS, M6809_SECTIONS } bs_m6809_section;

typedef struct {
    bool has_direct_page;               // the source has said what DP holds
    int direct_page;                    // -1: nothing is to be assumed
    int numbered[M6809_NUMERIC_LABELS]; // how many of each have been defined so far
    bool emitting;                      // a line that makes bytes is being read
    uint32_t line_address;

    // Only AS09 changes these.
    bs_m6809_section section;
    uint32_t section_addresses[M6809_SECTIONS];
    bool keeps_jumps; // after NOOPT
    bool is_mapped[256];
    uint8_t character_map[256];
    char structure[128]; // the name of the open STRUCT, or ""
    int32_t field;       // the offset of its next field
} bs_m6809_assembly_state;

static inline bool bs_m6809_is_as09(const bs_assembler *as) {
    return as->dialect == &bs_as09_dialect;
}

// Until the line's end, "*" stays the address of its first byte.
static inline void bs_m6809_set_emitting(const bs_assembler *as, bool emitting) {
    bs_m6809_assembly_state *state = as->state;
    state->emitting = emitting;
    state->line_address = as->address;
}

// ---- instructions.c ----

// False if the line's operation is no instruction.
bool bs_m6809_assemble_instruction(bs_assembler *as);
bool bs_m6809_is_inherent(const char *name, size_t length);

// Whether the value fits 1 or 2 bytes, signed or not. AS09 drops the top bits, so there it only warns.
bool bs_m6809_fits(bs_assembler *as, const char *at, bs_value value, int size, const char *what);

// ---- dialect.c ----

extern const bs_directive bs_m6809_directives[];
bool bs_m6809_is_local(const char *name, size_t length);
bool bs_m6809_own_label(bs_assembler *as);
bool bs_m6809_read_term(bs_assembler *as, const char **at, bs_value *value);
bool bs_m6809_read_known(bs_assembler *as, int32_t *number); // the line's one operand
bool bs_m6809_is_true(bs_assembler *as);                     // the same, as a condition
bool bs_m6809_write_image(const bs_assembly *assembly, const char *path, bs_buffer *image,
                          bs_diagnostics *diagnostics);

// C's, and = for ==.
extern const bs_operator bs_m6809_operators[];
