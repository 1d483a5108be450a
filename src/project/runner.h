// Runs a plan's commands: several at once, and only those whose words, program or inputs have changed.
#pragma once

#include "project/ledger.h"
#include "targets/toolchain.h"

// What the program around a build does for it.
typedef struct {
    // Performs a command of Blitsmith's own, in this process, and adds its messages to `printed`. The
    // diagnostics' log must be left with what it read and wrote. Several threads call this at once.
    void (*perform)(void *context, const bs_command *command, bs_buffer *printed,
                    bs_diagnostics *diagnostics);
    // Told of each command that was run, with what it printed that the user should see.
    void (*ran)(void *context, const bs_command *command, const char *printed);
    void *context;
} bs_build_host;

typedef struct {
    // Given.
    bs_build_host host;
    int threads; // 0: one for each processor
    const bs_strings *include_folders;
    bs_ledger *ledger;

    size_t next;              // the first command that has not had its turn
    bs_strings read, written; // by every command, whether it had to run or not
    size_t commands_run;
    // The first command that failed. The host has not been told of it.
    const bs_command *failed;
    bs_status status;
    bs_buffer complaint;
} bs_runner;

// Runs the commands from `next` to before `end`. False if one failed, or if the diagnostics say why none ran.
bool bs_run_commands(bs_runner *runner, const bs_plan *plan, size_t end, bs_diagnostics *diagnostics);

// Starts again from the first command, and forgets a failure.
void bs_rewind_runner(bs_runner *runner);
void bs_runner_free(bs_runner *runner);

bool bs_is_own_command(const bs_command *command);

// The first command whose program is not installed, or NULL.
const bs_command *bs_find_missing_program(const bs_plan *plan);
