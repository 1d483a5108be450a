// How a routine drew its picture, instruction by instruction, as the machine saw it in the proof.
#pragma once

#include "base/memory.h"

typedef enum {
    BS_PAINTED, // a box of pixels, both corners included
    BS_STROKED, // a lit line of a beam
    BS_MOVED,   // a dark one
    BS_ZEROED,  // the beam's return to the centre
} bs_mark_kind;

typedef struct {
    bs_mark_kind kind;
    size_t step;        // the one that caused it
    float x, y, x2, y2; // y grows downwards
    uint32_t rgb;
} bs_mark;

typedef struct {
    char *text; // the instruction, as the output spells it
    float cost; // in the unit of the trace's target
} bs_step;

typedef struct {
    float left, top, width, height; // of the picture, in the marks' coordinates
    double plain_cost;              // of the plain method; 0 if that cannot do the job
    BS_VECTOR(bs_step) steps;       // in the order run
    BS_VECTOR(bs_mark) marks;
} bs_trace;

static inline void bs_trace_free(bs_trace *trace) {
    BS_EACH(bs_step, step, trace->steps)
        free(step->text);
    free(trace->steps.at);
    free(trace->marks.at);
}
