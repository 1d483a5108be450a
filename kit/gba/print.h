// Text in a built-in font. A font of your own, compiled with --font, is several times faster.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "canvas.h"

enum { KIT_LETTER_WIDTH = 6, KIT_LETTER_HEIGHT = 8 };

// Draws ASCII on the canvas, clipped to its edges. '\n' starts a new line.
void kit_print(int x, int y, uint16_t colour, const char *text);
