// What the subcommands share. All printing is done in this folder.
#pragma once

#include "base/settings.h"

typedef struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} cli_command;

extern const cli_command cli_compile;

// Sorts the arguments into options and operands. The tables end with a NULL.
// Each letter of `short_names` stands for the first option that begins with it. Every command has --help.
bool cli_parse(int argc, char **argv, const bs_option *const *tables, const char *short_names,
               bs_settings *settings, bs_strings *operands, bs_diagnostics *diagnostics);
void cli_print_options(const bs_option *options, const char *short_names);

// Prints the warnings and the error, and gives the exit status.
int cli_finish(const char *command, const bs_diagnostics *diagnostics);

// A progress bar that appears on a terminal once a job has run for a moment.
typedef struct {
    double started, drawn;
    bool visible;
} cli_progress;

cli_progress cli_progress_start(void);
void cli_progress_report(void *progress, const char *stage, size_t done, size_t total);
void cli_progress_clear(const cli_progress *progress);
