// A stroke is cut wherever it crosses an edge. Each piece is then wholly inside or outside, so its middle
// decides.
#include "art/vector/clip.h"

static double cross(bs_point origin, bs_point a, bs_point b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

bs_clip_path bs_clip_path_of(const bs_points *points, bool even_odd) {
    bs_clip_path path = {.even_odd = even_odd};
    size_t first = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (isnan(points->at[i].x)) {
            first = i + 1;
            continue;
        }
        bool is_last = i + 1 == points->count || isnan(points->at[i + 1].x);
        *BS_APPEND(path.edges) = (bs_stroke){.ends = {points->at[i], points->at[is_last ? first : i + 1]}};
    }
    return path;
}

double bs_clip_path_area(const bs_clip_path *path) {
    double twice = 0;
    BS_EACH(const bs_stroke, edge, path->edges)
        twice += cross((bs_point){0}, edge->ends[0], edge->ends[1]);
    return fabs(twice) / 2;
}

// Counts the edges that pass to one side of the point, upwards less downwards.
static bool is_inside(const bs_clip_path *path, bs_point point) {
    int winding = 0;
    BS_EACH(const bs_stroke, edge, path->edges) {
        bool starts_below = edge->ends[0].y <= point.y, ends_below = edge->ends[1].y <= point.y;
        if (starts_below != ends_below && (cross(edge->ends[0], edge->ends[1], point) > 0) == starts_below)
            winding += starts_below ? 1 : -1;
    }
    return path->even_odd ? winding % 2 != 0 : winding != 0;
}

static bool is_near_edge(const bs_clip_path *path, bs_point point, double reach) {
    BS_EACH(const bs_stroke, edge, path->edges)
        if (bs_distance_to_line(point, edge->ends[0], edge->ends[1]) <= reach)
            return true;
    return false;
}

static int compare_shares(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

size_t bs_cut_to_path(const bs_clip_path *path, bs_stroke stroke, double reach, bs_strokes *parts) {
    bs_point from = stroke.ends[0], to = stroke.ends[1];
    BS_VECTOR(double) cuts = {0}; // as shares of the stroke
    *BS_APPEND(cuts) = 0;
    *BS_APPEND(cuts) = 1;
    BS_EACH(const bs_stroke, edge, path->edges) {
        double before = cross(edge->ends[0], edge->ends[1], from),
               after = cross(edge->ends[0], edge->ends[1], to);
        bool straddles = cross(from, to, edge->ends[0]) * cross(from, to, edge->ends[1]) <= 0;
        if (straddles && before * after < 0)
            *BS_APPEND(cuts) = before / (before - after);
    }
    qsort(cuts.at, cuts.count, sizeof *cuts.at, compare_shares);
    bool joins = false;
    for (size_t i = 1; i < cuts.count; i++) {
        bs_point middle = bs_between(from, to, (cuts.at[i - 1] + cuts.at[i]) / 2);
        bool kept = is_inside(path, middle) || is_near_edge(path, middle, reach);
        if (kept && !joins)
            *BS_APPEND(*parts) =
                (bs_stroke){.ends = {bs_between(from, to, cuts.at[i - 1])}, .brightness = stroke.brightness};
        if (kept)
            parts->at[parts->count - 1].ends[1] = cuts.at[i] < 1 ? bs_between(from, to, cuts.at[i]) : to;
        joins = kept;
    }
    size_t work = cuts.count * path->edges.count;
    free(cuts.at);
    return work;
}
