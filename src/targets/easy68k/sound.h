// Scores as WAV files, which are all that EASy68K can play.
#pragma once

#include "art/score.h"
#include "base/file.h"
#include "base/settings.h"

// Beside the output goes NAME.wav for each sound. The output gives each one's file, slot, tempo and length.
bool bs_easy68k_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                              bs_diagnostics *diagnostics);
