// PNG in and out, through libspng.
#include "art/formats.h"

#include <spng.h>

static void read_palette(spng_ctx *png, const struct spng_trns *alpha, bs_picture *picture) {
    struct spng_plte palette = {0};
    spng_get_plte(png, &palette);
    picture->palette_size = (int)palette.n_entries;
    picture->has_transparency = false;
    for (uint32_t i = 0; i < palette.n_entries; i++) {
        struct spng_plte_entry entry = palette.entries[i];
        uint32_t level = i < alpha->n_type3_entries ? alpha->type3_alpha[i] : 0xFF;
        picture->palette[i] =
            level << 24 | (uint32_t)entry.red << 16 | (uint32_t)entry.green << 8 | entry.blue;
        picture->has_transparency |= level != 0xFF;
    }
}

static void unpack_indices(const uint8_t *rows, size_t row_bytes, unsigned depth, bs_picture *picture) {
    uint8_t *index = picture->indices;
    for (int y = 0; y < picture->height; y++, rows += row_bytes)
        for (unsigned bit = 0; bit < (unsigned)picture->width * depth; bit += depth)
            *index++ = (uint8_t)(rows[bit / 8] >> (8 - depth - bit % 8) & ((1 << depth) - 1));
}

static bool decode(spng_ctx *png, const bs_decoding *file) {
    struct spng_ihdr header;
    int error = spng_get_ihdr(png, &header);
    if (error)
        return bs_damaged(file, "PNG", spng_strerror(error));
    bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED;
    if (!bs_begin_picture(file, header.width, header.height, 1, indexed))
        return false;
    bs_picture *picture = file->picture;
    struct spng_trns alpha = {0};
    picture->has_transparency = spng_get_trns(png, &alpha) == 0 ||
                                header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
                                header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
    // Decoded in place: neither form takes more than four bytes a pixel.
    uint8_t *bytes = (uint8_t *)picture->pixels;
    size_t count = bs_picture_pixels(picture);
    error = spng_decode_image(png, bytes, count * 4, indexed ? SPNG_FMT_PNG : SPNG_FMT_RGBA8,
                              indexed ? 0 : SPNG_DECODE_TRNS);
    if (!error)
        error = spng_decode_chunks(png);
    if (error)
        return bs_damaged(file, "PNG", spng_strerror(error));
    if (indexed) {
        read_palette(png, &alpha, picture);
        unpack_indices(bytes, (header.width * header.bit_depth + 7) / 8, header.bit_depth, picture);
        return bs_colour_from_indices(file);
    }
    for (size_t i = 0; i < count; i++, bytes += 4)
        picture->pixels[i] =
            (uint32_t)bytes[3] << 24 | (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    return true;
}

bool bs_decode_png(const bs_decoding *file) {
    if (bs_is_animated_png(file))
        return bs_decode_animated_png(file);
    spng_ctx *png = spng_ctx_new(0);
    spng_set_chunk_limits(png, 16 << 20, 64 << 20);
    spng_set_png_buffer(png, file->data, file->size);
    bool decoded = decode(png, file);
    spng_ctx_free(png);
    return decoded;
}

static void write_palette(spng_ctx *png, const bs_picture *picture) {
    struct spng_plte palette = {.n_entries = (uint32_t)picture->palette_size};
    struct spng_trns alpha = {.n_type3_entries = palette.n_entries};
    for (uint32_t i = 0; i < palette.n_entries; i++) {
        uint32_t colour = picture->palette[i];
        palette.entries[i] =
            (struct spng_plte_entry){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 0};
        alpha.type3_alpha[i] = (uint8_t)(colour >> 24);
    }
    spng_set_plte(png, &palette);
    spng_set_trns(png, &alpha);
}

void bs_encode_png(const bs_picture *picture, bs_buffer *png) {
    size_t count = (size_t)picture->width * (size_t)picture->height, size = 0;
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder,
                  &(struct spng_ihdr){.width = (uint32_t)picture->width,
                                      .height = (uint32_t)picture->height,
                                      .bit_depth = 8,
                                      .color_type = picture->indices ? SPNG_COLOR_TYPE_INDEXED
                                                                     : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA});
    bs_buffer raw = {0};
    if (picture->indices) {
        write_palette(encoder, picture);
        bs_buffer_add(&raw, picture->indices, count);
    }
    for (size_t i = 0; i < count && !picture->indices; i++) {
        uint32_t pixel = picture->pixels[i];
        bs_buffer_add_le(&raw, (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16, 4);
    }
    int error = spng_encode_image(encoder, raw.data, raw.size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    void *encoded = error ? NULL : spng_get_png_buffer(encoder, &size, &error);
    if (!encoded)
        abort(); // out of memory
    bs_buffer_add(png, encoded, size);
    free(encoded);
    bs_buffer_free(&raw);
    spng_ctx_free(encoder);
}
