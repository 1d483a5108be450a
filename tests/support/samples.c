#include "support/samples.h"

#include "support/support.h"

#include <gif_lib.h>
#include <zlib.h>

// Each character of `sizes` is a digit: the size of the next value.
static void add_fields(bs_buffer *out, const char *sizes, const uint32_t *values) {
    for (; *sizes; sizes++)
        bs_buffer_add_le(out, *values++, *sizes - '0');
}
#define FIELDS(out, sizes, ...) add_fields(out, sizes, (uint32_t[]){__VA_ARGS__})

static void add_bmp_pixels(bs_buffer *out, bmp_sample kind) {
    static const int rows[2][4] = {{3, 2, 1, 0}, {1, 1, 2, 2}};
    if (kind == BMP_4_BIT)
        bs_buffer_add(out, "\x32\x10\0\0\x11\x22\0\0", 8);
    else if (kind == BMP_RUNS_4)
        bs_buffer_add(out, "\0\4\x32\x10\0\0\2\x11\2\x22\0\1", 12);
    else if (kind == BMP_RUNS_8) // the last pixel of the first row is skipped over
        bs_buffer_add(out, "\0\3\3\2\1\0\0\2\1\0\0\0\2\1\2\2\0\1", 18);
    else
        for (int i = 0; i < 8; i++) {
            int index = rows[kind == BMP_32_BIT_TOP_DOWN ? 1 - i / 4 : i / 4][i % 4];
            bs_buffer_add_le(out, kind == BMP_8_BIT_OS2 ? (uint32_t)index : test_colour(index),
                             kind == BMP_8_BIT_OS2 ? 1
                             : kind == BMP_24_BIT  ? 3
                                                   : 4);
        }
}

bs_buffer sample_bmp(bmp_sample kind) {
    static const uint32_t bits[] = {4, 8, 4, 8, 24, 32}, codings[] = {0, 0, 2, 1, 0, 0};
    bs_buffer out = {0};
    uint32_t colours = bits[kind] <= 8 ? 4 : 0;
    bool os2 = kind == BMP_8_BIT_OS2;
    FIELDS(&out, "11444", 'B', 'M', 0, 0, os2 ? 26 + 3 * colours : 54 + 4 * colours);
    if (os2)
        FIELDS(&out, "42222", 12, 4, 2, 1, 8);
    else
        FIELDS(&out, "44422444444", 40, 4, kind == BMP_32_BIT_TOP_DOWN ? -2u : 2, 1, bits[kind],
               codings[kind], 0, 0, 0, colours, 0);
    for (int i = 0; i < (int)colours; i++)
        bs_buffer_add_le(&out, test_colour(i), os2 ? 3 : 4);
    add_bmp_pixels(&out, kind);
    return out;
}

static void add_block(bs_buffer *out, bs_buffer *block) {
    bs_buffer_add_le(out, (uint32_t)block->size + 4, 4);
    bs_buffer_add(out, block->data, block->size);
    bs_buffer_free(block);
}

static void add_layer(bs_buffer *frame, uint32_t visible, uint32_t blend_mode) {
    bs_buffer chunk = {0};
    FIELDS(&chunk, "222242421", 0x2004, visible, 0, 0, 0, blend_mode, 255, 1, 'L');
    add_block(frame, &chunk);
}

// One row of pixels; none makes it a link to frame 0.
static void add_cel(bs_buffer *frame, uint32_t layer, uint32_t x, uint32_t y, const char *pixels) {
    bs_buffer chunk = {0};
    FIELDS(&chunk, "2222122412", 0x2005, layer, x, y, 255, pixels ? 2 : 1, 0, 0, 0,
           pixels ? (uint32_t)strlen(pixels) : 0);
    if (pixels) {
        uint8_t packed[64];
        uLongf size = sizeof packed;
        compress(packed, &size, (const uint8_t *)pixels, strlen(pixels));
        bs_buffer_add_le(&chunk, 1, 2);
        bs_buffer_add(&chunk, packed, size);
    }
    add_block(frame, &chunk);
}

bs_buffer sample_aseprite(unsigned blend_mode) {
    bs_buffer out = {0}, frame = {0}, palette = {0};
    FIELDS(&out, "4222224", 0, 0xA5E0, 2, 4, 2, 8, 1);
    bs_buffer_extend(&out, 128 - out.size);
    FIELDS(&frame, "2244", 0xF1FA, 7, 100, 0);
    FIELDS(&palette, "244444", 0x2019, 4, 0, 3, 0, 0);
    for (int i = 0; i < 4; i++)
        FIELDS(&palette, "21111", 0, test_colour(i) >> 16, test_colour(i) >> 8, test_colour(i), 255);
    add_block(&frame, &palette);
    add_layer(&frame, 1, 0);
    add_layer(&frame, 1, blend_mode);
    add_layer(&frame, 0, 0);
    add_cel(&frame, 0, 0, 0, "\1\1\2\2");
    add_cel(&frame, 1, 2, 1, "\3\3\3");
    add_cel(&frame, 2, 0, 1, "\1\1\1\1");
    add_block(&out, &frame);
    FIELDS(&frame, "2244", 0xF1FA, 2, 100, 0);
    add_cel(&frame, 0, 0, 0, NULL);
    add_cel(&frame, 1, 1, 1, "\3");
    add_block(&out, &frame);
    return out;
}

static void add_nested_layer(bs_buffer *frame, bool is_group, uint32_t depth, uint32_t blend_mode,
                             uint32_t opacity) {
    bs_buffer chunk = {0};
    FIELDS(&chunk, "222242421", 0x2004, 1, is_group, depth, 0, blend_mode, opacity, 1, 'L');
    add_block(frame, &chunk);
}

bs_buffer sample_aseprite_group(bool groups_blend) {
    bs_buffer out = {0}, frame = {0}, chunk = {0};
    FIELDS(&out, "4222224", 0, 0xA5E0, 1, 2, 1, 8, groups_blend ? 3 : 1);
    bs_buffer_extend(&out, 128 - out.size);
    FIELDS(&frame, "2244", 0xF1FA, 9, 100, 0);
    FIELDS(&chunk, "244444242424", 0x2019, 3, 0, 2, 0, 0, 0, 0, 0, 0xFF404040, 0, 0xFF808080);
    add_block(&frame, &chunk);
    add_nested_layer(&frame, false, 0, 0, 255);
    add_nested_layer(&frame, true, 0, 0, 128);
    add_nested_layer(&frame, false, 1, 0, 255);
    add_nested_layer(&frame, false, 1, 1, 255);
    add_cel(&frame, 0, 0, 0, "\1\1");
    add_cel(&frame, 2, 0, 0, "\1");
    add_cel(&frame, 3, 0, 0, "\2\2");
    FIELDS(&chunk, "24442", 0x2022, 1, 2, 0, 4);
    bs_buffer_add(&chunk, "hand", 4);
    FIELDS(&chunk, "4444444", 0, 1, 0, 1, 1, 0, 1);
    add_block(&frame, &chunk);
    add_block(&out, &frame);
    return out;
}

static void put_image(GifFileType *gif, int x, int y, int size, int index, int disposal) {
    GifByteType control[4], pixels[4];
    EGifGCBToExtension(&(GraphicsControlBlock){.DisposalMode = disposal, .TransparentColor = 0}, control);
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, control);
    EGifPutImageDesc(gif, x, y, size, size, false, NULL);
    memset(pixels, index, sizeof pixels);
    assert_int_equal(EGifPutLine(gif, pixels, size * size), GIF_OK);
}

void save_sample_gif(const char *path) {
    GifColorType colours[4];
    for (int i = 0; i < 4; i++)
        colours[i] = (GifColorType){(uint8_t)(test_colour(i) >> 16), (uint8_t)(test_colour(i) >> 8),
                                    (uint8_t)test_colour(i)};
    int error;
    GifFileType *gif = EGifOpenFileName(path, false, &error);
    EGifPutScreenDesc(gif, 2, 2, 8, 0, &(ColorMapObject){4, 2, false, colours});
    put_image(gif, 0, 0, 2, 1, DISPOSE_DO_NOT);
    put_image(gif, 1, 0, 1, 2, DISPOSE_BACKGROUND);
    put_image(gif, 0, 1, 1, 3, DISPOSE_DO_NOT);
    assert_int_equal(EGifCloseFile(gif, &error), GIF_OK);
}
