// How long vectors take, as the search reckons it. A vector's time is its scale plus K: it travels its
// strengths times that many steps.
#pragma once

#include "base/memory.h"
#include "machines/vectrex/rules.h"

enum {
    VX_JSR = 8,
    VX_RTS = 5,
    VX_QUICKEST_CALL = 7,                    // JSR ,X
    VX_HANDOVER = VX_RTS + VX_QUICKEST_CALL, // from one routine's last write to the next one's entry
    VX_STORE = 4,
    VX_LIGHT_DEADLINE = 6, // after a ramp starts, and well before a lagging beam does
    VX_FIRST_POLL = 19,    // from a ramp's start to the list driver's first look at T1
    VX_POLL = 7,
    VX_FLAG_DELAY = 2, // from E until a read sees T1's flag, at most. By the data sheet it is 0
};

// What happens to the light between one vector and the next.
typedef enum { VX_STAYS_DARK, VX_LIGHTS, VX_BLANKS, VX_STAYS_LIT, VX_CHANGES } vx_change;

typedef struct {
    int x, y, time;
    int brightness; // of this stroke; in a dark move, of the next one
    bool lit;
    int stroke; // that it draws, or leads to; -1 if none
} vx_vector;

typedef BS_VECTOR(vx_vector) vx_vectors;

typedef struct {
    const bs_vectrex_profile *rules;
    int ramp; // K
    int late; // cycles from the end of a vector's time to E
    bool compact;
    bool lights_first;       // a stroke is lit before its ramp starts, and not just after
    int shortest, longest;   // times
    int gaps[VX_CHANGES][2]; // from the end of a time to the next start, with the same Y and with a new one
    int brightening;         // more, where the brightness changes
    int driver_pause;        // that the list driver needs to keep the rules
} vx_pace;

vx_pace bs_vx_pace(int profile, int ramp, bool compact);

static inline vx_change vx_change_of(bool was_lit, bool lit) {
    return (vx_change)(2 * was_lit + lit);
}

// The list driver takes an odd scale to mean a lit vector.
static inline int vx_allowed_time(const vx_pace *pace, int time, bool lit) {
    time = BS_MAX(time, pace->shortest);
    return time + (pace->compact && ((time - pace->ramp) & 1) != lit);
}

// From one start to the next, however short the first vector is: the instructions take this long.
static inline int vx_busy(const vx_pace *pace, vx_change before, vx_change change, bool new_y,
                          bool new_time) {
    if (pace->compact)
        return VX_FIRST_POLL + pace->gaps[change][1];
    bool lights = (pace->lights_first ? change : before) == VX_LIGHTS;
    return (new_y ? 20 : 10) + 6 * (lights + (change == VX_BLANKS) + new_time);
}

// From one start to the next. It is exact for a list, and an estimate for unrolled code.
static inline int vx_period(const vx_pace *pace, int time, int busy, vx_change change, bool new_y) {
    if (!pace->compact)
        return BS_MAX(busy, time + pace->gaps[change][new_y]);
    int flagged = time - pace->ramp + VECTREX_USUAL_RAMP + VX_FLAG_DELAY;
    return busy + (BS_MAX(flagged - VX_FIRST_POLL, 0) + VX_POLL - 1) / VX_POLL * VX_POLL;
}
