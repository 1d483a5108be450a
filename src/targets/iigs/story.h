// A routine's story, for --report.
#pragma once

#include "targets/iigs/trial.h"

// Runs the trial again on a blank screen, and notes each instruction and the pixels that it wrote.
void bs_iigs_tell_story(iigs_rig *rig, iigs_trial trial, bs_story *story);
