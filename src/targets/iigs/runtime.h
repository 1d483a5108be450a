// The two calling conventions: the code round a batch of routines, and round one routine.
#pragma once

#include "targets/iigs/build.h"

// A batch's stack grows down from the top of the work page.
static inline int bs_iigs_batch_stack(const iigs_options *options) {
    return options->work_page + 0xFD;
}

void bs_iigs_write_runtime(const iigs_build *build, bs_w65_code *code);

// Adds a body that expects the address in A and carry clear, with the way in and the way out.
void bs_iigs_wrap(const iigs_build *build, const bs_w65_code *body, bool moves_stack, bs_w65_code *code);

// The comment at the top of the output.
void bs_iigs_write_heading(const iigs_build *build, bs_w65_code *code);
