#include "art/aseprite_file.h"

#include "art/blend.h"

enum {
    HEADER_BYTES = 128,
    FRAME_MARK = 0xF1FA,
    MOST_TILESETS = 256,
    MOST_LAYERS = 65536,
    MOST_NAMED = 4096,
    FARTHEST = 1 << 20
};
enum {
    OLD_PALETTE = 0x0004,
    OLD_6_BIT_PALETTE = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    SLICE = 0x2022,
    TILESET = 0x2023
};
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { GROUP_LAYER = 1, TILEMAP_LAYER = 2 };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_OPACITY = 2 };
enum { TILES_IN_ANOTHER_FILE = 1, TILES_IN_THIS_FILE = 2 };

typedef struct {
    ase_file *ase;
    uint32_t flags;
    unsigned frame;
    bool has_new_palette;
    bs_picture *picture;
    int latest[ASE_MOST_DEPTH]; // layer at each depth
} parser;

static unsigned word(bs_reader *in) {
    return bs_take_le(in, 2);
}

// Newly allocated.
static char *take_name(bs_reader *in) {
    size_t length = word(in);
    const uint8_t *letters = bs_take(in, length);
    return bs_format("%.*s", letters ? (int)length : 0, letters ? (const char *)letters : "");
}

// A group needs a canvas of its own only if something about it blends. Files from before groups had opacity
// lay each layer straight on those under it.
static void isolate_groups(const parser *parse, int number) {
    ase_layer *layers = parse->ase->layers.at, *layer = &layers[number];
    if (!(parse->flags & HAS_GROUP_OPACITY))
        return;
    layer->isolated = layer->is_group && (layer->opacity != 255 || layer->blend_mode);
    if (layer->blend_mode && layer->group >= 0)
        layers[layer->group].isolated = true;
}

static bool read_layer(parser *parse, bs_reader *in) {
    unsigned flags = word(in), type = word(in);
    ase_layer layer = {
        .depth = word(in), .background = flags & LAYER_BACKGROUND, .is_group = type == GROUP_LAYER};
    bs_take(in, 4);
    layer.blend_mode = word(in);
    layer.opacity = bs_take_le(in, 4) & 0xFF;
    bs_take(in, word(in));
    layer.tileset = type == TILEMAP_LAYER ? bs_take_le(in, 4) : 0;
    int number = (int)parse->ase->layers.count;
    if (layer.depth >= ASE_MOST_DEPTH ||
        layer.depth > (number ? parse->ase->layers.at[number - 1].depth + 1 : 0))
        return false;
    if (!(parse->flags & (layer.is_group ? HAS_GROUP_OPACITY : HAS_LAYER_OPACITY)))
        layer.opacity = 255;
    if (layer.is_group && !(parse->flags & HAS_GROUP_OPACITY))
        layer.blend_mode = 0;
    layer.group = layer.depth ? parse->latest[layer.depth - 1] : -1;
    layer.visible = flags & LAYER_VISIBLE && !(flags & LAYER_REFERENCE) &&
                    (!layer.depth || parse->ase->layers.at[layer.group].visible);
    parse->latest[layer.depth] = number;
    *BS_APPEND(parse->ase->layers) = layer;
    isolate_groups(parse, number);
    return layer.blend_mode < BS_BLEND_MODES && number < MOST_LAYERS;
}

static bool read_tags(bs_picture *picture, bs_reader *in) {
    enum { BACKWARD = 1, TO_AND_FRO = 2 };
    unsigned count = word(in);
    bs_take(in, 8);
    for (; count > 0 && !in->overrun; count--) {
        bs_tag *tag = BS_APPEND(picture->tags);
        tag->first = (int)word(in);
        tag->last = (int)word(in);
        unsigned direction = bs_take_le(in, 1);
        tag->backward = direction & BACKWARD;
        tag->to_and_fro = direction & TO_AND_FRO;
        tag->repeats = (int)word(in);
        bs_take(in, 10);
        tag->name = take_name(in);
    }
    return picture->tags.count <= MOST_NAMED;
}

static int take_position(bs_reader *in) {
    int32_t position = (int32_t)bs_take_le(in, 4);
    return BS_MAX(BS_MIN(position, FARTHEST), -FARTHEST);
}

static bool read_slice(bs_picture *picture, bs_reader *in) {
    enum { HAS_CENTRE = 1, HAS_PIVOT = 2 };
    uint32_t count = bs_take_le(in, 4), flags = bs_take_le(in, 4);
    bs_take(in, 4);
    bs_slice *slice = BS_APPEND(picture->slices);
    slice->name = take_name(in);
    for (; count > 0 && !in->overrun; count--) {
        bs_slice_key *key = BS_APPEND(slice->keys);
        key->frame = take_position(in);
        int x = take_position(in);
        int y = take_position(in);
        int width = take_position(in);
        key->box = bs_box_at(x, y, width, take_position(in));
        bs_take(in, flags & HAS_CENTRE ? 16 : 0);
        key->has_pivot = flags & HAS_PIVOT;
        key->pivot_x = key->has_pivot ? take_position(in) : 0;
        key->pivot_y = key->has_pivot ? take_position(in) : 0;
    }
    return picture->slices.count <= MOST_NAMED;
}

static bool read_cel(parser *parse, bs_reader *in) {
    ase_cel cel = {.frame = parse->frame, .layer = word(in)};
    cel.x = (int16_t)word(in);
    cel.y = (int16_t)word(in);
    cel.opacity = bs_take_le(in, 1);
    cel.type = word(in);
    cel.z = (int16_t)word(in);
    bs_take(in, 5);
    if (cel.type == ASE_LINKED_CEL) {
        cel.linked_frame = word(in);
    } else {
        cel.width = word(in);
        cel.height = word(in);
    }
    if (cel.type == ASE_TILEMAP_CEL) {
        if (word(in) != 32)
            return false;
        cel.tile_mask = bs_take_le(in, 4);
        cel.flip_x = bs_take_le(in, 4);
        cel.flip_y = bs_take_le(in, 4);
        cel.flip_diagonal = bs_take_le(in, 4);
        bs_take(in, 10);
    }
    cel.data = *in;
    *BS_APPEND(parse->ase->cels) = cel;
    return cel.type <= ASE_TILEMAP_CEL && cel.layer < parse->ase->layers.count;
}

static void read_entry(ase_file *ase, bs_reader *in, uint32_t index, bool with_alpha, unsigned most) {
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (bs_take_le(in, 1) * 255 / most & 0xFF);
    colour |= with_alpha ? bs_take_le(in, 1) << 24 : BS_OPAQUE;
    if (index < 256) {
        ase->palette[index] = colour;
        ase->palette_size = BS_MAX(ase->palette_size, (int)index + 1);
    }
}

static void read_palette(ase_file *ase, bs_reader *in) {
    bs_take(in, 4);
    uint32_t first = bs_take_le(in, 4), last = bs_take_le(in, 4);
    bs_take(in, 8);
    for (uint32_t i = first; i <= last && !in->overrun; i++) {
        bool named = word(in) & 1;
        read_entry(ase, in, i, true, 255);
        if (named)
            bs_take(in, word(in));
    }
}

static void read_old_palette(ase_file *ase, bs_reader *in, unsigned most) {
    uint32_t index = 0;
    for (unsigned packets = word(in); packets > 0 && !in->overrun; packets--) {
        index += bs_take_le(in, 1);
        for (unsigned count = ((bs_take_le(in, 1) - 1) & 0xFF) + 1; count > 0; count--)
            read_entry(ase, in, index++, false, most);
    }
}

static bool read_tileset(ase_file *ase, bs_reader *in) {
    ase_tileset tileset = {.id = bs_take_le(in, 4)};
    uint32_t flags = bs_take_le(in, 4);
    tileset.tiles = bs_take_le(in, 4);
    tileset.width = word(in);
    tileset.height = word(in);
    bs_take(in, 16);
    bs_take(in, word(in));
    bs_take(in, flags & TILES_IN_ANOTHER_FILE ? 8 : 0);
    if (flags & TILES_IN_THIS_FILE) {
        bs_take(in, 4);
        tileset.data = *in;
        *BS_APPEND(ase->tilesets) = tileset;
    }
    return ase->tilesets.count <= MOST_TILESETS;
}

static bool read_chunk(parser *parse, bs_reader *in) {
    unsigned type = word(in);
    bool good = true;
    if (type == LAYER)
        good = read_layer(parse, in);
    else if (type == CEL)
        good = read_cel(parse, in);
    else if (type == TAGS)
        good = read_tags(parse->picture, in);
    else if (type == SLICE)
        good = read_slice(parse->picture, in);
    else if (type == TILESET)
        good = read_tileset(parse->ase, in);
    else if (type == PALETTE && parse->frame == 0)
        read_palette(parse->ase, in);
    else if ((type == OLD_PALETTE || type == OLD_6_BIT_PALETTE) && parse->frame == 0 &&
             !parse->has_new_palette)
        read_old_palette(parse->ase, in, type == OLD_PALETTE ? 255 : 63);
    parse->has_new_palette |= type == PALETTE;
    return good && !in->overrun;
}

// Frames and chunks both open with a length that counts itself.
static bs_reader take_block(bs_reader *in) {
    size_t size = bs_take_le(in, 4) - (size_t)4;
    const uint8_t *data = bs_take(in, size);
    return (bs_reader){data, data ? size : 0, !data};
}

static bool read_frame(parser *parse, bs_reader *in) {
    bool good = word(in) == FRAME_MARK;
    uint32_t old_count = word(in);
    parse->picture->durations[parse->frame] = (int)word(in);
    bs_take(in, 2);
    uint32_t count = bs_take_le(in, 4);
    for (count = count ? count : old_count; count > 0 && good; count--) {
        bs_reader chunk = take_block(in);
        good = read_chunk(parse, &chunk);
    }
    return good && !in->overrun;
}

int bs_aseprite_compare_cels(const void *first, const void *second) {
    const ase_cel *a = first, *b = second;
    return a->frame != b->frame ? (int)a->frame - (int)b->frame : (int)a->layer - (int)b->layer;
}

bool bs_aseprite_parse(const bs_decoding *file, ase_file *ase) {
    bs_reader in = {.data = file->data, .left = file->size};
    parser parse = {.ase = ase, .picture = file->picture};
    bs_take(&in, 6);
    ase->frames = word(&in);
    ase->width = word(&in);
    ase->height = word(&in);
    unsigned bits = word(&in);
    ase->pixel_bytes = bits / 8;
    parse.flags = bs_take_le(&in, 4);
    bs_take(&in, 10);
    ase->transparent_index = bs_take_le(&in, 1);
    bs_take(&in, HEADER_BYTES - 29);
    if (in.overrun || (bits != 8 && bits != 16 && bits != 32))
        return bs_damaged(file, "Aseprite", "in its header");
    file->picture->durations = bs_alloc(ase->frames, sizeof *file->picture->durations);
    for (; parse.frame < ase->frames; parse.frame++) {
        bs_reader frame = take_block(&in);
        if (!read_frame(&parse, &frame))
            return bs_damaged(file, "Aseprite", "in a frame");
    }
    if (ase->cels.count)
        qsort(ase->cels.at, ase->cels.count, sizeof *ase->cels.at, bs_aseprite_compare_cels);
    return true;
}

void bs_aseprite_free(ase_file *ase) {
    free(ase->layers.at);
    free(ase->cels.at);
    free(ase->tilesets.at);
}
