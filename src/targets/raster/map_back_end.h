// What a raster target supplies to compile maps. The shared code reads the options, finds the patches
// (map_level.h), runs the proof and gathers the figures. docs/maps.md describes the routines for users.
#pragma once

#include "targets/raster/map_level.h"
#include "targets/target.h"

// Every level has these routines, named NAME_reset and so on. A level keeps its own camera, view position,
// cells and animation clocks. Only draw, restore, scroll and refresh touch the screen, and only in the view.
typedef enum {
    // Makes the cells and animations as they were compiled. It comes before any other call.
    BS_MAP_RESET,
    // (x, y): puts the view's top left there on the screen. It must fit, and x is aligned. At first (0, 0).
    BS_MAP_PLACE,
    // (x, y): sets the camera. Each is signed, and is held within the map; x is rounded down to be aligned.
    BS_MAP_LOOK,
    // (x, y): looks there, and draws the whole view.
    BS_MAP_DRAW,
    // (x, y, width, height): draws the part of that screen rectangle which is in the view. x and y are
    // signed, and the rectangle may be empty. The proof passes aligned ones, at most 254 pixels either way.
    BS_MAP_RESTORE,
    // (number): moves the camera by that scroll, and turns the view as last drawn into the new one. A scroll
    // that would leave the map, or a number that names none, only refreshes.
    BS_MAP_SCROLL,
    // Redraws the cells in view that are animated or were set.
    BS_MAP_REFRESH,
    // (x, y, number): a column, a row and a cell. It draws nothing: the next draw, restore, scroll or refresh
    // shows it. It does nothing at all if any of the three is out of range.
    BS_MAP_SET_CELL,
    // (x, y): gives the cell at that column and row, or -1 off the map.
    BS_MAP_GET_CELL,
    // (number): that many ticks, from 0 to 32,767, have gone by. It draws nothing, as above.
    BS_MAP_ANIMATE,
    BS_MAP_ROUTINES
} bs_map_routine;

// "reset", "set_cell" and so on.
const char *bs_map_routine_name(bs_map_routine routine);

typedef struct {
    bs_map_routine routine;
    int x, y, width, height, number;
    bs_box may_touch; // on the screen; often empty
    bool untimed;     // the harness may do the same job by other entry points, and so prove those too
} bs_map_call;

// What the machine counted, from the routine's entry through its return.
typedef struct {
    int32_t value; // what get_cell gave, as a signed number
    double cycles; // in the unit of bs_routine's `cycles`
    double figures[BS_FIGURES];
    double time; // what gains compare and the report plots, in the screen's `time_unit`
} bs_map_outcome;

// The screen that the options chose.
typedef struct {
    int width, height;
    int alignment; // cameras, scrolls, views and cells are whole multiples of this many pixels across
    int phases;    // how many neighbouring camera positions run different code for one patch; often 1
    int largest_cell, most_cells;
    uint32_t pixel_mask;   // the bits of a pixel, as the harness gives it, that the screen keeps
    const char *time_unit; // "microseconds", "cycles"...
} bs_map_screen;

// One call of the compiler.
typedef struct {
    const bs_request *request;
    const bs_art *art; // its tables have gained each level's constants, NAME_WIDTH and so on: print them all
    bs_map_screen screen;
    BS_VECTOR(bs_level) levels; // one for each of the art's maps
    bs_strings strings;
} bs_map_build;

// `target` is the pointer that was given to bs_compile_maps: the back end's options and code.
typedef struct {
    // Writes and links every level's code, within the request's max_bytes.
    bool (*write)(void *target, const bs_map_build *build, bs_diagnostics *diagnostics);
    // Of the code that is one scroll's own, or with a NULL scroll of all else that the level has.
    size_t (*bytes)(const void *target, const bs_level *level, const bs_scroll *scroll);
    // A palette index as the screen holds it.
    uint32_t (*pixel)(const void *target, int32_t index);

    // A machine with the code loaded, which keeps its memory from call to call. Several may run at once.
    void *(*open_harness)(const void *target, const bs_level *level);
    void (*close_harness)(void *harness);
    // The whole screen, row after row.
    void (*put_screen)(void *harness, const uint32_t *pixels);
    void (*get_screen)(void *harness, uint32_t *pixels);
    // Gives NULL, or newly allocated words such as "it does not return". It is a fault to write anywhere but
    // `may_touch` and the level's own variables, or to break the calling convention.
    char *(*call)(void *harness, const bs_map_call *call, bs_map_outcome *outcome);
    // Optional, and the last use of a harness. Proves code that runs only when an edge of the view cuts a
    // patch in one particular way, which the shared proof may never meet. It gives a fault as `call` does.
    char *(*prove_cuts)(void *harness);

    // After the proof: sets total_bytes, and adds the files for the output and for --demo. The demo draws the
    // first level at the top left, and then pans by its first scroll, one step to a pass and nothing else.
    // bs_demo_pan says from where.
    bool (*finish)(void *target, const bs_map_build *build, bs_result *result, bs_diagnostics *diagnostics);
} bs_map_back_end;

struct bs_proved_maps {
    const bs_map_back_end *back_end;
    const void *target;
    const bs_map_build *build;
};

// --view and --scroll. A target lists them beside bs_map_reading_options.
extern const bs_option bs_map_options[];

// For art that has no maps: fails if those options were given.
bool bs_refuse_map_options(const bs_settings *settings, bs_diagnostics *diagnostics);

// For art that has maps. Fills in the result's routines, palette and preview; `finish` does the rest.
bool bs_compile_maps(const bs_map_back_end *back_end, void *target, const bs_map_screen *screen,
                     const bs_request *request, bs_art *art, bs_result *result, bs_diagnostics *diagnostics);

// A pan from one end of the map to the other. It starts at the top left, but at the right if it goes left
// and at the bottom if it goes up. It has no steps if `scroll` is NULL.
typedef struct {
    int x, y, steps;
} bs_pan;

bs_pan bs_demo_pan(const bs_level *level, const bs_scroll *scroll);
