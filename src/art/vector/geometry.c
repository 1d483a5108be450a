#include "art/vector/geometry.h"

#define SAME_PLACE 0.02 // units; far below what a beam can show

double bs_distance_to_line(bs_point point, bs_point from, bs_point to) {
    double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    double share = square > 0 ? ((point.x - from.x) * dx + (point.y - from.y) * dy) / square : 0;
    return bs_distance(point, bs_between(from, to, share < 0 ? 0 : share > 1 ? 1 : share));
}

void bs_widen_bounds(bs_bounds *box, bs_point point) {
    *box = (bs_bounds){fmin(box->left, point.x), fmin(box->bottom, point.y), fmax(box->right, point.x),
                       fmax(box->top, point.y)};
}

bs_bounds bs_bounds_of(const bs_strokes *strokes) {
    bs_bounds box = BS_NO_BOUNDS;
    BS_EACH(const bs_stroke, stroke, *strokes) {
        bs_widen_bounds(&box, stroke->ends[0]);
        bs_widen_bounds(&box, stroke->ends[1]);
    }
    return box;
}

static int compare_across(const void *first, const void *second) {
    const bs_point *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

size_t bs_count_loose_ends(const bs_strokes *strokes, double gap) {
    size_t count = 2 * strokes->count, loose = 0;
    bs_point *ends = bs_alloc(count + 1, sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[i] = strokes->at[i / 2].ends[i % 2];
    qsort(ends, count, sizeof *ends, compare_across);
    for (size_t i = 0, first = 0; i < count; i++) {
        while (ends[first].x < ends[i].x - gap)
            first++;
        bool touches = false;
        for (size_t j = first; !touches && j < count && ends[j].x <= ends[i].x + gap; j++)
            touches = j != i && fabs(ends[j].y - ends[i].y) <= gap;
        loose += !touches;
    }
    free(ends);
    return loose;
}

bool bs_clip_stroke(bs_stroke *stroke, bs_bounds box) {
    bs_point from = stroke->ends[0], to = stroke->ends[1];
    const double inside[4][2] = {{from.x - box.left, to.x - box.left},
                                 {box.right - from.x, box.right - to.x},
                                 {from.y - box.bottom, to.y - box.bottom},
                                 {box.top - from.y, box.top - to.y}};
    double first = 0, last = 1;
    for (int side = 0; side < 4; side++) {
        double a = inside[side][0], b = inside[side][1];
        if (a < 0 && b < 0)
            return false;
        first = a < 0 ? fmax(first, a / (a - b)) : first;
        last = b < 0 ? fmin(last, a / (a - b)) : last;
    }
    stroke->ends[0] = first > 0 ? bs_between(from, to, first) : from;
    stroke->ends[1] = last < 1 ? bs_between(from, to, last) : to;
    return first < last;
}

// ---- Curves ----

void bs_sample_curve(const bs_point controls[4], double error, bs_points *points) {
    double bend = fmax(bs_distance(controls[1], bs_between(controls[0], controls[2], 0.5)),
                       bs_distance(controls[2], bs_between(controls[1], controls[3], 0.5)));
    int count = (int)fmin(sqrt(1.5 * bend / error), 500) + 1;
    for (int i = 1; i < count; i++) {
        bs_point stage[4];
        memcpy(stage, controls, sizeof stage);
        for (int left = 3; left; left--)
            for (int j = 0; j < left; j++)
                stage[j] = bs_between(stage[j], stage[j + 1], (double)i / count);
        *BS_APPEND(*points) = stage[0];
    }
    *BS_APPEND(*points) = controls[3];
}

// None spans a whole loop, which would then vanish.
static bool chord_serves(const bs_point *points, size_t from, size_t to, double tolerance) {
    for (size_t i = from + 1; i < to; i++)
        if (bs_distance_to_line(points[i], points[from], points[to]) > tolerance)
            return false;
    return bs_distance(points[from], points[to]) > 0;
}

// Takes the longest chord each time. Returns how many there are; `kept` may be NULL, or `points` itself.
static size_t take_chords(const bs_point *points, size_t count, double tolerance, bs_point *kept) {
    size_t chords = 0;
    for (size_t from = 0; from + 1 < count;) {
        size_t to = from + 1, stride = 1;
        for (; to + stride < count && chord_serves(points, from, to + stride, tolerance); stride *= 2)
            to += stride;
        while (stride /= 2)
            to += to + stride < count && chord_serves(points, from, to + stride, tolerance) ? stride : 0;
        from = to;
        chords++;
        if (kept)
            kept[chords] = points[to];
    }
    return chords;
}

// The least tolerance that needs no more chords makes them even, where the last would else be a stub.
void bs_thin_points(bs_points *points, size_t first, double tolerance) {
    bs_point *run = points->at + first;
    size_t count = points->count - first, fewest = take_chords(run, count, tolerance, NULL);
    double too_tight = 0;
    for (int i = 0; i < 6; i++) {
        double tried = (too_tight + tolerance) / 2;
        *(take_chords(run, count, tried, NULL) <= fewest ? &tolerance : &too_tight) = tried;
    }
    points->count = first + 1 + take_chords(run, count, tolerance, run);
}

// ---- Merging ----

static bool covers(const bs_stroke *stroke, bs_point point) {
    return bs_distance_to_line(point, stroke->ends[0], stroke->ends[1]) <= SAME_PLACE;
}

// Makes `into` the two together, if they are one line.
static bool absorb(bs_stroke *into, const bs_stroke *other) {
    bool first = covers(into, other->ends[0]), second = covers(into, other->ends[1]);
    bool inside = covers(other, into->ends[0]) && covers(other, into->ends[1]);
    // A dot on a line is meant to stand out.
    if ((bs_distance(into->ends[0], into->ends[1]) == 0) !=
        (bs_distance(other->ends[0], other->ends[1]) == 0))
        return false;
    if (first && second && into->brightness >= other->brightness)
        return true;
    if (inside && other->brightness >= into->brightness) {
        *into = *other;
        return true;
    }
    for (int end = 0; end < 2 && first != second && into->brightness == other->brightness; end++) {
        bs_stroke joined = *into;
        joined.ends[end] = other->ends[first];
        if (covers(&joined, into->ends[end]) && covers(&joined, other->ends[second])) {
            *into = joined;
            return true;
        }
    }
    return false;
}

typedef struct {
    bs_bounds box;
    size_t index;
    bs_point way; // from one end to the other
} extent;

static extent extent_of(const bs_strokes *strokes, size_t index) {
    bs_stroke *stroke = &strokes->at[index];
    return (extent){bs_bounds_of(&(bs_strokes){stroke, 1}),
                    index,
                    {stroke->ends[1].x - stroke->ends[0].x, stroke->ends[1].y - stroke->ends[0].y}};
}

// A quick test that nearly all pairs fail: they lie apart, or at an angle.
static bool may_merge(const extent *a, const extent *b) {
    return fabs(a->way.x * b->way.y - a->way.y * b->way.x) <=
               2 * SAME_PLACE * (fabs(a->way.x) + fabs(a->way.y) + fabs(b->way.x) + fabs(b->way.y)) &&
           b->box.bottom <= a->box.top + SAME_PLACE && a->box.bottom <= b->box.top + SAME_PLACE;
}

static int compare_extents(const void *first, const void *second) {
    const extent *a = first, *b = second;
    return a->box.left != b->box.left ? (a->box.left < b->box.left ? -1 : 1) : a->index < b->index ? -1 : 1;
}

// One sweep from left to right. An absorbed stroke is given no brightness.
static bool merge_once(bs_strokes *strokes) {
    extent *extents = bs_alloc(strokes->count, sizeof *extents);
    for (size_t i = 0; i < strokes->count; i++)
        extents[i] = extent_of(strokes, i);
    qsort(extents, strokes->count, sizeof *extents, compare_extents);
    for (extent *a = extents, *end = extents + strokes->count; a < end; a++) {
        bs_stroke *stroke = &strokes->at[a->index];
        for (extent *b = a + 1; stroke->brightness && b < end && b->box.left <= a->box.right + SAME_PLACE;
             b++) {
            bs_stroke *other = &strokes->at[b->index];
            if (!may_merge(a, b) || !other->brightness || !absorb(stroke, other))
                continue;
            other->brightness = 0;
            *a = extent_of(strokes, a->index);
        }
    }
    free(extents);
    size_t before = strokes->count;
    strokes->count = 0;
    for (size_t i = 0; i < before; i++)
        if (strokes->at[i].brightness)
            strokes->at[strokes->count++] = strokes->at[i];
    return strokes->count < before;
}

void bs_merge_strokes(bs_strokes *strokes) {
    while (strokes->count && merge_once(strokes)) {
    }
}
