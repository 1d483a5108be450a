// Paints one cell of a level from the stamps that reach it.
#pragma once

#include "art/map/world.h"

typedef struct {
    int width, height;
    uint32_t *colours; // opaque
    int32_t *indices;  // in the indexed file that each colour came from, or BS_NO_INDEX
} bs_canvas;

// A box that holds all of the stamp.
bs_box bs_stamp_bounds(const bs_stamp *stamp);

// The stamp's position is taken from the canvas's corner. An animated tile is shown as it is at that time.
void bs_paint_stamp(const bs_world *world, const bs_layer *layer, const bs_stamp *stamp, int64_t milliseconds,
                    bs_canvas *canvas);

// The step that an animated tile shows at that time, and how much longer it will.
const bs_tile_step *bs_step_at(const bs_tile *tile, int64_t milliseconds, int64_t *left);
