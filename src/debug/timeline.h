// A run that can be wound back. A machine is deterministic, so any moment is reached by loading a checkpoint
// before it and running on with the input that was logged.
//
// The *frontier* is the latest moment that has been reached. Behind it the guest is given its logged input,
// and its text and its writes to files go nowhere, since they have happened already.
#pragma once

#include "debug/checkpoints.h"
#include "player/session.h"

typedef struct {
    uint64_t frame; // the first that had it
    bs_input input;
} bs_logged_input;

typedef struct {
    uint64_t read; // of the terminal; those that are not logged found nothing
    uint8_t character;
} bs_logged_character;

typedef struct {
    bs_session session;
    bs_diagnostics
        notes;        // the guest's warnings, for the user to take; and its fault, while it stands at that
    bs_buffer output; // its text, likewise
    bs_buffer typed;  // what waits to be read by it
    bool wants_input; // in the latest frame it needed a character, and there was none

    bs_moment now, frontier;
    bs_checkpoints checkpoints;
    BS_VECTOR(bs_logged_input) inputs;
    BS_VECTOR(bs_logged_character) characters;
    bool read_only, is_repeating;
    size_t typed_taken;
} bs_timeline;

// It must stay where it is, and be closed whether or not this succeeds. With `has_terminal`, the guest reads
// `typed`; without, only its keyboard.
bool bs_open_timeline(bs_timeline *time, const char *path, const bs_settings *settings, bool has_terminal,
                      bs_diagnostics *diagnostics);
void bs_close_timeline(bs_timeline *time);

// Gives it a terminal after all, before it has run.
void bs_use_typed_input(bs_timeline *time);

// As bs_run, but it may also stop sooner, as if it had stepped. `live` is what the player holds.
bs_stop bs_advance(bs_timeline *time, const bs_input *live, uint64_t until);

// To the last checkpoint that is no later than the moment before that instruction; or else to the first.
void bs_rewind(bs_timeline *time, uint64_t instruction);

// To just before that instruction, counted from 0, which must be no later than the frontier.
void bs_seek(bs_timeline *time, uint64_t instruction);

// After the user has changed the machine: what lay ahead is forgotten.
void bs_note_edit(bs_timeline *time);

// The earliest instruction that can be gone back to, and the memory that history takes.
uint64_t bs_first_instruction(const bs_timeline *time);
size_t bs_history_bytes(const bs_timeline *time);
