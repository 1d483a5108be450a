// The code of one patch: what a scroll runs at a place that is wholly in view, and at one that an edge cuts.
#pragma once

#include "targets/iigs/coder.h"
#include "targets/raster/map_level.h"

enum { IIGS_LARGEST_CELL = 64, IIGS_MOST_CELL_BYTES = IIGS_LARGEST_CELL / 2 };

// A patch in the screen's bytes.
typedef struct {
    int width, height;
    uint8_t values[IIGS_LARGEST_CELL][IIGS_MOST_CELL_BYTES];
    bool changed[IIGS_LARGEST_CELL][IIGS_MOST_CELL_BYTES];
} iigs_patch;

void bs_iigs_pack_patch(const bs_patch *patch, iigs_patch *packed);

// How often each word is stored, which the search counts in. One serves a thread; it starts and ends as
// zeros.
typedef struct {
    uint16_t stored[0x10000], pushed[0x10000], next_push[0x10000];
} iigs_word_counts;

typedef struct {
    const iigs_prices *prices;
    int effort;
    int stack; // what S holds in a patch
} iigs_patch_options;

// Called by JSL with A = the place's screen address and carry clear. It returns with A = the next place's
// address and carry clear, and changes X and Y. Gives its cost in time, at these prices.
int32_t bs_iigs_write_patch(const iigs_patch *patch, const iigs_patch_options *options,
                            iigs_word_counts *counts, bs_w65_code *code);

// The same stores again, a column of bytes or a row at a time, so that any run of them can be made alone.
// Each takes X = the place's screen address. Columns run with an 8-bit A.
typedef enum { IIGS_COLUMNS, IIGS_ROWS, IIGS_STRIP_KINDS } iigs_strip_kind;

typedef struct {
    bs_w65_code code;                  // it ends with RTL
    int count;                         // of the strips
    int starts[IIGS_LARGEST_CELL + 1]; // of each within the code, and then of the RTL
    int32_t cost;                      // of them all
} iigs_strips;

void bs_iigs_write_strips(const iigs_patch *patch, iigs_strip_kind kind, const iigs_prices *prices,
                          iigs_strips *strips);
