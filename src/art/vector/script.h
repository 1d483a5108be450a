// Takes the strokes out of the cairo script that librsvg drew.
#pragma once

#include "art/vector/readers.h"

// The page is drawn turned by an angle that no artist would choose, and turned back as it is read: cairo 1.16
// fails to put the fill of an upright shape in a script, unless it is a rectangle.
#define BS_TURN_COS (391.0 / 409)
#define BS_TURN_SIN (120.0 / 409)

// What was in the script and could not be drawn as it is.
typedef struct {
    size_t fills, backdrops;
    bs_point first_fill;
} bs_script_losses;

// The script is cut into words as it is read.
bool bs_read_script(bs_line_reader *reader, char *script, bs_strokes *strokes, bs_script_losses *losses);
