// What art tells a game besides its pixels: named numbers and tables of numbers, for any machine.
// A target prints them in its own C and assembly. Every name is a whole symbol (ASCII letters, digits and
// underscores, a letter first), unique in any letter case. Every note is one line of ASCII that is safe in
// any comment.
#pragma once

#include "art/interner.h"

typedef struct {
    char *name; // in capitals
    char *note; // may be empty
    int32_t value;
} bs_constant;

typedef struct {
    char *name, *note;
    int item_bytes; // 1, 2 or 4, to be stored in the machine's byte order
    bool is_signed;
    int row_items;             // how many belong together, such as a map's row; a hint for the printer
    BS_VECTOR(int32_t) values; // never empty
} bs_table;

typedef struct {
    BS_VECTOR(bs_constant) constants;
    BS_VECTOR(bs_table) tables;
    bs_interner names; // in capitals
    size_t items;      // in all the tables
} bs_tables;

// The name may hold users' text, and is made into a symbol that no other has. The note may not.
void bs_add_constant(bs_tables *tables, int32_t value, const char *note, const char *format, ...)
    BS_PRINTF(4, 5);

// Takes over the table's values, unless it has none. Its items are widened, or given a sign, if they need it.
void bs_add_table(bs_tables *tables, bs_table *table, const char *note, const char *format, ...)
    BS_PRINTF(4, 5);
void bs_tables_free(bs_tables *tables);

static inline void bs_table_add(bs_table *table, int32_t value) {
    *BS_APPEND(table->values) = value;
}
