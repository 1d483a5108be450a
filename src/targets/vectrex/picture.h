// What the beam lit: held against the drawing, and as pixels.
#pragma once

#include "art/picture.h"
#include "art/vector/geometry.h"

// NULL if each point of each stroke has light of its brightness within a unit, and nothing else is lit. Or
// else, newly allocated, what is wrong.
char *bs_vx_compare(const bs_strokes *drawing, const bs_strokes *lit);

// A pixel to a unit.
bs_picture bs_vx_preview(const bs_strokes *lit, bs_bounds page);
