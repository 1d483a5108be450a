// The table that lets one MOVEM load both ends of a shape's side, and its task too. It has a row for each
// position, and a column holds either a task or that position plus some offset. All of a file's routines
// share it, on both axes.
//
// The coder first runs without it and notes each pattern of words that it would like to load. The commonest
// patterns get columns, and the coder runs again, taking a longer way wherever one is missing.
#pragma once

#include "targets/easy68k/text.h"

enum { EASY_MOST_COLUMNS = 96, EASY_NO_TASK = 0, EASY_NO_SECOND = INT16_MIN };

// Words side by side: perhaps a task, a coordinate, and perhaps a second one `span` further on.
typedef struct {
    int task, span;
    int uses;
} easy_pattern;

typedef BS_VECTOR(easy_pattern) easy_patterns;

typedef struct {
    int columns;
    int values[EASY_MOST_COLUMNS];
    bool is_task[EASY_MOST_COLUMNS];
    int least, most; // of the coordinates, from an origin, that routines look up
    int window[2], last_position;
    int first_row, last_row;
    int label;
} easy_table;

void bs_easy_count_pattern(easy_patterns *patterns, int task, int span);

// Fills in the columns and rows, for the commonest patterns first. It sorts them.
void bs_easy_lay_out_table(easy_table *table, easy_patterns *patterns, int most_columns);

// From the middle of the routines' reach. False if the table has no such words in range.
bool bs_easy_look_up(const easy_table *table, int task, int first, int span, int *displacement);

static inline int easy_table_pitch(const easy_table *table) {
    return 2 * table->columns;
}

// Where the middle of the routines' reach is, for position 0.
static inline int easy_table_base(const easy_table *table) {
    return ((table->least + table->most) / 2 - table->first_row) * easy_table_pitch(table);
}

void bs_easy_write_table(const easy_table *table, const char *stem, bs_m68_draft *draft);
