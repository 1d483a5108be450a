#include "art/map/world.h"

#include "art/map/map.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_PLACES_IN_A_FILE = 4 * BS_MOST_PLACES, MOST_PROPERTIES = 1 << 20 };

json_t *bs_world_keep(bs_world *world, json_t *value) {
    if (!world->kept)
        world->kept = json_array();
    json_array_append_new(world->kept, value);
    return value;
}

// Takes the picture over, as the one that `key` stands for.
static const bs_picture *keep_picture(bs_world *world, const char *key, bs_picture *picture) {
    bs_picture *kept = bs_duplicate(picture, sizeof *picture);
    bs_intern_text(&world->picture_keys, key);
    *BS_APPEND(world->pictures) = kept;
    world->picture_pixels += bs_picture_pixels(kept);
    *picture = (bs_picture){0};
    return kept;
}

static const bs_picture *read_picture(bs_world *world, const bs_document *from, const char *name,
                                      uint32_t clear, const char *key) {
    bs_picture picture;
    if (!bs_read_linked_picture(from, name, &picture))
        return NULL;
    for (size_t i = 0; clear && i < bs_picture_pixels(&picture); i++)
        if (picture.pixels[i] == clear)
            picture.pixels[i] = 0;
    const bs_picture *kept = keep_picture(world, key, &picture);
    if (world->picture_pixels <= BS_MOST_PIXELS)
        return kept;
    bs_refuse(from, "its pictures together are over the limit of 64 million pixels. Remove some.");
    return NULL;
}

const bs_picture *bs_world_picture(bs_world *world, const bs_document *from, const char *name, uint32_t key) {
    char *path = bs_linked_path(from, name);
    char *keyed_path = bs_format("%08x %s", key, path);
    int32_t known = bs_find_text(&world->picture_keys, keyed_path);
    const bs_picture *picture = known == BS_NOT_INTERNED ? read_picture(world, from, name, key, keyed_path)
                                                         : world->pictures.at[known];
    free(keyed_path);
    free(path);
    return picture;
}

int32_t bs_add_tile(bs_world *world, const bs_document *from, const bs_picture *picture, bs_box source) {
    if (world->tiles.count == BS_MOST_TILES) {
        bs_refuse(from, "its tilesets are over the limit of %d tiles. Remove some.", BS_MOST_TILES);
        return BS_NONE;
    }
    if (bs_box_is_empty(source) ||
        !bs_box_holds(bs_box_at(0, 0, picture->width, picture->height), source.left, source.top)) {
        bs_refuse(from, "a tile at (%d, %d) lies outside its picture of %d x %d. Was the picture replaced?",
                  source.left, source.top, picture->width, picture->height);
        return BS_NONE;
    }
    *BS_APPEND(world->tiles) =
        (bs_tile){.picture = picture, .source = source, .class_name = "", .shape = bs_box_at(0, 0, 0, 0)};
    return (int32_t)world->tiles.count - 1;
}

int32_t bs_add_plain_tile(bs_world *world, const bs_document *from, uint32_t colour) {
    char *key = bs_format("plain %08x", colour);
    int32_t known = bs_find_text(&world->picture_keys, key);
    if (known == BS_NOT_INTERNED) {
        bs_picture pixel = bs_picture_new(1, 1);
        pixel.pixels[0] = colour;
        known = (int32_t)world->pictures.count;
        keep_picture(world, key, &pixel);
    }
    free(key);
    return bs_add_tile(world, from, world->pictures.at[known], bs_box_at(0, 0, 1, 1));
}

bool bs_size_level(bs_world *world, const bs_document *from, bs_world_level *level, int64_t width,
                   int64_t height) {
    if (width < 1 || height < 1)
        return bs_refuse(from, "the map is empty. Draw something on it.");
    if (BS_MAX(width, height) > BS_LONGEST_MAP_SIDE || width * height > BS_MOST_PIXELS)
        return bs_refuse(from,
                         "a map of %" PRId64 " x %" PRId64
                         " pixels is over the limit of %d a side or 64 million in all. "
                         "Split it.",
                         width, height, BS_LONGEST_MAP_SIDE);
    level->width = (int)width;
    level->height = (int)height;
    world->places += bs_level_places(level);
    if (bs_level_places(level) > BS_MOST_PLACES)
        return bs_refuse(from, "a map of %d x %d cells is over the limit of %d. Split it.",
                         bs_level_columns(level), bs_level_rows(level), BS_MOST_PLACES);
    return world->places <= MOST_PLACES_IN_A_FILE ||
           bs_refuse(from, "its levels together are over the limit of %d cells. Choose some with --level.",
                     MOST_PLACES_IN_A_FILE);
}

int32_t bs_add_layer(const bs_document *from, bs_world_level *level, bs_layer layer) {
    if (level->layers.count == BS_MOST_LAYERS) {
        bs_refuse(from, "is over the limit of %d layers. Merge some.", BS_MOST_LAYERS);
        return BS_NONE;
    }
    *BS_APPEND(level->layers) = layer;
    return (int32_t)level->layers.count - 1;
}

bs_stamp bs_stamp_of(const bs_world *world, int32_t tile, int32_t layer, int x, int y) {
    bs_box source = world->tiles.at[tile].source;
    return (bs_stamp){.tile = tile,
                      .layer = layer,
                      .x = x,
                      .y = y,
                      .width = bs_box_width(source),
                      .height = bs_box_height(source),
                      .opacity = 255,
                      .place = BS_NONE,
                      .object = BS_NONE};
}

bool bs_add_stamp(bs_world *world, const bs_document *from, bs_world_level *level, bs_stamp stamp) {
    if (++world->stamps > BS_MOST_STAMPS)
        return bs_refuse(from, "its layers are over the limit of %d tiles together. Split it.",
                         BS_MOST_STAMPS);
    if (stamp.width > 0 && stamp.height > 0)
        *BS_APPEND(level->stamps) = stamp;
    return true;
}

// The position at or before 0 of the copies of something that is `length` long.
static int first_copy(int position, int length) {
    return (position % length - length) % length;
}

bool bs_repeat_stamp(bs_world *world, const bs_document *from, bs_world_level *level, bs_stamp stamp,
                     bool across, bool down) {
    if (stamp.width <= 0 || stamp.height <= 0)
        return true;
    int left = across ? first_copy(stamp.x, stamp.width) : stamp.x;
    int top = down ? first_copy(stamp.y, stamp.height) : stamp.y;
    int right = across ? level->width - 1 : left, bottom = down ? level->height - 1 : top;
    for (stamp.y = top; stamp.y <= bottom; stamp.y += stamp.height)
        for (stamp.x = left; stamp.x <= right; stamp.x += stamp.width)
            if (!bs_add_stamp(world, from, level, stamp))
                return false;
    return true;
}

bs_map_object *bs_add_object(const bs_document *from, bs_world_level *level) {
    if (level->objects.count < BS_MOST_OBJECTS)
        return BS_APPEND(level->objects);
    bs_refuse(from, "is over the limit of %d objects. Split it.", BS_MOST_OBJECTS);
    return NULL;
}

bool bs_count_properties(bs_world *world, const bs_document *from, const json_t *properties) {
    world->properties += json_object_size(properties);
    return world->properties <= MOST_PROPERTIES ||
           bs_refuse(from, "its objects are over the limit of %d properties together. Split it.",
                     MOST_PROPERTIES);
}

void bs_warn_of_parallax(const bs_document *from, const char *layer) {
    char *name = bs_printable(layer);
    bs_warn(
        from->diagnostics,
        "%s: the layer \"%s\" has parallax, but flattened layers all scroll together. Remove its parallax to "
        "see in the editor what the game will show.",
        from->path, name);
    free(name);
}

uint8_t bs_opacity(double fraction) {
    return (uint8_t)lround(255 * fmax(0, fmin(fraction, 1)));
}

bs_turn bs_turn_of(double degrees) {
    const double steps = 1 << 24, radians = degrees * 3.14159265358979323846 / 180;
    if (degrees == 0)
        return (bs_turn){.sine = 0, .cosine = 1};
    return (bs_turn){.sine = round(sin(radians) * steps) / steps,
                     .cosine = round(cos(radians) * steps) / steps};
}

bool bs_world_of_picture(const bs_document *document, bs_picture *picture, bs_box part, const int cell[2],
                         bs_world *world) {
    const bs_picture *kept = keep_picture(world, "", picture);
    bs_world_level *level = BS_APPEND(world->levels);
    *level = (bs_world_level){.name = "", .tile_width = cell[0], .tile_height = cell[1]};
    for (int frame = 0; frame < kept->frames; frame++) {
        if (bs_add_tile(world, document, kept, part) == BS_NONE)
            return false;
        world->tiles.at[frame].frame = frame;
        if (kept->frames == 1)
            break;
        bs_tile *first = &world->tiles.at[0];
        int milliseconds = bs_frame_duration(kept, frame);
        *BS_APPEND(first->steps) = (bs_tile_step){.tile = frame, .milliseconds = milliseconds};
        first->period += milliseconds;
    }
    bs_add_layer(document, level,
                 (bs_layer){.name = "", .group = BS_NONE, .visible = true, .tint = UINT32_MAX});
    return bs_size_level(world, document, level, bs_box_width(part), bs_box_height(part)) &&
           bs_add_stamp(world, document, level, bs_stamp_of(world, 0, 0, 0, 0));
}

static void free_level(bs_world_level *level) {
    BS_EACH(bs_layer, layer, level->layers)
        free(layer->values);
    BS_EACH(bs_map_object, object, level->objects)
        free(object->id);
    free(level->layers.at);
    free(level->stamps.at);
    free(level->objects.at);
}

void bs_world_free(bs_world *world) {
    BS_EACH(bs_tile, tile, world->tiles)
        free(tile->steps.at);
    BS_EACH(bs_world_level, level, world->levels)
        free_level(level);
    for (size_t i = 0; i < world->pictures.count; i++) {
        bs_picture_free(world->pictures.at[i]);
        free(world->pictures.at[i]);
    }
    free(world->tiles.at);
    free(world->levels.at);
    free(world->pictures.at);
    bs_interner_free(&world->picture_keys);
    json_decref(world->kept);
    *world = (bs_world){0};
}
