// Options in, and messages out.
#include "base/text.h"
#include "cli/cli.h"
#include "machines/machine.h"

#include <stdio.h>

enum { HELP_COLUMN = 30 };

static bs_option_tables tables_of(const cli_command *command) {
    static const bs_option help[] = {{.name = "help"}, {0}};
    bs_option_tables tables = {0};
    *BS_APPEND(tables) = help;
    command->list_options(&tables);
    return tables;
}

bool cli_parse(const cli_command *command, const bs_strings *words, bs_settings *settings,
               bs_strings *operands, bs_diagnostics *diagnostics) {
    bs_option_tables tables = tables_of(command);
    char *letters = bs_format("h%s", command->short_names);
    bool good = bs_parse_arguments(&tables, letters, words, settings, operands, diagnostics);
    free(letters);
    free(tables.at);
    return good;
}

void cli_spell(const cli_command *command, const bs_settings *settings, bs_strings *words) {
    bs_option_tables tables = tables_of(command);
    bs_spell_arguments(&tables, settings, words);
    free(tables.at);
}

bool cli_has_inputs_and_output(const bs_settings *settings, const bs_strings *operands, const char *what,
                               bs_diagnostics *diagnostics) {
    if (!operands->count)
        return bs_bad_usage(diagnostics, "name %s to read.", what);
    return bs_setting(settings, "output") || bs_bad_usage(diagnostics, "name the output with -o.");
}

void cli_print_options(const bs_option *options, const char *short_names) {
    for (const bs_option *option = options; option->name; option++) {
        const bs_option *first = options;
        while (first->name[0] != option->name[0])
            first++;
        int width = first == option && strchr(short_names, option->name[0])
                        ? printf("  -%c, ", option->name[0])
                        : printf("  ");
        width += printf("--%s %s", option->name, option->argument ? option->argument : "");
        printf("%*s%s%s\n", BS_MAX(HELP_COLUMN - width, 2), "", option->help,
               option->repeats == BS_REPEATED ? "; may be repeated" : "");
    }
}

void cli_print_machine_options(void) {
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++) {
        if ((*type)->options->name)
            printf("\nFor %s:\n", (*type)->images);
        cli_print_options((*type)->options, "");
    }
}

void cli_print_beside(const bs_files *files, const bs_buffer *text) {
    FILE *stream = stdout;
    BS_EACH(const bs_file, file, *files)
        if (bs_is_standard_stream(file->path) || strcmp(file->path, "/dev/stdout") == 0)
            stream = stderr;
    fputs(bs_buffer_text(text), stream);
    fflush(stream);
}

static void add_message(bs_buffer *text, const char *prefix, const char *message) {
    char *printable = bs_printable(message);
    bs_buffer_printf(text, "blitsmith: %s%s\n", prefix, printable);
    free(printable);
}

void cli_add_diagnostics(bs_buffer *text, const bs_diagnostics *diagnostics) {
    BS_EACH(char *, warning, diagnostics->warnings)
        add_message(text, "warning: ", *warning);
    BS_EACH(char *, error, diagnostics->earlier_errors)
        add_message(text, "", *error);
    if (diagnostics->error)
        add_message(text, "", diagnostics->error);
}

void cli_print_diagnostics(const bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    cli_add_diagnostics(&text, diagnostics);
    fputs(bs_buffer_text(&text), stderr);
    bs_buffer_free(&text);
}

void cli_print_word(const char *word) {
    char *printable = bs_printable(word);
    const char *quote = !*word || strpbrk(word, " !\"#$&'()*;<>?[\\]^`{|}~") ? "'" : "";
    printf(" %s", quote);
    for (const char *c = printable; *c; c++)
        printf(*c == '\'' ? "'\\%c'" : "%c", *c);
    fputs(quote, stdout);
    free(printable);
}

void cli_perform(const cli_command *command, const bs_strings *words, const bs_settings *defaults,
                 bs_diagnostics *diagnostics) {
    bs_settings settings = {0};
    bs_strings operands = {0};
    if (cli_parse(command, words, &settings, &operands, diagnostics)) {
        if (defaults)
            bs_settings_add_defaults(&settings, defaults);
        if (bs_setting(&settings, "help"))
            command->print_help();
        else
            command->run(&settings, &operands, diagnostics);
    }
    bs_strings_free(&operands);
    bs_settings_free(&settings);
}

int cli_execute(const cli_command *command, int argc, char **argv) {
    bs_file_log files = {0};
    bs_diagnostics diagnostics = {.files = &files};
    cli_perform(command, &(bs_strings){.at = argv + 1, .count = (size_t)argc - 1}, NULL, &diagnostics);
    cli_print_diagnostics(&diagnostics);
    bs_status status = diagnostics.status;
    if (status == BS_BAD_USAGE)
        fprintf(stderr, "See: blitsmith %s --help\n", command->name);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&files);
    return (int)status;
}
