// States of one machine at points of its past, within a fixed amount of memory.
//
// A state is cut into pages, and a page that equals its neighbour checkpoint's is shared with it. When there
// are too many, they are thinned so that the gaps grow with the distance from the present.
#pragma once

#include "machines/machine.h"

typedef struct bs_page bs_page;

// How far a run has got, with all that is needed besides the machine to go on from there.
typedef struct {
    uint64_t frames; // begun, each part of a long one counted
    uint64_t instructions;
    bool in_frame;  // and so just before an instruction
    uint64_t reads; // of the terminal
    size_t replay_step;
    int64_t replay_frame;
    int frames_loading;
    bs_input held;
} bs_moment;

typedef struct {
    bs_moment moment;
    bool is_edit; // the user changed the machine here, so running up to it would not give this state
    size_t size;
    bs_page **pages;
} bs_checkpoint;

typedef struct {
    BS_VECTOR(bs_checkpoint) kept; // in order of time
    bs_buffer scratch;             // a whole state
    size_t bytes;
} bs_checkpoints;

// A measure of the host's work in running up to a moment, in instructions.
uint64_t bs_effort_to(const bs_moment *moment);
bool bs_is_earlier(const bs_moment *first, const bs_moment *second);

// Adds one if the last before `now` is far enough back, or if it is an edit.
void bs_offer_checkpoint(bs_checkpoints *all, bs_machine *machine, const bs_moment *now, bool is_edit);
void bs_load_checkpoint(bs_checkpoints *all, size_t index, bs_machine *machine);
void bs_drop_checkpoint(bs_checkpoints *all, size_t index);
void bs_checkpoints_free(bs_checkpoints *all);
