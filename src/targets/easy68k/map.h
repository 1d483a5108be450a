// Maps for EASy68K. All that a level draws is a *piece*: a whole cell, or a patch of one that a scroll needs.
// A piece that is wholly in view is drawn by straight code, and one that an edge cuts by its tiles.
//
// The level's tables hold pieces' numbers, a word for each place: the grid, and a table for each scroll.
// Pieces count from 1, with the cells first, then the animations, then the patches.
#pragma once

#include "targets/easy68k/build.h"
#include "targets/raster/map_back_end.h"

enum { EASY_MOST_PIECES = INT16_MAX - 1 };

// Each is faster than the one before, and takes more room.
typedef enum {
    EASY_BY_CELL,  // a patch that is drawn as its whole cell is
    EASY_BY_TILES, // it has tiles, which serve where it is whole too
    EASY_BY_CODE,
} easy_piece_form;

typedef struct easy_piece {
    const bs_frame *cell;
    const bool *changed;                 // NULL for a whole cell
    const struct easy_piece *whole_cell; // of a patch
    int64_t uses;
    easy_grid grid;
    easy_tile *tiles; // NULL where the whole cell's are nearly as quick
    easy_shapes shapes;
    size_t rough_shapes;
    int64_t instructions; // of its own code, once it has shapes
    easy_piece_form form;
    int code_label, tiles_label;
    int first_label; // its code and tiles lie between this and the next
} easy_piece;

typedef struct {
    const bs_level *level;
    easy_piece *cells, *patches;
    int first_label;     // all that is the level's lies between this and the next
    int variables_label; // and likewise what it writes to
} easy_level;

typedef struct {
    easy_build *build;
    BS_VECTOR(easy_piece) pieces; // of all the levels
    BS_VECTOR(easy_level) levels;
} easy_maps;

// Searches the pieces, chooses their forms, and assembles the whole.
bool bs_easy_link_maps(easy_maps *maps, const bs_map_build *map_build, bs_diagnostics *diagnostics);
void bs_easy_free_maps(easy_maps *maps);

// A level's routines and tables. Its pieces have their labels already.
void bs_easy_write_level(const easy_build *build, easy_level *level, bs_m68_draft *draft);

// What a routine takes, in C's order: each argument's data register in assembly, and its parameters in C.
typedef struct {
    const char *registers, *parameters;
} easy_map_signature;

extern const easy_map_signature bs_easy_map_signatures[BS_MAP_ROUTINES];
