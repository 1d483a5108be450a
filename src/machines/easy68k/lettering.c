#include "machines/easy68k/lettering.h"

#include "machines/easy68k/glyphs.h"

#include <math.h>

enum { BOLD = 1, ITALIC = 2, UNDERLINE = 4, STRIKE = 8 };

bs_lettering bs_choose_lettering(uint32_t colour, uint32_t font) {
    // A cell's width and height in ems, by face. Those with none are bitmaps, which only multiply.
    static const double cells[8][2] = {
        [2] = {0.6, 1}, [3] = {0.6, 1.14}, [4] = {0.6, 1}, [5] = {0.6, 1.18}, [6] = {0.55, 1.17}};
    uint32_t face = font >> 24 < 8 ? font >> 24 : 0;
    int points = font >> 16 & 0xFF ? (int)(font >> 16 & 0xFF) : 9, times = BS_MIN(BS_MAX(points / 9, 1), 8);
    bs_lettering chosen = {8 * BS_MIN(times, 5), (face == 7 ? 12 : 15) * times, 0, bs_canvas_colour(colour)};
    if (cells[face][0] > 0) {
        double em = round(points * 4 / 3.0);
        chosen.width = (int)fmax(round(em * cells[face][0]), 1);
        chosen.height = (int)fmax(round(em * cells[face][1]), 1);
    }
    for (int style = BOLD; style <= STRIKE; style *= 2)
        chosen.style = font & (uint32_t)style ? style : chosen.style;
    return chosen;
}

typedef struct {
    bs_canvas *canvas;
    const bs_lettering *font;
    int x, y, thick, thin;
    double first_row, row_height; // where a path's y of 0 falls, and how far apart its rows are
} pen;

static void stroke(const pen *nib, const char *from, const char *to) {
    const bs_lettering *font = nib->font;
    double across = (font->width * 0.78 - nib->thick) / 4, down = (font->height * 0.6 - nib->thin) / 6;
    int x[2], y[2];
    for (int i = 0; i < 2; i++) {
        const char *point = i ? to : from;
        double row = nib->first_row + (point[1] - '0') * nib->row_height;
        double lean = font->style == ITALIC ? (4 - row) * down / 5 : 0;
        x[i] = nib->x + (int)round(font->width / 8.0 + (point[0] - '0') * across + lean);
        y[i] = nib->y + (int)round(font->height / 5.0 + row * down);
    }
    int steps = BS_MAX(BS_MAX(abs(x[1] - x[0]), abs(y[1] - y[0])), 1);
    for (int step = 0; step <= steps; step++) {
        int left =
                (2 * (x[0] * (steps - step) + x[1] * step - nib->x * steps) + steps) / (2 * steps) + nib->x,
            top = (2 * (y[0] * (steps - step) + y[1] * step - nib->y * steps) + steps) / (2 * steps) + nib->y;
        bs_canvas_fill(nib->canvas, (bs_box){left, top, left + nib->thick - 1, top + nib->thin - 1},
                       font->colour);
    }
}

static void follow(const pen *nib, const char *path) {
    for (const char *from = path; *path; from = path, path += 2) {
        if (*path == ' ')
            from = ++path;
        stroke(nib, from, path);
    }
}

void bs_draw_letter(bs_canvas *canvas, const bs_lettering *font, int x, int y, uint8_t character) {
    bs_box cell = {x, y, x + font->width - 1, y + font->height - 1};
    if (x >= canvas->bitmap.width || y >= canvas->bitmap.height || cell.right < 0 || cell.bottom < 0)
        return;
    pen nib = {.canvas = canvas,
               .font = font,
               .x = x,
               .y = y,
               .thick = BS_MAX(font->width / (font->style == BOLD ? 4 : 6), 1),
               .thin = BS_MAX(font->height / 13, 1),
               .row_height = 1};
    bs_glyph glyph = bs_glyph_of(character);
    bs_canvas_fill(canvas, cell, canvas->fill);
    pen for_letter = nib;
    if (glyph.is_tall) {
        for_letter.first_row = 0.75;
        for_letter.row_height = 0.875;
    }
    follow(&for_letter, glyph.path);
    pen for_accent = nib;
    for_accent.first_row = glyph.is_tall ? -2 : -0.75;
    follow(&for_accent, glyph.accent);
    if (font->style >= UNDERLINE) {
        cell.top += font->height * (font->style == UNDERLINE ? 13 : 8) / 15;
        cell.bottom = cell.top + nib.thin - 1;
        bs_canvas_fill(canvas, cell, font->colour);
    }
}
