// A picture file, decoded: one or more frames of the same size.
#pragma once

#include "art/colour.h"
#include "base/box.h"
#include "base/buffer.h"

enum {
    BS_LONGEST_SIDE = 4096, // of a frame; a picture is limited only by its area
    BS_MOST_FRAMES = 4096,
    BS_USUAL_DURATION = 100, // of a frame that states none, in milliseconds
    BS_MOST_PIXELS = 64000000,
    BS_MAX_PICTURE_BYTES = 160 << 20, // room for the largest picture at 64 bits a pixel
};

// A named run of frames.
typedef struct {
    char *name;
    int first, last;
    bool backward, to_and_fro;
    int repeats; // 0: for ever
} bs_tag;

// Where a slice is from this frame on.
typedef struct {
    int frame;
    bs_box box;
    bool has_pivot;
    int pivot_x, pivot_y; // from the box's corner
} bs_slice_key;

// A named part of the picture.
typedef struct {
    char *name; // "" if it is only there to hold pivots
    BS_VECTOR(bs_slice_key) keys;
} bs_slice;

typedef struct {
    int width, height, frames;
    uint32_t *pixels;      // with alpha; frame after frame, row after row
    uint8_t *indices;      // in the same order; NULL if the file has none
    uint32_t palette[256]; // with alpha
    int palette_size;
    bool has_transparency; // the file has an alpha channel or a transparent index
    bool is_lossy;         // no colour in it is exact, so none can be a key
    int *durations;        // of the frames, in milliseconds; NULL if the file gives none
    BS_VECTOR(bs_tag) tags;
    BS_VECTOR(bs_slice) slices;
} bs_picture;

// Knows the format by its content. `name` is for messages.
bool bs_decode_picture(const char *name, const uint8_t *data, size_t size, bs_picture *picture,
                       bs_diagnostics *diagnostics);
bool bs_read_picture(const char *path, bs_picture *picture, bs_diagnostics *diagnostics);
bool bs_is_picture(const uint8_t *data, size_t size);

// Writes the first frame: with its indices if it has them, else as RGBA.
void bs_encode_png(const bs_picture *picture, bs_buffer *png);

// A transparent picture of one frame.
bs_picture bs_picture_new(int width, int height);
void bs_picture_free(bs_picture *picture);
void bs_drop_indices(bs_picture *picture);

// NULL if the slice is not in that frame.
const bs_slice_key *bs_slice_in_frame(const bs_slice *slice, int frame);

static inline size_t bs_picture_pixels(const bs_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * (size_t)picture->frames;
}

static inline size_t bs_pixel_number(const bs_picture *picture, int frame, int x, int y) {
    return ((size_t)frame * (size_t)picture->height + (size_t)y) * (size_t)picture->width + (size_t)x;
}

// In milliseconds.
static inline int bs_frame_duration(const bs_picture *picture, int frame) {
    return picture->durations && picture->durations[frame] ? picture->durations[frame] : BS_USUAL_DURATION;
}
