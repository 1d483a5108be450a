// Integers only, so that it is repeatable. Along an axis that shrinks from `from` pixels to `to`, lengths are
// counted in units of 1/`to` of an old pixel: a new pixel is then exactly `from` units long.
#include "art/resize.h"

enum { LARGEST_SIZE = 1 << 24 };

void bs_resized_size(int width, int height, const int wanted[2], int size[2]) {
    int64_t across = wanted[0], down = wanted[1];
    if (!across)
        across = down ? (down * width + height / 2) / height : width;
    if (!down)
        down = (across * height + width / 2) / width;
    size[0] = wanted[0] || wanted[1] ? (int)BS_MAX(BS_MIN(across, LARGEST_SIZE), 1) : width;
    size[1] = wanted[0] || wanted[1] ? (int)BS_MAX(BS_MIN(down, LARGEST_SIZE), 1) : height;
}

// What one new pixel covers along an axis.
typedef struct {
    int64_t start, end, unit;
    int first, last; // of the old pixels
} span;

static span span_of(int64_t pixel, int64_t from, int64_t to) {
    span covered = {.start = pixel * from, .end = (pixel + 1) * from, .unit = to};
    if (to >= from) {
        int64_t nearest = (2 * pixel + 1) * from / (2 * to);
        covered = (span){.start = nearest, .end = nearest + 1, .unit = 1};
    }
    covered.first = (int)(covered.start / covered.unit);
    covered.last = (int)((covered.end - 1) / covered.unit);
    return covered;
}

static uint64_t share_of(span covered, int64_t pixel) {
    return (uint64_t)(BS_MIN(covered.end, (pixel + 1) * covered.unit) -
                      BS_MAX(covered.start, pixel * covered.unit));
}

typedef struct {
    const bs_picture *picture;
    int frame;
    bs_box part, window;
} view;

// Clear pixels have no say in the colour. `*same` is left as an old pixel's number if all that show are like
// it.
static uint32_t mean_of(const view *from, span across, span down, size_t *same) {
    uint64_t sums[3] = {0}, alpha = 0,
             area = (uint64_t)(across.end - across.start) * (uint64_t)(down.end - down.start);
    const uint32_t *pixels = from->picture->pixels;
    bool alike = true;
    for (int y = down.first; y <= down.last; y++)
        for (int x = across.first; x <= across.last; x++) {
            if (!bs_box_holds(from->part, from->window.left + x, from->window.top + y))
                continue;
            size_t at =
                bs_pixel_number(from->picture, from->frame, from->window.left + x, from->window.top + y);
            uint64_t weight = share_of(across, x) * share_of(down, y) * (pixels[at] >> 24);
            if (!weight)
                continue;
            for (int i = 0; i < 3; i++)
                sums[i] += weight * (pixels[at] >> 8 * i & 0xFF);
            alike &= !alpha || pixels[at] == pixels[*same];
            *same = at;
            alpha += weight;
        }
    if (!alike || !alpha)
        *same = SIZE_MAX;
    if (!alpha || 2 * alpha < 255 * area)
        return 0;
    uint32_t colour = BS_OPAQUE;
    for (int i = 0; i < 3; i++)
        colour |= (uint32_t)((sums[i] + alpha / 2) / alpha) << 8 * i;
    return colour;
}

static uint32_t pixel_of(const view *from, int x, int y, size_t *same) {
    if (!bs_box_holds(from->part, from->window.left + x, from->window.top + y))
        return 0;
    *same = bs_pixel_number(from->picture, from->frame, from->window.left + x, from->window.top + y);
    return from->picture->pixels[*same];
}

bs_picture bs_resample(const bs_picture *picture, int first, int frames, bs_box part, bs_box window,
                       const int size[2]) {
    bs_picture result = {
        .width = size[0], .height = size[1], .frames = frames, .palette_size = picture->palette_size};
    size_t count = bs_picture_pixels(&result), to = 0;
    result.pixels = bs_alloc(count, sizeof *result.pixels);
    result.indices = picture->indices ? bs_alloc(count, 1) : NULL;
    memcpy(result.palette, picture->palette, sizeof result.palette);
    view from = {.picture = picture,
                 .part = bs_box_intersection(part, bs_box_at(0, 0, picture->width, picture->height)),
                 .window = window};
    int width = bs_box_width(window), height = bs_box_height(window);
    bool mixed = false, same_size = width == size[0] && height == size[1];
    for (from.frame = first; from.frame < first + frames; from.frame++)
        for (int y = 0; y < size[1]; y++)
            for (int x = 0; x < size[0]; x++, to++) {
                size_t same = SIZE_MAX;
                result.pixels[to] = same_size ? pixel_of(&from, x, y, &same)
                                              : mean_of(&from, span_of(x, width, size[0]),
                                                        span_of(y, height, size[1]), &same);
                mixed |= result.pixels[to] && same == SIZE_MAX;
                if (result.indices && same != SIZE_MAX)
                    result.indices[to] = picture->indices[same];
            }
    if (mixed)
        bs_drop_indices(&result);
    return result;
}
