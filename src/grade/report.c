#include "grade/report.h"

#include "report/json.h"

#include <inttypes.h>

enum { JSON_VERSION = 1 };

static size_t count_passed(const bs_grading *grading, const bs_submission *submission) {
    size_t passed = 0;
    for (size_t i = 0; i < grading->cases.cases.count; i++)
        passed += bs_has_passed(submission, i);
    return passed;
}

// ---- The table ----

static int characters_in(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static void add_failures(const bs_grading *grading, const bs_submission *submission, bs_buffer *out) {
    bs_buffer_printf(out, "\n%s\n", submission->name);
    if (submission->error)
        bs_buffer_printf(out, "  %s\n", submission->error);
    for (size_t i = 0; i < grading->cases.cases.count; i++)
        BS_EACH(char *, failure, submission->verdicts[i].failures)
            bs_buffer_printf(out, "  %s: %s\n", grading->cases.cases.at[i].name, *failure);
}

void bs_report_grades(const bs_grading *grading, bool failures, bs_buffer *out) {
    size_t cases = grading->cases.cases.count;
    int width = characters_in("submission");
    BS_EACH(const bs_submission, each, grading->submissions)
        width = BS_MAX(width, characters_in(each->name));
    bs_buffer_printf(out, "%-*s  %9s  cases (. passed, x failed)\n", width, "submission", "points");
    size_t perfect = 0;
    BS_EACH(const bs_submission, each, grading->submissions) {
        char *points = bs_format("%" PRId64 "/%" PRId64, each->points, grading->points);
        bs_buffer_printf(out, "%s%*s  %9s  ", each->name, width - characters_in(each->name), "", points);
        for (size_t i = 0; i < cases && !each->error; i++)
            bs_buffer_printf(out, "%c", bs_has_passed(each, i) ? '.' : 'x');
        bs_buffer_printf(out, "%s\n", each->error ? "did not run" : "");
        perfect += count_passed(grading, each) == cases;
        free(points);
    }
    BS_EACH(const bs_submission, each, grading->submissions)
        if (failures && count_passed(grading, each) < cases)
            add_failures(grading, each, out);
    bs_buffer_printf(out, "\n%zu of %zu passed every case.\n", perfect, grading->submissions.count);
}

// ---- CSV ----

// A spreadsheet takes a cell that begins with one of these for a formula, quoted or not, unless ' comes
// first.
static void add_cell(const char *text, bs_buffer *out) {
    const char *start = text + strspn(text, " ");
    bs_buffer_printf(out, "\"%s", *start && strchr("=+-@", *start) ? "'" : "");
    for (; *text; text++)
        bs_buffer_printf(out, "%s%c", *text == '"' ? "\"" : "", *text);
    bs_buffer_printf(out, "\"");
}

static void add_notes(const bs_grading *grading, const bs_submission *submission, bs_buffer *out) {
    bs_buffer notes = {0};
    bs_buffer_printf(&notes, "%s", submission->error ? submission->error : "");
    for (size_t i = 0; i < grading->cases.cases.count; i++)
        BS_EACH(char *, failure, submission->verdicts[i].failures)
            bs_buffer_printf(&notes, "%s%s: %s", notes.size ? " " : "", grading->cases.cases.at[i].name,
                             *failure);
    add_cell(bs_buffer_text(&notes), out);
    bs_buffer_free(&notes);
}

void bs_report_grades_csv(const bs_grading *grading, bs_buffer *out) {
    bs_buffer_printf(out, "submission,points,out of");
    BS_EACH(const bs_case, each, grading->cases.cases) {
        bs_buffer_printf(out, ",");
        add_cell(each->name, out);
    }
    bs_buffer_printf(out, ",notes\r\n");
    BS_EACH(const bs_submission, each, grading->submissions) {
        add_cell(each->name, out);
        bs_buffer_printf(out, ",%" PRId64 ",%" PRId64 ",", each->points, grading->points);
        for (size_t i = 0; i < grading->cases.cases.count; i++)
            bs_buffer_printf(out, "%d,", bs_has_passed(each, i) ? grading->cases.cases.at[i].points : 0);
        add_notes(grading, each, out);
        bs_buffer_printf(out, "\r\n");
    }
}

// ---- JSON ----

static json_t *json_of_case(const bs_case *asked, const bs_submission *submission, size_t number) {
    const bs_verdict *verdict = &submission->verdicts[number];
    bool passed = bs_has_passed(submission, number);
    json_t *failures = json_array();
    BS_EACH(char *, failure, verdict->failures)
        json_array_append_new(failures, json_string(*failure));
    return json_pack("{ss sb si sI sI so}", "name", asked->name, "passed", passed, "points",
                     passed ? asked->points : 0, "cycles", (json_int_t)verdict->cycles, "instructions",
                     (json_int_t)verdict->instructions, "failures", failures);
}

void bs_report_grades_json(const bs_grading *grading, bs_buffer *out) {
    json_t *submissions = json_array();
    BS_EACH(const bs_submission, each, grading->submissions) {
        json_t *cases = json_array();
        for (size_t i = 0; i < grading->cases.cases.count; i++)
            json_array_append_new(cases, json_of_case(&grading->cases.cases.at[i], each, i));
        json_array_append_new(submissions,
                              json_pack("{ss sI ss? so}", "name", each->name, "points",
                                        (json_int_t)each->points, "error", each->error, "cases", cases));
    }
    bs_json_finish(json_pack("{si sI so}", "version", JSON_VERSION, "points", (json_int_t)grading->points,
                             "submissions", submissions),
                   out);
}

// ---- JUnit ----

static void add_xml(const char *before, const char *text, const char *after, bs_buffer *out) {
    bs_buffer_printf(out, "%s", before);
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            bs_buffer_printf(out, "&#%d;", *text);
        else
            bs_buffer_add(out, text, 1);
    bs_buffer_printf(out, "%s", after);
}

static void add_test_case(const bs_case *asked, const bs_submission *submission, const bs_verdict *verdict,
                          bs_buffer *out) {
    add_xml("    <testcase classname=\"", submission->name, "\"", out);
    add_xml(" name=\"", asked->name, "\">", out);
    if (submission->error)
        add_xml("<error message=\"", submission->error, "\"/>", out);
    if (verdict->failures.count) {
        add_xml("<failure message=\"", verdict->failures.at[0], "\">", out);
        BS_EACH(char *, failure, verdict->failures)
            add_xml("", *failure, "\n", out);
        bs_buffer_printf(out, "</failure>");
    }
    bs_buffer_printf(out, "</testcase>\n");
}

void bs_report_grades_junit(const bs_grading *grading, bs_buffer *out) {
    size_t cases = grading->cases.cases.count;
    bs_buffer_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    BS_EACH(const bs_submission, each, grading->submissions) {
        add_xml("  <testsuite name=\"", each->name, "\"", out);
        bs_buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", cases,
                         each->error ? 0 : cases - count_passed(grading, each), each->error ? cases : 0);
        for (size_t i = 0; i < cases; i++)
            add_test_case(&grading->cases.cases.at[i], each, &each->verdicts[i], out);
        bs_buffer_printf(out, "  </testsuite>\n");
    }
    bs_buffer_printf(out, "</testsuites>\n");
}
