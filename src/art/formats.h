// What the readers of each picture format share.
#pragma once

#include "art/picture.h"

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
    bs_picture *picture;
    bs_diagnostics *diagnostics;
} bs_decoding;

bool bs_decode_png(const bs_decoding *file);
bool bs_is_animated_png(const bs_decoding *file);
bool bs_decode_animated_png(const bs_decoding *file);
bool bs_decode_jpeg(const bs_decoding *file);
bool bs_decode_bmp(const bs_decoding *file);
bool bs_decode_gif(const bs_decoding *file);
bool bs_decode_aseprite(const bs_decoding *file);

// Holds the size to the limits, and then takes the memory.
bool bs_begin_picture(const bs_decoding *file, uint32_t width, uint32_t height, size_t frames, bool indexed);
bool bs_colour_from_indices(const bs_decoding *file);
void bs_copy_to_next_frame(bs_picture *picture, int frame);

#define bs_damaged(file, format, cause)                                                                      \
    bs_bad_input((file)->diagnostics, "%s: the %s file is cut off or damaged (%s). Save or copy it again.",  \
                 (file)->name, format, cause)
