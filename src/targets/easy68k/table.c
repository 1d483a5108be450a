#include "targets/easy68k/table.h"

enum { ROWS_A_LINE = 16, COLUMNS_A_LINE = 12, NO_COLUMN = -1 };

void bs_easy_count_pattern(easy_patterns *patterns, int task, int span) {
    BS_EACH(easy_pattern, pattern, *patterns)
        if (pattern->task == task && pattern->span == span) {
            pattern->uses++;
            return;
        }
    *BS_APPEND(*patterns) = (easy_pattern){.task = task, .span = span, .uses = 1};
}

static bool follows_task(const easy_table *table, int column, int task) {
    return column > 0 && table->is_task[column - 1] && table->values[column - 1] == task;
}

static bool begins_span(const easy_table *table, int column, int span) {
    return column + 1 < table->columns && !table->is_task[column + 1] &&
           table->values[column + 1] - table->values[column] == span;
}

// The column of the pattern's first coordinate.
static int find_column(const easy_table *table, int task, int span, int from) {
    for (int column = from; column < table->columns; column++)
        if (!table->is_task[column] && (task == EASY_NO_TASK || follows_task(table, column, task)) &&
            (span == EASY_NO_SECOND || begins_span(table, column, span)))
            return column;
    return NO_COLUMN;
}

static bool has_pattern(const easy_table *table, const easy_pattern *pattern) {
    return find_column(table, pattern->task, pattern->span, 0) != NO_COLUMN;
}

// A pair with no task begins at the column before it.
static int columns_for(const easy_pattern *pattern) {
    return (pattern->task == EASY_NO_TASK ? 0 : 2) + (pattern->span != EASY_NO_SECOND);
}

// One with a task weighs more, as it serves for the bare pair too.
static int compare_patterns(const void *first, const void *second) {
    const easy_pattern *a = first, *b = second;
    int difference = b->uses * columns_for(a) - a->uses * columns_for(b);
    if (difference)
        return difference;
    return a->task != b->task ? b->task - a->task : a->span - b->span;
}

static void add_column(easy_table *table, int value, bool is_task) {
    table->is_task[table->columns] = is_task;
    table->values[table->columns] = value;
    table->columns++;
}

// A bare pair takes one more column. Each is chosen to keep the offsets, and so the spare rows, few.
static void add_pairs(easy_table *table, const easy_patterns *chosen) {
    for (;;) {
        int last = table->values[table->columns - 1];
        const easy_pattern *best = NULL;
        BS_EACH(const easy_pattern, pattern, *chosen)
            if (!has_pattern(table, pattern) && (!best || abs(last + pattern->span) < abs(last + best->span)))
                best = pattern;
        if (!best)
            return;
        add_column(table, last + best->span, false);
    }
}

static void choose_columns(easy_table *table, const easy_patterns *patterns, int room) {
    easy_patterns chosen = {0};
    table->columns = 0;
    BS_EACH(const easy_pattern, pattern, *patterns) {
        if (columns_for(pattern) > room || has_pattern(table, pattern))
            continue;
        room -= columns_for(pattern);
        *BS_APPEND(chosen) = *pattern;
        if (pattern->task == EASY_NO_TASK)
            continue;
        add_column(table, pattern->task, true);
        add_column(table, 0, false);
        if (pattern->span != EASY_NO_SECOND)
            add_column(table, pattern->span, false);
    }
    if (!table->columns)
        add_column(table, 0, false);
    add_pairs(table, &chosen);
    free(chosen.at);
}

static void choose_rows(easy_table *table) {
    // Routines check the OR of the two rows' offsets, which is at most their sum, and has no higher bit.
    int pitch = easy_table_pitch(table);
    int ones = 1;
    while (ones < (BS_MAX(table->window[0], table->window[1]) + 1) * pitch)
        ones = 2 * ones + 1;
    table->last_position = BS_MIN(ones / pitch, table->window[0] + table->window[1]);
    table->first_row = table->least;
    table->last_row = table->most + table->last_position;
    for (int column = 0; column < table->columns; column++) {
        int offset = table->is_task[column] ? 0 : table->values[column];
        table->first_row = BS_MIN(table->first_row, table->least - offset);
        table->last_row = BS_MAX(table->last_row, table->most + table->last_position - offset);
    }
}

void bs_easy_lay_out_table(easy_table *table, easy_patterns *patterns, int most_columns) {
    // With more columns than this, displacements could not reach the whole of the largest frame.
    int reachable = INT16_MAX / 2 / (table->most - table->least + 2);
    if (patterns->count)
        qsort(patterns->at, patterns->count, sizeof *patterns->at, compare_patterns);
    choose_columns(table, patterns, BS_MIN(BS_MIN(most_columns, EASY_MOST_COLUMNS), reachable) - 1);
    choose_rows(table);
}

bool bs_easy_look_up(const easy_table *table, int task, int first, int span, int *displacement) {
    int column = find_column(table, task, span, 0);
    for (; column != NO_COLUMN; column = find_column(table, task, span, column + 1)) {
        int row = first - table->values[column] - (table->least + table->most) / 2;
        *displacement = row * easy_table_pitch(table) + 2 * (column - (task != EASY_NO_TASK));
        if (*displacement >= INT16_MIN && *displacement <= INT16_MAX)
            return true;
    }
    return false;
}

void bs_easy_write_table(const easy_table *table, const char *stem, bs_m68_draft *draft) {
    bs_m68_say(
        draft,
        "\n; A row for each position. Neighbouring words are a task and the two ends of a side, so that\n"
        "; one MOVEM loads them all.\n%s_row macro",
        stem);
    for (int column = 0; column < table->columns; column++) {
        bs_buffer_printf(&draft->text, column % COLUMNS_A_LINE ? "," : " dc.w ");
        bs_buffer_printf(&draft->text, table->is_task[column] ? "%d" : "\\1%+d", table->values[column]);
        if (column % COLUMNS_A_LINE == COLUMNS_A_LINE - 1 || column == table->columns - 1)
            bs_buffer_printf(&draft->text, "\n");
    }
    bs_m68_say(draft, " endm\n%s_rows macro", stem);
    for (int row = 0; row < ROWS_A_LINE; row++)
        bs_m68_say(draft, " %s_row \\1+%d", stem, row);
    bs_m68_say(draft, " endm\n@%d", table->label);
    for (int row = table->first_row; row <= table->last_row; row += ROWS_A_LINE)
        bs_m68_say(draft, " %s_rows %d", stem, row);
}
