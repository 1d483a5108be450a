// The rules of Vinyl. They draw nothing and call no task, so they run on any computer.
#pragma once

#include "box.h"
#include "fixed.h"
#include "pool.h"
#include "random.h"

enum { RECORDS = 5, SONGS = 10, SECONDS = 60, SILENCE = -1 };
enum { FRAME_TICKS = 2, FRAMES_A_SECOND = 50 };
enum { STAGE_LEFT = 104, STAGE_RIGHT = 536, STAGE_FLOOR = 368 };
enum { DANCER_WIDTH = 96, DANCER_HEIGHT = 136, DANCER_TOP = STAGE_FLOOR - DANCER_HEIGHT, DANCER_SPEED = 5 };
enum { RECORD_SIZE = 48, SOONEST_RETURN = 3 * FRAMES_A_SECOND, LATEST_RETURN = 5 * FRAMES_A_SECOND };
enum { BEST_MOOD = 1280, WINNING_MOOD = BEST_MOOD / 2 };

typedef struct {
    kit_fix16 y;    // of its top
    kit_fix8 speed; // pixels a frame
    int16_t x;      // of its middle, which sways about `lane`
    int16_t lane;
    uint8_t angle;
    bool broken;
} record;

typedef enum { IDLE, WALKING_LEFT, WALKING_RIGHT, DANCING, STUNNED } activity;

// What happened in a frame, as bits.
enum { CAUGHT = 1, SCRATCHED = 2, DROPPED = 4 };

typedef struct {
    int16_t dancer_x; // of the middle
    int16_t activity, stunned_frames;
    int16_t song; // or SILENCE
    int16_t records_left, seconds_left, ticks;
    int16_t mood;    // of the crowd
    uint16_t danced; // frames
    uint16_t frame;
    int16_t gone_x, gone_y; // the top left corner of the last record to leave
    int16_t in_bag, genuine_in_bag;
    uint16_t last_return;
    uint16_t returns[RECORDS]; // the frame at which each record that is away comes back
    kit_random random;
    KIT_POOL(record, RECORDS) falling;
} show_state;

void begin_show(show_state *show, uint32_t seed);

// One frame of FRAME_TICKS, for the clock and the records alike. `direction` is -1, 0 or 1.
unsigned step_show(show_state *show, int direction);

// Ten songs are not enough: the show goes on until the crowd is won over too.
static inline bool is_won(const show_state *show) {
    return !show->records_left && show->mood >= WINNING_MOOD;
}

static inline bool is_over(const show_state *show) {
    return is_won(show) || !show->seconds_left;
}

static inline int16_t crowd_percent(const show_state *show) {
    return kit_fix8_times(show->mood, 100 * 256 / BEST_MOOD);
}

int16_t show_score(const show_state *show);
