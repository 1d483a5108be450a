// One picture of a sprite, or one cell of a map.
#pragma once

#include "base/memory.h"

enum { BS_CLEAR = -1 };

typedef struct {
    int width, height, origin_x, origin_y;
    int32_t *pixels; // palette indices, or BS_CLEAR
} bs_frame;

static inline int32_t bs_frame_pixel(const bs_frame *frame, int x, int y) {
    return x < 0 || x >= frame->width ? BS_CLEAR : frame->pixels[y * frame->width + x];
}
