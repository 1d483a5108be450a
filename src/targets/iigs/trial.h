// One run of a routine on a prepared screen, judged pixel by pixel against the art itself.
#pragma once

#include "base/random.h"
#include "targets/iigs/rig.h"

typedef struct {
    const iigs_routine *routine;
    uint32_t entry, partner; // partner: for save its put back, and the reverse
    bool standalone;         // it follows Mr Sprite's convention
    int column, row;         // of the frame's box
    iigs_area window;
    int fill; // the byte that covers the screen beforehand, or -1 for noise
    uint64_t seed;
} iigs_trial;

// False if the picture or anything else is wrong; the rig then holds the fault.
bool bs_iigs_run_trial(iigs_rig *rig, const iigs_trial *trial, iigs_timing *timing);

// The call that a trial makes, for timing it again without checking.
iigs_call bs_iigs_trial_call(const iigs_rig *rig, const iigs_trial *trial);

// The palette index that the screen shows at a pixel of the frame.
int bs_iigs_shown_pixel(const iigs_rig *rig, const iigs_trial *trial, int x, int y);
