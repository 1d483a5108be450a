// blitsmith play
#include "cli/cli.h"
#include "project/examples.h"

static void print_help(void) {
    char *names = bs_example_names();
    printf(
        "Usage: blitsmith play GAME [-- options of run]\n\n"
        "Plays one of the games that come with Blitsmith. `blitsmith new FOLDER --example GAME` gives you\n"
        "its sources, and a README with the controls.\n\n"
        "Example:\n"
        "  blitsmith play rocks -- --fullscreen\n\n"
        "Games:%s\n",
        names);
    free(names);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    (void)settings;
    bs_strings words = {0};
    bs_settings defaults = {0};
    if (bs_prepare_example(operands->count ? operands->at[0] : "", &words, &defaults, diagnostics)) {
        for (size_t i = 1; i < operands->count; i++)
            bs_strings_add(&words, "%s", operands->at[i]);
        cli_perform(&cli_run, &words, &defaults, diagnostics);
    }
    bs_settings_free(&defaults);
    bs_strings_free(&words);
}

static void list_options(cli_tables *tables) {
    (void)tables;
}

const cli_command cli_play = {
    "play", "play one of the games that come with Blitsmith", "", list_options, print_help, run};
