#include "base/text.h"
#include "blitsmith/blitsmith.h"
#include "cli/cli.h"

#include <stdio.h>

#define LIST(name) &cli_##name,
static const cli_command *const commands[] = {BS_COMMANDS(LIST)};

const cli_command *cli_command_named(const char *name) {
    for (size_t i = 0; i < BS_COUNT(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    return NULL;
}

static void print_help(FILE *stream) {
    fputs("Usage: blitsmith COMMAND [options]\n\n"
          "Compiles pictures into the fastest code that draws them, and proves it by running it.\n\n",
          stream);
    for (size_t i = 0; i < BS_COUNT(commands); i++)
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  blitsmith compile -t iigs ship.png -o ship.s --demo ship.po && blitsmith run ship.po\n"
          "  blitsmith new comet -t gba && blitsmith build comet --run --watch\n\n"
          "Each command has its own --help.\n"
          "Exit status: 0 done, 1 bad input, 2 bad usage, 3 a budget or a proof failed.\n",
          stream);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return BS_BAD_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return BS_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("blitsmith " BS_VERSION);
        return BS_OK;
    }
    const cli_command *command = cli_command_named(argv[1]);
    if (command)
        return cli_execute(command, argc - 1, argv + 1);
    const char *names[BS_COUNT(commands) + 1] = {0};
    for (size_t i = 0; i < BS_COUNT(commands); i++)
        names[i] = commands[i]->name;
    const char *nearest = bs_nearest_word(argv[1], names);
    char *typed = bs_printable(argv[1]);
    fprintf(stderr, "blitsmith: there is no command \"%s\". %s %s%s\n", typed,
            nearest ? "Did you mean" : "See", nearest ? nearest : "blitsmith --help", nearest ? "?" : ".");
    free(typed);
    return BS_BAD_USAGE;
}
