// The loop that a programmer would write first, as the yardstick for a compiled routine: a word at a
// time over the job's box, masking where the routine masks and copying where it copies.
#pragma once

#include "targets/iigs/harness.h"

// Puts it at the start of the harness's spare bank. With --arrays it draws from those, which proves them.
// Returns the size of the box in bytes.
size_t bs_iigs_load_plain_loop(iigs_harness *harness, const bs_raster_routine *routine);
