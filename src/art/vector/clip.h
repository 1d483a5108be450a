// Cuts strokes to the inside of any closed path.
#pragma once

#include "art/vector/geometry.h"

typedef struct {
    bs_strokes edges;
    bool even_odd; // or else a point is inside if the path winds round it at all
} bs_clip_path;

// `points` holds subpaths, each begun by a point that is not a number. Each is closed. Free the edges.
bs_clip_path bs_clip_path_of(const bs_points *points, bool even_odd);

// Of the parts that go round clockwise, less those that go the other way, or the reverse.
double bs_clip_path_area(const bs_clip_path *path);

// Adds the parts of the stroke that are inside, or that run along an edge within `reach` of it.
// Returns how many edges it looked at, for the caller to bound.
size_t bs_cut_to_path(const bs_clip_path *path, bs_stroke stroke, double reach, bs_strokes *parts);
