// The 68000's instructions in Motorola's syntax, for any dialect that has them.
#pragma once

#include "asm/dialect.h"
#include "cpu/m68000_forms.h"

typedef struct {
    const char *at;
    bs_m68_mode mode;
    int number;     // of its register: D0 is 0 and A0 is 8
    uint16_t index; // the top of its extension word
    bs_value value;
    bool stays_long; // "#1.L" is never made quick
    bool has_field;
    uint16_t field;
} bs_m68_written_operand;

// -1 if no register is named here.
int bs_m68_read_register(const bs_assembler *as, const char *at);
bool bs_m68_read_operand(bs_assembler *as, const char **at, bs_m68_written_operand *operand);
bool bs_m68_is_list(bs_assembler *as, const char *at);
bool bs_m68_read_list(bs_assembler *as, const char **at, bs_value *list);

// -1 if these letters are no condition.
int bs_m68_read_condition(const char *name, size_t length);

// Moves on to an even address, and gives the line's label that.
void bs_m68_align(bs_assembler *as);

// False if the line's operation is no instruction. The 68020's bit fields are assembled unless there is a
// `refusal`, which is then the error for one.
bool bs_m68_assemble_line(bs_assembler *as, const char *refusal);
