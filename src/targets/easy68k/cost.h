// The search's estimate of what each shape costs after those before it. The coder finds the real figure.
//
// It follows what the registers would hold. A shape costs a trap, a load for each axis whose registers are
// not right already, and a load and a trap for each colour that changes. The estimate after a shape depends
// only on the estimate before it, so a change of one shape is costed until the two sequences agree again.
#pragma once

#include "targets/easy68k/shapes.h"

// A trap counts for a little more than another instruction, since Windows must draw.
enum { EASY_INSTRUCTION = 16, EASY_TRAP = 17, EASY_LOAD_AND_TRAP = EASY_INSTRUCTION + EASY_TRAP };

// In place of a coordinate. A second register is EASY_OPEN if the load before a point can still bring any.
enum { EASY_UNKNOWN = INT16_MIN, EASY_OPEN };

// From its third line on, a chain needs only the end of each.
enum { EASY_CHAINED = 3 };

// D1 and D3, or D2 and D4. Since a rectangle's corners come in any order, they are `ordered` only once a
// point has needed the first.
typedef struct {
    int16_t first, second, ordered;
} easy_axis;

typedef struct {
    int16_t x, y;
} easy_point;

// It has no padding, so that memcmp can compare two.
typedef struct {
    int32_t pen, fill;
    easy_axis x, y;
    int16_t after_point;
    int16_t chain_length; // lines in a row that each began where the last ended
    easy_point ends[2];   // of the last line. Once it is part of a chain, the pen is at the second
} easy_estimate;

// Without the table, D3 and D4 still hold the position.
static inline easy_estimate easy_estimate_at_entry(easy_method method) {
    return (easy_estimate){
        .pen = EASY_NO_COLOUR,
        .fill = EASY_NO_COLOUR,
        .x = {.first = EASY_UNKNOWN, .second = method & EASY_X_TABLED ? EASY_UNKNOWN : 0},
        .y = {.first = EASY_UNKNOWN, .second = method & EASY_Y_TABLED ? EASY_UNKNOWN : 0},
    };
}

static inline int easy_loads_for_point(easy_axis *axis, int16_t at, bool tabled) {
    easy_axis old = *axis;
    bool could_have_swapped = old.second == at && !old.ordered && old.first != EASY_UNKNOWN;
    if (could_have_swapped) {
        *axis = (easy_axis){.first = at, .second = old.first, .ordered = true};
        return 0;
    }
    bool loads = old.first != at;
    *axis = (easy_axis){
        .first = at, .second = (int16_t)(tabled && loads ? EASY_OPEN : old.second), .ordered = true};
    return loads;
}

static inline int easy_loads_for_pair(easy_axis *axis, int16_t low, int16_t high, bool tabled) {
    easy_axis old = *axis;
    bool open = old.second == EASY_OPEN;
    int straight = (old.first != low) + (old.second != high && !open);
    int crossed = (old.first != high) + (old.second != low && !open);
    int wrong = BS_MIN(straight, crossed);
    // Once both registers are loaded afresh, either order will do again.
    bool ordered = old.ordered && wrong < (tabled ? 1 : 2);
    if (ordered && crossed < straight)
        *axis = (easy_axis){.first = high, .second = low, .ordered = true};
    else
        *axis = (easy_axis){.first = low, .second = high, .ordered = ordered};
    return tabled ? wrong > 0 : wrong;
}

// True if the shape is a line that needs only its end.
static inline bool easy_extends_chain(easy_estimate *estimate, bs_box box) {
    easy_point ends[2] = {{.x = (int16_t)box.left, .y = (int16_t)box.top},
                          {.x = (int16_t)box.right, .y = (int16_t)box.bottom}};
    int length = estimate->chain_length;
    int start = 0;
    estimate->chain_length = easy_is_line(box) && !easy_is_point(box);
    // A chain's first line could still be drawn in either direction.
    for (int old = length > 1; old < 2 && length && estimate->chain_length == 1; old++)
        for (int own = 0; own < 2; own++)
            if (estimate->ends[old].x == ends[own].x && estimate->ends[old].y == ends[own].y) {
                estimate->chain_length = (int16_t)BS_MIN(length + 1, EASY_CHAINED);
                start = own;
            }
    estimate->ends[0] = ends[start];
    estimate->ends[1] = ends[!start];
    return estimate->chain_length == EASY_CHAINED;
}

// Gives how many of the two colours must be set.
static inline int easy_change_colours(easy_estimate *estimate, const easy_shape *shape) {
    int changes = (shape->pen != estimate->pen) + easy_changes_fill(shape, estimate->fill);
    estimate->pen = shape->pen;
    if (shape->fill >= 0)
        estimate->fill = shape->fill;
    return changes;
}

// The load of a colour can bring the next shape's rows, if the table has room for that pattern. It will for
// the few that many routines share.
static inline int easy_cost_of_rows_with_colour(const easy_shape *shape, int colours) {
    bool needs_no_colour = colours == 2 && shape->fill == shape->pen;
    return needs_no_colour || shape->box.top == shape->box.bottom ? 1 : EASY_INSTRUCTION / 3;
}

// Moves the estimate on past the shape, and gives what that costs.
static inline int easy_cost_of_shape(easy_estimate *estimate, const easy_shape *shape, easy_method method) {
    bool is_first = estimate->pen == EASY_NO_COLOUR;
    int colours = easy_change_colours(estimate, shape);
    int cost = colours * EASY_LOAD_AND_TRAP + EASY_TRAP;
    if (method >= EASY_FIXED)
        return cost + EASY_INSTRUCTION;
    bool x_tabled = method & EASY_X_TABLED;
    bool y_tabled = method & EASY_Y_TABLED;
    if (colours) { // a colour passes through D1
        estimate->x = (easy_axis){.first = EASY_UNKNOWN,
                                  .second = (int16_t)(x_tabled ? EASY_UNKNOWN : estimate->x.second)};
        estimate->chain_length = 0;
    }
    bs_box box = shape->box;
    bool point = easy_is_point(box);
    if (easy_extends_chain(estimate, box)) {
        point = true;
        box.left = estimate->ends[1].x;
        box.top = estimate->ends[1].y;
        estimate->x.first = estimate->ends[0].x;
        estimate->y.first = estimate->ends[0].y;
    }
    int across = point ? easy_loads_for_point(&estimate->x, (int16_t)box.left, x_tabled)
                       : easy_loads_for_pair(&estimate->x, (int16_t)box.left, (int16_t)box.right, x_tabled);
    int down = point ? easy_loads_for_point(&estimate->y, (int16_t)box.top, y_tabled)
                     : easy_loads_for_pair(&estimate->y, (int16_t)box.top, (int16_t)box.bottom, y_tabled);
    // A load from the table brings the task with it.
    bool reads_table = (across && x_tabled) || (down && y_tabled);
    bool loads_task = colours ? !x_tabled : point != estimate->after_point && !reads_table;
    estimate->after_point = point;
    cost += (across + loads_task) * EASY_INSTRUCTION;
    bool comes_with_colour = y_tabled && colours > is_first;
    return cost +
           down * (comes_with_colour ? easy_cost_of_rows_with_colour(shape, colours) : EASY_INSTRUCTION);
}
