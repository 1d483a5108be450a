// What the parts of the EASy68K dialect share.
#pragma once

#include "asm/dialect.h"
#include "cpu/m68000_forms.h"

enum { EASY_SECTIONS = 16 };

// A structured statement that is still open.
typedef struct {
    const char *opener, *closer;
    char *place;
    int top, exit;        // its labels
    char *step, *compare; // lines for its end
    char branch[8];
} easy_block;

typedef struct {
    uint32_t sections[EASY_SECTIONS], resume;
    int section;
    bool bit_fields, has_entry;
    BS_VECTOR(easy_block) blocks;
    int labels;
} easy_state;

typedef struct {
    const char *at;
    bs_m68_mode mode;
    int number;     // of its register: D0 is 0 and A0 is 8
    uint16_t index; // the top of its extension word
    bs_value value;
    bool stays_long; // "#1.L" is never made quick
    bool has_field;
    uint16_t field;
} easy_operand;

// -1 if no register is named here.
int bs_easy_register(const bs_assembler *as, const char *at);
bool bs_easy_operand(bs_assembler *as, const char **at, easy_operand *operand);
bool bs_easy_is_list(bs_assembler *as, const char *at);
bool bs_easy_list(bs_assembler *as, const char **at, bs_value *list);

// -1 if these letters are no condition.
int bs_easy_condition(const char *name, size_t length);
bool bs_easy_instruction(bs_assembler *as);
void bs_easy_align(bs_assembler *as);

void bs_easy_open_block(bs_assembler *as);
void bs_easy_close_block(bs_assembler *as);
void bs_easy_end_blocks(bs_assembler *as);
