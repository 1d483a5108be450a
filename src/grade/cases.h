// A file of cases for `blitsmith grade`. docs/grade.md has the format.
#pragma once

#include "art/picture.h"
#include "base/settings.h"
#include "player/replay.h"

typedef struct {
    const char *name;
    // Its lines, by their first word, after those that every case shares. Paths are as the host needs them.
    bs_settings lines;
    int points, frames;                     // 0 frames: no such end
    int64_t limit;                          // of instructions
    int64_t most_cycles, most_instructions; // 0: no budget
    bs_input held;
    bs_replay replay;
    bs_picture picture; // with no pixels if none is expected
} bs_case;

typedef struct {
    BS_VECTOR(bs_case) cases;
    bs_settings machine_options;
    const char *program; // the file to run in a submission that is a folder; or NULL
    bs_strings answers;  // files that no submission may read
    bs_strings strings;
} bs_cases;

// Free them whether or not it succeeds.
bool bs_read_cases(const char *path, bs_cases *cases, bs_diagnostics *diagnostics);
void bs_cases_free(bs_cases *cases);
