// The assembly language of EASy68K 5.16. It makes the same choices of encoding, and so the same bytes.
#pragma once

#include "asm/dialect.h"

extern const bs_dialect bs_easy68k_dialect;
