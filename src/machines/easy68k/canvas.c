#include "machines/easy68k/canvas.h"

#include <math.h>

enum { FAR = 1 << 20, ROW_EFFORT = 16 };

bs_canvas bs_canvas_new(int width, int height) {
    bs_canvas canvas = {bs_picture_new(width, height), UINT32_MAX, BS_OPAQUE, EASY_COPY_MODE, 1};
    bs_canvas_fill(&canvas, (bs_box){0, 0, width, height}, BS_OPAQUE);
    return canvas;
}

static uint32_t *pixel_at(const bs_canvas *canvas, int x, int y) {
    return &canvas->bitmap.pixels[y * canvas->bitmap.width + x];
}

static bool is_inside(const bs_canvas *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->bitmap.width && y < canvas->bitmap.height;
}

// Cuts the box to the bitmap, and notes that it changes. False if nothing is left.
static bool claim(bs_canvas *canvas, bs_box *box) {
    *box = (bs_box){BS_MAX(box->left, 0), BS_MAX(box->top, 0), BS_MIN(box->right, canvas->bitmap.width - 1),
                    BS_MIN(box->bottom, canvas->bitmap.height - 1)};
    canvas->effort += ROW_EFFORT;
    if (box->left > box->right || box->top > box->bottom)
        return false;
    canvas->touched |= bs_box_holds(*box, canvas->watched_x, canvas->watched_y);
    bs_box old = canvas->dirty;
    canvas->dirty = (bs_box){BS_MIN(old.left, box->left), BS_MIN(old.top, box->top),
                             BS_MAX(old.right, box->right), BS_MAX(old.bottom, box->bottom)};
    canvas->effort += (uint64_t)((box->right - box->left + 1) * (box->bottom - box->top + 1));
    return true;
}

void bs_canvas_fill(bs_canvas *canvas, bs_box box, uint32_t colour) {
    if (canvas->observe && box.left <= box.right && box.top <= box.bottom)
        canvas->observe(canvas->context, box, colour);
    if (!claim(canvas, &box))
        return;
    uint32_t *first = pixel_at(canvas, box.left, box.top);
    int width = box.right - box.left + 1;
    for (int x = 0; x < width; x++)
        first[x] = colour;
    for (int y = box.top + 1; y <= box.bottom; y++)
        memcpy(pixel_at(canvas, box.left, y), first, (size_t)width * sizeof *first);
}

static void paint(bs_canvas *canvas, bs_box box, uint32_t colour) {
    // Each mode's truth table, by the colour's bit and then the screen's.
    static const uint8_t tables[16] = {0, 15, 10, 5, 12, 3, 13, 4, 11, 2, 14, 1, 8, 7, 6, 9};
    if (canvas->mode == EASY_COPY_MODE) {
        bs_canvas_fill(canvas, box, colour);
        return;
    }
    uint32_t table = tables[canvas->mode];
    uint32_t on_clear = (table & 4 ? colour : 0) | (table & 1 ? ~colour : 0),
             on_set = (table & 8 ? colour : 0) | (table & 2 ? ~colour : 0);
    for (int y = claim(canvas, &box) ? box.top : FAR; y <= box.bottom; y++)
        for (uint32_t *at = pixel_at(canvas, box.left, y); at <= pixel_at(canvas, box.right, y); at++)
            *at = BS_OPAQUE | (*at & on_set) | (~*at & on_clear);
}

void bs_canvas_scroll(bs_canvas *canvas, bs_box box, int dx, int dy) {
    if (!claim(canvas, &box))
        return;
    int width = box.right - box.left + 1 - abs(dx), height = box.bottom - box.top + 1 - abs(dy);
    for (int i = 0; i < height && width > 0; i++) {
        int y = dy > 0 ? box.bottom - i : box.top + i, x = box.left + BS_MAX(dx, 0);
        memmove(pixel_at(canvas, x, y), pixel_at(canvas, x - dx, y - dy), (size_t)width * sizeof(uint32_t));
    }
    bs_canvas_fill(canvas,
                   (bs_box){dx < 0 ? BS_MAX(box.right + dx + 1, box.left) : box.left,
                            dy < 0 ? BS_MAX(box.bottom + dy + 1, box.top) : box.top,
                            dx > 0 ? BS_MIN(box.left + dx - 1, box.right) : box.right,
                            dy > 0 ? BS_MIN(box.top + dy - 1, box.bottom) : box.bottom},
                   BS_OPAQUE);
}

void bs_canvas_show(bs_canvas *canvas, bs_picture *window) {
    bs_box box = canvas->dirty;
    for (int y = box.top; y <= box.bottom; y++)
        memcpy(&window->pixels[y * window->width + box.left], pixel_at(canvas, box.left, y),
               (size_t)(box.right - box.left + 1) * sizeof(uint32_t));
    canvas->dirty = (bs_box){FAR, FAR, -1, -1};
}

// ---- Convex shapes, a row at a time ----

typedef struct {
    int left, right;
} span;

static const span nothing = {FAR, -FAR};

typedef struct {
    int top, count;
    span *rows;
} shape;

// Only the rows that a pen on them could bring into sight are kept.
static shape empty_shape(bs_canvas *canvas, int top, int bottom) {
    int reach = canvas->pen_width + 1;
    shape made = {BS_MAX(top, -reach)};
    made.count = BS_MAX(BS_MIN(bottom, canvas->bitmap.height + reach) - made.top + 1, 0);
    made.rows = bs_alloc((size_t)made.count + 1, sizeof(span));
    for (int i = 0; i < made.count; i++)
        made.rows[i] = nothing;
    canvas->effort += (uint64_t)((made.count + reach) * reach * ROW_EFFORT);
    return made;
}

static span row_of(const shape *figure, int y) {
    return y >= figure->top && y < figure->top + figure->count ? figure->rows[y - figure->top] : nothing;
}

static span interior_of(const shape *figure, int y) {
    span above = row_of(figure, y - 1), row = row_of(figure, y), below = row_of(figure, y + 1);
    return (span){BS_MAX(row.left + 1, BS_MAX(above.left, below.left)),
                  BS_MIN(row.right - 1, BS_MIN(above.right, below.right))};
}

// The pixels of one row whose centres lie in the ellipse that fills a box, less a margin.
static span ellipse_row(bs_box box, int y, double margin) {
    double a = (box.right - box.left + 1) / 2.0 - margin, b = (box.bottom - box.top + 1) / 2.0 - margin;
    double middle = (box.left + box.right) / 2.0, height = (y - (box.top + box.bottom) / 2.0) / b;
    double half = fmax(a * sqrt(fmax(1 - height * height, 0)), 0.5);
    return (span){(int)ceil(middle - half), (int)floor(middle + half)};
}

// The round pen runs along the shape's edge, and the brush fills what it leaves inside.
static void draw_shape(bs_canvas *canvas, shape figure, bool filled) {
    int width = canvas->pen_width, first = -(width / 2);
    span nib[UINT8_MAX];
    for (int i = 0; i < width; i++)
        nib[i] = ellipse_row((bs_box){first, 0, first + width - 1, width - 1}, i, 0.15);
    for (int y = figure.top + first; y < figure.top + figure.count + first + width - 1; y++) {
        span outer = nothing, inner = {-FAR, FAR};
        for (int i = 0; i < width; i++) {
            span row = row_of(&figure, y - first - i), within = interior_of(&figure, y - first - i);
            outer = (span){BS_MIN(outer.left, row.left + nib[i].left),
                           BS_MAX(outer.right, row.right + nib[i].right)};
            inner = (span){BS_MAX(inner.left, within.left + nib[i].right),
                           BS_MIN(inner.right, within.right + nib[i].left)};
        }
        if (inner.left > inner.right)
            inner = (span){outer.right + 1, outer.right};
        paint(canvas, (bs_box){outer.left, y, inner.left - 1, y}, canvas->pen);
        paint(canvas, (bs_box){inner.right + 1, y, outer.right, y}, canvas->pen);
        if (filled)
            paint(canvas, (bs_box){inner.left, y, inner.right, y}, canvas->fill);
    }
    free(figure.rows);
}

static bs_box between(int x, int y, int x2, int y2) {
    return (bs_box){BS_MIN(x, x2), BS_MIN(y, y2), BS_MAX(x, x2), BS_MAX(y, y2)};
}

// Halfway between two pixels, the lesser is taken.
static int along(int from, int distance, int step, int steps) {
    return steps ? from + (int)ceil((double)distance * step / steps - 0.5) : from;
}

static void draw_line(bs_canvas *canvas, int x2, int y2) {
    int x = canvas->pen_x, y = canvas->pen_y, steps = BS_MAX(abs(x2 - x), abs(y2 - y));
    bs_box box = between(x, y, canvas->pen_x = x2, canvas->pen_y = y2);
    if (canvas->pen_width == 1 && (x == x2 || y == y2)) {
        paint(canvas, box, canvas->pen);
        return;
    }
    shape line = empty_shape(canvas, box.top, box.bottom);
    canvas->effort += (uint64_t)steps * ROW_EFFORT;
    for (int step = 0; step <= steps; step++) {
        int column = along(x, x2 - x, step, steps), row = along(y, y2 - y, step, steps) - line.top;
        if (row >= 0 && row < line.count)
            line.rows[row] =
                (span){BS_MIN(line.rows[row].left, column), BS_MAX(line.rows[row].right, column)};
    }
    draw_shape(canvas, line, false);
}

static void draw_thin_rectangle(bs_canvas *canvas, bs_box box, bool filled) {
    // The outline of a rectangle one pixel thick goes there and back, which shows in some modes.
    bool one_row = box.top == box.bottom;
    bs_box sides = {box.left, box.top + 1, box.left, box.bottom - 1};
    paint(canvas, (bs_box){box.left, box.top, box.right, box.top}, canvas->pen);
    if (!one_row || canvas->mode != EASY_COPY_MODE)
        paint(canvas, (bs_box){box.left + one_row, box.bottom, box.right - one_row, box.bottom}, canvas->pen);
    paint(canvas, sides, canvas->pen);
    sides.left = sides.right = box.right;
    paint(canvas, sides, canvas->pen);
    if (filled)
        paint(canvas, (bs_box){box.left + 1, sides.top, box.right - 1, sides.bottom}, canvas->fill);
}

static void draw_in_box(bs_canvas *canvas, bs_box box, bool round, bool filled) {
    if ((box.left == box.right && box.top == box.bottom) ||
        (round && box.left + box.top + box.right + box.bottom > INT16_MAX))
        return;
    if (!round && canvas->pen_width == 1) {
        draw_thin_rectangle(canvas, box, filled);
        return;
    }
    shape figure = empty_shape(canvas, box.top, box.bottom);
    for (int i = 0; i < figure.count; i++)
        figure.rows[i] = round ? ellipse_row(box, figure.top + i, 0) : (span){box.left, box.right};
    draw_shape(canvas, figure, filled);
}

// Pixels that were reached are marked by clearing their alpha, as a mode may leave their colour alone.
static void flood(bs_canvas *canvas, int x, int y) {
    if (!is_inside(canvas, x, y))
        return;
    uint32_t wanted = *pixel_at(canvas, x, y);
    BS_VECTOR(bs_box) runs = {0};
    bs_box probe = {x, y, x, y};
    for (size_t next = 0;; next++) {
        for (x = probe.left; x <= probe.right; x++) {
            if (!is_inside(canvas, x, probe.top) || *pixel_at(canvas, x, probe.top) != wanted)
                continue;
            while (x > 0 && *pixel_at(canvas, x - 1, probe.top) == wanted)
                x--;
            int left = x;
            for (; x < canvas->bitmap.width && *pixel_at(canvas, x, probe.top) == wanted; x++)
                *pixel_at(canvas, x, probe.top) &= ~BS_OPAQUE;
            *BS_APPEND(runs) = (bs_box){left, probe.top, x - 1, probe.top};
        }
        if (next == 2 * runs.count)
            break;
        probe = runs.at[next / 2];
        probe.top += next % 2 ? 1 : -1;
    }
    BS_EACH(const bs_box, run, runs) {
        paint(canvas, *run, canvas->fill);
        canvas->effort += (uint64_t)(run->right - run->left) * ROW_EFFORT;
    }
    free(runs.at);
}

bool bs_canvas_draw(bs_canvas *canvas, int task, uint32_t *d) {
    int x = (int16_t)d[1], y = (int16_t)d[2], x2 = (int16_t)d[3], y2 = (int16_t)d[4];
    switch (task) {
    case EASY_SET_PEN: canvas->pen = bs_canvas_colour(d[1]); break;
    case EASY_SET_FILL: canvas->fill = bs_canvas_colour(d[1]); break;
    case EASY_SET_WIDTH: canvas->pen_width = BS_MAX((uint8_t)d[1], 1); break;
    case EASY_POINT: paint(canvas, (bs_box){x, y, x, y}, canvas->pen); break;
    case EASY_GET_POINT:
        d[0] = is_inside(canvas, x, y) ? bs_swap_red_and_blue(*pixel_at(canvas, x, y)) : UINT32_MAX;
        break;
    case EASY_LINE_TO: draw_line(canvas, x, y); break;
    case EASY_LINE:
    case EASY_MOVE_TO:
        canvas->pen_x = x;
        canvas->pen_y = y;
        if (task == EASY_LINE)
            draw_line(canvas, x2, y2);
        break;
    case EASY_RECTANGLE:
    case EASY_OUTLINE: draw_in_box(canvas, between(x, y, x2, y2), false, task == EASY_RECTANGLE); break;
    case EASY_ELLIPSE:
    case EASY_ELLIPSE_OUTLINE: draw_in_box(canvas, between(x, y, x2, y2), true, task == EASY_ELLIPSE); break;
    case EASY_FLOOD: flood(canvas, x, y); break;
    default: return false;
    }
    return true;
}
