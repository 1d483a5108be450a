// blitsmith grade
#include "cli/cli.h"
#include "grade/report.h"
#include "project/outputs.h"

static const bs_option options[] = {
    {"csv", "FILE", "write the points for a spreadsheet"},
    {"json", "FILE", "write every verdict, with its cycles"},
    {"junit", "FILE", "write JUnit XML, for a build server"},
    {"quiet", NULL, "print the table alone, without each failure"},
    {"threads", "N", "how many submissions to run at once (one a processor)"},
    {0},
};

static const struct {
    const char *option;
    void (*write)(const bs_grading *grading, bs_buffer *out);
} reports[] = {
    {"csv", bs_report_grades_csv}, {"json", bs_report_grades_json}, {"junit", bs_report_grades_junit}};

static void print_help(void) {
    puts(
        "Usage: blitsmith grade CASES SUBMISSION... [options]\n\n"
        "Runs each submission, a program or a folder, against a file of cases.\n\n"
        "Examples:\n"
        "  blitsmith grade sum.cases class/*.X68 --csv marks.csv\n\n"
        "A file of cases:\n"
        "  blitsmith cases 1\n"
        "  case three numbers\n"
        "    set $2000.w = 1, 2, 3\n"
        "    set a0 = $2000\n"
        "    call sum\n"
        "    expect d0.w = 6\n\n"
        "Its lines: case, points, option, program; type, hold, replay, set, load, push; start, call, until,\n"
        "frames, limit; prints, contains, expect, picture, preserve, cycles, instructions, writes-files.\n\n"
        "Options:");
    cli_print_options(options, "q");
}

static void list_reports(const bs_settings *settings, const bs_grading *grading, bs_files *files) {
    for (size_t i = 0; i < BS_COUNT(reports); i++) {
        const char *path = bs_setting(settings, reports[i].option);
        bs_buffer *out = path ? bs_files_add(files, path) : NULL;
        if (out && grading)
            reports[i].write(grading, out);
    }
}

static bool check_outputs(const bs_settings *settings, const bs_grading *grading,
                          bs_diagnostics *diagnostics) {
    bs_files files = {0};
    bs_strings inputs = {0};
    list_reports(settings, NULL, &files);
    BS_EACH(char *, path, grading->cases.answers)
        bs_strings_add(&inputs, "%s", *path);
    BS_EACH(const bs_submission, each, grading->submissions)
        if (each->program)
            bs_strings_add(&inputs, "%s", each->program);
    bool good = bs_check_outputs(&files, settings, &inputs, diagnostics);
    bs_strings_free(&inputs);
    bs_files_free(&files);
    return good;
}

static void report(const bs_settings *settings, const bs_grading *grading, bs_diagnostics *diagnostics) {
    bs_files files = {0};
    bs_buffer table = {0};
    list_reports(settings, grading, &files);
    bs_report_grades(grading, !bs_setting(settings, "quiet"), &table);
    if (bs_files_write(&files, diagnostics))
        cli_print_beside(&files, &table);
    bs_files_free(&files);
    bs_buffer_free(&table);
    size_t failed = 0;
    BS_EACH(const bs_submission, each, grading->submissions)
        for (size_t i = 0; i < grading->cases.cases.count; i++)
            failed += !bs_has_passed(each, i);
    if (failed)
        bs_report(diagnostics, BS_CHECK_FAILED, "%zu of %zu runs failed.", failed,
                  grading->submissions.count * grading->cases.cases.count);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count < 2) {
        bs_report(diagnostics, BS_BAD_USAGE, "name a file of cases, and then the submissions.");
        return;
    }
    bs_strings paths = {.at = operands->at + 1, .count = operands->count - 1};
    cli_progress progress = cli_progress_start(NULL);
    bs_workers workers = {.progress = cli_progress_report, .context = &progress};
    bs_grading grading = {0};
    if (bs_setting_number(settings, "threads", 1, 256, &workers.threads, diagnostics) &&
        bs_prepare_grading(operands->at[0], &paths, &grading, diagnostics) &&
        check_outputs(settings, &grading, diagnostics)) {
        bs_grade(&grading, &workers);
        cli_progress_clear(&progress);
        report(settings, &grading, diagnostics);
    }
    bs_grading_free(&grading);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_grade = {.name = "grade",
                               .summary = "run a class's programs against cases",
                               .short_names = "q",
                               .list_options = list_options,
                               .print_help = print_help,
                               .run = run};
