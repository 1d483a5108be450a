// The code that draws a rectangle of a picture that tiles.h has cut up.
//
// A picture's code is a subroutine. It takes the rectangle in the picture's own coordinates: its left and top
// in D6 and D7, and its right and bottom in A1 and A2. It changes D0-D5 and A0.
#pragma once

#include "targets/easy68k/lists.h"
#include "targets/easy68k/tiles.h"

// The loops that all of a file's pictures share.
typedef struct {
    const bs_art *art;
    bool movable; // A3 and A4 hold the picture's place on the screen. Otherwise it is at the top left
    int width;    // of the part of the screen where packed pixels may be drawn
    int first_label;
    bool has_runs, has_pixels;
} easy_clipper;

easy_clipper bs_easy_new_clipper(const bs_art *art, bool movable, int width, bs_m68_draft *draft);
void bs_easy_write_tiles(easy_clipper *clipper, const easy_tile *tiles, bs_m68_draft *draft);

// A subroutine that draws all of the shapes, which are each of one colour, and takes no rectangle.
void bs_easy_write_unclipped(const easy_clipper *clipper, const easy_shapes *shapes, bs_m68_draft *draft);

// After all the pictures.
void bs_easy_write_clipper(const easy_clipper *clipper, const char *stem, bs_m68_draft *draft);

// For a movable picture: turns a rectangle of the screen into one of the picture.
static inline void bs_easy_write_box_from_origin(bs_m68_draft *draft) {
    bs_m68_say(draft, " sub.w a3,d6\n sub.w a4,d7\n suba.w a3,a1\n suba.w a4,a2 ; the box, from the origin");
}
