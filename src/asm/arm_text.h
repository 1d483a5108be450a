// Assembles the few routines that the compiler does not generate, so that they can be read as assembly.
//
// It knows a small part of GNU's syntax: a line has a label, one instruction and an @ comment, each optional.
// `ldr r0, =X` loads a literal. `.if X`, `.else` and `.endif` do not nest. There are no expressions. The text
// is our own, so a line that it cannot read becomes an undefined instruction, which no proof gets past.
#pragma once

#include "asm/arm_code.h"
#include "base/buffer.h"

// A name for a number or, in a literal, for a symbol.
typedef struct {
    const char *name; // NULL ends the list
    int32_t value;
    const char *symbol;
} bs_arm_constant;

// Adds the literals and then the instructions, and returns the index of the first instruction. A branch to a
// name that is no label goes to that symbol. `strings` keeps the symbols and comments.
size_t bs_arm_assemble(bs_arm_code *code, const char *source, const bs_arm_constant *constants,
                       bs_strings *strings);
