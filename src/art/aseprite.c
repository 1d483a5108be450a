// Aseprite in: lays each frame's visible cels on one another, as the editor's export does.
#include "art/aseprite_file.h"

#include <zlib.h>

// Cels may overlap and overhang, so they get a few times the limit on pixels.
#define MOST_CEL_PIXELS (4 * (uint64_t)BS_MOST_PIXELS)

typedef struct {
    const bs_decoding *file;
    ase_file ase;
    uint64_t cel_pixels;
    bool blended; // some pixel is no longer a palette entry
    // The cel being painted.
    unsigned frame, opacity;
    bool background;
} painter;

static unsigned scaled(unsigned a, unsigned b) {
    unsigned product = a * b + 0x80;
    return (product + (product >> 8)) >> 8;
}

static uint32_t blend(uint32_t under, uint32_t over, unsigned opacity) {
    unsigned alpha = scaled(over >> 24, opacity), under_alpha = under >> 24;
    if (!alpha || !under_alpha)
        return alpha ? alpha << 24 | (over & BS_RGB) : under;
    unsigned total = alpha + under_alpha - scaled(under_alpha, alpha);
    uint32_t result = total << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        int from = (int)(under >> shift & 0xFF), to = (int)(over >> shift & 0xFF);
        result |= (uint32_t)(from + (to - from) * (int)alpha / (int)total) << shift;
    }
    return result;
}

static void paint_pixel(painter *paint, int64_t x, int64_t y, const uint8_t *source) {
    bs_picture *picture = paint->file->picture;
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    uint32_t colour;
    if (paint->ase.pixel_bytes == 4)
        colour = (uint32_t)source[3] << 24 | (uint32_t)source[0] << 16 | (uint32_t)source[1] << 8 | source[2];
    else if (paint->ase.pixel_bytes == 2)
        colour = (uint32_t)source[1] << 24 | source[0] * 0x010101u;
    else
        colour =
            *source == paint->ase.transparent_index && !paint->background ? 0 : paint->ase.palette[*source];
    if (!scaled(colour >> 24, paint->opacity))
        return;
    int64_t at = ((int64_t)paint->frame * picture->height + y) * picture->width + x;
    picture->pixels[at] = blend(picture->pixels[at], colour, paint->opacity);
    paint->blended |= (picture->pixels[at] ^ colour) & BS_RGB;
    if (picture->indices)
        picture->indices[at] = *source;
}

static bool afford(painter *paint, uint64_t pixels) {
    paint->cel_pixels += pixels;
    return (pixels <= BS_MOST_PIXELS && paint->cel_pixels <= MOST_CEL_PIXELS) ||
           bs_bad_input(paint->file->diagnostics,
                        "%s: its layers are over the limit of 64 million pixels. Flatten or split it.",
                        paint->file->name);
}

static uint8_t *unpack(painter *paint, bs_reader data, bool raw, uint64_t count, unsigned size) {
    if (!afford(paint, count))
        return NULL;
    uLongf expected = count * size, got = expected;
    if (raw && data.left >= expected)
        return bs_duplicate(data.data, expected);
    uint8_t *bytes = bs_alloc(expected, 1);
    if (!raw && uncompress(bytes, &got, data.data, data.left) == Z_OK && got == expected)
        return bytes;
    free(bytes);
    (void)bs_damaged(paint->file, "Aseprite", "in a cel's pixels");
    return NULL;
}

static bool paint_image(painter *paint, const ase_cel *cel) {
    unsigned size = paint->ase.pixel_bytes;
    uint8_t *pixels =
        unpack(paint, cel->data, cel->type == ASE_RAW_CEL, (uint64_t)cel->width * cel->height, size);
    if (!pixels)
        return false;
    const uint8_t *source = pixels;
    for (int64_t y = 0; y < cel->height && cel->width; y++)
        for (int64_t x = 0; x < cel->width; x++, source += size)
            paint_pixel(paint, cel->x + x, cel->y + y, source);
    free(pixels);
    return true;
}

static void paint_tile(painter *paint, const ase_cel *cel, const ase_tileset *set, const uint8_t *tiles,
                       uint32_t entry, uint32_t place) {
    uint64_t tile = entry & cel->tile_mask;
    int64_t left = cel->x + (int64_t)(place % cel->width) * set->width;
    int64_t top = cel->y + (int64_t)(place / cel->width) * set->height;
    for (unsigned y = 0; y < set->height && tile < set->tiles; y++)
        for (unsigned x = 0; x < set->width; x++) {
            unsigned across = entry & cel->flip_x ? set->width - 1 - x : x;
            unsigned down = entry & cel->flip_y ? set->height - 1 - y : y;
            unsigned u = entry & cel->flip_diagonal ? down : across,
                     v = entry & cel->flip_diagonal ? across : down;
            if (u < set->width && v < set->height)
                paint_pixel(paint, left + x, top + y,
                            tiles + ((tile * set->height + v) * set->width + u) * paint->ase.pixel_bytes);
        }
}

static bool paint_tilemap(painter *paint, const ase_cel *cel, uint32_t tileset) {
    const ase_tileset *set = NULL;
    BS_EACH(const ase_tileset, candidate, paint->ase.tilesets)
        if (candidate->id == tileset && candidate->width && candidate->height)
            set = candidate;
    if (!set)
        return bs_damaged(paint->file, "Aseprite", "a tileset is missing, or kept in another file");
    uint64_t area = (uint64_t)set->width * set->height, places = (uint64_t)cel->width * cel->height;
    if (!afford(paint, area * places))
        return false;
    uint8_t *tiles = unpack(paint, set->data, false, area * set->tiles, paint->ase.pixel_bytes);
    uint8_t *map = tiles ? unpack(paint, cel->data, false, places, 4) : NULL;
    bool unpacked = map != NULL;
    bs_reader entries = {.data = map, .left = places * 4};
    for (uint32_t place = 0; unpacked && place < places; place++)
        paint_tile(paint, cel, set, tiles, bs_take_le(&entries, 4), place);
    free(tiles);
    free(map);
    return unpacked;
}

static bool paint_cel(painter *paint, const ase_cel *cel) {
    const ase_layer *layer = &paint->ase.layers.at[cel->layer];
    if (!layer->visible)
        return true;
    if (layer->blend_mode)
        return bs_bad_input(
            paint->file->diagnostics,
            "%s: the layer \"%.*s\" has a blend mode other than Normal. Flatten the layers, or export a PNG.",
            paint->file->name, layer->name_length, layer->name);
    paint->frame = cel->frame;
    if (cel->type == ASE_LINKED_CEL)
        cel = bsearch(&(ase_cel){.frame = cel->linked_frame, .layer = cel->layer}, paint->ase.cels.at,
                      paint->ase.cels.count, sizeof *cel, bs_aseprite_compare_cels);
    if (!cel || cel->type == ASE_LINKED_CEL)
        return bs_damaged(paint->file, "Aseprite", "a cel is linked to nothing");
    paint->opacity = scaled(cel->opacity, layer->opacity);
    paint->background = layer->background;
    return cel->type == ASE_TILEMAP_CEL ? paint_tilemap(paint, cel, layer->tileset) : paint_image(paint, cel);
}

// A cel's z-index moves it among the layers, and settles a tie.
static int compare_depth(const void *first, const void *second) {
    const ase_cel *a = first, *b = second;
    int order = ((int)a->layer + a->z) - ((int)b->layer + b->z);
    return a->frame != b->frame ? (int)a->frame - (int)b->frame : order ? order : a->z - b->z;
}

static bool paint_frames(painter *paint) {
    const ase_file *ase = &paint->ase;
    bs_picture *picture = paint->file->picture;
    picture->has_transparency =
        !ase->layers.count || !ase->layers.at[0].background || !ase->layers.at[0].visible;
    memcpy(picture->palette, ase->palette, sizeof picture->palette);
    picture->palette_size = ase->palette_size;
    if (picture->has_transparency)
        picture->palette[ase->transparent_index] &= BS_RGB;

    ase_cel *cels = bs_duplicate(ase->cels.at, ase->cels.count * sizeof *cels);
    qsort(cels, ase->cels.count, sizeof *cels, compare_depth);
    bool good = true;
    for (size_t i = 0; i < ase->cels.count && good; i++)
        good = paint_cel(paint, &cels[i]);
    free(cels);
    if (paint->blended || !picture->indices)
        bs_drop_indices(picture);
    return good;
}

bool bs_decode_aseprite(const bs_decoding *file) {
    painter paint = {.file = file};
    ase_file *ase = &paint.ase;
    bool good = bs_aseprite_parse(file, ase) &&
                bs_begin_picture(file, ase->width, ase->height, ase->frames, ase->pixel_bytes == 1) &&
                paint_frames(&paint);
    bs_aseprite_free(ase);
    return good;
}
