// The routines that move the background: restore, save and put back.
// They copy whole bytes, and may take in a neighbour within the box to fill a word.
#pragma once

#include "targets/iigs/coder.h"

// `buffer` is the address of a whole screen of background.
void bs_iigs_write_restore(iigs_coder *coder, const iigs_plan *plan, int buffer);

// Y holds the address of a buffer in bank $01. Each returns how many bytes of it are used.
size_t bs_iigs_write_save(iigs_coder *coder, const iigs_plan *plan);
size_t bs_iigs_write_put_back(iigs_coder *coder, const iigs_plan *plan);
