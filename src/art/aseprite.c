// Aseprite in: lays each frame's visible cels on one another, as the editor's export does.
#include "art/aseprite_file.h"

#include "art/blend.h"

#include <zlib.h>

// Cels may overlap and overhang, so they get a few times the limit on pixels.
#define MOST_CEL_PIXELS (4 * (uint64_t)BS_MOST_PIXELS)

// What a frame, or an isolated group within it, is painted on.
typedef struct {
    int group;
    uint32_t *pixels;
} canvas;

typedef struct {
    const bs_decoding *file;
    ase_file ase;
    uint64_t cel_pixels;
    bool blended; // some pixel is no longer a palette entry
    // The cel being painted.
    unsigned frame;
    int opacity;
    bs_blend_mode mode;
    bool background;
    canvas open[ASE_MOST_DEPTH + 1]; // the frame, and then the isolated groups that hold the cel
    int innermost;
} painter;

static void blend_pixel(painter *paint, uint32_t *under, uint32_t colour, int opacity, bs_blend_mode mode) {
    *under = bs_blend(*under, colour, opacity, mode);
    paint->blended |= (*under ^ colour) & BS_RGB;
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
    if (!bs_times_fraction((int)(colour >> 24), paint->opacity))
        return;
    blend_pixel(paint, &paint->open[paint->innermost].pixels[y * picture->width + x], colour, paint->opacity,
                paint->mode);
    if (picture->indices)
        picture->indices[bs_pixel_number(picture, (int)paint->frame, (int)x, (int)y)] = *source;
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
    uLongf expected = (size_t)count * size, got = expected;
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
    bs_reader entries = {.data = map, .left = (size_t)places * 4};
    for (uint32_t place = 0; unpacked && place < places; place++)
        paint_tile(paint, cel, set, tiles, bs_take_le(&entries, 4), place);
    free(tiles);
    free(map);
    return unpacked;
}

// A grey picture has no hue or saturation, so the modes that use them are normal there.
static bs_blend_mode mode_of(const painter *paint, const ase_layer *layer) {
    bool needs_colour = layer->blend_mode >= BS_BLEND_HUE && layer->blend_mode <= BS_BLEND_LUMINOSITY;
    return needs_colour && paint->ase.pixel_bytes == 2 ? BS_BLEND_NORMAL : (bs_blend_mode)layer->blend_mode;
}

static void close_groups(painter *paint, int kept) {
    for (; paint->innermost > kept; paint->innermost--) {
        const canvas *inner = &paint->open[paint->innermost], *outer = inner - 1;
        const ase_layer *group = &paint->ase.layers.at[inner->group];
        for (size_t i = 0; i < (size_t)paint->ase.width * paint->ase.height; i++)
            if (inner->pixels[i] & BS_OPAQUE)
                blend_pixel(paint, &outer->pixels[i], inner->pixels[i], (int)group->opacity,
                            mode_of(paint, group));
        free(inner->pixels);
    }
}

// Leaves open just the isolated groups that hold the layer.
static bool open_groups(painter *paint, unsigned frame, const ase_layer *layer) {
    int groups[ASE_MOST_DEPTH], count = 0, kept = 0; // from the innermost
    for (int group = layer->group; group >= 0; group = paint->ase.layers.at[group].group)
        if (paint->ase.layers.at[group].isolated)
            groups[count++] = group;
    while (frame == paint->frame && kept < BS_MIN(count, paint->innermost) &&
           paint->open[kept + 1].group == groups[count - 1 - kept])
        kept++;
    close_groups(paint, kept);
    paint->frame = frame;
    paint->open[0].pixels =
        &paint->file->picture->pixels[bs_pixel_number(paint->file->picture, (int)frame, 0, 0)];
    size_t area = (size_t)paint->ase.width * paint->ase.height;
    while (paint->innermost < count) {
        if (!afford(paint, area))
            return false;
        paint->innermost++;
        paint->open[paint->innermost] =
            (canvas){.group = groups[count - paint->innermost], .pixels = bs_alloc(area, sizeof(uint32_t))};
    }
    return true;
}

static bool paint_cel(painter *paint, const ase_cel *cel) {
    const ase_layer *layer = &paint->ase.layers.at[cel->layer];
    if (!layer->visible)
        return true;
    if (!open_groups(paint, cel->frame, layer))
        return false;
    paint->mode = mode_of(paint, layer);
    if (cel->type == ASE_LINKED_CEL)
        cel = bsearch(&(ase_cel){.frame = cel->linked_frame, .layer = cel->layer}, paint->ase.cels.at,
                      paint->ase.cels.count, sizeof *cel, bs_aseprite_compare_cels);
    if (!cel || cel->type == ASE_LINKED_CEL)
        return bs_damaged(paint->file, "Aseprite", "a cel is linked to nothing");
    paint->opacity = bs_times_fraction((int)cel->opacity, (int)layer->opacity);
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
    close_groups(paint, 0);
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
