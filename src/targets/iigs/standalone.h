// --calling mrsprite: each routine sets the machine up for itself, and puts back only what it changed.
#pragma once

#include "targets/iigs/build.h"

// Searches with several sets of registers, since each that a routine leaves alone spares it part of its
// wrapper.
iigs_body bs_iigs_search_standalone(const iigs_build *build, const iigs_plan *plan,
                                    const iigs_prices *prices);

// Adds a body that expects the address in A and carry clear, with the way in and the way out.
void bs_iigs_wrap_standalone(const iigs_build *build, const bs_w65_code *body, bs_w65_code *code);
