// blitsmith pack
#include "cli/cli.h"
#include "targets/target.h"

static const bs_option options[] = {
    {"target", "NAME", "the machine"},
    {"output", "IMAGE", "write the image there, keeping the saves of an earlier one"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith pack -t TARGET FILE... -o IMAGE\n\n"
         "Makes a bootable image of a linker's output. A IIGS disk loads each FILE@ADDRESS and starts the\n"
         "first. A GBA ROM gets its header.\n\n"
         "Example:\n"
         "  blitsmith pack -t iigs main.bin@0x0C00 art.bin@0x020000 -o game.po\n");
    cli_print_options(options, "to");
    for (const bs_target *const *target = bs_targets; *target; target++)
        if ((*target)->pack_options) {
            printf("\nFor -t %s:\n", (*target)->name);
            cli_print_options((*target)->pack_options, "");
        }
}

static bool has_options(const bs_target *target, const bs_settings *settings, bs_diagnostics *diagnostics) {
    BS_EACH(char *, name, settings->names)
        if (!bs_option_named(options, *name) && !bs_option_named(target->pack_options, *name))
            return bs_bad_usage(diagnostics, "the target %s has no option --%s.", target->name, *name);
    return true;
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    const bs_target *target = bs_choose_target(settings, diagnostics);
    bs_files files = {0};
    if (target && !target->pack)
        bs_report(diagnostics, BS_BAD_USAGE, "%s needs no packing: its linker's output runs as it is.",
                  target->name);
    else if (target && has_options(target, settings, diagnostics) &&
             cli_has_inputs_and_output(settings, operands, "a binary", diagnostics) &&
             target->pack(operands, settings, &files, diagnostics))
        bs_files_write(&files, diagnostics);
    bs_files_free(&files);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
    for (const bs_target *const *target = bs_targets; *target; target++)
        if ((*target)->pack_options)
            *BS_APPEND(*tables) = (*target)->pack_options;
}

const cli_command cli_pack = {
    "pack", "make a bootable image of linked binaries", "to", list_options, print_help, run};
