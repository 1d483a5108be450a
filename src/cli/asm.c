// blitsmith asm
#include "cli/asm.h"

#include "asm/dialect.h"
#include "base/text.h"
#include "cli/cli.h"
#include "project/outputs.h"
#include "report/depfile.h"

#include <ctype.h>

static const bs_option options[] = {
    {"target", "NAME", "the machine, if the files' extensions do not tell"},
    {"dialect", "NAME", "for the 6809: lwasm or as09 (as09 once the source uses a directive of its own)"},
    {"output", "FILE", "write the image there"},
    {"listing", "FILE", "write each line beside its address and bytes"},
    {"symbols", "FILE", "write the labels there (the image's name, with .sym)"},
    {"depfile", "FILE", "write a Make rule that lists the inputs"},
    {"include", "DIR", "another folder to look for includes in", BS_REPEATED},
    {"define", "NAME[=N]", "a constant to start with", BS_REPEATED},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith asm SOURCE -o IMAGE [options]\n\n"
         "Assembles a program, ready for `blitsmith run`.\n\n"
         "Example:\n"
         "  blitsmith asm game.X68 -o game.S68 --listing game.L68\n");
    cli_print_options(options, "to");
    puts("\nTargets:");
    for (const bs_dialect *const *dialect = bs_dialects; *dialect; dialect++)
        printf("  %-10s%s, for%s\n", (*dialect)->name, (*dialect)->title, (*dialect)->extensions);
}

static const bs_dialect *dialect_for_file(const char *path) {
    char *extension = bs_format(" %s ", bs_path_extension(path));
    for (char *letter = extension; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const bs_dialect *const *dialect = bs_dialects;
    while (*dialect && !strstr((*dialect)->extensions, extension))
        dialect++;
    free(extension);
    return *dialect;
}

static const bs_dialect *choose_dialect(const bs_settings *settings, const char *source,
                                        bs_diagnostics *diagnostics) {
    const char *name = bs_setting(settings, "target");
    const bs_dialect *chosen = name ? NULL : dialect_for_file(bs_setting(settings, "output"));
    if (!name && !chosen)
        chosen = dialect_for_file(source);
    bs_buffer names = {0};
    for (const bs_dialect *const *dialect = bs_dialects; *dialect; dialect++) {
        chosen = name && bs_equal_ignoring_case(name, (*dialect)->name) ? *dialect : chosen;
        bs_buffer_printf(&names, "%s%s", names.size ? " or " : "", (*dialect)->name);
    }
    if (!chosen)
        bs_report(diagnostics, BS_BAD_USAGE, "name the machine with -t: %s.", bs_buffer_text(&names));
    bs_buffer_free(&names);
    return chosen;
}

// The target's dialect or its variant, by the option "dialect". NULL on a failure.
static const bs_dialect *choose_spelling(const bs_dialect *dialect, const char *name,
                                         bs_diagnostics *diagnostics) {
    if (!dialect || !name)
        return dialect;
    for (const bs_dialect *each = dialect; each; each = each->variant)
        if (each->spelling && bs_equal_ignoring_case(name, each->spelling))
            return each;
    if (dialect->variant)
        bs_report(diagnostics, BS_BAD_USAGE, "--dialect takes %s or %s, not \"%s\".", dialect->spelling,
                  dialect->variant->spelling, name);
    else
        bs_report(diagnostics, BS_BAD_USAGE, "%s has one dialect. Drop --dialect.", dialect->name);
    return NULL;
}

static void write_outputs(const bs_dialect *dialect, const bs_assembly *assembly, const bs_settings *settings,
                          bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output"), *listing = bs_setting(settings, "listing"),
               *symbols = bs_setting(settings, "symbols"), *depfile = bs_setting(settings, "depfile");
    char *beside = bs_path_with_extension(output, ".sym");
    bs_files files = {0};
    bool good = dialect->write_image(assembly, output, bs_files_add(&files, output), diagnostics);
    if (listing)
        bs_write_listing(assembly, bs_files_add(&files, listing));
    if (symbols || !bs_is_stream(output))
        bs_write_labels(assembly, bs_files_add(&files, symbols ? symbols : beside));
    char *table = bs_path_with_extension(output, BS_LINES_EXTENSION);
    if (!bs_is_stream(output))
        bs_write_lines(&assembly->line_table, bs_files_add(&files, table));
    free(table);
    if (good && depfile)
        good = bs_report_dependencies(output, &assembly->files, bs_files_add(&files, depfile), diagnostics);
    if (good)
        bs_write_outputs(&files, settings, diagnostics);
    bs_files_free(&files);
    free(beside);
}

// The diagnostics have the first. The last takes its place, so that they all come in order.
static void report_errors(const bs_strings *errors, bs_diagnostics *diagnostics) {
    for (size_t i = 1; i < errors->count; i++) {
        *BS_APPEND(diagnostics->earlier_errors) = diagnostics->error;
        diagnostics->error = bs_format("%s", errors->at[i]);
    }
}

const bs_dialect *cli_assemble(const bs_settings *settings, bs_source source, bs_assembly *assembly,
                               bs_diagnostics *diagnostics) {
    const char *spelling = bs_setting(settings, "dialect");
    const bs_dialect *dialect =
        choose_spelling(choose_dialect(settings, source.path, diagnostics), spelling, diagnostics);
    bs_strings folders = bs_setting_values(settings, "include"),
               defines = bs_setting_values(settings, "define");
    source.folders = &folders;
    source.defines = &defines;
    source.keeps_dialect = spelling;
    bool good = dialect && bs_assemble(dialect, &source, assembly, diagnostics);
    BS_EACH(char *, path, assembly->files)
        bs_note_read(diagnostics, *path);
    report_errors(&assembly->errors, diagnostics);
    bs_strings_free(&folders);
    bs_strings_free(&defines);
    return good ? dialect : NULL;
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count > 1)
        bs_report(diagnostics, BS_BAD_USAGE, "name one source; it can INCLUDE the others.");
    if (operands->count > 1 || !cli_has_inputs_and_output(settings, operands, "a source", diagnostics))
        return;
    bs_source source = {
        .path = operands->at[0], .keeps_line_table = true, .keeps_lines = bs_setting(settings, "listing")};
    bs_assembly assembly = {0};
    const bs_dialect *dialect = cli_assemble(settings, source, &assembly, diagnostics);
    bs_finish_lines(&assembly.line_table);
    if (dialect)
        write_outputs(dialect, &assembly, settings, diagnostics);
    bs_assembly_free(&assembly);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_asm = {"asm", "assemble a 68000 or 6809 program", "to", list_options, print_help, run};
