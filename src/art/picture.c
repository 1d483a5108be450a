#include "art/formats.h"
#include "base/file.h"
#include "base/file_kind.h"

static const struct format {
    size_t offset;
    const char *signature;
    bool (*decode)(const bs_decoding *file);
} formats[] = {
    {0, "\x89PNG", bs_decode_png}, {0, "\xFF\xD8\xFF", bs_decode_jpeg},
    {0, "GIF8", bs_decode_gif},    {4, "\xE0\xA5", bs_decode_aseprite},
    {0, "BM", bs_decode_bmp},
};

static const struct format *format_of(const uint8_t *data, size_t size) {
    for (const struct format *format = formats; format < formats + BS_COUNT(formats); format++) {
        size_t length = strlen(format->signature);
        // Either file's length field can look like the other's mark, but only a BMP has zeros where
        // Aseprite counts its frames.
        bool really_bmp = format->offset && size >= 8 && !data[6] && !data[7] && memcmp(data, "BM", 2) == 0;
        if (size >= format->offset + length && !really_bmp &&
            memcmp(data + format->offset, format->signature, length) == 0)
            return format;
    }
    return NULL;
}

bool bs_is_picture(const uint8_t *data, size_t size) {
    return format_of(data, size) != NULL;
}

bool bs_decode_picture(const char *name, const uint8_t *data, size_t size, bs_picture *picture,
                       bs_diagnostics *diagnostics) {
    *picture = (bs_picture){0};
    const struct format *format = format_of(data, size);
    if (!size)
        return bs_bad_input(diagnostics, "%s: the file is empty. Save the picture again.", name);
    if (!format) {
        const char *kind = bs_kind_of_file(data, size);
        return bs_bad_input(diagnostics, "%s: %s%s%snot a PNG, JPEG, BMP, GIF or Aseprite file. %s", name,
                            kind ? "is " : "", kind ? kind : "", kind ? ", " : "",
                            kind && strstr(kind, "LFS") ? "Run git lfs pull." : "Save it as one of those.");
    }
    bool decoded = format->decode(&(bs_decoding){name, data, size, picture, diagnostics});
    if (!decoded)
        bs_picture_free(picture);
    return decoded;
}

bool bs_read_picture(const char *path, bs_picture *picture, bs_diagnostics *diagnostics) {
    bs_buffer file = {0};
    bool read = bs_read_file(path, BS_MAX_PICTURE_BYTES, &file, diagnostics) &&
                bs_decode_picture(path, file.data, file.size, picture, diagnostics);
    bs_buffer_free(&file);
    return read;
}

bool bs_begin_picture(const bs_decoding *file, uint32_t width, uint32_t height, size_t frames, bool indexed) {
    if (!width || !height || !frames)
        return bs_bad_input(file->diagnostics, "%s: holds no pixels. Save the picture again.", file->name);
    if ((uint64_t)width * height > BS_MOST_PIXELS)
        return bs_bad_input(file->diagnostics,
                            "%s: %u x %u is over the limit of 64 million pixels. Split it.", file->name,
                            width, height);
    if (frames > BS_MOST_FRAMES || (uint64_t)width * height * frames > BS_MOST_PIXELS)
        return bs_bad_input(
            file->diagnostics,
            "%s: %zu frames of %u x %u is over the limit of %d frames or 64 million pixels. Split it.",
            file->name, frames, width, height, BS_MOST_FRAMES);
    bs_picture *picture = file->picture;
    picture->width = (int)width;
    picture->height = (int)height;
    picture->frames = (int)frames;
    picture->pixels = bs_alloc(bs_picture_pixels(picture), sizeof *picture->pixels);
    picture->indices = indexed ? bs_alloc(bs_picture_pixels(picture), 1) : NULL;
    return true;
}

bool bs_colour_from_indices(const bs_decoding *file) {
    bs_picture *picture = file->picture;
    for (size_t i = 0, width = (size_t)picture->width; i < bs_picture_pixels(picture); i++) {
        if (picture->indices[i] >= picture->palette_size)
            return bs_bad_input(
                file->diagnostics,
                "%s: the pixel at (%zu, %zu) has index %d, but the palette has %d entries. Save it again.",
                file->name, i % width, i / width, picture->indices[i], picture->palette_size);
        picture->pixels[i] = picture->palette[picture->indices[i]];
    }
    return true;
}

void bs_copy_to_next_frame(bs_picture *picture, int frame) {
    size_t start = bs_pixel_number(picture, frame, 0, 0), area = bs_pixel_number(picture, 1, 0, 0);
    memcpy(&picture->pixels[start + area], &picture->pixels[start], area * sizeof *picture->pixels);
    if (picture->indices)
        memcpy(&picture->indices[start + area], &picture->indices[start], area);
}

// Keys are in the order of their frames.
const bs_slice_key *bs_slice_in_frame(const bs_slice *slice, int frame) {
    size_t low = 0;
    for (size_t high = slice->keys.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (slice->keys.at[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low && !bs_box_is_empty(slice->keys.at[low - 1].box) ? &slice->keys.at[low - 1] : NULL;
}

void bs_drop_indices(bs_picture *picture) {
    free(picture->indices);
    picture->indices = NULL;
    picture->palette_size = 0;
}

bs_picture bs_picture_new(int width, int height) {
    return (bs_picture){width, height, 1, bs_alloc((size_t)width * (size_t)height, sizeof(uint32_t)),
                        .has_transparency = true};
}

void bs_picture_free(bs_picture *picture) {
    free(picture->pixels);
    free(picture->indices);
    free(picture->durations);
    BS_EACH(bs_tag, tag, picture->tags)
        free(tag->name);
    BS_EACH(bs_slice, slice, picture->slices) {
        free(slice->name);
        free(slice->keys.at);
    }
    free(picture->tags.at);
    free(picture->slices.at);
    *picture = (bs_picture){0};
}
