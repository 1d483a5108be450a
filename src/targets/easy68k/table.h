// The table that lets one MOVEM load both ends of a shape's side, and its task too. It has a row for each
// position, and a column holds either a constant or that position plus some offset. All of a file's routines
// share it, on both axes.
//
// The coder first runs without it and notes each pattern that it would like to load. The patterns that are
// used most for their size get columns, and the coder runs again, taking a longer way where one is missing.
#pragma once

#include "targets/easy68k/text.h"

enum { EASY_MOST_COLUMNS = 200, EASY_NO_TASK = 0, EASY_NO_SECOND = INT16_MIN };

// Words side by side: perhaps a task, a coordinate, and perhaps a second one `span` further on.
// Two kinds of pattern are of longs, with those values in their low words:
//  - an `entry` ends with its own address. A routine's first load on an axis takes one, and so gets the
//    address of its row without an instruction of its own;
//  - one that `has_colour` has that after its task, so that the load of a colour brings the next rows too.
typedef struct {
    int task, span;
    bool entry, has_colour;
    uint32_t colour;
} easy_pattern;

typedef struct {
    easy_pattern pattern;
    int uses;
} easy_demand;

typedef BS_VECTOR(easy_demand) easy_demands;

typedef enum { EASY_COORDINATE, EASY_CONSTANT, EASY_ADDRESS_HIGH, EASY_ADDRESS_LOW } easy_column_kind;

typedef struct {
    easy_column_kind kind;
    int value; // the constant, or the offset from the row's position
} easy_column;

typedef struct {
    // These two are given before it is laid out.
    int least, most;   // of the coordinates, from an origin, that routines look up
    int last_position; // the largest that has a row, and so the largest x + y of a routine that takes both

    easy_column columns[EASY_MOST_COLUMNS];
    int column_count;
    int first_row, last_row;
    int label;
} easy_table;

void bs_easy_note_pattern(easy_demands *demands, easy_pattern pattern);

// Fills in the columns and rows. It sorts the demands.
void bs_easy_lay_out_table(easy_table *table, easy_demands *demands, int most_columns);

// Places count in bytes from the table's label, and are those for position 0: each further position adds
// the pitch. A pattern's place is that of the first thing loaded.
typedef struct {
    int pattern;
    int address; // what an entry gives
} easy_place;

// Finds the pattern whose first coordinate is `first`: an entry anywhere, and any other within a word's
// displacement of `from`.
bool bs_easy_look_up(const easy_table *table, easy_pattern pattern, int first, int from, easy_place *place);

static inline int easy_table_pitch(const easy_table *table) {
    return 2 * table->column_count;
}

// The place of the middle of the routines' reach.
static inline int easy_table_middle(const easy_table *table) {
    return ((table->least + table->most) / 2 - table->first_row) * easy_table_pitch(table);
}

void bs_easy_write_table(const easy_table *table, const char *stem, bs_m68_draft *draft);
