// Rectangles of whole pixels or cells.
#pragma once

#include "base/memory.h"

// Both corners are inside it, and y grows downwards. It is empty if right < left or bottom < top.
typedef struct {
    int left, top, right, bottom;
} bs_box;

static inline bs_box bs_box_at(int x, int y, int width, int height) {
    return (bs_box){.left = x, .top = y, .right = x + width - 1, .bottom = y + height - 1};
}

static inline int bs_box_width(bs_box box) {
    return box.right - box.left + 1;
}

static inline int bs_box_height(bs_box box) {
    return box.bottom - box.top + 1;
}

static inline bool bs_box_is_empty(bs_box box) {
    return box.right < box.left || box.bottom < box.top;
}

static inline bool bs_box_holds(bs_box box, int x, int y) {
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

static inline bs_box bs_box_moved(bs_box box, int dx, int dy) {
    return (bs_box){
        .left = box.left + dx, .top = box.top + dy, .right = box.right + dx, .bottom = box.bottom + dy};
}

// What is in both, which may be empty.
static inline bs_box bs_box_intersection(bs_box a, bs_box b) {
    return (bs_box){.left = BS_MAX(a.left, b.left),
                    .top = BS_MAX(a.top, b.top),
                    .right = BS_MIN(a.right, b.right),
                    .bottom = BS_MIN(a.bottom, b.bottom)};
}

// The smallest box that holds both.
static inline bs_box bs_box_union(bs_box a, bs_box b) {
    if (bs_box_is_empty(a) || bs_box_is_empty(b))
        return bs_box_is_empty(a) ? b : a;
    return (bs_box){.left = BS_MIN(a.left, b.left),
                    .top = BS_MIN(a.top, b.top),
                    .right = BS_MAX(a.right, b.right),
                    .bottom = BS_MAX(a.bottom, b.bottom)};
}
