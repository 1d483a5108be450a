// Finds the sprites of a picture, and where in it each one's frames lie.
#pragma once

#include "art/art.h"
#include "art/sheet_options.h"

// A picture, and all that bears on how it is cut.
typedef struct {
    const char *source;
    const bs_picture *picture;
    const bs_sheet_options *options;
    const bs_art_limits *limits;
    bs_diagnostics *diagnostics;
} bs_sheet;

// One frame of a sprite: a part of one of the picture's frames, and the rest clear.
typedef struct {
    int frame;
    bs_box box;
    int x, y; // where the box's corner lies in the sprite's frame
} bs_piece;

typedef struct {
    char *name; // what follows the file's name; "" if the picture is one sprite
    int width, height;
    BS_VECTOR(bs_piece) pieces;
    const bs_slice *slice; // that it is, or NULL
    int origin[2];         // in the finished frame for --origin X,Y; in this one for a pivot
    bool wanders;          // each frame was trimmed on its own
} bs_layout;

typedef BS_VECTOR(bs_layout) bs_layouts;

// They must be freed even after a failure.
bool bs_lay_out(const bs_sheet *sheet, bs_layouts *layouts);
void bs_layouts_free(bs_layouts *layouts);

// The part of the picture that a --crop names, or all of it for NULL.
bool bs_crop_box(const bs_sheet *sheet, const bs_box *crop, bs_box *part);

// The piece's pivot in the picture: its slice's, or the first that any slice has. False if there is none.
bool bs_find_pivot(const bs_picture *picture, const bs_layout *layout, const bs_piece *piece, int pivot[2]);

// Cuts clear canvas from frames that are too large for the machine, or says what would make them fit.
bool bs_fit_to_machine(const bs_sheet *sheet, bs_layout *layout);

typedef BS_VECTOR(bs_box) bs_boxes;

// The box round each patch of art within `part`, in reading order. Patches that are no more than `gap` clear
// pixels apart are one. Stops once it has more than `most`.
bs_boxes bs_find_islands(const bs_picture *picture, bs_box part, int gap, size_t most);
