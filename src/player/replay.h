// Recorded input, as text. docs/run.md has the format.
#pragma once

#include "base/diagnostics.h"
#include "machines/input.h"

typedef struct {
    bs_input input;
    int64_t frames;
} bs_replay_step;

typedef struct {
    BS_VECTOR(bs_replay_step) steps;
    size_t step; // the place reached in playing
    int64_t frame;
} bs_replay;

bool bs_read_replay(const char *path, bs_replay *replay, bs_diagnostics *diagnostics);
void bs_write_replay(const bs_replay *replay, bs_buffer *out);
void bs_replay_add(bs_replay *replay, const bs_input *input);

// NULL at the end.
const bs_input *bs_replay_input(const bs_replay *replay);
void bs_replay_advance(bs_replay *replay);
