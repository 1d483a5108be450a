// Scores as the notes that kit/vectrex/kit_sound.asm plays on the AY.
#pragma once

#include "art/score.h"
#include "base/file.h"
#include "base/settings.h"

bool bs_vectrex_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                              bs_diagnostics *diagnostics);
