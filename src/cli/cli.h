// What the subcommands share. All printing is done in this folder.
#pragma once

#include "base/arguments.h"
#include "base/file.h"
#include "folders.h"

typedef bs_option_tables cli_tables;

typedef struct {
    const char *name, *summary;
    const char *short_names; // each letter stands for the first option that begins with it
    void (*list_options)(cli_tables *tables);
    void (*print_help)(void);
    void (*run)(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics);
} cli_command;

// Each file NAME.c here that is a subcommand defines cli_NAME.
#define CLI_DECLARE(name) extern const cli_command cli_##name;
BS_COMMANDS(CLI_DECLARE)

// NULL if there is none.
const cli_command *cli_command_named(const char *name);

// Reads the arguments, runs the command, prints its warnings and error, and gives the exit status.
int cli_execute(const cli_command *command, int argc, char **argv);
// Runs one as part of another. The words follow its name, and override the defaults, which may be NULL.
void cli_perform(const cli_command *command, const bs_strings *words, const bs_settings *defaults,
                 bs_diagnostics *diagnostics);

// From the words that follow a command's name, and back.
bool cli_parse(const cli_command *command, const bs_strings *words, bs_settings *settings,
               bs_strings *operands, bs_diagnostics *diagnostics);
void cli_spell(const cli_command *command, const bs_settings *settings, bs_strings *words);

bool cli_has_inputs_and_output(const bs_settings *settings, const bs_strings *operands, const char *what,
                               bs_diagnostics *diagnostics);
void cli_print_options(const bs_option *options, const char *short_names);
void cli_add_diagnostics(bs_buffer *text, const bs_diagnostics *diagnostics);
void cli_print_diagnostics(const bs_diagnostics *diagnostics);

void cli_print_machine_options(void);

// On standard output, unless one of the files went there.
void cli_print_beside(const bs_files *files, const bs_buffer *text);

// A blank and the word, quoted if a shell would need that.
void cli_print_word(const char *word);

// A progress bar that appears on a terminal once a job has run for a moment. Several may share the line.
typedef struct {
    const char *subject; // one part of a build, which a log is also told of now and then; or NULL
    double started, drawn;
    bool visible;
} cli_progress;

cli_progress cli_progress_start(const char *subject);
void cli_progress_report(void *progress, const char *stage, size_t done, size_t total);
void cli_progress_clear(const cli_progress *progress);

// What to run for a path, newly allocated. The source of a game in assembly includes files that its build
// makes, so that game is built, and this is its image. NULL if the build fails.
char *cli_program_at(const char *path, bs_diagnostics *diagnostics);

// What `blitsmith compile` does. `progress` may be NULL.
void cli_compile_art(const bs_settings *settings, const bs_strings *operands, cli_progress *progress,
                     bs_diagnostics *diagnostics);

// What `blitsmith run --gdb` does.
void cli_serve_gdb(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics);
