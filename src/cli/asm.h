// What `blitsmith asm` does before it writes anything, which is all that an editor wants of it.
#pragma once

#include "asm/assembler.h"
#include "base/settings.h"

// The settings are the command's, and complete the source. `assembly` starts empty, and is freed in any case.
// Gives the dialect that was chosen, or NULL on failure.
const bs_dialect *cli_assemble(const bs_settings *settings, bs_source source, bs_assembly *assembly,
                               bs_diagnostics *diagnostics);
