// The parts of the proof. Each returns false if it leaves a fault in the harness.
#pragma once

#include "base/random.h"
#include "targets/raster/harness.h"

// Puts the trial's job wholly on the screen, at its phase. Place 0 is the top left, 1 the bottom right, and
// any other is random. The first two have plain screens, and the rest noise.
void bs_place_trial(const bs_raster_build *build, bs_trial *trial, int place, bs_random *random);

// `first` is the routine of the sprite's first frame. Every code is printed, and a new line too.
bool bs_prove_printer(bs_harness *harness, const bs_raster_routine *first);

// `draw` is the routine of the frame that the steps start from. Every entry of its table is taken, and the
// slow way in each direction and to each frame.
bool bs_prove_mover(bs_harness *harness, const bs_raster_routine *draw);
