#include "art/wav.h"

void bs_encode_wav(const int16_t *samples, size_t count, int rate, bs_buffer *wav) {
    uint32_t bytes = (uint32_t)count * 2;
    bs_buffer_printf(wav, "RIFF");
    bs_buffer_add_le(wav, 36 + bytes, 4);
    bs_buffer_printf(wav, "WAVEfmt ");
    bs_buffer_add_le(wav, 16, 4);
    bs_buffer_add_le(wav, 1, 2); // plain samples
    bs_buffer_add_le(wav, 1, 2); // channels
    bs_buffer_add_le(wav, (uint32_t)rate, 4);
    bs_buffer_add_le(wav, (uint32_t)rate * 2, 4);
    bs_buffer_add_le(wav, 2, 2); // bytes a sample
    bs_buffer_add_le(wav, 16, 2);
    bs_buffer_printf(wav, "data");
    bs_buffer_add_le(wav, bytes, 4);
    for (size_t i = 0; i < count; i++)
        bs_buffer_add_le(wav, (uint16_t)samples[i], 2);
}
