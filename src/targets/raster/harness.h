// A harness is a machine with the linked program in it, on which one call at a time is made and watched.
// The back end supplies the machine. What each pixel should become is judged here, by bs_run_trial.
#pragma once

#include "targets/raster/build.h"

// The ways in to a routine.
typedef enum {
    BS_DIRECTLY,
    BS_BY_TABLE,     // by its frame and phase
    BS_BY_PRINTER,   // the sprite's printer for the routine's action, with the trial's text
    BS_BY_MOVER,     // SPRITE_move, from the routine's frame by the trial's step
    BS_BY_UNCOVERER, // SPRITE_uncover, likewise
    BS_PLAIN_WAY, // the loop that a programmer would write first, if the harness has one that can be judged
} bs_route;

enum { BS_RANDOM_FILL = -1 };

// One call, and the screen that it meets.
typedef struct {
    const bs_raster_routine *routine;
    const bs_raster_job *job; // what must come of the call
    bs_route route;
    int x, y;      // of the job's origin
    bs_box window; // nothing outside it may change. For a routine that clips, this is its clip window
    const char *text;
    bool inked;   // the printer is SPRITE_print_in, and every pixel that it draws is to be:
    uint32_t ink; // as the screen holds it
    bs_sprite_step step;
    int fill;      // where the job knows nothing: 0 for zeros, 1 for ones, or BS_RANDOM_FILL
    uint64_t seed; // of the noise, and of whatever else the harness varies
} bs_trial;

typedef enum {
    BS_ON_SCREEN,
    BS_ON_BACKGROUND, // the picture that --restore names
} bs_plane;

typedef struct bs_harness bs_harness;

// The start of each back end's own structure.
struct bs_harness {
    const bs_raster_build *build;
    char *fault; // the first thing that went wrong

    // The trial under way.
    const bs_trial *trial;
    bs_box area;      // the pixels that it may write: the job's box within the window, widened to whole units
    bs_trace *trace;  // if not NULL, the harness reports each instruction and each store
    bs_picture *seen; // if not NULL, it is given the pixels that the job needed, as the machine drew them
    int64_t cost;     // of the trial's own routine, from entry through return
};

typedef struct {
    size_t size; // of its structure, which starts as zeros but for `build`
    void (*open)(bs_harness *harness);
    void (*close)(bs_harness *harness);

    // Each takes all of `area`, row by row, as the screen holds pixels.
    void (*put)(bs_harness *harness, bs_plane plane, const uint32_t *pixels);
    void (*get)(bs_harness *harness, uint32_t *pixels);

    // Calls `routine` as the trial says, with noise in whatever the convention leaves open, and gives its
    // cost. It is the trial's routine, or that one's partner. Any write outside `area` (for a save, outside
    // its buffer), and any breach of the convention, is a fault. A save first fills its buffer with noise.
    int64_t (*call)(bs_harness *harness, const bs_raster_routine *routine);

    // Gives the row its cycles, figures and gain, and returns the plain way's cost, or 0 if it has none.
    // `trial` is the dearest that lay wholly on the screen. This may first move it to a more typical place,
    // or run further trials that only this machine needs. The trace is then taken of `trial`.
    int64_t (*measure)(bs_harness *harness, bs_trial *trial, bs_routine *row);
} bs_harness_type;

bs_harness *bs_open_harness(const bs_raster_build *build);
void bs_close_harness(bs_harness *harness);
void bs_harness_fault(bs_harness *harness, const char *format, ...) BS_PRINTF(2, 3);

// Prepares the screen, makes the call, and holds every pixel of the area to the job. False at a fault.
bool bs_run_trial(bs_harness *harness, const bs_trial *trial);

// A trial of the printer for `routine`'s sprite and action, with the first glyph's origin at `x`, `y`.
bool bs_try_text(bs_harness *harness, const bs_raster_routine *routine, const char *text, int x, int y);

// For `trace`. An instruction is reported after what it painted; `text` is taken over.
void bs_trace_paint(bs_harness *harness, bs_box box, uint32_t pixel);
void bs_trace_instruction(bs_harness *harness, char *text, double cost);

// A window that clips nothing, however far off the screen a routine draws.
#define BS_EVERYWHERE ((bs_box){.left = -(1 << 24), .top = -(1 << 24), .right = 1 << 24, .bottom = 1 << 24})
