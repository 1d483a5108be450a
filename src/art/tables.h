// What art tells a game besides its pixels: named numbers and tables of numbers, for any machine.
// A target prints them in its own C and assembly. Every name is a whole symbol (ASCII letters, digits and
// underscores, a letter first), unique in any letter case. Every note is one line of ASCII that is safe in
// any comment.
#pragma once

#include "base/memory.h"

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
} bs_tables;

void bs_tables_free(bs_tables *tables);
