// Runs a class's submissions against a file of cases, each on a machine of its own that can change no file.
#pragma once

#include "base/parallel.h"
#include "grade/cases.h"

typedef struct {
    bs_strings failures; // none if it passed
    int64_t cycles, instructions;
} bs_verdict;

// All text in here is UTF-8 with no control characters, whatever a student's file is called or prints.
typedef struct {
    char *name;
    char *program;        // the path that is run
    char *error;          // why no case could be run, or NULL
    bs_verdict *verdicts; // by case
    int64_t points;
} bs_submission;

typedef struct {
    bs_cases cases;
    BS_VECTOR(bs_submission) submissions;
    int64_t points; // that could be had
} bs_grading;

// Each path is a program, or a folder with one in it. Fails only if the cases are at fault, or a path is not
// there. Free the grading either way.
bool bs_prepare_grading(const char *cases, const bs_strings *paths, bs_grading *grading,
                        bs_diagnostics *diagnostics);
void bs_grade(bs_grading *grading, const bs_workers *workers);
void bs_grading_free(bs_grading *grading);

static inline bool bs_has_passed(const bs_submission *submission, size_t number) {
    return !submission->error && !submission->verdicts[number].failures.count;
}

void bs_add_failure(bs_verdict *verdict, const char *format, ...) BS_PRINTF(2, 3);

// A guest's bytes as UTF-8. Newly allocated.
char *bs_guest_text(const uint8_t *bytes, size_t size);
