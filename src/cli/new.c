// blitsmith new
#include "cli/cli.h"
#include "project/examples.h"
#include "project/starter.h"
#include "targets/target.h"

static const bs_option options[] = {
    {"target", "NAME", "the machine"},
    {"language", "c|asm", "what to write the game in (c, where the machine has it)"},
    {"kind", "NAME", "which of the machine's starters, as listed below (" BS_PLAIN_STARTER ")"},
    {"example", "GAME", "copy one of the games of `blitsmith play` instead"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith new FOLDER -t TARGET [options]\n\n"
         "Writes a small working game to start from: commented source, art, a sound and a blitsmith.ini.\n\n"
         "Example:\n"
         "  blitsmith new comet -t iigs\n"
         "  blitsmith build comet --run --watch\n");
    cli_print_options(options, "tl");
    bs_starters starters = bs_list_starters();
    puts("\nStarters:");
    BS_EACH(const bs_starter, starter, starters.all) {
        printf("  blitsmith new FOLDER -t %s -l %s", starter->target, starter->language);
        if (strcmp(starter->kind, BS_PLAIN_STARTER) != 0)
            printf(" --kind %s", starter->kind);
        puts("");
    }
    bs_starters_free(&starters);
}

static char *choose_starter(const bs_settings *settings, bs_diagnostics *diagnostics) {
    const char *example = bs_setting(settings, "example"), *language = bs_setting(settings, "language");
    const char *kind = bs_setting(settings, "kind");
    if (example && (language || kind || bs_setting(settings, "target"))) {
        bs_report(diagnostics, BS_BAD_USAGE,
                  "an example has its own target and language. Give --example alone.");
        return NULL;
    }
    if (example)
        return bs_find_example(example, diagnostics);
    const bs_target *target = bs_choose_target(settings, diagnostics);
    return target ? bs_find_starter(target->name, language, kind, diagnostics) : NULL;
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count != 1 || !*operands->at[0]) {
        bs_report(diagnostics, BS_BAD_USAGE,
                  "name one folder for the game. Put a name that has blanks in quotes.");
        return;
    }
    char *starter = choose_starter(settings, diagnostics);
    bs_strings made = {0};
    if (starter && bs_start_game(operands->at[0], starter, &made, diagnostics)) {
        fputs("Wrote", stdout);
        BS_EACH(char *, name, made)
            printf(" %s", *name);
        fputs("\nPlay it, and see each change as you save it:\n  blitsmith build", stdout);
        cli_print_word(operands->at[0]);
        puts(" --run --watch");
    }
    bs_strings_free(&made);
    free(starter);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_new = {"new", "start a game in a new folder", "tl", list_options, print_help, run};
