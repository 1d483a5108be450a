// The loop that a programmer would write first, as the yardstick for a compiled routine: a word at a
// time over the frame's box, masking where the routine masks and copying where it copies.
#pragma once

#include "targets/iigs/trial.h"

// Runs the loop as the trial's routine is run, and checks it in the same way.
bool bs_iigs_run_plain(iigs_rig *rig, iigs_trial trial, iigs_timing *timing);
