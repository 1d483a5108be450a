// Animated PNG, after the PNG specification's third edition. libspng knows only still pictures, so each frame
// is made into a small PNG of its own, decoded, and laid on the frames before it.
#include "art/blend.h"
#include "art/formats.h"

#include <zlib.h>

enum { SIGNATURE_BYTES = 8, HEADER_BYTES = 13 };
enum { KEEP, CLEAR, RESTORE }; // what becomes of a frame's box before the next

typedef struct {
    const uint8_t *type;
    bs_reader data;
} chunk;

typedef struct {
    uint32_t width, height, x, y, disposal;
    bool laid_over; // or else it replaces what is there
    int milliseconds;
    bs_buffer packed;
} frame_control;

typedef struct {
    const bs_decoding *file;
    chunk header, palette, alpha;
    BS_VECTOR(frame_control) frames;
    uint32_t stated_frames;
    bool mixed; // some pixel is no longer a palette entry
} animation;

static bool is(const chunk *part, const char *type) {
    return memcmp(part->type, type, 4) == 0;
}

// False if the file ends, or the chunk's check sum is wrong.
static bool take_chunk(bs_reader *in, chunk *part) {
    uint32_t size = bs_take_be(in, 4);
    part->type = bs_take(in, 4);
    part->data = (bs_reader){.data = bs_take(in, size), .left = size};
    uint32_t sum = bs_take_be(in, 4);
    return !in->overrun && (sum == crc32(0, part->type, size + 4) || !strchr("aIf", *part->type));
}

static bs_reader chunks_of(const bs_decoding *file) {
    bs_reader in = {.data = file->data, .left = file->size};
    bs_take(&in, SIGNATURE_BYTES);
    return in;
}

bool bs_is_animated_png(const bs_decoding *file) {
    chunk part;
    for (bs_reader in = chunks_of(file); take_chunk(&in, &part) && !is(&part, "IDAT");)
        if (is(&part, "acTL"))
            return true;
    return false;
}

static frame_control read_control(bs_reader *in) {
    frame_control frame = {0};
    bs_take(in, 4);
    frame.width = bs_take_be(in, 4);
    frame.height = bs_take_be(in, 4);
    frame.x = bs_take_be(in, 4);
    frame.y = bs_take_be(in, 4);
    uint32_t numerator = bs_take_be(in, 2), denominator = bs_take_be(in, 2);
    denominator = denominator ? denominator : 100;
    frame.milliseconds = (int)((numerator * 1000 + denominator / 2) / denominator);
    frame.disposal = bs_take_be(in, 1);
    frame.laid_over = bs_take_be(in, 1);
    return frame;
}

// A picture that comes before the first frame's control is only for programs that cannot animate.
static bool gather(animation *all) {
    chunk part;
    for (bs_reader in = chunks_of(all->file);
         take_chunk(&in, &part) && all->frames.count <= BS_MOST_FRAMES;) {
        if (is(&part, "IEND"))
            return all->header.data.left == HEADER_BYTES && all->frames.count == all->stated_frames;
        if (is(&part, "IHDR"))
            all->header = part;
        else if (is(&part, "PLTE"))
            all->palette = part;
        else if (is(&part, "tRNS"))
            all->alpha = part;
        else if (is(&part, "acTL"))
            all->stated_frames = bs_take_be(&part.data, 4);
        else if (is(&part, "fcTL"))
            *BS_APPEND(all->frames) = read_control(&part.data);
        else if (is(&part, "fdAT"))
            bs_take(&part.data, 4);
        if (part.data.overrun || (all->palette.data.left | all->alpha.data.left) > 1023)
            return false;
        if ((is(&part, "IDAT") || is(&part, "fdAT")) && all->frames.count)
            bs_buffer_add(&all->frames.at[all->frames.count - 1].packed, part.data.data, part.data.left);
    }
    return all->frames.count > BS_MOST_FRAMES && all->header.data.left == HEADER_BYTES; // refused for that
}

static void add_big_endian(bs_buffer *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        bs_buffer_add_le(out, value >> shift & 0xFF, 1);
}

static void add_chunk(bs_buffer *png, const char *type, const void *data, size_t size) {
    add_big_endian(png, (uint32_t)size);
    size_t start = png->size;
    bs_buffer_add(png, type, 4);
    bs_buffer_add(png, data, size);
    add_big_endian(png, (uint32_t)crc32(0, png->data + start, (uInt)size + 4));
}

static bool decode_frame(const animation *all, const frame_control *frame, bs_picture *part) {
    bs_buffer png = {0}, header = {0};
    add_big_endian(&header, frame->width);
    add_big_endian(&header, frame->height);
    bs_buffer_add(&header, all->header.data.data + header.size, HEADER_BYTES - header.size);
    bs_buffer_add(&png, all->file->data, SIGNATURE_BYTES);
    add_chunk(&png, "IHDR", header.data, header.size);
    if (all->palette.type)
        add_chunk(&png, "PLTE", all->palette.data.data, all->palette.data.left);
    if (all->alpha.type)
        add_chunk(&png, "tRNS", all->alpha.data.data, all->alpha.data.left);
    add_chunk(&png, "IDAT", bs_buffer_text(&frame->packed), frame->packed.size);
    add_chunk(&png, "IEND", "", 0);
    bool decoded = bs_decode_picture(all->file->name, png.data, png.size, part, all->file->diagnostics);
    bs_buffer_free(&png);
    bs_buffer_free(&header);
    return decoded;
}

// Draws on this frame, and leaves the next one as the disposal says.
static void draw_frame(animation *all, int number, const bs_picture *part) {
    const frame_control *frame = &all->frames.at[number];
    bs_picture *picture = all->file->picture;
    bool more = number + 1 < picture->frames;
    if (more && frame->disposal == RESTORE)
        bs_copy_to_next_frame(picture, number);
    for (int i = 0; i < part->width * part->height; i++) {
        size_t at = bs_pixel_number(picture, number, (int)frame->x + i % part->width,
                                    (int)frame->y + i / part->width);
        uint32_t colour = part->pixels[i];
        if (frame->laid_over && !(colour & BS_OPAQUE))
            continue;
        picture->pixels[at] =
            frame->laid_over ? bs_blend(picture->pixels[at], colour, 255, BS_BLEND_NORMAL) : colour;
        all->mixed |= picture->pixels[at] != colour;
        if (picture->indices)
            picture->indices[at] = part->indices[i];
    }
    if (more && frame->disposal != RESTORE)
        bs_copy_to_next_frame(picture, number);
    for (int y = 0; more && frame->disposal == CLEAR && y < part->height; y++)
        memset(&picture->pixels[bs_pixel_number(picture, number + 1, (int)frame->x, (int)frame->y + y)], 0,
               (size_t)part->width * sizeof *picture->pixels);
}

static bool draw_frames(animation *all) {
    enum { INDEXED = 3 };
    bs_reader header = all->header.data;
    uint32_t width = bs_take_be(&header, 4), height = bs_take_be(&header, 4);
    if (!bs_begin_picture(all->file, width, height, all->frames.count, header.data[1] == INDEXED))
        return false;
    bs_picture *picture = all->file->picture;
    picture->durations = bs_alloc(all->frames.count, sizeof *picture->durations);
    for (int number = 0; (size_t)number < all->frames.count; number++) {
        const frame_control *frame = &all->frames.at[number];
        if ((uint64_t)frame->x + frame->width > width || (uint64_t)frame->y + frame->height > height)
            return bs_damaged(all->file, "PNG", "a frame lies outside the picture");
        bs_picture part;
        if (!decode_frame(all, frame, &part))
            return false;
        memcpy(picture->palette, part.palette, sizeof part.palette);
        picture->palette_size = part.palette_size;
        picture->has_transparency = part.has_transparency;
        picture->durations[number] = frame->milliseconds;
        draw_frame(all, number, &part);
        bs_picture_free(&part);
    }
    if (all->mixed)
        bs_drop_indices(picture);
    return true;
}

bool bs_decode_animated_png(const bs_decoding *file) {
    animation all = {.file = file};
    bool good = gather(&all) ? draw_frames(&all) : bs_damaged(file, "PNG", "in its animation");
    BS_EACH(frame_control, frame, all.frames)
        bs_buffer_free(&frame->packed);
    free(all.frames.at);
    return good;
}
