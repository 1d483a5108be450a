// Calls a sprite's routines, for the pipeline's proof.
#pragma once

#include "targets/raster/harness.h"

extern const bs_harness_type bs_gba_harness;
