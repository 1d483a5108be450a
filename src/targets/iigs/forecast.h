// Spares the search the moves whose results would be dropped at once, which are most of them.
//
// What a move adds to a state's rank depends on a few facts: the registers' widths, which windows reach the
// unit, and which registers hold its value. States that agree in those form a class. The first of a class
// tries every move, and leaves a list of them by what they added. The others try only the head of that list,
// as far as could still get into the beam. A wrong forecast can lose a good state, but never makes wrong
// code.
#pragma once

#include "targets/iigs/beam.h"

enum { IIGS_MOST_UNIT_MOVES = 32, IIGS_CLASSES = 512 };

typedef struct {
    int32_t rise; // the least that it has added to a rank
    uint16_t move;
} iigs_forecast;

typedef struct {
    uint32_t facts, round;
    bool known;
    int count;
    iigs_forecast moves[IIGS_MOST_UNIT_MOVES]; // by rise
} iigs_class;

// All zeros is empty.
typedef struct {
    uint32_t round;
    iigs_class classes[IIGS_CLASSES];
} iigs_forecaster;

// Forgets every class, for another unit.
static inline void bs_iigs_new_round(iigs_forecaster *forecaster) {
    forecaster->round++;
}

// The state's class for the moves that write `unit`.
iigs_class *bs_iigs_class_of(iigs_forecaster *forecaster, const iigs_state *state, const iigs_unit *unit,
                             const iigs_lookahead *ahead);

// Says what the move at this place in the list has added, and keeps the list in order.
void bs_iigs_note_rise(iigs_class *class, int place, int32_t rise);
