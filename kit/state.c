// SPDX-License-Identifier: 0BSD
#include "state.h"

void kit_go(kit_machine *machine, const kit_state *state) {
    const kit_state *outward[KIT_DEEPEST_STATE];
    uint16_t depth = 0, shared = 0;
    for (; state && depth < KIT_DEEPEST_STATE; state = state->parent)
        outward[depth++] = state;
    while (shared + 1 < depth && shared < machine->depth &&
           machine->path[shared] == outward[depth - 1 - shared])
        shared++;
    while (machine->depth > shared) {
        const kit_state *left = machine->path[--machine->depth];
        if (left->leave)
            left->leave();
    }
    machine->age = 0;
    while (shared < depth) {
        const kit_state *entered = outward[depth - 1 - shared];
        machine->path[shared] = entered;
        machine->depth = ++shared;
        if (entered->enter)
            entered->enter();
    }
}

void kit_update(kit_machine *machine) {
    for (uint16_t level = 0; level < machine->depth; level++) {
        const kit_state *state = machine->path[level], *next = state->update ? state->update() : 0;
        if (next) {
            kit_go(machine, next);
            return;
        }
    }
    if (machine->age < UINT16_MAX)
        machine->age++;
}

bool kit_is_in(const kit_machine *machine, const kit_state *state) {
    for (uint16_t level = 0; level < machine->depth; level++)
        if (machine->path[level] == state)
            return true;
    return false;
}
