// What a routine must do to each screen byte in a job's box.
#pragma once

#include "machines/iigs/bus.h"
#include "targets/raster/job.h"

// The byte becomes (old & keep) | value.
typedef struct {
    uint8_t keep, value;
    bool optional; // it holds `value` already, so it may be written or not
} iigs_cell;

// Offsets count from the box's first byte, 160 to a row. Nothing outside the box may be written.
typedef struct {
    int width, height; // in bytes and rows
    int origin;        // the offset of the address that the caller passes
    iigs_cell *cells;
} iigs_plan;

// One or two bytes that a single store writes.
typedef struct {
    int offset, width;
    uint16_t keep, value;
} iigs_unit;

typedef BS_VECTOR(iigs_unit) iigs_units;

// 1 if the box's first pixel falls in the low half of a byte when its origin has this parity.
static inline int bs_iigs_shift(bs_box box, int phase) {
    return (phase + box.left) & 1;
}

// `colours` maps the job's palette indices; NULL leaves them.
iigs_plan bs_iigs_plan(const bs_raster_job *job, const int32_t *colours);

// Adds bytes that are the same for two plans just when the plans are.
void bs_iigs_plan_key(const iigs_plan *plan, bs_buffer *key);

static inline const iigs_cell *bs_iigs_cell(const iigs_plan *plan, int row, int column) {
    return &plan->cells[row * plan->width + column];
}

static inline bool bs_iigs_is_needed(const iigs_cell *cell) {
    return cell->keep != 0xFF && !cell->optional;
}

// Round the needed bytes, in bytes and rows.
bs_box bs_iigs_smallest_box(const iigs_plan *plan);

iigs_unit bs_iigs_unit(const iigs_plan *plan, int row, int column, int width);

// The fewest words that cover the needed bytes, in screen order. With `lone_bytes`, a word of which only
// one byte is needed is that byte. A box one byte wide always gives bytes.
iigs_units bs_iigs_cover(const iigs_plan *plan, bool lone_bytes);

// Cycles for the stores alone: 4 a word, 3 a byte, and 1.5 more for a byte that must be read as well.
int bs_iigs_floor(const iigs_plan *plan);
