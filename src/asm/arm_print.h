// Spells ARM code for GNU as, which assembles it to the same words.
#pragma once

#include "asm/arm_program.h"

// By their numbers in an instruction.
extern const char *const bs_arm_condition_names[16], *const bs_arm_register_names[16],
                                                         *const bs_arm_shift_names[4];

// One instruction. What it refers to in its own list is called .L and that word's index plus `first_label`.
void bs_arm_spell(const bs_arm_code *code, size_t index, size_t first_label, bs_buffer *out);

void bs_arm_print(const bs_arm_program *program, bs_buffer *out);
