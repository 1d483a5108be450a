// The 6809 as lwasm and asm6809 both write it, and as its variant, AS09 as the Vide workbench has it.
#pragma once

#include "asm/dialect.h"

extern const bs_dialect bs_vectrex_dialect, bs_as09_dialect;
