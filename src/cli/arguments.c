// Options in, and messages out.
#include "base/text.h"
#include "cli/cli.h"
#include "machines/machine.h"

#include <getopt.h>
#include <stdio.h>

enum { FIRST_LONG = 256, HELP_COLUMN = 30 };

typedef BS_VECTOR(struct option) option_list;

static void refuse(const option_list *options, const char *argument, int found, bs_diagnostics *diagnostics) {
    if (optopt) {
        const char *name =
            optopt < FIRST_LONG ? (char[]){(char)optopt, 0} : options->at[optopt - FIRST_LONG].name;
        bs_report(diagnostics, BS_BAD_USAGE, "%s%s %s.", optopt < FIRST_LONG ? "-" : "--", name,
                  found == ':'          ? "needs a value"
                  : optopt < FIRST_LONG ? "is not an option"
                                        : "takes no value");
        return;
    }
    const char **names = bs_alloc(options->count, sizeof(char *));
    for (size_t i = 0; i < options->count; i++)
        names[i] = options->at[i].name;
    char *typed = bs_format("%.*s", (int)strcspn(argument + 2, "="), argument + 2);
    const char *nearest = bs_nearest_word(typed, names);
    if (nearest)
        bs_report(diagnostics, BS_BAD_USAGE, "--%s is not an option. Did you mean --%s?", typed, nearest);
    bs_report(diagnostics, BS_BAD_USAGE, "--%s is not an option.", typed);
    free(typed);
    free(names);
}

static const struct option *by_letter(const option_list *options, int letter) {
    const struct option *option = options->at;
    while (option->name[0] != letter)
        option++;
    return option;
}

static bool is_listed(const option_list *options, const char *name) {
    BS_EACH(const struct option, option, *options)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

static bool parse(const cli_command *command, int argc, char **argv, bs_settings *settings,
                  bs_strings *operands, bs_diagnostics *diagnostics) {
    const char *short_names = command->short_names;
    option_list options = {0};
    cli_tables tables = {0};
    command->list_options(&tables);
    *BS_APPEND(options) = (struct option){"help", no_argument, NULL, FIRST_LONG};
    for (size_t i = 0; i < tables.count; i++)
        for (const bs_option *option = tables.at[i]; option->name; option++) {
            int number = FIRST_LONG + (int)options.count;
            if (!is_listed(&options, option->name))
                *BS_APPEND(options) = (struct option){
                    option->name, option->argument ? required_argument : no_argument, NULL, number};
        }
    free(tables.at);
    (void)BS_APPEND(options);
    char letters[32] = ":h", *end = letters + 2;
    for (; *short_names; short_names++) {
        *end++ = *short_names;
        if (by_letter(&options, *short_names)->has_arg)
            *end++ = ':';
    }
    for (int found; diagnostics->status == BS_OK &&
                    (found = getopt_long(argc, argv, letters, options.at, NULL)) != -1;) {
        if (found == '?' || found == ':')
            refuse(&options, argv[optind - 1], found, diagnostics);
        else
            bs_settings_set(settings,
                            found < FIRST_LONG ? by_letter(&options, found)->name
                                               : options.at[found - FIRST_LONG].name,
                            optarg ? optarg : "");
    }
    for (int i = optind; i < argc; i++)
        bs_strings_add(operands, "%s", argv[i]);
    free(options.at);
    return diagnostics->status == BS_OK;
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
        printf("%*s%s\n", BS_MAX(HELP_COLUMN - width, 2), "", option->help);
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

static void say(const char *prefix, const char *message) {
    char *printable = bs_printable(message);
    fprintf(stderr, "blitsmith: %s%s\n", prefix, printable);
    free(printable);
}

void cli_print_diagnostics(const bs_diagnostics *diagnostics) {
    BS_EACH(char *, warning, diagnostics->warnings)
        say("warning: ", *warning);
    if (diagnostics->error)
        say("", diagnostics->error);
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

static void perform(const cli_command *command, int argc, char **argv, bs_diagnostics *diagnostics) {
    bs_settings settings = {0};
    bs_strings operands = {0};
    optind = 0; // getopt starts afresh
    if (parse(command, argc, argv, &settings, &operands, diagnostics)) {
        if (bs_setting(&settings, "help"))
            command->print_help();
        else
            command->run(&settings, &operands, diagnostics);
    }
    bs_strings_free(&operands);
    bs_settings_free(&settings);
}

void cli_delegate(const cli_command *command, bs_strings *words, bs_diagnostics *diagnostics) {
    perform(command, (int)words->count, words->at, diagnostics);
}

int cli_execute(const cli_command *command, int argc, char **argv) {
    bs_diagnostics diagnostics = {0};
    perform(command, argc, argv, &diagnostics);
    cli_print_diagnostics(&diagnostics);
    bs_status status = diagnostics.status;
    if (status == BS_BAD_USAGE)
        fprintf(stderr, "See: blitsmith %s --help\n", command->name);
    bs_diagnostics_free(&diagnostics);
    return (int)status;
}
