// Strokes: measuring, clipping, flattening and merging.
#pragma once

#include "art/vector/drawing.h"

#include <math.h>

typedef BS_VECTOR(bs_point) bs_points;

static inline double bs_distance(bs_point a, bs_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline bs_point bs_between(bs_point a, bs_point b, double share) {
    return (bs_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

double bs_distance_to_line(bs_point point, bs_point from, bs_point to);

// Inside out, so that it holds nothing yet.
#define BS_NO_BOUNDS ((bs_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

void bs_widen_bounds(bs_bounds *box, bs_point point);
bs_bounds bs_bounds_of(const bs_strokes *strokes);

// How many ends have no other within `gap` on both axes.
size_t bs_count_loose_ends(const bs_strokes *strokes, double gap);

// False if nothing of the stroke is inside.
bool bs_clip_stroke(bs_stroke *stroke, bs_bounds box);

// Adds points on a Bezier curve, after its first, so close that they are within `error` of it.
void bs_sample_curve(const bs_point controls[4], double error, bs_points *points);

// Thins the points from `first` on to the few that stay within `tolerance` of them all.
void bs_thin_points(bs_points *points, size_t first, double tolerance);

// Joins strokes of one brightness that lie on one line and touch or overlap, and drops what is drawn twice.
void bs_merge_strokes(bs_strokes *strokes);
