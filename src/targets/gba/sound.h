// Scores, converted for kit/gba/sound.c.
#pragma once

#include "targets/target.h"

bool bs_gba_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                          bs_diagnostics *diagnostics);
