// Bodies that copy the halfwords under the art: from the background at r1, or to and from a buffer at r2.
#pragma once

#include "targets/gba/build.h"

gba_body bs_gba_copy(gba_plan *plan, bs_operation operation, bool for_size);
