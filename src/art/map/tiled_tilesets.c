// Tiled's tilesets: in the map or in files of their own, cut from one picture or collected from many.
#include "art/map/tiled.h"

#include "base/file.h"

enum { LONGEST_TILE_SIDE = 1 << 15, LONGEST_STEP = 1 << 24 };

typedef struct {
    const bs_document *document;
    const json_t *json;
    tiled_tilesets *sets;
    int32_t first_number;
    int32_t room; // its ids are below this, or they would be the next tileset's
} reader;

const bs_picture *bs_tiled_picture(const bs_document *document, const json_t *owner, bs_world *world) {
    const json_t *element = json_object_get(owner, "image");
    bool from_xml = json_is_object(element);
    const char *name = from_xml ? bs_get_text(element, "source") : bs_get_text(owner, "image");
    uint32_t key = from_xml ? bs_get_colour(document, element, "trans", 0)
                            : bs_get_colour(document, owner, "transparentcolor", 0);
    if (json_object_get(element, "data"))
        bs_refuse(document, "holds a picture within itself. Save that as a file, and link to it.");
    return *name && bs_is_sound(document) ? bs_world_picture(world, document, name, key) : NULL;
}

int32_t bs_tiled_find_tile(const tiled_tilesets *sets, uint32_t number, const tiled_tileset **set) {
    int32_t found = bs_find_interned(&sets->numbers, &number, sizeof number);
    if (found == BS_NOT_INTERNED)
        return BS_NONE;
    if (set)
        *set = &sets->sets.at[sets->set_of.at[found]];
    return sets->tile_of.at[found];
}

static int32_t tile_with_id(const reader *read, int32_t id) {
    return id < read->room ? bs_tiled_find_tile(read->sets, (uint32_t)(read->first_number + id), NULL)
                           : BS_NONE;
}

static void add_tile(const reader *read, int32_t id, const bs_picture *picture, bs_box source) {
    tiled_tilesets *sets = read->sets;
    if (id >= read->room || tile_with_id(read, id) != BS_NONE)
        return;
    int32_t added = bs_add_tile(sets->world, read->document, picture, source);
    if (added == BS_NONE)
        return;
    const json_t *offset = json_object_get(read->json, "tileoffset");
    bs_tile *tile = &sets->world->tiles.at[added];
    tile->id = id;
    tile->number = read->first_number + id;
    tile->offset_x = bs_get_pixels(read->document, offset, "x");
    tile->offset_y = bs_get_pixels(read->document, offset, "y");
    bs_intern(&sets->numbers, &tile->number, sizeof tile->number);
    *BS_APPEND(sets->set_of) = (int32_t)sets->sets.count - 1;
    *BS_APPEND(sets->tile_of) = added;
    sets->next_number = BS_MAX(sets->next_number, tile->number + 1);
}

static void cut_picture(const reader *read, const bs_picture *picture) {
    const bs_document *document = read->document;
    int width = bs_get_int(document, read->json, "tilewidth", 1, LONGEST_TILE_SIDE, 0);
    int height = bs_get_int(document, read->json, "tileheight", 1, LONGEST_TILE_SIDE, 0);
    int margin = bs_get_int(document, read->json, "margin", 0, LONGEST_TILE_SIDE, 0);
    int spacing = bs_get_int(document, read->json, "spacing", 0, LONGEST_TILE_SIDE, 0);
    if (!width || !height) {
        bs_refuse(document, "the tileset \"%s\" has no tile size. Save it again.",
                  bs_get_text(read->json, "name"));
        return;
    }
    int columns = BS_MAX(picture->width - margin + spacing, 0) / (width + spacing);
    int rows = BS_MAX(picture->height - margin + spacing, 0) / (height + spacing);
    int saved_columns = bs_get_int(document, read->json, "columns", 0, INT32_MAX, 0);
    if (saved_columns && saved_columns != columns)
        bs_refuse(document,
                  "the tileset \"%s\" was saved with %d columns, but its picture now has %d, so tiles would "
                  "be mistaken. Open the map in Tiled, let it adjust the tiles, and save.",
                  bs_get_text(read->json, "name"), saved_columns, columns);
    for (int id = 0; id < columns * rows && id < read->room && bs_is_sound(document); id++)
        add_tile(read, id, picture,
                 bs_box_at(margin + id % columns * (width + spacing),
                           margin + id / columns * (height + spacing), width, height));
}

static int32_t id_of(const reader *read, const json_t *owner, const char *key) {
    return bs_get_int(read->document, owner, key, 0, TILED_NUMBER_MASK, 0);
}

// A tile of a collection may be a part of its picture.
static void collect_picture(const reader *read, const json_t *tile) {
    const bs_document *document = read->document;
    const bs_picture *picture = bs_tiled_picture(document, tile, read->sets->world);
    if (picture)
        add_tile(read, id_of(read, tile, "id"), picture,
                 bs_box_at(bs_get_int(document, tile, "x", 0, LONGEST_TILE_SIDE, 0),
                           bs_get_int(document, tile, "y", 0, LONGEST_TILE_SIDE, 0),
                           bs_get_int(document, tile, "width", 1, LONGEST_TILE_SIDE, picture->width),
                           bs_get_int(document, tile, "height", 1, LONGEST_TILE_SIDE, picture->height)));
}

static bs_box bounds_of_shape(const bs_document *document, const json_t *shape) {
    int x = bs_get_pixels(document, shape, "x"), y = bs_get_pixels(document, shape, "y");
    json_t *points = json_array();
    bs_box corners = {.left = x,
                      .top = y,
                      .right = x + bs_get_pixels(document, shape, "width"),
                      .bottom = y + bs_get_pixels(document, shape, "height")};
    bs_tiled_read_points(document, shape, x, y, points);
    for (size_t i = 0; i < json_array_size(points); i += 2) {
        bs_box point = bs_box_at((int)json_integer_value(json_array_get(points, i)),
                                 (int)json_integer_value(json_array_get(points, i + 1)), 1, 1);
        corners = i ? bs_box_union(corners, point) : point;
    }
    json_decref(points);
    // Corners lie between pixels. A line still counts as one pixel thick.
    return bs_box_at(corners.left, corners.top, BS_MAX(corners.right - corners.left, 1),
                     BS_MAX(corners.bottom - corners.top, 1));
}

static void describe_tile(const reader *read, const json_t *json) {
    const bs_document *document = read->document;
    bs_world *world = read->sets->world;
    int32_t found = tile_with_id(read, id_of(read, json, "id"));
    if (found == BS_NONE)
        return; // Tiled keeps what it knew of tiles that a smaller picture no longer has
    bs_tile *tile = &world->tiles.at[found];
    tile->class_name = bs_tiled_class(json);
    tile->properties = bs_world_keep(world, json_object());
    bs_tiled_read_properties(document, json, tile->properties);
    const json_t *shape, *frame;
    BS_EACH_IN(document, shape, json_object_get(json, "objectgroup"), "objects")
    tile->shape = bs_box_union(tile->shape, bounds_of_shape(document, shape));
    BS_EACH_IN(document, frame, json, "animation") {
        bs_tile_step step = {.tile = tile_with_id(read, id_of(read, frame, "tileid")),
                             .milliseconds = bs_get_int(document, frame, "duration", 0, LONGEST_STEP, 0)};
        if (step.tile == BS_NONE)
            bs_refuse(document,
                      "tile %d of \"%s\" is animated with tile %d, which that tileset lacks. Mend it.",
                      tile->id, bs_get_text(read->json, "name"), id_of(read, frame, "tileid"));
        else if (step.milliseconds)
            *BS_APPEND(tile->steps) = step;
        tile->period += step.milliseconds;
    }
}

static void read_manner(const json_t *json, tiled_tileset *set) {
    const char *alignment = bs_get_text(json, "objectalignment");
    if (!*alignment || strcmp(alignment, "unspecified") == 0)
        alignment = "bottomleft";
    set->anchor_x = strstr(alignment, "left") ? 0 : strstr(alignment, "right") ? 2 : 1;
    set->anchor_y = strstr(alignment, "top") ? 0 : strstr(alignment, "bottom") ? 2 : 1;
    set->fits_grid = strcmp(bs_get_text(json, "tilerendersize"), "grid") == 0;
    set->keeps_aspect = strcmp(bs_get_text(json, "fillmode"), "preserve-aspect-fit") == 0;
}

static void read_tileset(const reader *read, const char *path) {
    const bs_document *document = read->document;
    tiled_tileset *set = BS_APPEND(read->sets->sets);
    set->path = path ? bs_format("%s", path) : NULL;
    set->first_number = read->first_number;
    read_manner(read->json, set);
    if (json_is_object(json_object_get(read->json, "tiles")) || json_object_get(read->json, "tileproperties"))
        bs_refuse(document, "is in the JSON of Tiled 1.1 or earlier. Save it again with a newer Tiled.");
    const bs_picture *picture = bs_tiled_picture(document, read->json, read->sets->world);
    const json_t *tile;
    if (picture)
        cut_picture(read, picture);
    else
        BS_EACH_IN(document, tile, read->json, "tiles")
    collect_picture(read, tile);
    BS_EACH_IN(document, tile, read->json, "tiles")
    describe_tile(read, tile);
}

static void read_tileset_file(reader read, const char *name) {
    bs_document file;
    if (bs_read_linked_document(read.document, "tileset", name, &file)) {
        if (!json_object_get(file.root, "tilewidth") || json_object_get(file.root, "orientation"))
            bs_refuse(read.document, "its tileset %s is some other kind of file. Mend the link.", file.path);
        read.document = &file;
        read.json = bs_world_keep(read.sets->world, json_incref(file.root));
        read_tileset(&read, file.path);
    }
    bs_document_free(&file);
}

static bool has_room_for_another(const bs_document *from, const tiled_tilesets *sets) {
    enum { MOST_TILESETS = 1024 };
    return sets->sets.count < MOST_TILESETS ||
           bs_refuse(from, "is over the limit of %d tilesets. Remove some.", MOST_TILESETS);
}

bool bs_tiled_read_tilesets(const bs_document *map, tiled_tilesets *sets) {
    const json_t *entry, *other;
    BS_EACH_IN(map, entry, map->root, "tilesets") {
        reader read = {.document = map, .json = entry, .sets = sets};
        read.first_number = bs_get_int(map, entry, "firstgid", 1, TILED_NUMBER_MASK, 1);
        read.room = TILED_NUMBER_MASK - read.first_number;
        BS_EACH_IN(map, other, map->root, "tilesets") {
            int32_t beyond = bs_get_int(map, other, "firstgid", 1, TILED_NUMBER_MASK, 1) - read.first_number;
            read.room = beyond > 0 ? BS_MIN(read.room, beyond) : read.room;
        }
        if (!has_room_for_another(map, sets))
            break;
        if (*bs_get_text(entry, "source"))
            read_tileset_file(read, bs_get_text(entry, "source"));
        else
            read_tileset(&read, NULL);
    }
    return bs_is_sound(map);
}

int32_t bs_tiled_need_tileset(const bs_document *from, const char *name, tiled_tilesets *sets) {
    char *path = bs_linked_path(from, name);
    int32_t first = 0;
    BS_EACH(const tiled_tileset, set, sets->sets)
        if (set->path && (strcmp(set->path, path) == 0 || bs_same_file(set->path, path)))
            first = set->first_number;
    free(path);
    if (!first && has_room_for_another(from, sets)) {
        first = BS_MAX(sets->next_number, 1);
        read_tileset_file(
            (reader){
                .document = from, .sets = sets, .first_number = first, .room = TILED_NUMBER_MASK - first},
            name);
    }
    return bs_is_sound(from) ? first : 0;
}

void bs_tiled_free_tilesets(tiled_tilesets *sets) {
    BS_EACH(tiled_tileset, set, sets->sets)
        free(set->path);
    free(sets->sets.at);
    free(sets->set_of.at);
    free(sets->tile_of.at);
    bs_interner_free(&sets->numbers);
}
