// The Apple IIGS in 320 mode. docs/iigs.md describes the routines and how to call them.
#pragma once

#include "targets/target.h"

extern const bs_target bs_iigs_target;
