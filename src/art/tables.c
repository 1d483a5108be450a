#include "art/tables.h"

#include <ctype.h>

enum { LONGEST_NAME = 96, ITEMS_IN_A_ROW = 16 };

static bool is_ascii_alphanumeric(char c) {
    return (unsigned char)c < 0x80 && isalnum((unsigned char)c);
}

static char *in_capitals(const char *name) {
    char *copy = bs_format("%s", name);
    for (char *c = copy; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return copy;
}

// False if the name was taken, in any letter case.
static bool claim(bs_tables *tables, const char *name) {
    char *key = in_capitals(name);
    size_t before = tables->names.keys.count;
    bool is_new = (size_t)bs_intern_text(&tables->names, key) == before;
    free(key);
    return is_new;
}

// Each run of other characters becomes one underscore, and a name that is taken gets a number.
static char *unique_symbol(bs_tables *tables, const char *format, va_list arguments) BS_PRINTF(2, 0);
static char *unique_symbol(bs_tables *tables, const char *format, va_list arguments) {
    char *stem = bs_vformat(format, arguments), *end = stem;
    for (const char *c = stem; *c && end < stem + LONGEST_NAME; c++)
        if (is_ascii_alphanumeric(*c))
            *end++ = *c;
        else if (end > stem && end[-1] != '_')
            *end++ = '_';
    end -= end > stem && end[-1] == '_';
    *end = 0;
    char *name = bs_format("%s", stem);
    // After a few tries it jumps to a number that is likely to be free.
    for (size_t number = 2; !claim(tables, name);
         number = number == 32 ? tables->names.keys.count + 1 : number + 1) {
        free(name);
        name = bs_format("%s_%zu", stem, number);
    }
    free(stem);
    return name;
}

void bs_add_constant(bs_tables *tables, int32_t value, const char *note, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *name = unique_symbol(tables, format, arguments);
    va_end(arguments);
    *BS_APPEND(tables->constants) =
        (bs_constant){.name = in_capitals(name), .note = bs_format("%s", note), .value = value};
    free(name);
}

static void widen_to_fit(bs_table *table) {
    int32_t least = 0, most = 0;
    BS_EACH(const int32_t, value, table->values) {
        least = BS_MIN(least, *value);
        most = BS_MAX(most, *value);
    }
    table->is_signed |= least < 0;
    table->item_bytes = BS_MAX(table->item_bytes, 1);
    for (; table->item_bytes < 4; table->item_bytes *= 2) {
        int32_t beyond = 1 << (8 * table->item_bytes - table->is_signed);
        if (least >= -beyond && most < beyond)
            break;
    }
}

void bs_add_table(bs_tables *tables, bs_table *table, const char *note, const char *format, ...) {
    if (!table->values.count)
        return;
    va_list arguments;
    va_start(arguments, format);
    table->name = unique_symbol(tables, format, arguments);
    va_end(arguments);
    table->note = bs_format("%s", note);
    table->row_items = table->row_items ? table->row_items : ITEMS_IN_A_ROW;
    widen_to_fit(table);
    tables->items += table->values.count;
    *BS_APPEND(tables->tables) = *table;
    *table = (bs_table){0};
}

void bs_tables_free(bs_tables *tables) {
    BS_EACH(bs_constant, constant, tables->constants) {
        free(constant->name);
        free(constant->note);
    }
    BS_EACH(bs_table, table, tables->tables) {
        free(table->name);
        free(table->note);
        free(table->values.at);
    }
    free(tables->constants.at);
    free(tables->tables.at);
    bs_interner_free(&tables->names);
    *tables = (bs_tables){0};
}
