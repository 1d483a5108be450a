// Sound as a WAV file.
#pragma once

#include "base/buffer.h"

// Mono, 16 bits.
void bs_encode_wav(const int16_t *samples, size_t count, int rate, bs_buffer *wav);
