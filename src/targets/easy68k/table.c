#include "targets/easy68k/table.h"

enum { ROWS_A_LINE = 16, COLUMNS_A_LINE = 12 };

void bs_easy_add_wish(easy_wishes *wishes, int task, int span) {
    BS_EACH(easy_wish, wish, *wishes)
        if (wish->task == task && wish->span == span) {
            wish->uses++;
            return;
        }
    *BS_APPEND(*wishes) = (easy_wish){task, span, 1};
}

// The column of the first coordinate, or -1.
static int find_column(const easy_table *table, int task, int span, int from) {
    for (int column = from; column < table->columns; column++)
        if (!table->is_task[column] &&
            (task == EASY_NO_TASK ||
             (column && table->is_task[column - 1] && table->values[column - 1] == task)) &&
            (span == EASY_NO_SECOND || (column + 1 < table->columns && !table->is_task[column + 1] &&
                                        table->values[column + 1] - table->values[column] == span)))
            return column;
    return -1;
}

static int words_for(const easy_wish *wish) {
    return (wish->task == EASY_NO_TASK ? 0 : 2) + (wish->span != EASY_NO_SECOND);
}

static int compare_wishes(const void *first, const void *second) {
    const easy_wish *a = first, *b = second;
    int difference = b->uses * words_for(a) - a->uses * words_for(b);
    return difference ? difference : a->task != b->task ? b->task - a->task : a->span - b->span;
}

static void add_column(easy_table *table, int value, bool is_task) {
    table->is_task[table->columns] = is_task;
    table->values[table->columns++] = value;
}

// A bare pair takes one more column. Each is chosen to keep the offsets, and so the spare rows, few.
static void add_pairs(easy_table *table, const easy_wish *wishes, size_t count) {
    for (;;) {
        int last = table->values[table->columns - 1];
        const easy_wish *best = NULL;
        for (const easy_wish *wish = wishes; wish < wishes + count; wish++)
            if (wish->uses && find_column(table, wish->task, wish->span, 0) < 0 &&
                (!best || abs(last + wish->span) < abs(last + best->span)))
                best = wish;
        if (!best)
            return;
        add_column(table, last + best->span, false);
    }
}

void bs_easy_lay_out_table(easy_table *table, easy_wishes *wishes, int most_columns) {
    // Beyond this, displacements could not reach the whole of the largest frame.
    int room =
        BS_MIN(BS_MIN(most_columns, EASY_MOST_COLUMNS), INT16_MAX / 2 / (table->most - table->least + 2)) - 1;
    table->columns = 0;
    if (wishes->count)
        qsort(wishes->at, wishes->count, sizeof *wishes->at, compare_wishes);
    easy_wish *granted = bs_alloc(wishes->count + 1, sizeof *granted), *end = granted;
    BS_EACH(const easy_wish, wish, *wishes) {
        if (words_for(wish) > room || find_column(table, wish->task, wish->span, 0) >= 0)
            continue;
        room -= words_for(wish);
        *end++ = *wish;
        if (wish->task == EASY_NO_TASK)
            continue;
        add_column(table, wish->task, true);
        add_column(table, 0, false);
        if (wish->span != EASY_NO_SECOND)
            add_column(table, wish->span, false);
    }
    if (!table->columns)
        add_column(table, 0, false);
    add_pairs(table, granted, (size_t)(end - granted));
    free(granted);
    // Routines check the OR of the two rows' offsets, which is at most their sum, and has no higher bit.
    int pitch = easy_table_pitch(table), ones = 1;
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

bool bs_easy_look_up(const easy_table *table, int task, int first, int span, int *displacement) {
    for (int column = -1; (column = find_column(table, task, span, column + 1)) >= 0;) {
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
