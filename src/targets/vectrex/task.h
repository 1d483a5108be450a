// One picture as the search sees it. Places are in steps from the origin, with y upwards.
// A batch is what is drawn between two zeros. It starts at the origin.
#pragma once

#include "art/vector/geometry.h"
#include "targets/vectrex/pace.h"

enum { VX_MOST_IN_BATCH = 160, VX_MOST_STROKES = UINT16_MAX / 2 };

typedef struct {
    bs_strokes strokes;
    const vx_pace *pace;
    int effort;
    int most_sum;     // of strengths, on each axis, wherever the beam is lit
    int most_cycles;  // of a batch, from its first ramp's start
    int batch_cost;   // the cycles that one more batch adds
    double most_miss; // steps that a lit end may lie from its place
    double stiffness; // cycles that a miss of one step is worth; it grows with the square
    bool fixed;       // the origin is the centre of the screen
    bool is_glyph;    // one batch, which ends at `advance` with next to no sum
    double advance;
} vx_task;

// A stroke and its direction: twice its index, plus the end that it starts from.
typedef uint16_t vx_pass;

static inline bs_point vx_start(const vx_task *task, vx_pass pass) {
    return task->strokes.at[pass >> 1].ends[pass & 1];
}

static inline bs_point vx_end(const vx_task *task, vx_pass pass) {
    return vx_start(task, pass ^ 1);
}

static inline int vx_brightness(const vx_task *task, vx_pass pass) {
    return task->strokes.at[pass >> 1].brightness;
}

// Both axes ramp together.
static inline double vx_span(bs_point a, bs_point b) {
    double x = fabs(a.x - b.x), y = fabs(a.y - b.y);
    return x > y ? x : y;
}

enum { VX_TOUCHING = 8 }; // steps; a smaller gap takes no move

static inline bool vx_touch(bs_point a, bs_point b) {
    return vx_span(a, b) < VX_TOUCHING;
}
