// SPDX-License-Identifier: 0BSD
#include "bmp.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, HEADER_WITH_ALPHA = 56, OS2_HEADER = 64 };
enum { PLAIN, RUNS_8, RUNS_4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, SKIP };
enum { RED, GREEN, BLUE, ALPHA };

static uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static bmp_channel channel_of(uint32_t mask) {
    bmp_channel channel = {mask, 0, 0};
    for (; mask && !(mask & 1); mask >>= 1)
        channel.shift++;
    for (; mask; mask >>= 1)
        channel.bits++;
    return channel;
}

static uint32_t level_of(const bmp_channel *channel, uint32_t pixel) {
    uint32_t value = (pixel & channel->mask) >> channel->shift;
    if (channel->bits >= 8)
        return value >> (channel->bits - 8);
    uint32_t most = (1u << channel->bits) - 1;
    return most ? (value * 255 + most / 2) / most : 0;
}

static bmp_status read_channels(bmp_file *bmp, const uint8_t *info, uint32_t header, uint32_t coding) {
    static const uint32_t five_bits[4] = {0x7C00, 0x3E0, 0x1F, 0};
    static const uint32_t eight_bits[4] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    int given = coding == PLAIN ? 0 : coding == ALPHA_BIT_FIELDS || header >= HEADER_WITH_ALPHA ? 4 : 3;
    if (given && bmp->end - info < INFO_HEADER + 4 * given)
        return BMP_CUT_OFF;
    for (int i = RED; i <= ALPHA; i++) {
        uint32_t usual = given ? 0 : bmp->bits == 16 ? five_bits[i] : eight_bits[i];
        bmp->channels[i] = channel_of(i < given ? little_endian(info + INFO_HEADER + 4 * i, 4) : usual);
    }
    bmp->declares_alpha = given && bmp->channels[ALPHA].mask;
    return BMP_OK;
}

static bool can_decode(uint16_t bits, uint32_t coding, uint32_t header) {
    if (coding == PLAIN)
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
    if (coding == BIT_FIELDS || coding == ALPHA_BIT_FIELDS)
        return (bits == 16 || bits == 32) && header != OS2_HEADER;
    return (coding == RUNS_8 && bits == 8) || (coding == RUNS_4 && bits == 4);
}

bmp_status bmp_open_within(bmp_file *bmp, const uint8_t *data, uint32_t size, uint32_t longest_side) {
    if (size < 2 || data[0] != 'B' || data[1] != 'M')
        return BMP_NOT_BMP;
    if (size < FILE_HEADER + CORE_HEADER)
        return BMP_CUT_OFF;
    const uint8_t *info = data + FILE_HEADER;
    uint32_t header = little_endian(info, 4), start = little_endian(data + 10, 4);
    bool core = header == CORE_HEADER;
    if (!core && header < INFO_HEADER)
        return BMP_UNSUPPORTED;
    if (header > size - FILE_HEADER)
        return BMP_CUT_OFF;

    uint32_t width = little_endian(info + 4, core ? 2 : 4);
    uint32_t height = core ? little_endian(info + 6, 2) : little_endian(info + 8, 4);
    uint32_t coding = core ? PLAIN : little_endian(info + 16, 4);
    *bmp = (bmp_file){.top_down = height >> 31, .run_coded = coding == RUNS_8 || coding == RUNS_4};
    if (bmp->top_down)
        height = -height;
    if (width > longest_side || height > longest_side)
        return BMP_TOO_LARGE;
    if (!width || !height || start < FILE_HEADER + header)
        return BMP_DAMAGED;
    bmp->width = (int32_t)width;
    bmp->height = (int32_t)height;
    bmp->bits = (uint16_t)little_endian(info + (core ? 10 : 14), 2);
    if (!can_decode(bmp->bits, coding, header))
        return BMP_UNSUPPORTED;
    bmp->row_bytes = (width * bmp->bits + 31) / 32 * 4;
    // Some programs leave out the last row's padding.
    uint32_t needed = bmp->run_coded ? 0 : bmp->row_bytes * (height - 1) + (width * bmp->bits + 7) / 8;
    if (start > size || size - start < needed)
        return BMP_CUT_OFF;
    bmp->next = data + start;
    bmp->end = data + size;
    if (bmp->bits > 8)
        return read_channels(bmp, info, header, coding);

    bmp->palette = info + header;
    bmp->palette_step = core ? 3 : 4;
    uint32_t room = (start - FILE_HEADER - header) / bmp->palette_step, most = 1u << bmp->bits;
    uint32_t stated = core ? 0 : little_endian(info + 32, 4);
    uint32_t colours = stated && stated < most ? stated : most;
    bmp->colours = (uint16_t)(colours < room ? colours : room);
    return bmp->colours ? BMP_OK : BMP_DAMAGED;
}

bmp_status bmp_open(bmp_file *bmp, const uint8_t *data, uint32_t size) {
    return bmp_open_within(bmp, data, size, BMP_LONGEST_SIDE);
}

static uint32_t packed_index(const uint8_t *bytes, uint32_t x, uint16_t bits) {
    uint32_t bit = x * bits;
    return (uint32_t)bytes[bit >> 3] >> (8 - bits - (bit & 7)) & ((1u << bits) - 1);
}

static void write_run(const uint8_t *code, uint32_t count, uint16_t bits, uint8_t *indices) {
    if (code[0] && (bits == 8 || code[1] >> 4 == (code[1] & 15)))
        __builtin_memset(indices, bits == 8 ? code[1] : code[1] & 15, count);
    else
        for (uint32_t i = 0; i < count; i++)
            indices[i] =
                (uint8_t)(code[0] ? packed_index(code + 1, i & 1, bits) : packed_index(code + 2, i, bits));
}

// What the runs skip over is index 0.
bmp_status bmp_next_runs(bmp_file *bmp, uint8_t *indices) {
    __builtin_memset(indices, 0, (uint32_t)bmp->width);
    for (int32_t x = bmp->resume_x; bmp->resume_row == bmp->rows_read;) {
        if (bmp->end - bmp->next < 2)
            return BMP_CUT_OFF;
        const uint8_t *code = bmp->next;
        bool repeated = code[0], listed = !repeated && code[1] > SKIP;
        uint32_t count = repeated ? code[0] : listed ? code[1] : 0;
        uint32_t extra = listed ? (count * bmp->bits + 15) / 16 * 2 : !repeated && code[1] == SKIP ? 2 : 0;
        if ((uint32_t)(bmp->end - code) < 2 + extra)
            return BMP_CUT_OFF;
        bmp->next += 2 + extra;
        if (count && x < bmp->width) {
            uint32_t room = (uint32_t)(bmp->width - x), written = count < room ? count : room;
            write_run(code, written, bmp->bits, indices + x);
            x += (int32_t)written;
        }
        if (count)
            continue;
        x = code[1] == SKIP && x < bmp->width ? x + code[2] : code[1] == SKIP ? x : 0;
        bmp->resume_row += code[1] == SKIP ? code[3] : code[1] == END_OF_ROW ? 1 : bmp->height;
        bmp->resume_x = x;
    }
    bmp->rows_read++;
    return BMP_OK;
}

// The bytes are widened where they lie, from the end.
static bmp_status decode_runs(bmp_file *bmp, uint32_t *pixels) {
    bmp_status status = bmp_next_runs(bmp, (uint8_t *)pixels);
    for (int32_t x = bmp->width; x-- > 0;)
        pixels[x] = ((const uint8_t *)pixels)[x];
    return status;
}

static inline uint32_t pixel_at(const bmp_file *bmp, const uint8_t *row, int32_t x) {
    if (bmp->bits <= 8)
        return packed_index(row, (uint32_t)x, bmp->bits);
    const bmp_channel *channels = bmp->channels;
    uint32_t pixel = little_endian(row + (int16_t)x * (int16_t)(bmp->bits / 8), bmp->bits / 8);
    return level_of(&channels[ALPHA], pixel) << 24 | level_of(&channels[RED], pixel) << 16 |
           level_of(&channels[GREEN], pixel) << 8 | level_of(&channels[BLUE], pixel);
}

static void decode_plain(const bmp_file *bmp, uint32_t *pixels) {
    const uint8_t *row = bmp->next + bmp->row_bytes * (uint32_t)bmp->rows_read;
    for (int32_t x = 0; x < bmp->width; x++)
        pixels[x] = pixel_at(bmp, row, x);
}

const uint8_t *bmp_top_row(const bmp_file *bmp, int32_t *step) {
    *step = bmp->top_down ? (int32_t)bmp->row_bytes : -(int32_t)bmp->row_bytes;
    return bmp->run_coded ? 0
                          : bmp->next + (bmp->top_down ? 0 : bmp->row_bytes * (uint32_t)(bmp->height - 1));
}

uint32_t bmp_pixel(const bmp_file *bmp, const uint8_t *row, int32_t x) {
    return pixel_at(bmp, row, x);
}

bmp_status bmp_next_row(bmp_file *bmp, uint32_t *pixels, int32_t *y) {
    *y = bmp->top_down ? bmp->rows_read : bmp->height - 1 - bmp->rows_read;
    if (bmp->run_coded)
        return decode_runs(bmp, pixels);
    decode_plain(bmp, pixels);
    bmp->rows_read++;
    return BMP_OK;
}

uint32_t bmp_colour(const bmp_file *bmp, uint32_t index) {
    return index < bmp->colours ? little_endian(bmp->palette + index * bmp->palette_step, 3) : 0;
}

const char *bmp_message(bmp_status status) {
    switch (status) {
    case BMP_OK: return "a good BMP file";
    case BMP_NOT_BMP: return "not a BMP file";
    case BMP_CUT_OFF: return "the BMP file is cut off";
    case BMP_UNSUPPORTED: return "the BMP file has an unusual header or compression";
    case BMP_TOO_LARGE: return "the BMP file is over the limit of 4096 x 4096 pixels";
    default: return "the BMP file is damaged";
    }
}
