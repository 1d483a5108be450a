// A map as a back end compiles it: its view, its scrolls, and what each scroll changes at each place.
//
// The camera is the map position of the view's top left pixel. When it moves by (dx, dy), the screen pixel
// that must now show the map at p was showing it at p - (dx, dy). That holds for every pixel of the view, at
// its edges too, and does not depend on where the camera is. So the difference can be worked out once, in the
// map's own coordinates, and cut along the map's grid. One place's part of it is a *patch*. Places that have
// the same cell and the same neighbours share one, so the patches grow with the tileset and not with the map.
//
// A scroll is then: for each place in view, apply its patch at the place's new screen address.
#pragma once

#include "art/art.h"
#include "base/box.h"

enum {
    BS_MOST_SCROLLS = 32,
    BS_LONGEST_SCROLL = 64,          // along either axis, in pixels
    BS_MOST_PATCH_PIXELS = 32 << 20, // of one level
    BS_TICKS_A_SECOND = 60,          // the unit of animations
};

// What a scroll does at a place that has no patch.
enum {
    BS_UNCHANGED = -1,
    BS_REDRAWN = -2, // draw the visible part of its cell: it is animated, or can never be wholly in view
};

// The pixels of a cell that a scroll must write. The others are on the screen already, so a back end may
// write them too, where that is cheaper.
typedef struct {
    const bs_frame *cell;
    bool *changed; // for each pixel
    size_t changed_pixels;
    size_t uses; // by how many places, in all the level's scrolls
} bs_patch;

typedef struct {
    int dx, dy;       // right and down
    const char *name; // the constant that numbers it, such as CAVE_RIGHT2_UP1
    int32_t *places;  // for each: a patch's number, BS_UNCHANGED or BS_REDRAWN
} bs_scroll;

typedef struct {
    const bs_map *map; // its name begins every symbol
    int width, height; // the map's; the width is rounded up to the machine's alignment
    int view_width, view_height;
    // As the map's, but a place of animation n holds map->cells.count + n. A game may put any number below
    // `cell_numbers` at any place.
    uint16_t *grid;
    int cell_numbers;
    BS_VECTOR(bs_scroll) scrolls; // in the order of --scroll
    BS_VECTOR(bs_patch) patches;
} bs_level;

// Fills in the scrolls' places and the patches.
bool bs_find_patches(bs_level *level, bs_diagnostics *diagnostics);
void bs_level_free(bs_level *level);

// How long a step of an animation lasts: from 1 to 32,767 ticks.
int bs_step_ticks(const bs_map_step *step);

static inline size_t bs_level_places(const bs_level *level) {
    return (size_t)level->map->columns * (size_t)level->map->rows;
}

// Where the camera may be.
static inline bs_box bs_cameras(const bs_level *level) {
    return (bs_box){.right = level->width - level->view_width, .bottom = level->height - level->view_height};
}

// Where it may be just after a scroll. Empty if the map has no room for that scroll.
static inline bs_box bs_cameras_after(const bs_level *level, const bs_scroll *scroll) {
    return bs_box_intersection(bs_cameras(level), bs_box_moved(bs_cameras(level), scroll->dx, scroll->dy));
}

// A scroll's patch at column c was made from the cells of columns c - near and c - far, as well as its own.
// So a new cell at c spoils the patches of c, c + near and c + far. Rows go likewise, and the places that it
// spoils are its own and the four pairs of those columns and rows. Near and far may be equal.
typedef struct {
    int near, far;
} bs_reach;

bs_reach bs_scroll_reach(int distance, int cell_side);
