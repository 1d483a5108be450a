// blitsmith compile
#include "cli/cli.h"
#include "project/job.h"
#include "report/routines.h"

#include <stdio.h>

static const bs_option printing_options[] = {
    {"quiet", NULL, "print no table"},
    {"verbose", NULL, "list every routine, however many"},
    {0},
};

// The names of the targets that take a table of options. Newly allocated.
static char *takers_of(const bs_option *options) {
    bs_buffer names = {0};
    for (const bs_target *const *target = bs_targets; *target; target++)
        for (const bs_option *const *table = (*target)->options; *table; table++)
            if (*table == options)
                bs_buffer_printf(&names, "%s%s", names.size ? ", " : "", (*target)->name);
    char *takers = bs_format("%s", bs_buffer_text(&names));
    bs_buffer_free(&names);
    return takers;
}

// A table that several targets take is printed once, with the first of them.
static void print_shared_options(const bs_target *target) {
    for (const bs_option *const *table = target->options; *table; table++) {
        char *takers = takers_of(*table);
        if (strncmp(takers, target->name, strcspn(takers, ",")) == 0 && strchr(takers, ',')) {
            printf("\nFor -t %s:\n", takers);
            cli_print_options(*table, "");
        }
        free(takers);
    }
}

static void print_own_options(const bs_target *target) {
    printf("\nFor -t %s (%s):\n", target->name, target->title);
    for (const bs_option *const *table = target->options; *table; table++) {
        char *takers = takers_of(*table);
        if (!strchr(takers, ','))
            cli_print_options(*table, "");
        free(takers);
    }
}

static void print_help(void) {
    puts("Usage: blitsmith compile -t TARGET ART... [-o FILE] [options]\n\n"
         "Compiles PNG, BMP, GIF or Aseprite pictures, or line art for the Vectrex, into routines that draw\n"
         "them, and proves each by running it. A file named - is standard input or output. A COLOUR is\n"
         "rrggbb, a name or an index.\n\n"
         "Examples:\n"
         "  blitsmith compile -t iigs ship.png -o ship.s\n"
         "  blitsmith compile -t iigs walk.png --frame 16x24 --save --clip --syntax ca65 -o walk.s\n"
         "  blitsmith compile -t gba hero.aseprite --mode 4 --also-flip h -o hero.s\n"
         "  blitsmith compile -t easy68k logo.bmp -o logo.X68\n"
         "  blitsmith compile -t vectrex ship.svg -o ship.asm --demo ship.vec\n\n"
         "For every target:");
    cli_print_options(bs_job_options, "to");
    cli_print_options(printing_options, "q");
    for (const bs_target *const *target = bs_targets; *target; target++)
        print_shared_options(*target);
    for (const bs_target *const *target = bs_targets; *target; target++)
        print_own_options(*target);
}

static void print_table(const bs_job *job, bool every_row) {
    bs_buffer table = {0};
    bs_report_table(job->target, &job->result, every_row, &table);
    cli_print_beside(&job->result.files, &table);
    bs_buffer_free(&table);
}

// The job has diagnostics and a log of files of its own, which become the caller's.
static void hand_over(bs_job *job, bs_diagnostics *diagnostics) {
    bs_file_log *log = diagnostics->files;
    *diagnostics = job->diagnostics;
    diagnostics->files = log;
    job->diagnostics = (bs_diagnostics){0};
    if (log) {
        bs_file_log_free(log);
        *log = job->files;
        job->files = (bs_file_log){0};
    }
}

void cli_compile_art(const bs_settings *settings, const bs_strings *operands, cli_progress *progress,
                     bs_diagnostics *diagnostics) {
    bs_job *job = bs_job_new();
    BS_EACH(char *, path, *operands)
        bs_job_add_input(job, *path);
    for (size_t i = 0; i < settings->names.count; i++)
        if (bs_find_option(NULL, settings->names.at[i]))
            bs_job_set(job, settings->names.at[i], settings->values.at[i]);
    if (progress)
        bs_job_on_progress(job, cli_progress_report, progress);
    bs_status status = bs_job_run(job);
    if (progress)
        cli_progress_clear(progress);
    if (status == BS_OK && !bs_setting(settings, "quiet"))
        print_table(job, bs_setting(settings, "verbose"));
    hand_over(job, diagnostics);
    bs_job_free(job);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    cli_progress progress = cli_progress_start(NULL);
    cli_compile_art(settings, operands, bs_setting(settings, "quiet") ? NULL : &progress, diagnostics);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = printing_options; // first, so that -q is not --quantize
    *BS_APPEND(*tables) = bs_job_options;
    for (const bs_target *const *target = bs_targets; *target; target++)
        for (const bs_option *const *table = (*target)->options; *table; table++)
            *BS_APPEND(*tables) = *table;
}

const cli_command cli_compile = {
    "compile", "turn pictures into proven drawing code", "toq", list_options, print_help, run};
