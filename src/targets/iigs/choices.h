// The order in which the search meets a plan's bytes, and the moves worth trying at each.
#pragma once

#include "targets/iigs/moves.h"

typedef struct {
    int row, column;
} iigs_place;

typedef BS_VECTOR(iigs_move) iigs_moves;

// How often each value occurs: words first, then bytes.
enum { IIGS_VALUES = 0x10100 };

static inline int bs_iigs_value_number(int value, int width) {
    return width == 2 ? value : 0x10000 + (value & 0xFF);
}

// Registers that a routine may be asked to leave alone. Any two may be.
enum { IIGS_SPARE_X = 1, IIGS_SPARE_D = 2, IIGS_SPARE_S = 4 };

typedef struct {
    const iigs_plan *plan;
    const iigs_prices *prices;
    bool data_bank_1;
    unsigned spared;
    BS_VECTOR(iigs_place) order; // rows from the top, each from the right as the stack goes
    int *first_columns;          // of each row's needed bytes, or -1
    uint16_t *ahead;             // by value number: occurrences that the search has yet to pass
    uint16_t *in_last_pass;      // by value number: how many are expected to share one load there
} iigs_choices;

iigs_choices bs_iigs_choices(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1);
void bs_iigs_choices_free(iigs_choices *choices);

// A coder at the routine's entry. `code` may be NULL.
iigs_coder bs_iigs_first_coder(const iigs_choices *choices, bs_w65_code *code);

// Adds (1) or removes (-1) the values at one place of the order in `ahead`.
void bs_iigs_count_values(iigs_choices *choices, size_t step, int change);

// The lowest offset that a store at this step or a later one can have.
int bs_iigs_lowest_offset(const iigs_choices *choices, size_t step);
void bs_iigs_list_moves(const iigs_choices *choices, size_t step, iigs_moves *moves);
