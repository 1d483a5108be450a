// Reads a Windows or OS/2 BMP file that is already in memory: 1 to 32 bits a pixel, bit fields, and
// run-length coding. Freestanding, and it reads bytes only, so the data may sit at any address.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { BMP_OK, BMP_NOT_BMP, BMP_CUT_OFF, BMP_DAMAGED, BMP_UNSUPPORTED, BMP_TOO_LARGE } bmp_status;

enum { BMP_LONGEST_SIDE = 4096 };

typedef struct {
    uint32_t mask;
    uint8_t shift, bits;
} bmp_channel;

typedef struct {
    int32_t width, height;
    uint16_t bits;    // a pixel; at 8 or fewer, pixels are palette indices
    uint16_t colours; // in the palette
    bool top_down;
    bool declares_alpha; // the header says so, though a plain 32-bit file may use its fourth byte too

    // The reader's own.
    const uint8_t *palette, *next, *end;
    uint32_t row_bytes;
    bmp_channel channels[4];
    int32_t rows_read, resume_row, resume_x;
    uint8_t palette_step;
    bool run_coded;
} bmp_file;

bmp_status bmp_open(bmp_file *bmp, const uint8_t *data, uint32_t size);

// The same with another limit. The caller must then refuse a picture of over 500 million pixels, whose
// size in bytes would have overflowed.
bmp_status bmp_open_within(bmp_file *bmp, const uint8_t *data, uint32_t size, uint32_t longest_side);

// Decodes the next row as stored into `width` values, each an index or 0xAARRGGBB, and says which row
// of the picture it is, counted from the top. Call it `height` times.
bmp_status bmp_next_row(bmp_file *bmp, uint32_t *pixels, int32_t *y);

// The same for a run-length coded file, at a byte a pixel.
bmp_status bmp_next_runs(bmp_file *bmp, uint8_t *indices);

// For reading pixels in any order: where the top row is stored, and the step from a row to the one below.
// NULL if the file is run-length coded.
const uint8_t *bmp_top_row(const bmp_file *bmp, int32_t *step);

// An index or 0xAARRGGBB, from a row as stored.
uint32_t bmp_pixel(const bmp_file *bmp, const uint8_t *row, int32_t x);

// A palette entry as 0xRRGGBB; black if there is no such entry.
uint32_t bmp_colour(const bmp_file *bmp, uint32_t index);

const char *bmp_message(bmp_status status);
