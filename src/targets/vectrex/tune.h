// Chooses each vector's time and strengths, so that a batch is quick, lands where it should, and lands
// there still on a console whose ramps are a cycle longer.
#pragma once

#include "targets/vectrex/task.h"

// What a glyph may leave over for the next: of the sum of strengths, and in steps, on each axis.
enum { VX_GLYPH_SUM = 8, VX_GLYPH_MISS = 4 };

// False if no choice keeps within the task's bounds.
bool bs_vx_tune(const vx_task *task, const vx_pass *passes, int count, vx_vectors *vectors);

// The strokes in steps, cut where one vector could not draw them truly, and into pieces of `longest` units.
bs_strokes bs_vx_drawable(const bs_strokes *strokes, const vx_pace *pace, double longest);
