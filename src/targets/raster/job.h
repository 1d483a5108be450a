// A job: all that one routine is asked to do, in pixels and for no machine in particular.
//
// It says what is known of each pixel of a box beforehand, and what that pixel must hold afterwards. Drawing,
// erasing, a known background, a move and a step of a scroll differ only in those two pictures. A back end
// searches for code that does a job, and the proof holds that code to the same job.
#pragma once

#include "art/art.h"
#include "base/box.h"
#include "base/buffer.h"

// A job's pixel is a palette index, or one of these.
enum {
    BS_UNKNOWN = BS_CLEAR, // before: it may hold anything
    BS_KEPT = BS_CLEAR,    // after: it holds what it did
    BS_COPIED = -2,        // before or after: it holds the same pixel of the operation's other picture
    BS_ANYTHING = -3,      // after: it is about to be drawn over, so it may be spoilt
};

typedef enum {
    BS_PAINTS,    // stores colours
    BS_MERGES,    // ORs indices onto what is there
    BS_RESTORES,  // copies from a background as large as the screen
    BS_SAVES,     // copies to a buffer, and leaves the screen alone
    BS_PUTS_BACK, // copies from that buffer
} bs_operation;

static inline bool bs_copies(bs_operation operation) {
    return operation != BS_PAINTS && operation != BS_MERGES;
}

// What a copy may take along besides the pixels that it was asked for.
typedef enum {
    BS_EXACT,       // nothing
    BS_WHOLE_UNITS, // it takes the rest of each unit that it touches: the least that the machine stores
    BS_WHOLE_BOX,   // it does that, and may take any other unit of the box
} bs_slack;

typedef struct {
    bs_box box;      // from the origin, which is the place that the caller gives
    int phase;       // the origin's x, modulo the routine's alignment
    int32_t *before; // row by row
    int32_t *after;  // likewise
    int32_t margin;  // what is known of the pixels that share a unit with the box; they are kept
    bs_operation operation;
    bs_slack slack;
} bs_raster_job;

// Nothing is known, and all is kept.
bs_raster_job bs_raster_job_new(bs_box box, int phase);
void bs_raster_job_free(bs_raster_job *job);

// Adds bytes that are the same for two jobs just when the jobs are.
void bs_raster_job_key(const bs_raster_job *job, bs_buffer *key);

// Where a frame lies, from its origin.
static inline bs_box bs_frame_box(const bs_frame *frame) {
    return bs_box_at(-frame->origin_x, -frame->origin_y, frame->width, frame->height);
}

// The frame's pixel at any place, counted from its origin.
static inline int32_t bs_frame_at(const bs_frame *frame, int x, int y) {
    bool inside = bs_box_holds(bs_frame_box(frame), x, y);
    return inside ? bs_frame_pixel(frame, x + frame->origin_x, y + frame->origin_y) : BS_CLEAR;
}

// Places below count from the origin. This one must be in the box; the others may be anywhere.
static inline size_t bs_job_index(const bs_raster_job *job, int x, int y) {
    return (size_t)(y - job->box.top) * (size_t)bs_box_width(job->box) + (size_t)(x - job->box.left);
}

static inline int32_t bs_job_before(const bs_raster_job *job, int x, int y) {
    return bs_box_holds(job->box, x, y) ? job->before[bs_job_index(job, x, y)] : job->margin;
}

static inline int32_t bs_job_after(const bs_raster_job *job, int x, int y) {
    return bs_box_holds(job->box, x, y) ? job->after[bs_job_index(job, x, y)] : BS_KEPT;
}

// Whether the routine has to write the pixel.
static inline bool bs_job_needs(const bs_raster_job *job, int x, int y) {
    int32_t after = bs_job_after(job, x, y);
    return after != BS_KEPT && after != BS_ANYTHING && after != bs_job_before(job, x, y);
}

// The colour that the routine may store there, needed or not; or a negative number if there is none.
static inline int32_t bs_job_colour(const bs_raster_job *job, int x, int y) {
    int32_t after = bs_job_after(job, x, y);
    return after == BS_KEPT ? bs_job_before(job, x, y) : after;
}
