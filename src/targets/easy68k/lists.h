// Shapes as data, and the loops that draw them.
#pragma once

#include "art/art.h"
#include "targets/easy68k/grid.h"
#include "targets/easy68k/shapes.h"
#include "targets/easy68k/text.h"

// As the colour tasks take it.
static inline uint32_t easy_colour(const bs_art *art, int32_t index) {
    return bs_swap_red_and_blue(art->palette.at[index].rgb);
}

void bs_easy_write_shape(bs_box box, bs_m68_draft *draft);

// A list is of colours, each followed by its shapes, and then two zeros.
// A colour is (how many shapes) << 16 | task, and its value. A shape is five words, for D0 to D4.
void bs_easy_write_list(const bs_art *art, const easy_shapes *shapes, bs_m68_draft *draft);

// Draws the list at A0 where it is, at two instructions a trap.
void bs_easy_write_unrolled(const easy_shapes *shapes, bs_m68_draft *draft);

// A routine's end, which draws the list at A0 at the position in D3 and D4.
void bs_easy_write_walker(const char *stem, bs_m68_draft *draft);

// About the instructions that the walker takes.
int64_t bs_easy_cost_of_list(const easy_shapes *shapes);

// A photograph has a colour for each shape, and is drawn sooner as spans of pixels. A span is its distance
// from the end of the last, across and down; how many pixels, less one; and their colours. A count of -1
// ends.
int64_t bs_easy_cost_of_spans(const easy_grid *grid);
void bs_easy_write_spans(const bs_art *art, const easy_grid *grid, bs_m68_draft *draft);
void bs_easy_write_span_walker(const char *stem, bs_m68_draft *draft);
