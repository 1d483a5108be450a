// One run of a routine, with every byte that it may write held against the art.
#pragma once

#include "targets/gba/rig.h"

typedef struct {
    int left, right, top, bottom;
} gba_window;

typedef struct {
    const gba_routine *routine;
    int x, y;
    uint32_t page;
    gba_window window;
    int screen;       // the byte that fills it beforehand, or -1 for noise
    int save_bytes;   // of the buffer
    bs_story *story;  // to be filled in, or NULL
    bs_picture *seen; // to be given what was drawn, or NULL

    long cycles, body_cycles;
    int bad_x, bad_y; // where in the frame a pixel was wrong
} gba_trial;

// On a failure, the rig says what it was.
bool bs_gba_run_trial(gba_rig *rig, gba_trial *trial);
