// The forms that are read: JSON as a hash or an array, from Aseprite or TexturePacker, with one picture or
// several; Starling's XML; and TexturePacker's generic XML. A rotated frame was turned clockwise in all of
// them.
//
// An atlas with durations is one animation, as from Aseprite. In any other, frames whose names differ only in
// a number at the end, and that have one size, are the frames of one sprite.
#include "art/atlas.h"

#include "art/formats.h"
#include "art/interner.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>

enum { FARTHEST = 1 << 26 };

typedef struct {
    const char *name;
    size_t sheet;
    bs_box packed; // as it lies in the sheet
    bool rotated, has_pivot;
    int x, y, width, height; // where the packed part lies in the whole frame, and the size of that
    int pivot_x, pivot_y, milliseconds;
    int32_t sprite;
    uint64_t number, order; // at the end of its name, and in the file
} entry;

typedef struct {
    const bs_document *document;
    BS_VECTOR(bs_picture) sheets;
    BS_VECTOR(entry) entries;
    uint64_t sheet_pixels, pixels;
} reader;

bool bs_is_atlas(const json_t *root) {
    return json_object_get(root, "frames") || json_object_get(root, "textures") ||
           strcmp(bs_get_text(root, "type"), "TextureAtlas") == 0;
}

static bool can_be_read(const bs_document *document, const char *name) {
    char *path = bs_linked_path(document, name);
    bs_diagnostics trial = {.files = document->diagnostics->files};
    bs_buffer file = {0};
    bool read = bs_read_file(path, BS_MAX_PICTURE_BYTES, &file, &trial);
    bs_buffer_free(&file);
    bs_diagnostics_free(&trial);
    free(path);
    return read;
}

// Published atlases were often renamed after packing, and Kenney's still name "sheet.png".
static bool read_sheet(reader *read, const char *name) {
    const bs_document *document = read->document;
    char *namesake = bs_path_with_extension(bs_path_name(document->path), ".png");
    if (!*name) {
        name = namesake;
    } else if (!read->sheets.count && !can_be_read(document, name) && can_be_read(document, namesake)) {
        char *printable = bs_printable(name);
        bs_warn(document->diagnostics, "%s: its picture %s is missing, so %s is used.", document->path,
                printable, namesake);
        free(printable);
        name = namesake;
    }
    bs_picture *sheet = BS_APPEND(read->sheets);
    bool good = bs_read_linked_picture(document, name, sheet);
    free(namesake);
    read->sheet_pixels += bs_picture_pixels(sheet);
    return good &&
           (read->sheet_pixels <= BS_MOST_PIXELS ||
            bs_refuse(document, "its pictures together are over the limit of 64 million pixels. Split it."));
}

static int get(const reader *read, const json_t *object, const char *key, int absent) {
    return bs_get_int(read->document, object, key, -FARTHEST, FARTHEST, absent);
}

static bs_box get_box(const reader *read, const json_t *object, const char *width, const char *height) {
    return bs_box_at(get(read, object, "x", 0), get(read, object, "y", 0), get(read, object, width, 0),
                     get(read, object, height, 0));
}

static int upright_width(const entry *frame) {
    return frame->rotated ? bs_box_height(frame->packed) : bs_box_width(frame->packed);
}

static int upright_height(const entry *frame) {
    return frame->rotated ? bs_box_width(frame->packed) : bs_box_height(frame->packed);
}

// The pivot's two numbers count in units of these sizes.
static void read_pivot(const reader *read, const json_t *object, const char *const keys[2], int across,
                       int down, entry *frame) {
    frame->has_pivot = json_object_get(object, keys[0]) || json_object_get(object, keys[1]);
    frame->pivot_x =
        bs_whole_pixels(read->document, across * bs_get_real(read->document, object, keys[0], 0));
    frame->pivot_y = bs_whole_pixels(read->document, down * bs_get_real(read->document, object, keys[1], 0));
}

// Here alone the packed size is given as it was before the turn.
static entry from_json(const reader *read, const char *name, const json_t *json) {
    const json_t *trim = json_object_get(json, "spriteSourceSize"),
                 *size = json_object_get(json, "sourceSize");
    const json_t *pivot = json_object_get(json, json_object_get(json, "anchor") ? "anchor" : "pivot");
    entry frame = {.name = name,
                   .rotated = bs_get_flag(read->document, json, "rotated", false),
                   .x = get(read, trim, "x", 0),
                   .y = get(read, trim, "y", 0),
                   .milliseconds = bs_get_int(read->document, json, "duration", 0, FARTHEST, 0)};
    frame.packed =
        get_box(read, json_object_get(json, "frame"), frame.rotated ? "h" : "w", frame.rotated ? "w" : "h");
    const json_t *packed = json_object_get(json, "frame");
    if (json_is_null(json_object_get(packed, "x")) || json_is_null(json_object_get(packed, "y")))
        bs_refuse(read->document, "the frame \"%s\" has no position. Export the atlas again.", name);
    frame.width = get(read, size, "w", upright_width(&frame));
    frame.height = get(read, size, "h", upright_height(&frame));
    read_pivot(read, pivot, (const char *const[]){"x", "y"}, frame.width, frame.height, &frame);
    return frame;
}

static entry from_starling(const reader *read, const json_t *json) {
    entry frame = {.name = bs_get_text(json, "name"),
                   .packed = get_box(read, json, "width", "height"),
                   .rotated = bs_get_flag(read->document, json, "rotated", false),
                   .x = -get(read, json, "frameX", 0),
                   .y = -get(read, json, "frameY", 0)};
    frame.width = get(read, json, "frameWidth", upright_width(&frame));
    frame.height = get(read, json, "frameHeight", upright_height(&frame));
    read_pivot(read, json, (const char *const[]){"pivotX", "pivotY"}, 1, 1, &frame);
    return frame;
}

static entry from_generic_xml(const reader *read, const json_t *json) {
    entry frame = {.name = bs_get_text(json, "n"),
                   .packed = get_box(read, json, "w", "h"),
                   .rotated = bs_get_flag(read->document, json, "r", false),
                   .x = get(read, json, "oX", 0),
                   .y = get(read, json, "oY", 0)};
    frame.width = get(read, json, "oW", upright_width(&frame));
    frame.height = get(read, json, "oH", upright_height(&frame));
    read_pivot(read, json, (const char *const[]){"pX", "pY"}, frame.width, frame.height, &frame);
    return frame;
}

static void add_entry(reader *read, entry frame) {
    const bs_document *document = read->document;
    if (!bs_is_sound(document))
        return;
    frame.sheet = read->sheets.count - 1;
    frame.order = read->entries.count;
    const bs_picture *sheet = &read->sheets.at[frame.sheet];
    bs_box packed = frame.packed;
    if (frame.width < 1 || frame.height < 1 || upright_width(&frame) < 0 || upright_height(&frame) < 0)
        bs_refuse(document, "the frame \"%s\" has no size. Export the atlas again.", frame.name);
    else if (packed.left < 0 || packed.top < 0 || packed.right >= sheet->width ||
             packed.bottom >= sheet->height)
        bs_refuse(document,
                  "the frame \"%s\" reaches (%d, %d), outside its picture of %d x %d. Export both again.",
                  frame.name, packed.right, packed.bottom, sheet->width, sheet->height);
    read->pixels += (uint64_t)frame.width * (uint64_t)frame.height;
    if (read->entries.count == BS_MOST_FRAMES || read->pixels > BS_MOST_PIXELS)
        bs_refuse(document, "is over the limit of %d frames or 64 million pixels. Split it.", BS_MOST_FRAMES);
    *BS_APPEND(read->entries) = frame;
}

static void read_entries(reader *read, const json_t *owner, const char *picture) {
    const bs_document *document = read->document;
    const char *name;
    json_t *json;
    if (!read_sheet(read, picture))
        return;
    json_object_foreach(json_object_get(owner, "frames"), name, json) {
        add_entry(read, from_json(read, name, json));
    }
    BS_EACH_IN(document, json, owner, "frames")
    add_entry(read, from_json(read, bs_get_text(json, "filename"), json));
    BS_EACH_IN(document, json, owner, "SubTexture")
    add_entry(read, from_starling(read, json));
    BS_EACH_IN(document, json, owner, "sprite")
    add_entry(read, from_generic_xml(read, json));
}

// "walk_03.png" is "walk_03", or with `without_number` "walk". Newly allocated.
static char *stem_of(entry *frame, bool without_number) {
    const char *name = frame->name, *dot = strrchr(name, '.');
    size_t length = dot && isalpha((uint8_t)dot[1]) ? (size_t)(dot - name) : strlen(name), digits = length;
    if (without_number) {
        while (digits > 0 && isdigit((uint8_t)name[digits - 1]))
            digits--;
        frame->number = strtoull(name + digits, NULL, 10);
        for (length = digits; length > 0 && strchr(" _-./", name[length - 1]);)
            length--;
    }
    return bs_format("%.*s", (int)length, name);
}

static bool same_size(const entry *a, const entry *b) {
    return a->width == b->width && a->height == b->height;
}

static bool is_one_animation(const reader *read) {
    BS_EACH(const entry, frame, read->entries)
        if (!frame->milliseconds || !same_size(frame, read->entries.at))
            return false;
    return true;
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    if (a->sprite != b->sprite)
        return a->sprite - b->sprite;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// Adds the atlas's sprites, as yet with no pictures, and sorts the entries by sprite.
static void group_by_name(reader *read, bs_atlas *atlas) {
    bs_interner stems = {0};
    const entry **firsts = bs_alloc(read->entries.count, sizeof(void *)); // of each stem
    bool *mixed = bs_alloc(read->entries.count, sizeof *mixed);
    int32_t *sprites = bs_alloc(read->entries.count, sizeof *sprites); // of each stem, plus one
    BS_EACH(entry, frame, read->entries) {
        char *stem = stem_of(frame, true);
        frame->sprite = bs_intern_text(&stems, stem);
        if (!firsts[frame->sprite])
            firsts[frame->sprite] = frame;
        mixed[frame->sprite] |= !same_size(frame, firsts[frame->sprite]);
        free(stem);
    }
    BS_EACH(entry, frame, read->entries) {
        int32_t stem = frame->sprite;
        if (mixed[stem] || !sprites[stem]) {
            *BS_APPEND(*atlas) = (bs_atlas_sprite){.name = stem_of(frame, !mixed[stem])};
            sprites[stem] = (int32_t)atlas->count;
        }
        frame->sprite = sprites[stem] - 1;
    }
    qsort(read->entries.at, read->entries.count, sizeof *read->entries.at, compare_entries);
    if (atlas->count == 1)
        *atlas->at->name = 0;
    free(firsts);
    free(mixed);
    free(sprites);
    bs_interner_free(&stems);
}

static void copy_frame(const entry *frame, const bs_picture *sheet, bs_picture *picture, int number) {
    bs_box box =
        bs_box_intersection(bs_box_at(frame->x, frame->y, upright_width(frame), upright_height(frame)),
                            bs_box_at(0, 0, picture->width, picture->height));
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            int across = x - frame->x, down = y - frame->y;
            size_t from =
                frame->rotated
                    ? bs_pixel_number(sheet, 0, frame->packed.right - down, frame->packed.top + across)
                    : bs_pixel_number(sheet, 0, frame->packed.left + across, frame->packed.top + down);
            size_t to = bs_pixel_number(picture, number, x, y);
            picture->pixels[to] = sheet->pixels[from];
            if (picture->indices)
                picture->indices[to] = sheet->indices[from];
        }
}

static bool unpack_sprite(const reader *read, const entry *frames, size_t count, bs_picture *picture) {
    const bs_picture *sheet = &read->sheets.at[frames->sheet];
    bool indexed = sheet->indices, timed = false;
    for (size_t i = 0; i < count; i++) {
        indexed &= frames[i].sheet == frames->sheet;
        timed |= frames[i].milliseconds > 0;
    }
    bs_decoding file = {
        .name = read->document->path, .picture = picture, .diagnostics = read->document->diagnostics};
    if (!bs_begin_picture(&file, (uint32_t)frames->width, (uint32_t)frames->height, count, indexed))
        return false;
    memcpy(picture->palette, sheet->palette, sizeof sheet->palette);
    picture->palette_size = indexed ? sheet->palette_size : 0;
    picture->has_transparency = sheet->has_transparency;
    picture->is_lossy = sheet->is_lossy;
    picture->durations = timed ? bs_alloc(count, sizeof *picture->durations) : NULL;
    for (size_t i = 0; i < count; i++) {
        const entry *frame = &frames[i];
        copy_frame(frame, &read->sheets.at[frame->sheet], picture, (int)i);
        if (timed)
            picture->durations[i] = frame->milliseconds;
        if (!frame->has_pivot)
            continue;
        if (!picture->slices.count)
            *BS_APPEND(picture->slices) = (bs_slice){.name = bs_format("%s", "")};
        *BS_APPEND(picture->slices.at->keys) =
            (bs_slice_key){.frame = (int)i,
                           .box = bs_box_at(0, 0, frame->width, frame->height),
                           .has_pivot = true,
                           .pivot_x = frame->pivot_x,
                           .pivot_y = frame->pivot_y};
    }
    return true;
}

// Aseprite's tags and slices, which count in the frames of the whole atlas.
static void read_tags_and_slices(const reader *read, const json_t *meta, bs_picture *picture) {
    const bs_document *document = read->document;
    const json_t *json, *key;
    BS_EACH_IN(document, json, meta, "frameTags") {
        const char *direction = bs_get_text(json, "direction");
        *BS_APPEND(picture->tags) =
            (bs_tag){.name = bs_format("%s", bs_get_text(json, "name")),
                     .first = bs_get_int(document, json, "from", 0, picture->frames - 1, 0),
                     .last = bs_get_int(document, json, "to", 0, picture->frames - 1, 0),
                     .backward = strstr(direction, "reverse") != NULL,
                     .to_and_fro = strstr(direction, "pingpong") != NULL,
                     .repeats = bs_get_int(document, json, "repeat", 0, UINT16_MAX, 0)};
    }
    BS_EACH_IN(document, json, meta, "slices") {
        bs_slice *slice = BS_APPEND(picture->slices);
        slice->name = bs_format("%s", bs_get_text(json, "name"));
        BS_EACH_IN(document, key, json, "keys") {
            const json_t *pivot = json_object_get(key, "pivot");
            *BS_APPEND(slice->keys) =
                (bs_slice_key){.frame = get(read, key, "frame", 0),
                               .box = get_box(read, json_object_get(key, "bounds"), "w", "h"),
                               .has_pivot = pivot != NULL,
                               .pivot_x = get(read, pivot, "x", 0),
                               .pivot_y = get(read, pivot, "y", 0)};
        }
    }
}

static void unpack(reader *read, bs_atlas *atlas) {
    const bs_document *document = read->document;
    const json_t *meta = json_object_get(document->root, "meta");
    if (is_one_animation(read))
        *BS_APPEND(*atlas) = (bs_atlas_sprite){.name = bs_format("%s", "")};
    else
        group_by_name(read, atlas);
    for (size_t first = 0, beyond = 0; first < read->entries.count && bs_is_sound(document); first = beyond) {
        const entry *frames = &read->entries.at[first];
        while (beyond < read->entries.count && read->entries.at[beyond].sprite == frames->sprite)
            beyond++;
        unpack_sprite(read, frames, beyond - first, &atlas->at[frames->sprite].picture);
    }
    if (atlas->count == 1)
        read_tags_and_slices(read, meta, &atlas->at->picture);
    else if (json_array_size(json_object_get(meta, "frameTags")) ||
             json_array_size(json_object_get(meta, "slices")))
        bs_warn(document->diagnostics,
                "%s: its tags and slices are left out, as it holds several sprites. Export each on its own.",
                document->path);
}

bool bs_read_atlas(const bs_document *document, bs_atlas *atlas) {
    reader read = {.document = document};
    const json_t *root = document->root, *texture;
    BS_EACH_IN(document, texture, root, "textures")
    read_entries(&read, texture, bs_get_text(texture, "image"));
    if (!json_object_get(root, "textures"))
        read_entries(&read, root,
                     json_object_get(root, "meta") ? bs_get_text(json_object_get(root, "meta"), "image")
                                                   : bs_get_text(root, "imagePath"));
    if (!read.entries.count)
        bs_refuse(document, "the atlas has no frames. Export it again.");
    else if (bs_is_sound(document))
        unpack(&read, atlas);
    BS_EACH(bs_picture, sheet, read.sheets)
        bs_picture_free(sheet);
    free(read.sheets.at);
    free(read.entries.at);
    return bs_is_sound(document);
}

void bs_atlas_free(bs_atlas *atlas) {
    BS_EACH(bs_atlas_sprite, sprite, *atlas) {
        free(sprite->name);
        bs_picture_free(&sprite->picture);
    }
    free(atlas->at);
}
