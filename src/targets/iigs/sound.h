// A score as the words that kit/iigs/sound.s plays, one step each frame.
//   a sound:  its number of voices, then each voice's offset from the sound
//   a voice:  its wave, then its notes, then 0, then how far back its first note is (0: do not loop)
//   a note:   frames; volume and its fall each frame, both times 256; Ensoniq pitch and its change each frame
#pragma once

#include "targets/target.h"

bool bs_iigs_convert_score(const bs_score *score, const bs_settings *settings, bs_files *files,
                           bs_diagnostics *diagnostics);
