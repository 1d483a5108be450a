// A chart of the latest frames' work against their budget, drawn over the picture.
#pragma once

#include "art/picture.h"

enum { BS_OVERLAY_FRAMES = 120 };

typedef struct {
    double shares[BS_OVERLAY_FRAMES]; // of the budget; the oldest first
} bs_overlay;

void bs_overlay_add(bs_overlay *overlay, double share);
void bs_overlay_draw(const bs_overlay *overlay, bs_picture *picture);
