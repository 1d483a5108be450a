// What a routine must store: the picture cut into chunks, each a word or a halfword of the screen.
// docs/optimiser-gba.md follows one picture from here to its code.
#pragma once

#include "targets/raster/job.h"

typedef enum {
    GBA_WORD,
    GBA_HALF,
    GBA_LOW_BYTE, // in mode 4, a pixel whose neighbour in the halfword must be read and written back
    GBA_HIGH_BYTE,
} gba_chunk_kind;

typedef struct {
    int32_t offset; // in bytes, from the word that holds the origin
    uint32_t value; // for a halfword, the search may put what it likes in the top half
    uint8_t kind;
    // The search's choices:
    uint8_t slot; // a virtual register. The emitter gives each slot a real one, in the same order
    bool joined;  // to the word before it, in one STM
    // And its notes:
    bool unassigned; // the slot must be chosen again
    bool missed;     // at the last evaluation, no slot held its value already
} gba_chunk;

typedef struct {
    BS_VECTOR(gba_chunk) chunks; // by offset, until the search orders them
    int base;                    // the origin's own offset
} gba_plan;

// How a job is to be laid on the screen. A pixel that need not change, but whose colour the job knows, always
// completes its halfword.
typedef struct {
    int pixel_bytes;
    const uint32_t *colours; // what to store for each palette index
    bool whole_words;        // such pixels complete words too
    bool bridges;            // and a word of them is stored, if that joins two others
    bool one_row;            // leave out all rows but `row`, and take the origin as moved to that
    int row;
} gba_layout;

gba_plan bs_gba_plan(const bs_raster_job *job, const gba_layout *layout);
gba_plan bs_gba_copy_plan(const gba_plan *plan);

static inline int gba_chunk_end(const gba_chunk *chunk) {
    return chunk->offset + (chunk->kind == GBA_WORD ? 4 : 2);
}

// Whether it is merged with a byte that is read from the screen. Its slot is then only scratch.
static inline bool gba_is_merged(const gba_chunk *chunk) {
    return chunk->kind >= GBA_LOW_BYTE;
}

// How many chunks from this one on are words that follow each other on the screen.
size_t bs_gba_run_length(const gba_plan *plan, size_t first);

// How many chunks from this one on one instruction stores.
static inline int gba_store_length(const gba_chunk *chunk, const gba_chunk *end) {
    int count = 1;
    while (chunk + count < end && chunk[count].joined)
        count++;
    return count;
}
