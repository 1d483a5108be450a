#include "targets/easy68k/table.h"

enum { ROWS_A_LINE = 16, COLUMNS_A_LINE = 12, NO_COLUMN = -1, ADDRESS_COLUMNS = 2 };

void bs_easy_note_pattern(easy_demands *demands, easy_pattern pattern) {
    BS_EACH(easy_demand, demand, *demands)
        if (demand->pattern.task == pattern.task && demand->pattern.span == pattern.span &&
            demand->pattern.entry == pattern.entry && demand->pattern.has_colour == pattern.has_colour &&
            demand->pattern.colour == pattern.colour) {
            demand->uses++;
            return;
        }
    *BS_APPEND(*demands) = (easy_demand){.pattern = pattern, .uses = 1};
}

// ---- Finding patterns ----

static bool is_kind(const easy_table *table, int column, easy_column_kind kind) {
    return column >= 0 && column < table->column_count && table->columns[column].kind == kind;
}

static bool is_constant(const easy_table *table, int column, int value) {
    return is_kind(table, column, EASY_CONSTANT) && table->columns[column].value == value;
}

// How many columns lie from one of a pattern's values to the next.
static int stride_of(easy_pattern pattern) {
    return pattern.entry || pattern.has_colour ? 2 : 1;
}

// The column of the first value. Here and below, `column` is that of the first coordinate.
static int start_of(easy_pattern pattern, int column) {
    return column - stride_of(pattern) * ((pattern.task != EASY_NO_TASK) + pattern.has_colour);
}

// The column after the last coordinate.
static int end_of(easy_pattern pattern, int column) {
    return column + (pattern.span == EASY_NO_SECOND ? 0 : stride_of(pattern)) + 1;
}

static bool matches(const easy_table *table, easy_pattern pattern, int column) {
    const easy_column *columns = table->columns;
    int start = start_of(pattern, column);
    int after = column + stride_of(pattern);
    if (!is_kind(table, column, EASY_COORDINATE))
        return false;
    if (pattern.task != EASY_NO_TASK && !is_constant(table, start, pattern.task))
        return false;
    if (pattern.has_colour && !(is_constant(table, start + 1, (int)(pattern.colour >> 16)) &&
                                is_constant(table, start + 2, (int)(pattern.colour & 0xFFFF))))
        return false;
    if (pattern.span != EASY_NO_SECOND && !(is_kind(table, after, EASY_COORDINATE) &&
                                            columns[after].value - columns[column].value == pattern.span))
        return false;
    return !pattern.entry || is_kind(table, end_of(pattern, column), EASY_ADDRESS_HIGH);
}

static int find_column(const easy_table *table, easy_pattern pattern, int from) {
    for (int column = from; column < table->column_count; column++)
        if (matches(table, pattern, column))
            return column;
    return NO_COLUMN;
}

static bool has_pattern(const easy_table *table, easy_pattern pattern) {
    return find_column(table, pattern, 0) != NO_COLUMN;
}

bool bs_easy_look_up(const easy_table *table, easy_pattern pattern, int first, int from, easy_place *place) {
    int column = find_column(table, pattern, 0);
    for (; column != NO_COLUMN; column = find_column(table, pattern, column + 1)) {
        int row = (first - table->columns[column].value - table->first_row) * easy_table_pitch(table);
        int start = start_of(pattern, column) - (stride_of(pattern) - 1); // a long begins with its high word
        *place = (easy_place){.pattern = row + 2 * start, .address = row + 2 * end_of(pattern, column)};
        if (pattern.entry || abs(place->pattern - from) <= INT16_MAX)
            return true;
    }
    return false;
}

// ---- Choosing the columns ----

// A bare pair can begin at the column before it.
static bool is_bare(easy_pattern pattern) {
    return pattern.task == EASY_NO_TASK && !pattern.entry;
}

static int columns_for(easy_pattern pattern) {
    int columns = end_of(pattern, 0) - start_of(pattern, 0);
    return is_bare(pattern) ? columns - 1 : columns + (pattern.entry ? ADDRESS_COLUMNS : 0);
}

// Each use of a missing pattern costs an instruction more.
static int compare_demands(const void *first, const void *second) {
    const easy_demand *a = first, *b = second;
    int difference =
        b->uses * BS_MAX(columns_for(a->pattern), 1) - a->uses * BS_MAX(columns_for(b->pattern), 1);
    if (difference)
        return difference;
    if (a->pattern.colour != b->pattern.colour)
        return a->pattern.colour < b->pattern.colour ? -1 : 1;
    if (a->pattern.has_colour != b->pattern.has_colour)
        return a->pattern.has_colour ? -1 : 1;
    if (a->pattern.entry != b->pattern.entry)
        return a->pattern.entry ? -1 : 1;
    return a->pattern.task != b->pattern.task ? b->pattern.task - a->pattern.task
                                              : a->pattern.span - b->pattern.span;
}

static void add_column(easy_table *table, easy_column_kind kind, int value) {
    table->columns[table->column_count++] = (easy_column){.kind = kind, .value = value};
}

// The high words of longs repeat the coordinates, which makes more patterns of them.
static void add_pattern(easy_table *table, easy_pattern pattern) {
    bool has_task = pattern.task != EASY_NO_TASK;
    if (has_task)
        add_column(table, EASY_CONSTANT, pattern.task);
    if (pattern.has_colour) {
        add_column(table, EASY_CONSTANT, (int)(pattern.colour >> 16));
        add_column(table, EASY_CONSTANT, (int)(pattern.colour & 0xFFFF));
    }
    for (int i = 0; i < (has_task ? stride_of(pattern) : 1); i++)
        add_column(table, EASY_COORDINATE, 0);
    for (int i = 0; i < stride_of(pattern) && pattern.span != EASY_NO_SECOND; i++)
        add_column(table, EASY_COORDINATE, pattern.span);
    if (pattern.entry) {
        add_column(table, EASY_ADDRESS_HIGH, 0);
        add_column(table, EASY_ADDRESS_LOW, 0);
    }
}

// Bare pairs are chained at the end. Each is chosen to keep the offsets, and so the spare rows, few.
static void add_pairs(easy_table *table, const easy_demands *pairs) {
    for (;;) {
        bool chains = is_kind(table, table->column_count - 1, EASY_COORDINATE);
        int last = chains ? table->columns[table->column_count - 1].value : 0;
        const easy_pattern *best = NULL;
        BS_EACH(const easy_demand, pair, *pairs)
            if (!has_pattern(table, pair->pattern) &&
                (!best || abs(last + pair->pattern.span) < abs(last + best->span)))
                best = &pair->pattern;
        if (!best)
            return;
        if (!chains)
            add_column(table, EASY_COORDINATE, 0);
        add_column(table, EASY_COORDINATE, last + best->span);
    }
}

// One column is kept back, to begin the chain or to be a lone coordinate.
static void choose_columns(easy_table *table, const easy_demands *demands, int most_columns) {
    easy_demands pairs = {0};
    int room = most_columns - 1;
    table->column_count = 0;
    BS_EACH(const easy_demand, demand, *demands) {
        easy_pattern pattern = demand->pattern;
        if (columns_for(pattern) > room || has_pattern(table, pattern))
            continue;
        room -= columns_for(pattern);
        if (is_bare(pattern))
            *BS_APPEND(pairs) = *demand;
        else
            add_pattern(table, pattern);
    }
    if (!table->column_count)
        add_column(table, EASY_COORDINATE, 0);
    add_pairs(table, &pairs);
    free(pairs.at);
}

static void choose_rows(easy_table *table) {
    table->first_row = table->least;
    table->last_row = table->most + table->last_position;
    for (int column = 0; column < table->column_count; column++) {
        int offset = is_kind(table, column, EASY_COORDINATE) ? table->columns[column].value : 0;
        table->first_row = BS_MIN(table->first_row, table->least - offset);
        table->last_row = BS_MAX(table->last_row, table->most + table->last_position - offset);
    }
    table->first_row--; // longs at the start of a row are read from a word before it
}

void bs_easy_lay_out_table(easy_table *table, easy_demands *demands, int most_columns) {
    // With more columns than this, a displacement could not reach across the largest frame.
    int reachable = INT16_MAX / 2 / (table->most - table->least + 2);
    if (demands->count)
        qsort(demands->at, demands->count, sizeof *demands->at, compare_demands);
    choose_columns(table, demands, BS_MIN(BS_MIN(most_columns, EASY_MOST_COLUMNS), reachable));
    choose_rows(table);
}

// ---- Printing ----

// Gives the column after them.
static int write_words(const easy_table *table, int first, bs_m68_draft *draft) {
    int column = first;
    for (; column < BS_MIN(table->column_count, first + COLUMNS_A_LINE); column++) {
        if (is_kind(table, column, EASY_ADDRESS_HIGH))
            break;
        bs_buffer_printf(&draft->text, column == first ? " dc.w " : ",");
        bs_buffer_printf(&draft->text, is_kind(table, column, EASY_CONSTANT) ? "%d" : "\\1%+d",
                         table->columns[column].value);
    }
    bs_buffer_printf(&draft->text, "\n");
    return column;
}

void bs_easy_write_table(const easy_table *table, const char *stem, bs_m68_draft *draft) {
    bs_m68_say(
        draft,
        "\n; A row for each position. Neighbouring words are a task and the two ends of a side, so that\n"
        "; one MOVEM loads them all. Some also have a colour, or the row's own address.\n"
        "%s_row macro",
        stem);
    for (int column = 0; column < table->column_count;) {
        if (is_kind(table, column, EASY_ADDRESS_HIGH)) {
            bs_m68_say(draft, " dc.l *");
            column += ADDRESS_COLUMNS;
        } else {
            column = write_words(table, column, draft);
        }
    }
    bs_m68_say(draft, " endm\n%s_rows macro", stem);
    for (int row = 0; row < ROWS_A_LINE; row++)
        bs_m68_say(draft, " %s_row \\1+%d", stem, row);
    bs_m68_say(draft, " endm\n@%d", table->label);
    for (int row = table->first_row; row <= table->last_row; row += ROWS_A_LINE)
        bs_m68_say(draft, " %s_rows %d", stem, row);
}
