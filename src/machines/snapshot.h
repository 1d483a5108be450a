// A machine's whole state as bytes, taken between any two instructions.
//
// One function of each part serves both ways: it hands over the address of each thing that can change, and
// the snapshot copies out of it or into it. So saving and loading cannot drift apart.
//
// The bytes are the structures' own. They are for the running program, and are no file format.
#pragma once

#include "art/picture.h"

typedef struct bs_machine bs_machine;

// Replaces what the buffer held. What has a fixed size comes first, so that two states of one machine can be
// compared page by page.
void bs_save_state(bs_machine *machine, bs_buffer *state);

// Into a machine that was opened with the same options. False, with nothing changed, if the state is of
// another image or is cut short. The hooks and the symbols stay.
bool bs_load_state(bs_machine *machine, const bs_buffer *state);

// ---- For the machines ----

typedef struct {
    bs_buffer *saved; // NULL while loading
    bs_reader rest;
} bs_snapshot;

static inline bool bs_is_loading(const bs_snapshot *snapshot) {
    return !snapshot->saved;
}

void bs_transfer(bs_snapshot *snapshot, void *bytes, size_t size);
void bs_transfer_buffer(bs_snapshot *snapshot, bs_buffer *buffer);
void bs_transfer_picture(bs_snapshot *snapshot, bs_picture *picture);
// Gives where the elements now are.
void *bs_transfer_elements(bs_snapshot *snapshot, void *elements, size_t *count, size_t *capacity,
                           size_t size);

#define BS_TRANSFER(snapshot, object) bs_transfer(snapshot, &(object), sizeof(object))

// The members of a structure from `first` to `last`. None of them may be a pointer.
#define BS_TRANSFER_MEMBERS(snapshot, structure, first, last)                                                \
    bs_transfer(snapshot, &(structure)->first,                                                               \
                (size_t)((char *)(&(structure)->last + 1) - (char *)&(structure)->first))

#define BS_TRANSFER_VECTOR(snapshot, vector)                                                                 \
    ((vector).at = bs_transfer_elements(snapshot, (vector).at, &(vector).count, &(vector).capacity,          \
                                        sizeof *(vector).at))
