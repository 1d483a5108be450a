// Runs a plan's commands: several at once, and only those whose words, program or inputs have changed.
#pragma once

#include "targets/toolchain.h"

typedef struct {
    int threads; // 0: one for each processor
    // Told of each command that was run, with all that it printed.
    void (*ran)(void *context, const bs_command *command, const char *printed);
    void *context;
    bs_strings read; // gathers the inputs of every command, whether it had to run or not
    size_t commands_run;
} bs_runner;

// Runs the commands from `first` on, and stops after the first that fails.
bool bs_run_commands(bs_runner *runner, const bs_plan *plan, size_t first, bs_diagnostics *diagnostics);

// The first command whose program is not installed, or NULL.
const bs_command *bs_find_missing_program(const bs_plan *plan);
