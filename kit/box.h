// Upright rectangles, for collisions and for parts of the screen.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>
#include <stdint.h>

// `right` and `bottom` lie just outside, so boxes that only touch do not overlap.
typedef struct {
    int16_t left, top, right, bottom;
} kit_box;

static inline kit_box kit_box_at(int x, int y, int width, int height) {
    return (kit_box){(int16_t)x, (int16_t)y, (int16_t)(x + width), (int16_t)(y + height)};
}

static inline kit_box kit_box_moved(kit_box box, int x, int y) {
    return (kit_box){(int16_t)(box.left + x), (int16_t)(box.top + y), (int16_t)(box.right + x),
                     (int16_t)(box.bottom + y)};
}

static inline int16_t kit_box_width(kit_box box) {
    return (int16_t)(box.right - box.left);
}

static inline int16_t kit_box_height(kit_box box) {
    return (int16_t)(box.bottom - box.top);
}

static inline bool kit_box_is_empty(kit_box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

// Neither box may be empty.
static inline bool kit_boxes_overlap(kit_box a, kit_box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline int16_t kit_lesser(int16_t a, int16_t b) {
    return a < b ? a : b;
}

static inline int16_t kit_greater(int16_t a, int16_t b) {
    return a > b ? a : b;
}

// What lies in both, which may be empty.
static inline kit_box kit_box_common(kit_box a, kit_box b) {
    return (kit_box){kit_greater(a.left, b.left), kit_greater(a.top, b.top), kit_lesser(a.right, b.right),
                     kit_lesser(a.bottom, b.bottom)};
}

// The smallest box that holds both.
static inline kit_box kit_box_around(kit_box a, kit_box b) {
    return (kit_box){kit_lesser(a.left, b.left), kit_lesser(a.top, b.top), kit_greater(a.right, b.right),
                     kit_greater(a.bottom, b.bottom)};
}
