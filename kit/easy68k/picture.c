// A screenful is 307,200 pixels, far too many to decode one by one. Rows and neighbours are compared as
// they are stored, and only a pixel that differs is decoded.
// SPDX-License-Identifier: 0BSD
#include "easy68k/picture.h"

#include "easy68k/frame.h"
#include "fixed.h"

#include <stddef.h>

enum { OPEN_FILE = 51, READ_FILE = 53, CLOSE_FILE = 56 };
enum { FILE_OK = 0, FILE_ERROR = 2 };

static const char no_memory[] = "the file is too large for the memory";

// compare.s
int32_t kit_matching_bytes(const uint8_t *first, const uint8_t *second, int32_t most);
int32_t kit_matching_rows(const uint8_t *row, int32_t step, int32_t longs, int32_t most);

// No task tells a file's size, so it is read into the largest block, which then shrinks to fit.
static const char *read_file(const char *path, uint8_t **contents, uint32_t *size) {
    kit_registers opened = kit_task(OPEN_FILE, 0, 0, path);
    if ((uint16_t)opened.d0 == FILE_ERROR)
        return "the file is missing";
    uint32_t room = kit_heap_largest(&kit_memory);
    *contents = kit_allocate(&kit_memory, room);
    kit_registers got =
        *contents ? kit_task(READ_FILE, opened.d1, room, *contents) : (kit_registers){0, 0, room};
    kit_task(CLOSE_FILE, opened.d1, 0, NULL);
    *size = got.d2;
    if ((uint16_t)got.d0 != FILE_OK)
        return "the file is empty or cannot be read";
    return *size == room || kit_shrink(&kit_memory, *contents, *size) != KIT_HEAP_OK ? no_memory : NULL;
}

// Run-length coded rows have no fixed places, so they become a byte a pixel.
static const char *unpack(kit_picture *picture) {
    bmp_file *bmp = &picture->bmp;
    int32_t row_bytes = (bmp->width + 3) & ~3;
    uint8_t *row = picture->unpacked = kit_allocate(&kit_memory, (uint32_t)(row_bytes * bmp->height));
    if (!row)
        return no_memory;
    picture->top_row = bmp->top_down ? row : row + row_bytes * (bmp->height - 1);
    picture->row_step = bmp->top_down ? row_bytes : -row_bytes;
    for (int32_t left = bmp->height; left > 0; left--, row += row_bytes) {
        bmp_status status = bmp_next_runs(bmp, row);
        if (status != BMP_OK)
            return bmp_message(status);
    }
    bmp->bits = 8;
    return NULL;
}

static const char *find_pixels(kit_picture *picture, uint32_t size) {
    bmp_file *bmp = &picture->bmp;
    bmp_status status = bmp_open(bmp, picture->file, size);
    if (status != BMP_OK)
        return bmp_message(status);
    for (uint32_t index = 0; bmp->bits <= 8 && index < 1u << bmp->bits; index++) {
        uint32_t rgb = bmp_colour(bmp, index);
        picture->palette[index] = KIT_RGB(rgb);
    }
    picture->top_row = bmp_top_row(bmp, &picture->row_step);
    return picture->top_row ? NULL : unpack(picture);
}

const char *kit_open_picture(kit_picture *picture, const char *path) {
    uint32_t size = 0;
    picture->file = picture->unpacked = NULL;
    picture->transparent = KIT_RGB(0xFF00FF);
    const char *problem = read_file(path, &picture->file, &size);
    if (!problem)
        problem = find_pixels(picture, size);
    if (problem)
        kit_close_picture(picture);
    return problem;
}

void kit_close_picture(kit_picture *picture) {
    kit_free(&kit_memory, picture->file);
    kit_free(&kit_memory, picture->unpacked);
    picture->file = picture->unpacked = NULL;
}

static inline kit_colour colour_in_row(const kit_picture *picture, const uint8_t *row, int16_t x) {
    const bmp_file *bmp = &picture->bmp;
    kit_colour colour;
    if (bmp->bits == 8) {
        colour = picture->palette[row[x]];
    } else if (bmp->bits < 8) {
        uint16_t bit = (uint16_t)((uint16_t)x * bmp->bits);
        colour = picture->palette[(uint8_t)(row[bit >> 3] << (bit & 7)) >> (8 - bmp->bits)];
    } else if (bmp->bits == 24) {
        const uint8_t *bytes = row + 3 * x;
        colour = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    } else {
        uint32_t argb = bmp_pixel(bmp, row, x);
        colour = bmp->declares_alpha && argb >> 31 == 0 ? KIT_CLEAR : KIT_RGB(argb);
    }
    return colour == picture->transparent ? KIT_CLEAR : colour;
}

static const uint8_t *row_at(const kit_picture *picture, int16_t y) {
    return picture->top_row + kit_multiply(y, (int16_t)picture->row_step);
}

kit_colour kit_picture_colour(const kit_picture *picture, int16_t x, int16_t y) {
    return colour_in_row(picture, row_at(picture, y), x);
}

// How many pixels after this one are stored as it is; it may say too few.
static inline int16_t repeats(const uint8_t *row, int16_t x, int16_t right, uint16_t bits) {
    if (bits >= 8) {
        int16_t bytes = (int16_t)(bits >> 3);
        const uint8_t *pixel = row + kit_multiply(x, bytes);
        uint16_t same =
            (uint16_t)kit_matching_bytes(pixel, pixel + bytes, kit_multiply((int16_t)(right - x - 1), bytes));
        return (int16_t)(same / (uint16_t)bytes);
    }
    // Several to a byte: a whole byte of one index, then any like it.
    uint16_t bit = (uint16_t)((uint16_t)x * bits), shift = bits == 4 ? 1 : bits == 2 ? 2 : 3;
    int16_t whole = (int16_t)((right - x) >> shift);
    const uint8_t *byte = row + (bit >> 3);
    if ((bit & 7) || !whole || (uint8_t)(*byte << bits | *byte >> (8 - bits)) != *byte)
        return 0;
    return (int16_t)(((kit_matching_bytes(byte, byte + 1, whole - 1) + 1) << shift) - 1);
}

int16_t kit_picture_runs(const kit_picture *picture, const kit_box *region, kit_run *runs) {
    const uint8_t *row = row_at(picture, region->top);
    uint16_t bits = picture->bmp.bits;
    kit_run *run = runs;
    for (int16_t x = region->left; x < region->right;) {
        kit_colour colour = colour_in_row(picture, row, x);
        if (run == runs || run[-1].colour != colour)
            run++->colour = colour;
        run[-1].right = x = (int16_t)(x + 1 + repeats(row, x, region->right, bits));
    }
    if ((uintptr_t)row & 1)
        return 1; // longs cannot be read there
    int32_t first = kit_multiply(region->left, (int16_t)bits) >> 5,
            end = (kit_multiply(region->right, (int16_t)bits) + 31) >> 5;
    return (int16_t)(1 + kit_matching_rows(row + 4 * first, picture->row_step, end - first,
                                           kit_box_height(*region) - 1));
}
