// Text on the canvas. The letters are our own strokes, in cells about the size of Windows' fonts'.
#pragma once

#include "machines/easy68k/canvas.h"

typedef struct {
    int width, height; // of a cell
    int style;         // one of the bits of task 21
    uint32_t colour;
} bs_lettering;

// From D1 and D2 of task 21.
bs_lettering bs_choose_lettering(uint32_t colour, uint32_t font);

// On a cell of the fill colour.
void bs_draw_letter(bs_canvas *canvas, const bs_lettering *font, int x, int y, uint8_t character);
