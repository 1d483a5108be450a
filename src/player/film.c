// A GIF's shared palette comes first in the file, so frames wait, packed, until it is known.
#include "player/film.h"

#include <cgif.h>
#include <zlib.h>

enum { SHORTEST_DELAY = 3, CACHE_SLOTS = 4096, MOST_COLOURS = 255 }; // one index means "unchanged"

typedef struct {
    uint8_t *packed;
    size_t size;
    long start; // in hundredths of a second
} still;

struct bs_film {
    int width, height;
    double seconds;
    BS_VECTOR(still) stills;
    uint32_t colours[MOST_COLOURS];
    size_t colour_count;
    struct {
        uint32_t pixel;
        uint8_t index;
    } cache[CACHE_SLOTS];
};

bs_film *bs_film_new(void) {
    return bs_alloc(1, sizeof(bs_film));
}

void bs_film_free(bs_film *film) {
    if (!film)
        return;
    BS_EACH(still, each, film->stills)
        free(each->packed);
    free(film->stills.at);
    free(film);
}

static uint8_t index_of(bs_film *film, uint32_t pixel) {
    size_t slot = (pixel * 0x9E3779B1u >> 16) % CACHE_SLOTS;
    if (film->cache[slot].pixel != pixel) {
        size_t index = bs_nearest_colour(film->colours, film->colour_count, pixel);
        if (film->colours[index] != pixel && film->colour_count < MOST_COLOURS)
            film->colours[index = film->colour_count++] = pixel;
        film->cache[slot].pixel = pixel;
        film->cache[slot].index = (uint8_t)index;
    }
    return film->cache[slot].index;
}

void bs_film_add(bs_film *film, const bs_picture *frame, double seconds) {
    long start = (long)(film->seconds * 100 + 0.5);
    film->seconds += seconds;
    if (!film->stills.count) {
        film->width = frame->width;
        film->height = frame->height;
    } else if (start - film->stills.at[film->stills.count - 1].start < SHORTEST_DELAY) {
        return;
    }
    size_t area = (size_t)film->width * (size_t)film->height;
    uint8_t *indices = bs_alloc(area, 1);
    for (int y = 0; y < film->height; y++)
        for (int x = 0; x < film->width; x++)
            indices[y * film->width + x] = index_of(
                film, BS_OPAQUE |
                          (x < frame->width && y < frame->height ? frame->pixels[y * frame->width + x] : 0));
    uLongf size = compressBound(area);
    uint8_t *packed = bs_alloc(size, 1);
    compress2(packed, &size, indices, area, Z_BEST_SPEED);
    *BS_APPEND(film->stills) = (still){bs_resize(packed, size), size, start};
    free(indices);
}

static int add_to_buffer(void *buffer, const uint8_t *data, size_t size) {
    bs_buffer_add(buffer, data, size);
    return 0;
}

void bs_film_encode(const bs_film *film, bs_buffer *gif) {
    uint8_t palette[3 * MOST_COLOURS] = {0};
    for (size_t i = 0; i < 3 * film->colour_count; i++)
        palette[i] = (uint8_t)(film->colours[i / 3] >> (16 - i % 3 * 8));
    // If the colours fill the table exactly, cgif puts "unchanged" outside it, which some readers refuse.
    size_t entries = film->colour_count + !(film->colour_count & (film->colour_count - 1));
    CGIF *encoder = cgif_newgif(&(CGIF_Config){palette, NULL, CGIF_ATTR_IS_ANIMATED, 0, (uint16_t)film->width,
                                               (uint16_t)film->height, (uint16_t)entries, CGIF_INFINITE_LOOP,
                                               add_to_buffer, gif});
    if (!encoder)
        abort(); // out of memory
    uLongf area = (size_t)film->width * (size_t)film->height;
    uint8_t *indices = bs_alloc(area, 1);
    for (size_t i = 0; i < film->stills.count; i++) {
        const still *each = &film->stills.at[i];
        long end = i + 1 < film->stills.count ? each[1].start : (long)(film->seconds * 100 + 0.5);
        uncompress(indices, &area, each->packed, each->size);
        cgif_addframe(
            encoder,
            &(CGIF_FrameConfig){.pImageData = indices,
                                .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                .delay = (uint16_t)BS_MAX(end - each->start, SHORTEST_DELAY)});
    }
    cgif_close(encoder);
    free(indices);
}
