// The search's estimate of what each shape costs after those before it. The coder finds the real figure.
#pragma once

#include "targets/easy68k/shapes.h"

// A trap counts for a little more than another instruction, since Windows must draw.
enum { EASY_INSTRUCTION = 16, EASY_TRAP = 17 };
enum { EASY_UNKNOWN = INT16_MIN, EASY_OPEN };

// D1 and D3, or D2 and D4. Since a rectangle's corners come in any order, they are `ordered` only once a
// point has needed the first. The second is EASY_OPEN if the load before a point can still be given any.
typedef struct {
    int16_t first, second, ordered;
} easy_axis;

typedef struct {
    int32_t pen, fill;
    easy_axis axes[2];
    int16_t after_point;
    int16_t links;      // lines in a row that each began where the last ended
    int16_t ends[2][2]; // of the last line. Once it is linked, the pen is at the second
} easy_known;

static inline easy_known easy_known_at_entry(easy_method method) {
    return (easy_known){-1,
                        -1,
                        {{EASY_UNKNOWN, method & EASY_X_TABLED ? EASY_UNKNOWN : 0},
                         {EASY_UNKNOWN, method & EASY_Y_TABLED ? EASY_UNKNOWN : 0}}};
}

static inline int easy_loads_for_point(easy_axis *axis, int16_t at, bool tabled) {
    easy_axis old = *axis;
    if (old.second == at && !old.ordered && old.first != EASY_UNKNOWN) {
        *axis = (easy_axis){at, old.first, true};
        return 0;
    }
    *axis = (easy_axis){at, (int16_t)(tabled && old.first != at ? EASY_OPEN : old.second), true};
    return old.first != at;
}

static inline int easy_loads_for_pair(easy_axis *axis, int16_t low, int16_t high, bool tabled) {
    easy_axis old = *axis;
    bool open = old.second == EASY_OPEN;
    int straight = (old.first != low) + (old.second != high && !open),
        crossed = (old.first != high) + (old.second != low && !open), loads = BS_MIN(straight, crossed);
    bool ordered = old.ordered && loads < (tabled ? 1 : 2);
    *axis = ordered && crossed < straight ? (easy_axis){high, low, true} : (easy_axis){low, high, ordered};
    return tabled ? loads > 0 : loads;
}

// True from a chain's third line on, which needs only one coordinate.
static inline bool easy_extends_chain(easy_known *known, bs_box box) {
    int16_t ends[2][2] = {{(int16_t)box.left, (int16_t)box.top}, {(int16_t)box.right, (int16_t)box.bottom}};
    int links = known->links, start = 0;
    known->links = easy_is_line(box) && !easy_is_point(box);
    for (int old = links > 1; old < 2 && links && known->links == 1; old++)
        for (int own = 0; own < 2; own++)
            if (known->ends[old][0] == ends[own][0] && known->ends[old][1] == ends[own][1]) {
                known->links = (int16_t)BS_MIN(links + 1, 3);
                start = own;
            }
    memcpy(known->ends[0], ends[start], sizeof ends[0]);
    memcpy(known->ends[1], ends[!start], sizeof ends[0]);
    return known->links == 3;
}

static inline int easy_price(easy_known *known, const easy_shape *shape, easy_method method) {
    int colours = (shape->pen != known->pen) + (shape->fill >= 0 && shape->fill != known->fill);
    known->pen = shape->pen;
    known->fill = shape->fill >= 0 ? shape->fill : known->fill;
    int price = colours * (EASY_INSTRUCTION + EASY_TRAP) + EASY_TRAP;
    if (method >= EASY_FIXED)
        return price + EASY_INSTRUCTION;
    bs_box box = shape->box;
    bool point = easy_is_point(box), x_tabled = method & EASY_X_TABLED, y_tabled = method & EASY_Y_TABLED;
    if (colours) { // a colour passes through D1
        known->axes[0] =
            (easy_axis){EASY_UNKNOWN, (int16_t)(x_tabled ? EASY_UNKNOWN : known->axes[0].second)};
        known->links = 0;
    }
    if (easy_extends_chain(known, box)) {
        point = true;
        box.left = known->ends[1][0];
        box.top = known->ends[1][1];
        known->axes[0].first = known->ends[0][0];
        known->axes[1].first = known->ends[0][1];
    }
    int across = point
                     ? easy_loads_for_point(&known->axes[0], (int16_t)box.left, x_tabled)
                     : easy_loads_for_pair(&known->axes[0], (int16_t)box.left, (int16_t)box.right, x_tabled);
    int down = point ? easy_loads_for_point(&known->axes[1], (int16_t)box.top, y_tabled)
                     : easy_loads_for_pair(&known->axes[1], (int16_t)box.top, (int16_t)box.bottom, y_tabled);
    // A load from the table brings the task with it.
    bool loads_task =
        colours ? !x_tabled : point != known->after_point && !(across && x_tabled) && !(down && y_tabled);
    known->after_point = point;
    return price + (across + down + loads_task) * EASY_INSTRUCTION;
}
