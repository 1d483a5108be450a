// The bitmap that Sim68K draws on, with its pen and brush. Points, level and upright lines, and
// rectangles are exact. Ellipses, slopes and wide pens match what it drew under Wine; Windows may differ.
#pragma once

#include "art/picture.h"
#include "base/box.h"

enum { EASY_WIDTH = 640, EASY_HEIGHT = 480, EASY_COPY_MODE = 4 };

// Tasks of TRAP #15.
enum {
    EASY_SET_PEN = 80,
    EASY_SET_FILL,
    EASY_POINT,
    EASY_GET_POINT,
    EASY_LINE,
    EASY_LINE_TO,
    EASY_MOVE_TO,
    EASY_RECTANGLE,
    EASY_ELLIPSE,
    EASY_FLOOD,
    EASY_OUTLINE,
    EASY_ELLIPSE_OUTLINE,
    EASY_SET_MODE,
    EASY_SET_WIDTH,
    EASY_SHOW,
    EASY_TEXT_AT,
    EASY_GET_PEN,
};

typedef struct {
    bs_picture bitmap;
    uint32_t pen, fill;
    int mode, pen_width, pen_x, pen_y;
    bs_box dirty;    // holds all that has changed since bs_canvas_show
    uint64_t effort; // about the pixels that it has handled
    int watched_x, watched_y;
    bool touched; // that pixel has been drawn on
    // Told of each box of pixels that is painted. May be NULL.
    void (*observe)(void *context, bs_box box, uint32_t colour);
    void *context;
} bs_canvas;

bs_canvas bs_canvas_new(int width, int height);

// The tasks from 80 to 91, and 93, with D0 to D4 in `d`. False for any other.
bool bs_canvas_draw(bs_canvas *canvas, int task, uint32_t *d);

// Whatever the drawing mode.
void bs_canvas_fill(bs_canvas *canvas, bs_box box, uint32_t colour);

// Moves what is in the box, and blackens what that leaves behind.
void bs_canvas_scroll(bs_canvas *canvas, bs_box box, int dx, int dy);

// Copies it to a picture of the same size.
void bs_canvas_show(bs_canvas *canvas, bs_picture *window);

// Between a pixel and $00BBGGRR, either way.
static inline uint32_t bs_swap_red_and_blue(uint32_t colour) {
    return (colour & 0xFF) << 16 | (colour & 0xFF00) | (colour >> 16 & 0xFF);
}

// Windows draws black for a top byte that it does not know.
static inline uint32_t bs_canvas_colour(uint32_t value) {
    return BS_OPAQUE | (value >> 24 & ~2u ? 0 : bs_swap_red_and_blue(value));
}
