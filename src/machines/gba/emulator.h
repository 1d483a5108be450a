// Loads the module that wraps libmgba.
#pragma once

#include "base/diagnostics.h"
#include "machines/gba/hardware.h"
#include "machines/gba/mgba/core.h"

// NULL, and which package to install, if it is missing.
const gba_emulator *bs_gba_load_emulator(bs_diagnostics *diagnostics);
bool bs_gba_has_emulator(void);
