// Rectangles of mode 3 pixels, moved by DMA.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "hardware.h"

// Where the kit draws, and art that was compiled with `screen = kit_canvas`. It is the screen until
// kit_new_scene.
extern uint16_t *kit_canvas;

// Both clip to the canvas. An image is `width` pixels a row, with no transparency.
void kit_fill(int x, int y, int width, int height, uint16_t colour);
void kit_copy_image(int x, int y, int width, int height, const uint16_t *pixels);
