// The results of grading, for a person, a spreadsheet, a script and a build server.
#pragma once

#include "grade/grade.h"

// With `failures`, each is spelt out below the table.
void bs_report_grades(const bs_grading *grading, bool failures, bs_buffer *out);
void bs_report_grades_csv(const bs_grading *grading, bs_buffer *out);
void bs_report_grades_json(const bs_grading *grading, bs_buffer *out);
void bs_report_grades_junit(const bs_grading *grading, bs_buffer *out);
