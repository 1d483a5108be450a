// A 68000 and a canvas on which one routine at a time is called and watched. It allows only drawing whose
// pixels are certain on Windows too, and follows a routine to any position, however far off the screen.
#pragma once

#include "cpu/m68000.h"
#include "machines/easy68k/canvas.h"
#include "targets/easy68k/program.h"

enum {
    EASY_MOST_ARGUMENTS = 6,
    EASY_SCRATCH = 0x1000, // memory that routines may read, for a string or a window
    EASY_SCRATCH_END = 0x2000,
    EASY_SPARE_CODE = EASY_SCRATCH_END,
    EASY_SPARE_DATA = EASY_ORIGIN + EASY_MOST_BYTES,
};

typedef struct {
    uint32_t entry;
    // For each argument, in C's order, its register in assembly: a digit for that data register's low word,
    // 'a' for A1, or 'L' for all of D1.
    const char *registers;
    int32_t arguments[EASY_MOST_ARGUMENTS];
    uint64_t seed; // of the noise in everything else
} easy_call;

typedef struct {
    const easy_program *program;
    bs_m68000 *cpu;

    // The caller sets these.
    bs_canvas canvas;                  // only its bitmap matters
    int left, top;                     // where that is on the screen
    bs_box allowed;                    // on the screen: what may be painted
    uint32_t variables, variables_end; // what may be written, besides the stack
    const uint32_t *background;        // as large as the bitmap: what the routine of --restore draws
    // If these are set, they are told of each box that is painted and then of its instruction.
    void (*painted)(void *context, bs_box box, uint32_t rgb);
    void (*executed)(void *context, char *text);
    void *context;

    int64_t instructions, cycles, traps; // of the last call
    bool returned, pen_placed;
    char *fault;
} easy_runner;

// It must not move until it is closed.
void bs_easy_open_runner(easy_runner *runner, const easy_program *program);
void bs_easy_close_runner(easy_runner *runner);

// Gives NULL or what went wrong, newly allocated. A result is then in D0.
char *bs_easy_call(easy_runner *runner, const easy_call *call);

// Likewise, for code that keeps to no convention, and whose registers the caller has set.
char *bs_easy_run_unwatched(easy_runner *runner, uint32_t entry);

// Of the whole bitmap, as $RRGGBB. A pixel that was painted with no colour set has a top byte too.
void bs_easy_put_pixels(easy_runner *runner, const uint32_t *pixels);
void bs_easy_get_pixels(const easy_runner *runner, uint32_t *pixels);
