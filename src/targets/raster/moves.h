// --move: a routine for each small step of a sprite, and the table that finds it.
//
// Over a plain colour a BS_MOVE routine turns the old picture into the new. Over a background a BS_UNCOVER
// routine restores only what the step lays bare, and the new frame is then drawn as usual. The back end
// writes SPRITE_move, which looks a step up. Where the table has none, it erases or restores the old frame
// instead.
#pragma once

#include "targets/raster/build.h"

enum { BS_LONGEST_STEP = 8, BS_MOST_MOVING_FRAMES = 64, BS_MOST_MOVES = 8000, BS_NO_BLOCK = -1 };

// One sprite's table. It has a block for each pair of frames that has routines, and a block has an entry for
// each step and phase: dy is the slowest to change, then dx, then the phase.
typedef struct {
    int *blocks; // by the old frame times the number of frames, plus the new one; or BS_NO_BLOCK
    int block_count, block_entries;
    size_t *entries; // for bs_move_entry
} bs_moves;

struct bs_sprite_routines {
    size_t *numbers; // one more than a routine's place in the list, or 0; by frame, style, action and phase
    bs_moves moves;
};

static inline bool bs_has_moves(const bs_raster_build *build) {
    return build->options.actions[BS_MOVE] || build->options.actions[BS_UNCOVER];
}

// What takes the old frame away where the table has nothing.
static inline bs_action bs_slow_wipe(const bs_raster_build *build) {
    return build->options.actions[BS_MOVE] ? BS_ERASE : BS_RESTORE;
}

static inline const bs_moves *bs_moves_of(const bs_raster_build *build, const bs_sprite *sprite) {
    return &build->by_sprite[sprite - build->art.sprites.at].moves;
}

// NULL where the slow way must serve.
const bs_raster_routine *bs_move_entry(const bs_raster_build *build, const bs_moves *moves, int block,
                                       int entry);

bool bs_list_moves(bs_raster_build *build, bs_diagnostics *diagnostics);

// After the search: keeps those that save most for their bytes, within what --max-bytes leaves.
void bs_choose_moves(bs_raster_build *build);

// Drops the steps whose originals are not `chosen`, by their place in the list. A back end may drop more as
// it links.
void bs_keep_moves(bs_raster_build *build, const bool *chosen);

bs_raster_job bs_move_job(const bs_raster_build *build, const bs_raster_routine *routine);
