// What a routine must store: the picture cut into words and halfwords of the screen.
#pragma once

#include "art/art.h"

typedef enum {
    GBA_WORD,
    GBA_HALF,
    GBA_LOW_BYTE, // in mode 4, a pixel whose neighbour in the halfword must be read and written back
    GBA_HIGH_BYTE,
} gba_cell_kind;

typedef struct {
    int32_t offset; // in bytes, from the word that holds the origin
    uint32_t value; // for a halfword, the search may put what it likes in the top half
    uint8_t kind;
    // The search's choices:
    uint8_t slot; // the register, counted among those that hold values
    bool joined;  // to the word before it, in one STM
    // And its notes:
    bool loose, missed;
} gba_cell;

typedef struct {
    BS_VECTOR(gba_cell) cells; // by offset, until the search orders them
    int base;                  // the origin's own offset
} gba_plan;

// How a frame is to be laid on the screen.
typedef struct {
    int pixel_bytes, phase;
    const uint32_t *colours; // what to store for each palette index
    int ink;                 // an index that replaces every other, or BS_CLEAR
    int filler;              // an index that may be stored beside the art, or BS_CLEAR
    bool whole_words;        // use the filler to complete words, and not only halfwords
    int first_row, end_row;
} gba_layout;

gba_plan bs_gba_plan(const bs_frame *frame, const gba_layout *layout);
gba_plan bs_gba_copy_plan(const gba_plan *plan);

static inline int gba_cell_end(const gba_cell *cell) {
    return cell->offset + (cell->kind == GBA_WORD ? 4 : 2);
}

// How many cells from this one on are words that follow each other on the screen.
size_t bs_gba_run_length(const gba_plan *plan, size_t first);

// How many cells from this one on one instruction stores.
static inline int gba_store_length(const gba_cell *cell, const gba_cell *end) {
    int count = 1;
    while (cell + count < end && cell[count].joined)
        count++;
    return count;
}
