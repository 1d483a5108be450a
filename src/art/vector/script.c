// The script is postfix, like PostScript: numbers, then the word that uses them. A path or a colour is left
// out when it is the same as the last. A group with opacity is drawn on a surface of its own, which
// `context` opens, `pop` closes and `mask` or `paint` then shows.
#include "art/vector/script.h"

#include "art/vector/clip.h"
#include "art/vector/svg/renderer.h"
#include "base/text.h"

#include <ctype.h>

#define BLACK 0.3           // darker strokes are ink on paper, and are drawn at full brightness
#define SHORTEST 0.2        // units; a whole path that is shorter is a dot
#define SAMPLING_SHARE 0.02 // of the tolerance, spent on sampling a curve before it is thinned

enum { MOST_NUMBERS = 32, DEEPEST = 64, MOST_POINTS = 1 << 20, MOST_DASHES = 4 * BS_MOST_STROKES };
enum { MOST_CLIPPING = 200000000 }; // edges looked at

typedef struct {
    double value, alpha;
    double magnification; // of dashes
    double dashes[MOST_NUMBERS], dash_offset;
    int dash_count;
    bool capped, even_odd;
    bs_bounds clip;
    BS_VECTOR(bs_clip_path) clip_paths; // those that are more than their boxes
    size_t first_stroke;
} surface;

// A line or a curve of a path.
typedef struct {
    bs_point setting_out, arriving; // directions
    double length;                  // in tolerances; of a curve, that of its control polygon
    bool curved;
} piece;

typedef struct {
    bs_line_reader *reader;
    bs_strokes *strokes;
    bs_script_losses *losses;
    double to_page, units; // from device coordinates; and beam units to one of the page's
    double tolerance;      // in the page's units
    double numbers[MOST_NUMBERS];
    int count;
    surface surfaces[DEEPEST], *now;
    size_t unshown; // the first stroke of a closed surface that has not been painted, or SIZE_MAX
    size_t dashes, clipping;
    bool in_gradient, fill_pending;
    bool is_box; // the path is upright on the device, so it is cairo's own and not the file's

    bs_points points;    // the subpaths, each begun by a point that is not a number
    size_t subpath, run; // where each began. A run is thinned as one; it is SIZE_MAX outside one
    piece last;
} interpreter;

// The last `count` numbers.
static const double *operands(interpreter *self, int count) {
    static const double none[MOST_NUMBERS];
    return self->count >= count ? self->numbers + self->count - count : none;
}

static bs_point on_page(const interpreter *self, const double *xy) {
    return (bs_point){(xy[0] * BS_TURN_COS + xy[1] * BS_TURN_SIN) * self->to_page,
                      (xy[1] * BS_TURN_COS - xy[0] * BS_TURN_SIN) * self->to_page};
}

// ---- Paths ----

static void end_run(interpreter *self) {
    if (self->run != SIZE_MAX)
        bs_thin_points(&self->points, self->run, (1 - SAMPLING_SHARE) * self->tolerance);
    self->run = SIZE_MAX;
}

// A corner keeps its place. The joints of an arc do not, nor those of a curve that was saved as short lines,
// nor detail that is finer than the tolerance.
static bool is_corner(piece before, piece after) {
    enum { FINE = 2, SHORT = 16 }; // tolerances
    bs_point in = before.arriving, out = after.setting_out;
    double most_turn = before.curved && after.curved               ? 0.05
                       : fmax(before.length, after.length) < SHORT ? 0.15
                                                                   : 0;
    return fmin(before.length, after.length) > FINE &&
           fabs(in.x * out.y - in.y * out.x) >= most_turn * (in.x * out.x + in.y * out.y);
}

static void begin_piece(interpreter *self, const bs_point *controls, int count) {
    const bs_point *end = &controls[count - 1];
    piece next = {{controls[1].x - controls[0].x, controls[1].y - controls[0].y},
                  {end->x - end[-1].x, end->y - end[-1].y},
                  .curved = count > 2};
    for (int i = 1; i < count; i++)
        next.length += bs_distance(controls[i - 1], controls[i]) / self->tolerance;
    if (is_corner(self->last, next))
        end_run(self);
    self->run = BS_MIN(self->run, self->points.count - 1);
    self->last = next;
}

static void line_to(interpreter *self, bs_point point) {
    begin_piece(self, (bs_point[]){self->points.at[self->points.count - 1], point}, 2);
    *BS_APPEND(self->points) = point;
}

static void move_to(interpreter *self, bs_point point) {
    end_run(self);
    *BS_APPEND(self->points) = (bs_point){NAN, NAN};
    self->subpath = self->points.count;
    *BS_APPEND(self->points) = point;
}

static void curve_to(interpreter *self, const double *numbers) {
    const bs_point controls[4] = {self->points.at[self->points.count - 1], on_page(self, numbers),
                                  on_page(self, numbers + 2), on_page(self, numbers + 4)};
    begin_piece(self, controls, 4);
    bs_sample_curve(controls, SAMPLING_SHARE / 4 * self->tolerance, &self->points);
}

static void add_rectangle(interpreter *self, const double *numbers) {
    move_to(self, on_page(self, numbers));
    for (int corner = 1; corner <= 4; corner++)
        line_to(self, on_page(self, (double[]){numbers[0] + (corner < 3 ? numbers[2] : 0),
                                               numbers[1] + (corner & 2 ? numbers[3] : 0)}));
}

// ---- Painting ----

// What shows of a stroke. Half of one that runs along a clip path's edge does, so that is kept.
static bs_strokes clipped(interpreter *self, bs_stroke stroke) {
    bs_strokes parts = {0};
    if (stroke.brightness && bs_clip_stroke(&stroke, self->now->clip))
        *BS_APPEND(parts) = stroke;
    BS_EACH(const bs_clip_path, path, self->now->clip_paths) {
        bs_strokes inside = {0};
        BS_EACH(const bs_stroke, part, parts)
            if (self->clipping <= MOST_CLIPPING)
                self->clipping += bs_cut_to_path(path, *part, self->tolerance, &inside);
        free(parts.at);
        parts = inside;
    }
    return parts;
}

static bool add_line(interpreter *self, bs_point from, bs_point to) {
    const surface *now = self->now;
    bs_stroke stroke = {{from, to},
                        (int)lround(BS_BRIGHTEST * (now->value < BLACK ? 1 : now->value) * now->alpha)};
    bs_strokes parts = clipped(self, stroke);
    bool good = true;
    BS_EACH(const bs_stroke, part, parts)
        good = good && bs_add_stroke(self->reader, self->strokes, *part);
    free(parts.at);
    return good;
}

static bool add_dashes(interpreter *self, const bs_point *points, size_t count) {
    const surface *now = self->now;
    double unit = now->magnification * self->to_page, period = 0;
    for (int i = 0; i < now->dash_count; i++)
        period += 2 * now->dashes[i];
    double at = 0, dash_begins = -fmod(fmod(now->dash_offset, period) + period, period) * unit;
    int dash = 0;
    for (size_t i = 1; i < count; i++) {
        double length = bs_distance(points[i - 1], points[i]);
        while (length > 0) {
            double size = now->dashes[dash % now->dash_count] * unit, from = fmax(dash_begins - at, 0),
                   to = fmin(dash_begins + size - at, length);
            bool shows = dash % 2 == 0 && (from < to || (size == 0 && from == to && now->capped));
            if (++self->dashes > MOST_DASHES)
                return bs_bad_input(self->reader->diagnostics, "%s: has too many dashes. Make them longer.",
                                    self->reader->path);
            if (shows && !add_line(self, bs_between(points[i - 1], points[i], from / length),
                                   bs_between(points[i - 1], points[i], to / length)))
                return false;
            if (dash_begins + size > at + length)
                break;
            dash_begins += size;
            dash++;
        }
        at += length;
    }
    return true;
}

static bool trace_subpath(interpreter *self, const bs_point *points, size_t count, bool dashed) {
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += bs_distance(points[i - 1], points[i]);
    if (length * self->units < SHORTEST)
        return count < 2 || (length == 0 && !self->now->capped) || add_line(self, points[0], points[0]);
    if (dashed)
        return add_dashes(self, points, count);
    for (size_t i = 1, from = 0; i < count; i++) {
        if (bs_distance(points[from], points[i]) * self->units < SHORTEST / 10)
            continue;
        if (!add_line(self, points[from], points[i]))
            return false;
        from = i;
    }
    return true;
}

static bool trace_path(interpreter *self, bool filled) {
    end_run(self);
    const bs_point *points = self->points.at;
    for (size_t first = 1, end = 1; first < self->points.count; first = ++end) {
        while (end < self->points.count && !isnan(points[end].x))
            end++;
        bool left_open = filled && end - first > 2 && bs_distance(points[first], points[end - 1]) > 0;
        if (!trace_subpath(self, points + first, end - first, !filled && self->now->dash_count) ||
            (left_open && !add_line(self, points[end - 1], points[first])))
            return false;
    }
    return true;
}

static bs_bounds path_box(interpreter *self) {
    bs_bounds box = BS_NO_BOUNDS;
    BS_EACH(const bs_point, point, self->points)
        bs_widen_bounds(&box, *point);
    return box;
}

static bool fills_its_box(const interpreter *self, bs_bounds box) {
    if (self->points.count > 8)
        return false;
    bs_clip_path path = bs_clip_path_of(&self->points, false);
    double area = bs_clip_path_area(&path);
    free(path.edges.at);
    return self->is_box || area >= 0.999 * (box.right - box.left) * (box.top - box.bottom);
}

// A line is filled with black unless it says otherwise, but has no inside; and a backdrop is not missed.
static bool fill(interpreter *self) {
    const bs_drawing *page = &self->reader->drawing;
    bs_bounds box = path_box(self);
    if (self->points.count < 4 || self->now->alpha == 0)
        return true;
    bool is_backdrop = box.right - box.left >= 0.999 * page->width &&
                       box.top - box.bottom >= 0.999 * page->height && fills_its_box(self, box);
    self->losses->backdrops += is_backdrop;
    if (is_backdrop && !self->reader->outlines_backdrops)
        return true;
    if (self->reader->outline)
        return trace_path(self, true);
    self->fill_pending = self->now->value < BLACK;
    self->losses->fills++;
    if (self->losses->fills == 1)
        self->losses->first_fill =
            bs_between((bs_point){box.left, box.bottom}, (bs_point){box.right, box.top}, 0.5);
    return true;
}

static void clip(interpreter *self) {
    end_run(self);
    bs_bounds box = path_box(self), *now = &self->now->clip;
    if (!self->is_box && !fills_its_box(self, box))
        *BS_APPEND(self->now->clip_paths) = bs_clip_path_of(&self->points, self->now->even_odd);
    // Cairo rounds its coordinates, and a stroke may lie on the box's very edge.
    double slack = self->to_page / 16;
    box = (bs_bounds){box.left - slack, box.bottom - slack, box.right + slack, box.top + slack};
    *now = (bs_bounds){fmax(now->left, box.left), fmax(now->bottom, box.bottom), fmin(now->right, box.right),
                       fmin(now->top, box.top)};
}

// ---- Surfaces ----

static const bs_bounds everywhere = {-1e30, -1e30, 1e30, 1e30};

static void forget_clips(surface *now) {
    BS_EACH(bs_clip_path, path, now->clip_paths)
        free(path->edges.at);
    free(now->clip_paths.at);
    now->clip_paths.at = NULL;
    now->clip_paths.count = 0;
    now->clip_paths.capacity = 0;
    now->clip = everywhere;
}

// Shows the surface that was last closed; an alpha of 0 discards it.
static void show_surface(interpreter *self, double alpha) {
    bs_strokes *strokes = self->strokes, shown = {0};
    size_t first = BS_MIN(self->unshown, strokes->count);
    for (size_t i = first; i < strokes->count && shown.count <= BS_MOST_STROKES; i++) {
        bs_stroke stroke = strokes->at[i];
        stroke.brightness = (int)lround(stroke.brightness * alpha);
        bs_strokes parts = clipped(self, stroke);
        BS_EACH(const bs_stroke, part, parts)
            *BS_APPEND(shown) = *part;
        free(parts.at);
    }
    strokes->count = first;
    BS_EACH(const bs_stroke, stroke, shown)
        *BS_APPEND(*strokes) = *stroke;
    free(shown.at);
    self->unshown = SIZE_MAX;
}

static bool open_surface(interpreter *self) {
    show_surface(self, 0);
    if (self->now == &self->surfaces[DEEPEST - 1])
        return bs_bad_input(self->reader->diagnostics,
                            "%s: groups with opacity are nested more than %d deep.", self->reader->path,
                            DEEPEST - 3);
    self->now++;
    *self->now =
        (surface){.alpha = 1, .magnification = 1, .clip = everywhere, .first_stroke = self->strokes->count};
    return true;
}

static void close_surface(interpreter *self) {
    show_surface(self, 0);
    if (self->now <= &self->surfaces[1])
        return;
    self->unshown = self->now->first_stroke;
    forget_clips(self->now);
    self->now--;
}

// Of a gradient, the brightest stop.
static void set_colour(interpreter *self, int channels, bool has_alpha, bool is_stop) {
    const double *numbers = operands(self, channels + has_alpha);
    double value = 0, alpha = has_alpha ? numbers[channels] : 1;
    for (int i = 0; i < channels; i++)
        value = fmax(value, numbers[i]);
    if (!is_stop || !self->in_gradient || value * alpha > self->now->value * self->now->alpha) {
        self->now->value = value;
        self->now->alpha = alpha;
    }
    self->in_gradient = is_stop;
}

static void set_dashes(interpreter *self) {
    surface *now = self->now;
    now->dash_count = BS_MAX(self->count - 1, 0);
    now->dash_offset = *operands(self, 1);
    memcpy(now->dashes, self->numbers, sizeof now->dashes);
}

// ---- Words ----

static bool is(const char *word, const char *name) {
    return *word == *name && strcmp(word, name) == 0;
}

static void set_state(interpreter *self, const char *word) {
    surface *now = self->now;
    if (is(word, "g") || is(word, "rgb") || is(word, "rgba") || is(word, "a")) {
        set_colour(self, *word == 'g' ? 1 : *word == 'r' ? 3 : 0, strchr(word, 'a'), false);
    } else if (is(word, "add-color-stop")) {
        set_colour(self, 3, true, true);
    } else if (is(word, "set-source")) {
        self->in_gradient = false;
    } else if (is(word, "identity")) {
        now->magnification = 1;
    } else if (is(word, "scale")) {
        now->magnification = sqrt(fabs(operands(self, 2)[0] * operands(self, 2)[1]));
    } else if (is(word, "set-matrix") && self->count >= 6 && !self->in_gradient) {
        const double *matrix = operands(self, 6);
        now->magnification = sqrt(fabs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    } else if (is(word, "set-dash")) {
        set_dashes(self);
    } else if (strncmp(word, "//LINE_CAP_", 11) == 0) {
        now->capped = !is(word, "//LINE_CAP_BUTT");
    } else if (is(word, "reset-clip")) {
        forget_clips(now);
    } else if (is(word, "//EVEN_ODD") || is(word, "//WINDING")) {
        now->even_odd = is(word, "//EVEN_ODD");
    } else if (is(word, "clip+")) {
        clip(self);
    } else if (is(word, "pop")) {
        close_surface(self);
    } else if (is(word, "paint")) {
        show_surface(self, 1);
    }
}

static bool obey(interpreter *self, const char *word, const char *rest) {
    if (is(word, "n")) {
        self->points.count = 0;
        self->run = SIZE_MAX;
        self->fill_pending = self->is_box = false;
    } else if (is(word, "m")) {
        move_to(self, on_page(self, operands(self, 2)));
    } else if (is(word, "l") && self->points.count) {
        line_to(self, on_page(self, operands(self, 2)));
    } else if (is(word, "c") && self->points.count) {
        curve_to(self, operands(self, 6));
    } else if (is(word, "h") && self->points.count) {
        line_to(self, self->points.at[self->subpath]);
    } else if (is(word, "rectangle")) {
        add_rectangle(self, operands(self, 4));
        self->is_box = true;
    } else if (is(word, "a") && rest && strncmp(rest, "mask", 4) == 0) {
        show_surface(self, *operands(self, 1));
    } else if (is(word, "context")) {
        return open_surface(self);
    } else if (is(word, "fill+") || is(word, "stroke+")) {
        show_surface(self, 0);
        self->losses->fills -=
            *word == 's' && self->fill_pending; // black inside an outline is as it will look
        self->fill_pending = false;
        return *word == 's' ? trace_path(self, false) : fill(self);
    } else {
        set_state(self, word);
    }
    return self->points.count < MOST_POINTS ||
           bs_bad_input(self->reader->diagnostics, "%s: a path is far over the limit of 20,000 segments.",
                        self->reader->path);
}

bool bs_read_script(bs_line_reader *reader, char *script, bs_strokes *strokes, bs_script_losses *losses) {
    interpreter *self = bs_alloc(1, sizeof *self);
    *self = (interpreter){.reader = reader,
                          .strokes = strokes,
                          .losses = losses,
                          .to_page = fmax(reader->drawing.width, reader->drawing.height) / BS_SVG_DEVICE_SIZE,
                          .units = bs_line_scale(reader),
                          .tolerance = reader->tolerance / bs_line_scale(reader),
                          .now = self->surfaces,
                          .unshown = SIZE_MAX,
                          .run = SIZE_MAX};
    bool good = true;
    for (const char *word; good && (word = bs_next_word(&script, " \n[]"));) {
        if (!isdigit((unsigned char)word[*word == '-'])) {
            good = obey(self, word, script);
            self->count = 0;
        } else if (self->count < MOST_NUMBERS) {
            self->numbers[self->count++] = strtod(word, NULL);
        }
    }
    show_surface(self, 0);
    if (good && (self->clipping > MOST_CLIPPING || strokes->count > BS_MOST_STROKES))
        good = bs_bad_input(reader->diagnostics, "%s: its clip paths are too intricate. Simplify them.",
                            reader->path);
    for (surface *each = self->surfaces; each <= self->now; each++)
        forget_clips(each);
    free(self->points.at);
    free(self);
    return good;
}
