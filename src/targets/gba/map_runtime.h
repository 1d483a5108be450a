// The code that walks over a map, which all the levels of a file share.
//
// Method. Every update walks the places of a rectangle from the top down, so as to stay ahead of the beam. At
// each it does nothing, calls a compiled patch, or copies the visible part of the cell from its pixels. It
// copies where the patch cannot serve: at the view's edges, and where a cell is animated or has been set.
//
// Invariant. A patch and a copy both store only what the new view holds. So an update and a restore may come
// in either order, and an update may be done a few rows at a time.
#pragma once

#include "targets/gba/build.h"

// The words of NAME_map. Those up to GBA_MAP_SCROLLS are public, as the header's `struct blit_map`.
typedef enum {
    GBA_MAP_CAMERA_X,
    GBA_MAP_CAMERA_Y,
    GBA_MAP_VIEW_X,
    GBA_MAP_VIEW_Y,
    GBA_MAP_VIEW_WIDTH,
    GBA_MAP_VIEW_HEIGHT,
    GBA_MAP_LAST_X, // the camera's limits
    GBA_MAP_LAST_Y,
    GBA_MAP_ALIGNMENT, // of its x
    GBA_MAP_SCROLL_COUNT,
    GBA_MAP_SCROLLS, // three words each: dx, dy, and a table with a word for each place
    GBA_MAP_CELL_WIDTH,
    GBA_MAP_CELL_HEIGHT,
    GBA_MAP_PER_WIDTH, // GBA_RECIPROCAL_ONE over the side, rounded up
    GBA_MAP_PER_HEIGHT,
    GBA_MAP_COLUMNS,
    GBA_MAP_ROWS,
    GBA_MAP_CELLS, // how many there are; higher numbers are animations
    GBA_MAP_CELL_BYTES,
    GBA_MAP_PIXELS,     // of the cells, one after another
    GBA_MAP_GRID,       // in EWRAM: a halfword for each place
    GBA_MAP_CLOCKS,     // in EWRAM: the step that each animation shows
    GBA_MAP_ANIMATIONS, // how many there are
    GBA_MAP_STEPS,      // of them all
    GBA_MAP_START,      // the clocks and the grid, as a reset makes them
    GBA_MAP_START_BYTES,
    GBA_MAP_SPOILS_LEFT, // how many places away a new cell spoils the patches
    GBA_MAP_SPOILS_RIGHT,
    GBA_MAP_SPOILS_UP,
    GBA_MAP_SPOILS_DOWN,
    GBA_MAP_PATCHES,   // for the update under way: its table, less twice the address of the grid; or 0
    GBA_MAP_THRESHOLD, // it copies the places whose halfword is at least this
    GBA_MAP_NEXT_ROW,  // the map's y at which it goes on
    GBA_MAP_FIELDS,
} gba_map_field;

enum {
    // A halfword of the grid is a cell's number and these flags. Refreshing copies the live places, and
    // scrolling
    // the spoilt ones too.
    GBA_SPOILT = 0x4000, // a neighbour has been set, so its patches are wrong
    GBA_LIVE = 0x8000,   // it is animated, or has been set

    // In a scroll's table, what is not a patch's address.
    GBA_UNCHANGED = 0,
    GBA_COPIED = 1,

    // A step and a clock each have the cell, its ticks, and the next step's offset; and a word unused.
    GBA_STEP_BYTES = 16,
    GBA_RECIPROCAL_ONE = 1 << 17,

    // A patch takes the screen address of its cell in r0, and may change these too.
    GBA_PATCH_REGISTERS = 0x1FFE,
};

// A function that every level has, as NAME_reset and so on.
typedef struct {
    const char *name; // NULL ends the list
    const char *result, *parameters;
} gba_map_function;

extern const gba_map_function bs_gba_map_functions[];

// The part that draws goes in IWRAM, if it fits.
void bs_gba_add_map_runtime(gba_build *build, int alignment);

// A level's functions, which only hand NAME_map to the shared ones.
void bs_gba_add_map_functions(gba_build *build, const char *name);
