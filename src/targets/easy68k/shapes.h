// A picture as rectangles, lines and points, painted in order.
#pragma once

#include "machines/easy68k/canvas.h"

enum {
    EASY_NO_COLOUR = -1, // of a pen or a fill that has not been set
    EASY_NO_FILL = -1,   // the shape is too thin to have an inside
    EASY_ANY_FILL = -2,  // later shapes hide its inside
};

typedef struct {
    bs_box box; // in pixels from the origin
    int32_t pen, fill;
} easy_shape;

typedef BS_VECTOR(easy_shape) easy_shapes;

// Where a routine's coordinates come from: a bit for each axis that is looked up in the table. The other
// axes are reached by adding.
typedef enum {
    EASY_ADDED,
    EASY_X_TABLED,
    EASY_Y_TABLED,
    EASY_TABLED,
    EASY_FIXED,  // constants: the picture never moves
    EASY_LISTED, // data for a loop
} easy_method;

static inline bool easy_has_inside(bs_box box) {
    return box.right - box.left > 1 && box.bottom - box.top > 1;
}

static inline bool easy_is_line(bs_box box) {
    return box.left == box.right || box.top == box.bottom;
}

static inline bool easy_is_point(bs_box box) {
    return box.left == box.right && box.top == box.bottom;
}

static inline bool easy_changes_fill(const easy_shape *shape, int32_t fill) {
    return shape->fill >= 0 && shape->fill != fill;
}

static inline bool easy_uses_table(easy_method method) {
    return method > EASY_ADDED && method <= EASY_TABLED;
}
