// BMP in, through the reader that the games use too.
#include "art/formats.h"

#include "kit/bmp.h"

// Programs that know nothing of alpha fill a fourth byte with zeros, or with ones.
static void settle_alpha(const bmp_file *bmp, bs_picture *picture) {
    uint32_t any = 0, all = BS_OPAQUE;
    for (size_t i = 0; i < bs_picture_pixels(picture); i++) {
        any |= picture->pixels[i] & BS_OPAQUE;
        all &= picture->pixels[i];
    }
    picture->has_transparency = any && (bmp->declares_alpha || all != BS_OPAQUE);
    for (size_t i = 0; !any && i < bs_picture_pixels(picture); i++)
        picture->pixels[i] |= BS_OPAQUE;
}

static bool refuse(const bs_decoding *file, bmp_status status) {
    if (status == BMP_TOO_LARGE)
        return bs_bad_input(file->diagnostics, "%s: is over the limit of 64 million pixels. Split it.",
                            file->name);
    return bs_bad_input(file->diagnostics, "%s: %s. Save it again, uncompressed or as a PNG.", file->name,
                        bmp_message(status));
}

static bmp_status read_rows(bmp_file *bmp, bs_picture *picture) {
    uint32_t *row = bs_alloc((size_t)bmp->width, sizeof *row);
    bmp_status status = BMP_OK;
    for (int32_t count = 0, y; count < bmp->height && status == BMP_OK; count++) {
        status = bmp_next_row(bmp, row, &y);
        if (status == BMP_OK)
            memcpy(&picture->pixels[y * bmp->width], row, (size_t)bmp->width * sizeof *row);
    }
    free(row);
    return status;
}

bool bs_decode_bmp(const bs_decoding *file) {
    bmp_file bmp;
    bmp_status status = bmp_open_within(&bmp, file->data, (uint32_t)file->size, BS_MOST_PIXELS);
    if (status != BMP_OK)
        return refuse(file, status);
    if (!bs_begin_picture(file, (uint32_t)bmp.width, (uint32_t)bmp.height, 1, bmp.bits <= 8))
        return false;
    bs_picture *picture = file->picture;
    status = read_rows(&bmp, picture);
    if (status != BMP_OK)
        return refuse(file, status);
    if (!picture->indices) {
        settle_alpha(&bmp, picture);
        return true;
    }
    for (size_t i = 0; i < bs_picture_pixels(picture); i++)
        picture->indices[i] = (uint8_t)picture->pixels[i];
    picture->palette_size = bmp.colours;
    for (uint32_t i = 0; i < bmp.colours; i++)
        picture->palette[i] = BS_OPAQUE | bmp_colour(&bmp, i);
    return bs_colour_from_indices(file);
}
