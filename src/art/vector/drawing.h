// Line art, ready for a vector display: frames of straight strokes, in beam units with y upwards.
#pragma once

#include "base/buffer.h"
#include "base/settings.h"

enum { BS_MOST_STROKES = 20000, BS_BRIGHTEST = 127 };

typedef struct {
    double x, y;
} bs_point;

typedef struct {
    double left, bottom, right, top;
} bs_bounds;

// A dot has both ends the same.
typedef struct {
    bs_point ends[2];
    int brightness;
} bs_stroke;

typedef BS_VECTOR(bs_stroke) bs_strokes;

// A named group's strokes, as they were drawn.
typedef struct {
    char *name;
    size_t pattern; // which of those in the option "table" it matched
    bs_strokes strokes;
} bs_stroke_group;

typedef struct {
    char *name; // a symbol
    const char *source;
    double width, height; // of a frame
    bs_bounds page;       // the same, about the origin
    BS_VECTOR(bs_strokes) frames;
    BS_VECTOR(bs_stroke_group) groups;
} bs_drawing;

typedef struct {
    BS_VECTOR(bs_drawing) drawings;
    bs_strings table_patterns;
    double tolerance;
} bs_line_art;

extern const bs_option bs_drawing_options[];

// Each input gives a drawing, and one more for each mirrored copy. Files are known by their content.
bool bs_load_line_art(const bs_strings *inputs, const bs_settings *settings, bs_line_art *art,
                      bs_diagnostics *diagnostics);

// The same for one file that is already in memory.
bool bs_add_line_art(const char *path, const bs_buffer *contents, const bs_settings *settings,
                     bs_line_art *art, bs_diagnostics *diagnostics);
void bs_line_art_free(bs_line_art *art);
