// A GIF's shared palette comes first in the file, so frames wait, packed, until it is known.
#include "player/film.h"

#include "base/box.h"

#include <gif_lib.h>
#include <zlib.h>

enum {
    SHORTEST_DELAY = 3,
    LONGEST_DELAY = 60000,
    GUESSES = 4096,
    MOST_COLOURS = 255
}; // one index means "unchanged"

typedef struct {
    uint32_t colours[MOST_COLOURS];
    size_t count;
} palette;

typedef struct {
    uint8_t *packed;
    size_t size, palette;
    int64_t start; // in hundredths of a second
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
    int64_t start = (int64_t)(film->seconds * 100 + 0.5);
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

// ---- Encoding. A frame holds only the box in which something changed, and within that only the changes.
// ----

typedef struct {
    const bs_film *film;
    GifFileType *file;
    uint32_t *shown; // each pixel's colour; 0 before the first frame
} encoder;

static int add_to_buffer(GifFileType *file, const GifByteType *data, int size) {
    bs_buffer_add(file->UserData, data, (size_t)size);
    return size;
}

// Its size is a power of two, with room for the index that means "unchanged".
static ColorMapObject *colour_map(const palette *table) {
    int size = 2;
    while ((size_t)size <= table->count)
        size *= 2;
    ColorMapObject *map = GifMakeMapObject(size, NULL);
    if (!map)
        abort(); // out of memory
    for (size_t i = 0; i < table->count; i++) {
        uint32_t rgb = table->colours[i];
        map->Colors[i] =
            (GifColorType){.Red = rgb >> 16 & 0xFF, .Green = rgb >> 8 & 0xFF, .Blue = rgb & 0xFF};
    }
    return map;
}

// Marks the pixels that stay as they are, and gives the box of the others: one pixel if there are none.
static bs_box mark_unchanged(encoder *self, const palette *table, uint8_t *indices) {
    int width = self->film->width, height = self->film->height;
    bs_box box = {.left = width, .top = height, .right = 0, .bottom = 0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            uint32_t colour = table->colours[indices[y * width + x]];
            if (self->shown[y * width + x] == colour) {
                indices[y * width + x] = (uint8_t)table->count;
                continue;
            }
            self->shown[y * width + x] = colour;
            box = (bs_box){.left = BS_MIN(box.left, x),
                           .top = BS_MIN(box.top, y),
                           .right = BS_MAX(box.right, x),
                           .bottom = y};
        }
    return bs_box_is_empty(box) ? (bs_box){0} : box;
}

static void put_frame(encoder *self, const still *frame, int64_t hundredths) {
    const bs_film *film = self->film;
    const palette *table = &film->palettes.at[frame->palette];
    uLongf area = (size_t)film->width * (size_t)film->height;
    uint8_t *indices = bs_alloc(area, 1);
    uncompress(indices, &area, frame->packed, frame->size);
    bs_box box = mark_unchanged(self, table, indices);

    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)BS_MAX(hundredths, SHORTEST_DELAY),
                                    .TransparentColor =
                                        frame == film->stills.at ? NO_TRANSPARENT_COLOR : (int)table->count};
    GifByteType extension[4];
    EGifPutExtension(self->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                     extension);
    ColorMapObject *own = frame->palette ? colour_map(table) : NULL;
    EGifPutImageDesc(self->file, box.left, box.top, bs_box_width(box), bs_box_height(box), false, own);
    for (int y = box.top; y <= box.bottom; y++)
        EGifPutLine(self->file, indices + y * film->width + box.left, bs_box_width(box));
    GifFreeMapObject(own);
    free(indices);
}

static bool look_alike(const still *a, const still *b) {
    return a->palette == b->palette && a->size == b->size && memcmp(a->packed, b->packed, a->size) == 0;
}

void bs_film_encode(const bs_film *film, bs_buffer *gif) {
    encoder self = {.film = film,
                    .file = EGifOpen(gif, add_to_buffer, NULL),
                    .shown = bs_alloc((size_t)film->width * (size_t)film->height, sizeof(uint32_t))};
    if (!self.file)
        abort(); // out of memory
    ColorMapObject *shared = colour_map(film->palettes.at);
    EGifSetGifVersion(self.file, true);
    EGifPutScreenDesc(self.file, film->width, film->height, 8, 0, shared);
    GifFreeMapObject(shared);
    static const char application[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    EGifPutExtensionLeader(self.file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(self.file, (int)strlen(application), application);
    EGifPutExtensionBlock(self.file, sizeof for_ever, for_ever);
    EGifPutExtensionTrailer(self.file);

    const still *end = film->stills.at + film->stills.count;
    for (const still *frame = film->stills.at, *next; frame < end; frame = next) {
        next = frame + 1;
        while (next < end && look_alike(frame, next) && next->start - frame->start < LONGEST_DELAY)
            next++;
        int64_t until = next < end ? next->start : (int64_t)(film->seconds * 100 + 0.5);
        put_frame(&self, frame, until - frame->start);
    }
    EGifCloseFile(self.file, NULL);
    free(self.shown);
}
