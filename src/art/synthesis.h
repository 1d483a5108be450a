// Plays a sound of a score into samples.
#pragma once

#include "art/score.h"

// Mono. A sound that would be too loud is turned down as a whole. The caller frees the samples.
int16_t *bs_synthesise(const bs_sound *sound, int rate, size_t *count);
