// A frame as code: its plan, and the writing of that.
#pragma once

#include "targets/vectrex/build.h"
#include "targets/vectrex/route.h"

// One way to search.
typedef struct {
    bool compact;
    int effort, mover, seed;
    int cut; // how short the strokes are cut: from 0, for not at all, to VX_CUTS - 1
} vx_attempt;

enum { VX_CUTS = 3 };

// The batches of some strokes, all in one form. It points into itself, so it stays where it is.
typedef struct {
    vx_attempt attempt;
    vx_pace pace;
    vx_task task;
    vx_route route;
    const vx_mover *mover; // NULL for a scene
    int cycles;
} vx_plan;

// With its task set, and no route yet.
vx_plan *bs_vx_new_plan(const vx_build *build, const bs_strokes *strokes, vx_attempt attempt);

// NULL if no way was found that keeps the rules.
vx_plan *bs_vx_search(const vx_build *build, const bs_strokes *strokes, bool compact, int effort);

// The same, through the request's cache. Its batches have vectors, and no orders.
vx_plan *bs_vx_plan(const vx_build *build, const bs_strokes *strokes, bool compact, int effort);
void bs_vx_plan_free(vx_plan *plan);

typedef struct {
    const vx_plan *plan;
    const vx_vectors *vectors;
    int cycles; // from the end of its zero; set by writing it
} vx_part;

typedef BS_VECTOR(vx_part) vx_parts;

// Adds the plan's batches, up to `most` of them.
void bs_vx_add_parts(vx_parts *parts, const vx_plan *plan, size_t most);
vx_version bs_vx_write_parts(const vx_build *build, const vx_parts *parts);

// When the first of some glyphs may be entered, from the return of the move to them.
int bs_vx_glyph_lead(const vx_build *build);
