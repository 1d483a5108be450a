// The search's states, and the pool of those that have settled the same bytes.
//
// A state's *cost* is exact for the code so far. Its *rank* is that cost less a guess at what its registers
// will save later, and only decides which states stay in the beam. Of two states that the rest of the routine
// cannot tell apart, the dearer is dropped.
#pragma once

#include "targets/iigs/choices.h"

typedef struct {
    iigs_registers registers;
    iigs_site site;
    uint8_t last_pass;
    uint16_t move; // that made it, by its place in its step's list
    int32_t cost, rank;
    int32_t parent; // in the search's history
    uint64_t identity;
} iigs_state;

// What lies ahead of the states of one step.
typedef struct {
    const iigs_choices *choices;
    int32_t stale;          // a window that begins below this reaches nothing more
    int32_t address;        // of the next byte
    bool solid;             // that byte needs no mask
    int last_pass_worth[4]; // in cycles, by the widths that the last pass has already
    int32_t reuse_gain, load_cost;
} iigs_lookahead;

iigs_lookahead bs_iigs_look_ahead(const iigs_choices *choices, size_t step);

typedef struct {
    iigs_state *states;
    size_t count, capacity;
    size_t width;    // of the beam
    int32_t margin;  // a state ranked this far behind the best is dropped
    int32_t cutoff;  // no state ranked beyond this can survive
    uint32_t *slots; // a hash table of state numbers, plus one
    size_t slot_count;
    uint64_t *keys; // room for trimming
} iigs_pool;

iigs_pool bs_iigs_pool(size_t width, int32_t margin);
void bs_iigs_empty_pool(iigs_pool *pool);
void bs_iigs_pool_free(iigs_pool *pool);

// Gives the state its rank, and keeps it if it may be among the best.
void bs_iigs_admit(iigs_pool *pool, iigs_state *state, const iigs_lookahead *ahead);

// Copies up to `wanted` of the best states to `best`, roughly in order of rank, and says how many.
size_t bs_iigs_take_best(iigs_pool *pool, size_t wanted, iigs_state *best);
