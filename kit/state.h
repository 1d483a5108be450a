// State machines whose states may lie inside others. What holds for a whole group of states, such as a
// key that quits, is written once in their parent.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { KIT_DEEPEST_STATE = 8 };

// Any member may be NULL.
typedef struct kit_state kit_state;
struct kit_state {
    const kit_state *parent;
    void (*enter)(void);
    const kit_state *(*update)(void); // returns the state to go to, or NULL to stay
    void (*leave)(void);
};

// All zeros is a machine in no state.
typedef struct {
    const kit_state *path[KIT_DEEPEST_STATE]; // from the outermost state to the present one
    uint16_t depth;
    uint16_t age; // updates since the last change of state; it stops at 65,535
} kit_machine;

// Leaves states from the inside out, as far as the two have in common, then enters from the outside in.
// Going to a state that the machine is in leaves it and enters it afresh. NULL leaves every state.
// A state's own functions must not call this on their own machine: `update` returns the state instead.
void kit_go(kit_machine *machine, const kit_state *state);

// Updates from the outermost state in. The first to name another state ends the update, and the machine goes
// there.
void kit_update(kit_machine *machine);

// Whether the present state is this one or lies inside it.
bool kit_is_in(const kit_machine *machine, const kit_state *state);
