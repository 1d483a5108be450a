// What the readers of line art share. They give strokes in the file's own units, with y downwards, and the
// page's top left corner at (0, 0).
#pragma once

#include "art/vector/geometry.h"

#define XML_DTD // declares the limits on entities
#include <expat.h>

typedef struct {
    const char *path;
    const bs_buffer *contents;
    bs_diagnostics *diagnostics;
    double size, scale; // either may be 0
    double cell[2];     // of a sheet, or 0
    double tolerance;
    bool layers, outline;
    bool outlines_backdrops;   // too, since the file has nothing else
    const char *frame_pattern; // or NULL
    const bs_strings *table_patterns;

    bs_drawing drawing; // its size is the page's
    bs_point corner;    // of the page, in the coordinates that the user sees
    const char *advice; // if there turn out to be no strokes; or NULL
    size_t strokes;     // so far, in the whole call
} bs_line_reader;

bool bs_read_svg(bs_line_reader *reader);
bool bs_read_vide(bs_line_reader *reader);

// Beam units to one of the file's, once the page's size is known.
double bs_line_scale(const bs_line_reader *reader);

// False, with an error, beyond the limit.
bool bs_add_stroke(bs_line_reader *reader, bs_strokes *strokes, bs_stroke stroke);

// An XML name without its prefix.
const char *bs_local_name(const char *name);

// Runs a parser whose handlers are set over the whole file, and frees it. Expat loads no outside entity.
bool bs_parse_xml(bs_line_reader *reader, XML_Parser parser);
