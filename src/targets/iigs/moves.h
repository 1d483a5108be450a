// The moves among which the search chooses. Each writes one unit, after whatever that takes.
//
// The search meets the bytes in one fixed order, so that any two of its states have done the same work
// and can be compared. The code need not run in that order, because two moves place a store elsewhere:
//  - back at the latest *site*, a point where A was free and S or D was near enough. Edges of several
//    rows thereby share one switch to 8 bits, one window and their loads of A;
//  - in the *last pass*, through X, which reaches every row at a cycle more for each access.
// Any order is right, as a store gives a bit its final value or leaves it alone.
#pragma once

#include "targets/iigs/coder.h"

typedef enum {
    // The pushes, which first bring S to the unit.
    IIGS_PEA,
    IIGS_PUSH_A,
    IIGS_PUSH_X,
    IIGS_PUSH_Y,
    IIGS_PUSH_D,
    IIGS_PUSH_BANK,
    IIGS_PULL_AND_PUSH,
    IIGS_READ_AND_PUSH,
    // Stores within 256 bytes of S or D.
    IIGS_STORE_VIA_S,
    IIGS_STORE_VIA_D,
    IIGS_STORE_X,
    IIGS_STORE_Y,
    // Stores that happen elsewhere.
    IIGS_AT_SITE_VIA_S,
    IIGS_AT_SITE_VIA_D,
    IIGS_IN_LAST_PASS,
    IIGS_SKIP, // an optional byte
} iigs_method;

static inline bool bs_iigs_is_push(iigs_method method) {
    return method <= IIGS_READ_AND_PUSH;
}

// Where S or D is to point first: an offset, or one of these.
enum { IIGS_STAY = -2, IIGS_WHERE_A_IS = -3 };

typedef struct {
    iigs_unit unit;
    iigs_method method;
    int s_window, d_window;
    enum { IIGS_NO_MASK, IIGS_MASK_TO_X, IIGS_MASK_TO_Y } mask; // load the unit's mask first, for reuse
    int advance;         // the bytes of the search's order that it settles
    int32_t shared_cost; // in the last pass, with its part of a load of A that others share
} iigs_move;

// The only masks that recur much: of a word that holds a run's first or last three pixels, or the two sides
// of a gap.
static inline bool bs_iigs_is_common_mask(int mask) {
    return mask == 0x00F0 || mask == 0x0F00 || mask == 0x0FF0;
}

enum { IIGS_SITE_VALUES = 3 };
typedef struct {
    int32_t s, d;
    uint16_t masks[2];                 // in X and Y there; 0 for none
    uint16_t values[IIGS_SITE_VALUES]; // some of those that A takes there
    uint8_t count, width;              // width 0: there is no site
} iigs_site;

typedef struct iigs_stepper {
    iigs_coder coder;
    iigs_site site;
    uint8_t last_pass; // the widths that it has stores of, as bits
    // Called at each new site, to add the stores that belong there. May be NULL.
    void (*at_site)(struct iigs_stepper *stepper);
    void *context;
} iigs_stepper;

// A quick test that spares the search most of the moves that cannot be made or are no use.
// `recurs`: the value or mask that the move could keep in a register comes again.
bool bs_iigs_is_promising(const iigs_registers *now, const iigs_site *site, const iigs_move *move,
                          bool recurs);

// False if the move cannot be made; the stepper is then spoilt.
bool bs_iigs_make_move(iigs_stepper *stepper, const iigs_move *move);

// What a routine pays at its end for having moved S.
int32_t bs_iigs_stack_cost(const iigs_prices *prices);
