// A GIF's shared palette comes first in the file, so frames wait, packed, until it is known.
#include "player/film.h"

#include <cgif.h>
#include <zlib.h>

enum { SHORTEST_DELAY = 3, GUESSES = 4096, MOST_COLOURS = 255 }; // one index means "unchanged"

typedef struct {
    uint32_t colours[MOST_COLOURS];
    size_t count;
} palette;

typedef struct {
    uint8_t *packed;
    size_t size, palette;
    long start; // in hundredths of a second
} still;

struct bs_film {
    int width, height;
    double seconds;
    BS_VECTOR(still) stills;
    BS_VECTOR(palette) palettes; // the first is the GIF's shared one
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
    free(film->palettes.at);
    free(film);
}

// It keeps the top `bits` of each channel. False if the palette has no room for the frame's colours.
static bool index_frame(const bs_film *film, const bs_picture *frame, int bits, palette *table,
                        uint8_t *indices) {
    uint8_t guesses[GUESSES] = {0};
    uint32_t kept = (0xFF00u >> bits & 0xFF) * 0x010101, middle = (0x80u >> bits) * 0x010101;
    for (int y = 0; y < film->height; y++)
        for (int x = 0; x < film->width; x++) {
            uint32_t pixel = x < frame->width && y < frame->height ? frame->pixels[y * frame->width + x] : 0;
            pixel = BS_OPAQUE | (pixel & kept) | middle;
            uint8_t *index = &guesses[(pixel * 0x9E3779B1u >> 16) % GUESSES];
            if (table->colours[*index] != pixel) {
                for (*index = 0; *index < table->count && table->colours[*index] != pixel;)
                    ++*index;
                if (*index == MOST_COLOURS)
                    return false;
                table->colours[*index] = pixel;
                table->count += *index == table->count;
            }
            *indices++ = *index;
        }
    return true;
}

// In the last palette, or else a new one, or else with coarser colours. At 2 bits they always fit.
static void choose_indices(bs_film *film, const bs_picture *frame, uint8_t *indices) {
    palette *last = &film->palettes.at[film->palettes.count - 1];
    for (int bits = 8;; bits--) {
        palette grown = *last, fresh = {0};
        if (index_frame(film, frame, bits, &grown, indices)) {
            *last = grown;
            return;
        }
        if (index_frame(film, frame, bits, &fresh, indices)) {
            *BS_APPEND(film->palettes) = fresh;
            return;
        }
    }
}

void bs_film_add(bs_film *film, const bs_picture *frame, double seconds) {
    long start = (long)(film->seconds * 100 + 0.5);
    film->seconds += seconds;
    if (!film->stills.count) {
        film->width = frame->width;
        film->height = frame->height;
        (void)BS_APPEND(film->palettes);
    } else if (start - film->stills.at[film->stills.count - 1].start < SHORTEST_DELAY) {
        return;
    }
    size_t area = (size_t)film->width * (size_t)film->height;
    uint8_t *indices = bs_alloc(area, 1);
    choose_indices(film, frame, indices);
    uLongf size = compressBound(area);
    uint8_t *packed = bs_alloc(size, 1);
    compress2(packed, &size, indices, area, Z_BEST_SPEED);
    *BS_APPEND(film->stills) = (still){bs_resize(packed, size), size, film->palettes.count - 1, start};
    free(indices);
}

static int add_to_buffer(void *buffer, const uint8_t *data, size_t size) {
    bs_buffer_add(buffer, data, size);
    return 0;
}

// Gives the number of entries.
static uint16_t write_palette(const palette *table, uint8_t bytes[3 * MOST_COLOURS]) {
    for (size_t i = 0; i < 3 * BS_COUNT(table->colours); i++)
        bytes[i] = (uint8_t)(table->colours[i / 3] >> (16 - i % 3 * 8));
    // If the colours fill the table exactly, cgif puts "unchanged" outside it, which some readers refuse.
    return (uint16_t)(table->count + !(table->count & (table->count - 1)));
}

void bs_film_encode(const bs_film *film, bs_buffer *gif) {
    uint8_t shared[3 * MOST_COLOURS], own[3 * MOST_COLOURS];
    uint16_t entries = write_palette(film->palettes.at, shared);
    CGIF *encoder =
        cgif_newgif(&(CGIF_Config){shared, NULL, CGIF_ATTR_IS_ANIMATED, 0, (uint16_t)film->width,
                                   (uint16_t)film->height, entries, CGIF_INFINITE_LOOP, add_to_buffer, gif});
    if (!encoder)
        abort(); // out of memory
    uLongf area = (size_t)film->width * (size_t)film->height;
    uint8_t *indices = bs_alloc(area, 1);
    for (size_t i = 0; i < film->stills.count; i++) {
        const still *each = &film->stills.at[i];
        long end = i + 1 < film->stills.count ? each[1].start : (long)(film->seconds * 100 + 0.5);
        uncompress(indices, &area, each->packed, each->size);
        cgif_addframe(encoder,
                      &(CGIF_FrameConfig){
                          .pLocalPalette = own,
                          .pImageData = indices,
                          .attrFlags = each->palette ? CGIF_FRAME_ATTR_USE_LOCAL_TABLE : 0,
                          .numLocalPaletteEntries = write_palette(&film->palettes.at[each->palette], own),
                          .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                          .delay = (uint16_t)BS_MAX(end - each->start, SHORTEST_DELAY)});
    }
    cgif_close(encoder);
    free(indices);
}
