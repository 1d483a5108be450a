// A 68000 and a canvas on which routines are tried. It allows only drawing whose pixels are certain on
// Windows too, and follows a routine to any position, however far off the screen.
#pragma once

#include "cpu/m68000.h"
#include "targets/easy68k/build.h"

typedef struct {
    uint32_t entry;
    int arguments[4]; // x and y, and then a width and a height, or a string's address
    bool takes_string;
    const bs_frame *frame; // what is to be drawn, with its origin at `x`, `y`
    int x, y;
    bs_box part; // of the frame: all else must be left alone
    int erase;   // or BS_CLEAR
    bs_story *story;
} easy_trial;

typedef struct {
    long instructions, cycles, traps;
} easy_costs;

typedef struct {
    const easy_build *build;
    bs_m68000 *cpu;
    bs_canvas canvas; // what the last trial drew in its part
    const easy_trial *trial;
    easy_costs costs;
    bool returned, pen_placed;
    char *fault;
} easy_rig;

// Free memory, for a string.
enum { EASY_SCRATCH = 0x1000 };

easy_rig *bs_easy_rig_new(const easy_build *build);
void bs_easy_rig_free(easy_rig *rig);

// Sets `costs`, or else `fault`.
bool bs_easy_run_trial(easy_rig *rig, const easy_trial *trial);

// The instructions that the usual loop over the pixels takes for the trial; 0 if they do not fit in memory.
long bs_easy_run_plain(easy_rig *rig, const easy_trial *trial);
