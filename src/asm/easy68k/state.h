// What the parts of the EASy68K dialect share.
#pragma once

#include "asm/m68000/instructions.h"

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

void bs_easy_open_block(bs_assembler *as);
void bs_easy_close_block(bs_assembler *as);
void bs_easy_end_blocks(bs_assembler *as);
