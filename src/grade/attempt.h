// One case on one submission's machine: running it, and judging how it ended.
#pragma once

#include "grade/grade.h"
#include "machines/machine.h"

enum { BS_MOST_REGISTERS = 32 };

typedef struct {
    const bs_case *asked;
    bs_machine *machine;
    bs_verdict *verdict;
    bs_buffer output;
    uint32_t preserved;                 // a bit for each register
    uint32_t before[BS_MOST_REGISTERS]; // as the routine or the program began
} bs_attempt;

// The machine is as it was opened.
void bs_run_case(const bs_case *asked, bs_machine *machine, bs_verdict *verdict);

// For a run that came to its proper end.
void bs_check_expectations(bs_attempt *attempt);
