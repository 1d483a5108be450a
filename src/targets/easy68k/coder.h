// Turns shapes into straight-line code.
#pragma once

#include "targets/easy68k/lists.h"
#include "targets/easy68k/table.h"

typedef struct {
    const bs_art *art;
    const easy_shapes *shapes;
    easy_method method;      // one of the first four
    const easy_table *table; // or NULL, for one that has every pattern
    easy_demands *demands;   // told of each load from the table, unless it is NULL
    bool rows_given;         // the caller points A0 and A1 at the middle of the table's rows for x and y
} easy_coding;

// The instructions that the routine would take, its return included, by EASy68K's convention.
int64_t bs_easy_count_code(const easy_coding *coding);

// Where the table does not reach, the routine goes on at `stem`_far or `stem`_walk. With `rows_given` it
// has no label, keeps to no convention, and leaves A0 and A1 as they are.
void bs_easy_write_code(const easy_coding *coding, const char *label, const char *stem, bs_m68_draft *draft);
