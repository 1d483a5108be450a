#include "targets/vectrex/picture.h"

#define TOLERANCE 1.0

typedef struct {
    double from, to;
} stretch;

static int compare_stretches(const void *first, const void *second) {
    const stretch *a = first, *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

static bool lies_on(const bs_stroke *trail, const bs_stroke *stroke) {
    return trail->brightness == stroke->brightness &&
           bs_distance_to_line(trail->ends[0], stroke->ends[0], stroke->ends[1]) <= TOLERANCE &&
           bs_distance_to_line(trail->ends[1], stroke->ends[0], stroke->ends[1]) <= TOLERANCE;
}

// The part of the stroke's line that is within the tolerance of a point, as distances from its first end.
static stretch near_to(const bs_stroke *stroke, double length, bs_point point) {
    const bs_point *ends = stroke->ends;
    if (length == 0)
        return (stretch){0, 0};
    double x = point.x - ends[0].x, y = point.y - ends[0].y, dx = (ends[1].x - ends[0].x) / length,
           dy = (ends[1].y - ends[0].y) / length, along = x * dx + y * dy, across = x * dy - y * dx,
           reach = sqrt(fmax(TOLERANCE * TOLERANCE - across * across, 0));
    return (stretch){along - reach, along + reach};
}

// Marks the trails that lie on it.
static bool is_covered(const bs_stroke *stroke, const bs_strokes *lit, bool *wanted) {
    BS_VECTOR(stretch) stretches = {0};
    double length = bs_distance(stroke->ends[0], stroke->ends[1]), reached = 0;
    bs_point middle = bs_between(stroke->ends[0], stroke->ends[1], 0.5);
    for (size_t i = 0; i < lit->count; i++) {
        const bs_stroke *trail = &lit->at[i];
        if (fabs(trail->ends[0].x - middle.x) > length / 2 + TOLERANCE || !lies_on(trail, stroke))
            continue;
        stretch a = near_to(stroke, length, trail->ends[0]), b = near_to(stroke, length, trail->ends[1]);
        *BS_APPEND(stretches) = (stretch){fmin(a.from, b.from), fmax(a.to, b.to)};
        wanted[i] = true;
    }
    if (!stretches.count)
        return false;
    qsort(stretches.at, stretches.count, sizeof *stretches.at, compare_stretches);
    BS_EACH(const stretch, each, stretches)
        reached = each->from <= reached ? fmax(reached, each->to) : reached;
    free(stretches.at);
    return reached >= length;
}

static char *describe(const char *fault, const bs_stroke *stroke) {
    return bs_format("it %s (%.1f, %.1f) to (%.1f, %.1f) at brightness %d", fault, stroke->ends[0].x,
                     stroke->ends[0].y, stroke->ends[1].x, stroke->ends[1].y, stroke->brightness);
}

char *bs_vx_compare(const bs_strokes *drawing, const bs_strokes *lit) {
    bool *wanted = bs_alloc(lit->count + 1, sizeof *wanted);
    char *fault = NULL;
    for (size_t i = 0; i < drawing->count && !fault; i++)
        fault = is_covered(&drawing->at[i], lit, wanted) ? NULL : describe("fails to light", &drawing->at[i]);
    for (size_t i = 0; i < lit->count && !fault; i++)
        fault = wanted[i] ? NULL : describe("wrongly lights", &lit->at[i]);
    free(wanted);
    return fault;
}

bs_picture bs_vx_preview(const bs_strokes *lit, bs_bounds page) {
    double scale = fmin(1, BS_LONGEST_SIDE / fmax(page.right - page.left, page.top - page.bottom));
    bs_picture picture = bs_picture_new(BS_MAX((int)lround((page.right - page.left) * scale), 1),
                                        BS_MAX((int)lround((page.top - page.bottom) * scale), 1));
    BS_EACH(const bs_stroke, trail, *lit) {
        bs_stroke line = *trail;
        for (int end = 0; end < 2; end++)
            line.ends[end] =
                (bs_point){(line.ends[end].x - page.left) * scale, (page.top - line.ends[end].y) * scale};
        bs_bounds box = bs_bounds_of(&(bs_strokes){&line, 1});
        for (int y = BS_MAX((int)box.bottom - 1, 0); y <= box.top + 1 && y < picture.height; y++) {
            for (int x = BS_MAX((int)box.left - 1, 0); x <= box.right + 1 && x < picture.width; x++) {
                double cover = fmin(
                    1, 2 - 2 * bs_distance_to_line((bs_point){x + 0.5, y + 0.5}, line.ends[0], line.ends[1]));
                uint32_t *pixel = &picture.pixels[y * picture.width + x];
                if (cover > 0.01)
                    *pixel = BS_MAX(*pixel, (uint32_t)(255 * cover) << 24 |
                                                (uint32_t)(2 * line.brightness + 1) * 0x010101);
            }
        }
    }
    return picture;
}
