// blitsmith lines
#include "asm/lines.h"
#include "cli/cli.h"
#include "project/outputs.h"

static const bs_option options[] = {
    {"output", "FILE", "write the table there: the image's name, with .lines"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith lines FILE -o IMAGE.lines\n\n"
         "Makes the table of source lines that `run` and `debug` look for beside an image, for a program "
         "that\n"
         "your own Makefile builds with -g. Run it in the folder that the compiler ran in.\n\n"
         "Examples:\n"
         "  arm-none-eabi-objdump --dwarf=decodedline --wide game.elf | blitsmith lines - -o game.lines\n"
         "  ld65 ... --dbgfile game.dbg && blitsmith lines game.dbg -o game.lines\n");
    cli_print_options(options, "o");
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count > 1)
        bs_report(diagnostics, BS_BAD_USAGE, "name one file to read.");
    if (operands->count > 1 || !cli_has_inputs_and_output(settings, operands, "a file", diagnostics))
        return;
    bs_line_table table = {0};
    bs_files files = {0};
    if (bs_import_lines(operands->at[0], &table, diagnostics)) {
        bs_write_lines(&table, bs_files_add(&files, bs_setting(settings, "output")));
        if (bs_files_spare(&files, operands, diagnostics))
            bs_write_outputs(&files, settings, diagnostics);
    }
    bs_files_free(&files);
    bs_line_table_free(&table);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_lines = {.name = "lines",
                               .summary = "make a table of source lines from gcc's or cc65's",
                               .short_names = "o",
                               .list_options = list_options,
                               .print_help = print_help,
                               .run = run};
