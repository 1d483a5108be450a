// Tiled's maps. The tile layers are gone through twice: an infinite map has no size until all its tiles have
// been seen, and everything is placed from its top left tile.
#include "art/map/tiled.h"

#include "art/map/map.h"
#include "base/text.h"

#include <math.h>

enum { FARTHEST_TILE = 1 << 19, MOST_LAYER_CELLS = 1 << 26 };

typedef struct {
    const bs_document *document;
    bs_world *world;
    bs_world_level *level;
    tiled_tilesets sets;
    json_t *templates; // each one's object, by its name
    bs_box grid;       // the tiles that are the map
    size_t cells_read;
    bool warned_of_parallax;
} reader;

// A layer, with what its groups add to it.
typedef struct {
    const json_t *json;
    int32_t number;
    double x, y; // of its origin in the level
} layer_view;

// A layer's cells, or those of one chunk of an infinite one.
typedef struct {
    bs_box box;
    uint32_t *cells;
} chunk;

static bool read_chunk(reader *read, const json_t *layer, const json_t *json, chunk *part) {
    const bs_document *document = read->document;
    int width = bs_get_int(document, json, "width", 0, FARTHEST_TILE, 0);
    int height = bs_get_int(document, json, "height", 0, FARTHEST_TILE, 0);
    *part = (chunk){.box = bs_box_at(bs_get_int(document, json, "x", -FARTHEST_TILE, FARTHEST_TILE, 0),
                                     bs_get_int(document, json, "y", -FARTHEST_TILE, FARTHEST_TILE, 0), width,
                                     height)};
    uint64_t count = (uint64_t)width * (uint64_t)height;
    if (count > BS_MOST_PLACES || read->cells_read + count > MOST_LAYER_CELLS)
        return bs_refuse(document,
                         "the layer \"%s\" is over the limit of %d cells, or of %d for all layers. Split it.",
                         bs_get_text(layer, "name"), BS_MOST_PLACES, MOST_LAYER_CELLS);
    read->cells_read += (size_t)count;
    part->cells = bs_is_sound(document) ? bs_tiled_read_cells(document, layer, json, (size_t)count) : NULL;
    return part->cells != NULL;
}

static uint32_t cell_at(const chunk *part, int x, int y) {
    return part->cells[(y - part->box.top) * bs_box_width(part->box) + x - part->box.left];
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the file's nesting, which its parser limits
static void measure_layers(reader *read, const json_t *group) {
    const json_t *layer, *json;
    BS_EACH_IN(read->document, layer, group, "layers") {
        measure_layers(read, layer);
        BS_EACH_IN(read->document, json, layer, "chunks") {
            chunk part;
            if (!read_chunk(read, layer, json, &part))
                return;
            for (int y = part.box.top; y <= part.box.bottom; y++)
                for (int x = part.box.left; x <= part.box.right; x++)
                    if (cell_at(&part, x, y) & TILED_NUMBER_MASK)
                        read->grid = bs_box_union(read->grid, bs_box_at(x, y, 1, 1));
            free(part.cells);
        }
    }
}

static uint8_t flips_of(uint32_t cell) {
    return (uint8_t)((cell >> 31 & 1 ? BS_TILE_ACROSS : 0) | (cell >> 30 & 1 ? BS_TILE_DOWN : 0) |
                     (cell >> 29 & 1 ? BS_TILE_DIAGONAL : 0));
}

// Where a tile is drawn within a box of the given size, from the box's top left corner.
typedef struct {
    double x, y, width, height;
} fitting;

static fitting fit_tile(const bs_tile *tile, const tiled_tileset *set, double width, double height) {
    double across = width / bs_box_width(tile->source), down = height / bs_box_height(tile->source);
    if (set->keeps_aspect) {
        across = fmin(across, down);
        down = across;
    }
    fitting fit = {.width = across * bs_box_width(tile->source),
                   .height = down * bs_box_height(tile->source)};
    fit.x = (width - fit.width) / 2 + tile->offset_x * across;
    fit.y = (height - fit.height) / 2 + tile->offset_y * down;
    return fit;
}

// A tile stands on the bottom left corner of its cell, however large it is.
static void stamp_cell(reader *read, const layer_view *layer, int x, int y, uint32_t cell) {
    const bs_document *document = read->document;
    bs_world_level *level = read->level;
    const tiled_tileset *set;
    int32_t found = bs_tiled_find_tile(&read->sets, cell & TILED_NUMBER_MASK, &set);
    if (found == BS_NONE) {
        bs_refuse(document,
                  "the layer \"%s\" has tile number %u at column %d, row %d, and no tileset has that tile. "
                  "Erase it, or add its tileset.",
                  bs_get_text(layer->json, "name"), cell & TILED_NUMBER_MASK, x, y);
        return;
    }
    const bs_tile *tile = &read->world->tiles.at[found];
    double width = set->fits_grid ? level->tile_width : bs_box_width(tile->source);
    double height = set->fits_grid ? level->tile_height : bs_box_height(tile->source);
    fitting fit = fit_tile(tile, set, width, height);
    bs_stamp stamp = bs_stamp_of(read->world, found, layer->number, 0, 0);
    stamp.flips = flips_of(cell);
    if (stamp.flips & BS_TILE_DIAGONAL) {
        double shift = (height - width + fit.width - fit.height) / 2;
        fit = (fitting){.x = fit.x + shift,
                        .y = fit.y + height - width - shift,
                        .width = fit.height,
                        .height = fit.width};
    }
    stamp.x = bs_whole_pixels(document, layer->x + (double)x * level->tile_width + fit.x);
    stamp.y = bs_whole_pixels(document, layer->y + (y + 1.0) * level->tile_height - height + fit.y);
    stamp.width = bs_whole_pixels(document, fit.width);
    stamp.height = bs_whole_pixels(document, fit.height);
    if (bs_box_holds(read->grid, x, y))
        stamp.place = (y - read->grid.top) * bs_box_width(read->grid) + x - read->grid.left;
    bs_add_stamp(read->world, document, level, stamp);
}

static void stamp_chunk(reader *read, const layer_view *layer, const json_t *json) {
    chunk part;
    if (!read_chunk(read, layer->json, json, &part))
        return;
    for (int y = part.box.top; y <= part.box.bottom; y++)
        for (int x = part.box.left; x <= part.box.right && bs_is_sound(read->document); x++)
            if (cell_at(&part, x, y) & TILED_NUMBER_MASK)
                stamp_cell(read, layer, x, y, cell_at(&part, x, y));
    free(part.cells);
}

// A stamp, with what decides its turn to be drawn.
typedef struct {
    bs_stamp stamp;
    double major, minor;
} ranked_stamp;

static int compare_ranks(const void *first, const void *second) {
    const ranked_stamp *a = first, *b = second;
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    return (a->minor > b->minor) - (a->minor < b->minor);
}

// Orders the stamps from `first` on: tiles as the map's render order says, and objects from the top down.
static void sort_stamps(const reader *read, size_t first) {
    const char *order = bs_get_text(read->document->root, "renderorder");
    int across = bs_starts_with(order, "left") ? -1 : 1, down = strstr(order, "up") ? -1 : 1;
    bs_world_level *level = read->level;
    size_t count = level->stamps.count - first;
    ranked_stamp *ranked = bs_alloc(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        bs_stamp stamp = level->stamps.at[first + i];
        int row = stamp.place / bs_box_width(read->grid), column = stamp.place % bs_box_width(read->grid);
        ranked[i] = (ranked_stamp){.stamp = stamp, .major = down * row, .minor = across * column};
        if (stamp.place == BS_NONE)
            ranked[i].minor = (double)i - (double)count - FARTHEST_TILE;
        if (stamp.object != BS_NONE)
            ranked[i].major = level->objects.at[stamp.object].depth;
    }
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    for (size_t i = 0; i < count; i++)
        level->stamps.at[first + i] = ranked[i].stamp;
    free(ranked);
}

static void read_tile_layer(reader *read, const layer_view *layer) {
    const bs_document *document = read->document;
    size_t first = read->level->stamps.count;
    bool infinite = bs_get_flag(document, document->root, "infinite", false);
    const json_t *json;
    BS_EACH_IN(document, json, layer->json, "chunks")
    stamp_chunk(read, layer, json);
    if (!infinite && !json_object_get(layer->json, "chunks"))
        stamp_chunk(read, layer, layer->json);
    if (infinite || strcmp(bs_get_text(document->root, "renderorder"), "right-down") != 0)
        sort_stamps(read, first);
}

static void read_image_layer(reader *read, const layer_view *layer) {
    const bs_document *document = read->document;
    const bs_picture *picture = bs_tiled_picture(document, layer->json, read->world);
    int32_t tile = picture ? bs_add_tile(read->world, document, picture,
                                         bs_box_at(0, 0, picture->width, picture->height))
                           : BS_NONE;
    if (tile == BS_NONE)
        return;
    // Early versions of Tiled gave the position as x and y.
    int x = bs_whole_pixels(document, layer->x + bs_get_real(document, layer->json, "x", 0));
    int y = bs_whole_pixels(document, layer->y + bs_get_real(document, layer->json, "y", 0));
    bs_repeat_stamp(read->world, document, read->level, bs_stamp_of(read->world, tile, layer->number, x, y),
                    bs_get_flag(document, layer->json, "repeatx", false),
                    bs_get_flag(document, layer->json, "repeaty", false));
}

static uint32_t cell_of_object(const bs_document *document, const json_t *object) {
    double cell = bs_get_real(document, object, "gid", 0);
    return cell >= 0 && cell <= UINT32_MAX ? (uint32_t)cell : TILED_NUMBER_MASK;
}

// A template's object, with its tile numbered as in the map.
static json_t *read_template(reader *read, const char *name) {
    json_t *object = json_object_get(read->templates, name);
    bs_document file = {0};
    if (!object && bs_read_linked_document(read->document, "template", name, &file)) {
        const json_t *tileset = json_object_get(file.root, "tileset");
        object = json_object_get(bs_world_keep(read->world, json_incref(file.root)), "object");
        if (!json_is_object(object))
            bs_refuse(read->document, "its template %s holds no object. Mend the link.", file.path);
        if (tileset && cell_of_object(&file, object)) {
            json_int_t first = bs_tiled_need_tileset(&file, bs_get_text(tileset, "source"), &read->sets);
            first -= bs_get_int(&file, tileset, "firstgid", 1, TILED_NUMBER_MASK, 1);
            json_object_set_new(object, "gid", json_integer(cell_of_object(&file, object) + first));
        }
        json_object_set(read->templates, name, object);
    }
    bs_document_free(&file);
    return object;
}

// Sets the object's box from its tile, and adds the stamp that would show it.
static void place_tile_object(reader *read, const layer_view *layer, const json_t *json,
                              bs_map_object *object) {
    const bs_document *document = read->document;
    uint32_t cell = cell_of_object(document, json);
    const tiled_tileset *set;
    object->tile = bs_tiled_find_tile(&read->sets, cell & TILED_NUMBER_MASK, &set);
    if (object->tile == BS_NONE) {
        bs_refuse(document,
                  "object %s has tile number %u, and no tileset has that tile. Erase it, or add its tileset.",
                  object->id, cell & TILED_NUMBER_MASK);
        return;
    }
    const bs_tile *tile = &read->world->tiles.at[object->tile];
    double width = bs_get_real(document, json, "width", 0), height = bs_get_real(document, json, "height", 0);
    width = width > 0 ? width : bs_box_width(tile->source);
    height = height > 0 ? height : bs_box_height(tile->source);
    fitting fit = fit_tile(tile, set, width, height);
    double left = -width * set->anchor_x / 2, top = -height * set->anchor_y / 2;
    double x = layer->x + bs_get_real(document, json, "x", 0),
           y = layer->y + bs_get_real(document, json, "y", 0);
    object->x = bs_whole_pixels(document, x + left);
    object->y = bs_whole_pixels(document, y + top);
    object->width = bs_whole_pixels(document, width);
    object->height = bs_whole_pixels(document, height);

    // It turns about its anchor, and a stamp about its corner.
    bs_stamp stamp = bs_stamp_of(read->world, object->tile, layer->number, 0, 0);
    stamp.degrees = (float)fmod(bs_get_real(document, json, "rotation", 0), 360);
    bs_turn turn = bs_turn_of(stamp.degrees);
    left += fit.x;
    top += fit.y;
    stamp.x = bs_whole_pixels(document, x + left * turn.cosine - top * turn.sine);
    stamp.y = bs_whole_pixels(document, y + left * turn.sine + top * turn.cosine);
    stamp.width = bs_whole_pixels(document, fit.width);
    stamp.height = bs_whole_pixels(document, fit.height);
    stamp.flips = flips_of(cell);
    stamp.opacity = bs_opacity(bs_get_real(document, json, "opacity", 1));
    stamp.object = (int32_t)(object - read->level->objects.at);
    if (stamp.flips)
        json_object_set_new(object->properties, "flips", json_integer(stamp.flips));
    bs_add_stamp(read->world, document, read->level, stamp);
}

// What only some objects have is kept among their properties.
static void note_shape(const reader *read, const layer_view *layer, const json_t *json, json_t *properties) {
    const bs_document *document = read->document;
    double degrees = fmod(bs_get_real(document, json, "rotation", 0), 360);
    if (degrees != 0)
        json_object_set_new(properties, "rotation", json_integer(lround(degrees)));
    json_t *points = json_array();
    if (bs_tiled_read_points(document, json, layer->x + bs_get_real(document, json, "x", 0),
                             layer->y + bs_get_real(document, json, "y", 0), points))
        json_object_set(properties, "points", points);
    json_decref(points);
    if (json_object_get(json, "text"))
        json_object_set_new(properties, "text",
                            json_string(bs_get_text(json_object_get(json, "text"), "text")));
}

// An object takes what it does not state from its template, and then from its tile.
static void read_object(reader *read, const layer_view *layer, json_t *own) {
    const bs_document *document = read->document;
    json_t *template =
        *bs_get_text(own, "template") ? read_template(read, bs_get_text(own, "template")) : NULL;
    bs_map_object *object = bs_is_sound(document) ? bs_add_object(document, read->level) : NULL;
    if (!object)
        return;
    json_t *json = json_object();
    json_object_update(json, template);
    json_object_update(json, own);
    *object = (bs_map_object){
        .name = bs_get_text(json, "name"),
        .class_name = *bs_tiled_class(own) ? bs_tiled_class(own) : bs_tiled_class(template),
        .id = bs_format("%d", bs_get_int(document, own, "id", 0, INT32_MAX, -1)),
        .layer = layer->number,
        .tile = BS_NONE,
        .x = bs_whole_pixels(document, layer->x + bs_get_real(document, json, "x", 0)),
        .y = bs_whole_pixels(document, layer->y + bs_get_real(document, json, "y", 0)),
        .width = bs_get_pixels(document, json, "width"),
        .height = bs_get_pixels(document, json, "height"),
        .depth = bs_get_real(document, json, "y", 0),
        .visible = bs_get_flag(document, json, "visible", true),
        .properties = bs_world_keep(read->world, json_object()),
    };
    note_shape(read, layer, json, object->properties);
    if (cell_of_object(document, json))
        place_tile_object(read, layer, json, object);
    if (object->tile != BS_NONE) {
        const bs_tile *tile = &read->world->tiles.at[object->tile];
        object->class_name = *object->class_name ? object->class_name : tile->class_name;
        json_object_update(object->properties, tile->properties);
    }
    bs_tiled_read_properties(document, template, object->properties);
    bs_tiled_read_properties(document, own, object->properties);
    bs_count_properties(read->world, document, object->properties);
    json_decref(json);
}

static void read_object_layer(reader *read, const layer_view *layer) {
    size_t first = read->level->stamps.count;
    json_t *object;
    BS_EACH_IN(read->document, object, layer->json, "objects")
    read_object(read, layer, object);
    if (strcmp(bs_get_text(layer->json, "draworder"), "index") != 0)
        sort_stamps(read, first);
}

static bs_blend_mode read_blend_mode(const bs_document *document, const json_t *layer) {
    static const char *const names[BS_BLEND_MODES] = {[BS_BLEND_NORMAL] = "normal",
                                                      [BS_BLEND_MULTIPLY] = "multiply",
                                                      [BS_BLEND_SCREEN] = "screen",
                                                      [BS_BLEND_OVERLAY] = "overlay",
                                                      [BS_BLEND_DARKEN] = "darken",
                                                      [BS_BLEND_LIGHTEN] = "lighten",
                                                      [BS_BLEND_DODGE] = "color-dodge",
                                                      [BS_BLEND_BURN] = "color-burn",
                                                      [BS_BLEND_HARD_LIGHT] = "hard-light",
                                                      [BS_BLEND_SOFT_LIGHT] = "soft-light",
                                                      [BS_BLEND_DIFFERENCE] = "difference",
                                                      [BS_BLEND_EXCLUSION] = "exclusion",
                                                      [BS_BLEND_ADD] = "add"};
    const char *name = bs_get_text(layer, "mode");
    for (int mode = 0; mode < BS_BLEND_MODES; mode++)
        if (names[mode] && strcmp(names[mode], name) == 0)
            return (bs_blend_mode)mode;
    if (*name)
        bs_refuse(document, "the layer \"%s\" has the blend mode \"%s\", which is unknown. Choose another.",
                  bs_get_text(layer, "name"), name);
    return BS_BLEND_NORMAL;
}

static int32_t add_layer(reader *read, const json_t *json, int32_t group) {
    const bs_document *document = read->document;
    uint32_t opacity = bs_opacity(bs_get_real(document, json, "opacity", 1));
    bs_layer layer = {
        .name = bs_get_text(json, "name"),
        .group = group,
        .visible = bs_get_flag(document, json, "visible", true),
        .has_tiles = strcmp(bs_get_text(json, "type"), "tilelayer") == 0,
        .tint = bs_tint(bs_get_colour(document, json, "tintcolor", UINT32_MAX), opacity << 24 | BS_RGB),
        .blend = read_blend_mode(document, json),
        .properties = bs_world_keep(read->world, json_object())};
    if (group != BS_NONE)
        layer.tint = bs_tint(layer.tint, read->level->layers.at[group].tint);
    bs_tiled_read_properties(document, json, layer.properties);
    bool has_parallax =
        bs_get_real(document, json, "parallaxx", 1) != 1 || bs_get_real(document, json, "parallaxy", 1) != 1;
    if (has_parallax && !read->warned_of_parallax)
        bs_warn_of_parallax(document, layer.name);
    read->warned_of_parallax |= has_parallax;
    return bs_add_layer(document, read->level, layer);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the file's nesting, which its parser limits
static void read_layers(reader *read, const layer_view *group) {
    const bs_document *document = read->document;
    const json_t *json;
    BS_EACH_IN(document, json, group->json, "layers") {
        layer_view layer = {.json = json,
                            .number = add_layer(read, json, group->number),
                            .x = group->x + bs_get_real(document, json, "offsetx", 0),
                            .y = group->y + bs_get_real(document, json, "offsety", 0)};
        const char *type = bs_get_text(json, "type");
        if (!bs_is_sound(document))
            return;
        if (strcmp(type, "tilelayer") == 0)
            read_tile_layer(read, &layer);
        else if (strcmp(type, "objectgroup") == 0)
            read_object_layer(read, &layer);
        else if (strcmp(type, "imagelayer") == 0)
            read_image_layer(read, &layer);
        else if (strcmp(type, "group") == 0)
            read_layers(read, &layer);
        else
            bs_refuse(document, "the layer \"%s\" is of the unknown type \"%s\". Remove it.",
                      bs_get_text(json, "name"), type);
    }
}

static bool read_size(reader *read) {
    const bs_document *document = read->document;
    const json_t *map = document->root;
    bs_world_level *level = read->level;
    const char *orientation = bs_get_text(map, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return bs_refuse(
            document,
            "the map is %s, and only an orthogonal one is a grid of rectangles that can be shared "
            "and scrolled. Export it as an image, and pass that with --map.",
            orientation);
    level->tile_width = bs_get_int(document, map, "tilewidth", 1, BS_LONGEST_CELL_SIDE, 0);
    level->tile_height = bs_get_int(document, map, "tileheight", 1, BS_LONGEST_CELL_SIDE, 0);
    if (!level->tile_width || !level->tile_height)
        return bs_refuse(document, "the map has no tile size. Save it again.");
    read->grid = bs_box_at(0, 0, 0, 0);
    if (bs_get_flag(document, map, "infinite", false))
        measure_layers(read, map);
    else
        read->grid = bs_box_at(0, 0, bs_get_int(document, map, "width", 0, INT32_MAX, 0),
                               bs_get_int(document, map, "height", 0, INT32_MAX, 0));
    read->cells_read = 0;
    return bs_is_sound(document) &&
           bs_size_level(read->world, document, level, (int64_t)bs_box_width(read->grid) * level->tile_width,
                         (int64_t)bs_box_height(read->grid) * level->tile_height);
}

bool bs_read_tiled(const bs_document *document, bs_world *world) {
    const json_t *map = bs_world_keep(world, json_incref(document->root));
    bs_world_level *level = BS_APPEND(world->levels);
    *level = (bs_world_level){.name = "",
                              .background = bs_get_colour(document, map, "backgroundcolor", 0),
                              .properties = bs_world_keep(world, json_object())};
    reader read = {.document = document,
                   .world = world,
                   .level = level,
                   .sets.world = world,
                   .templates = json_object()};
    if (read_size(&read) && bs_tiled_read_tilesets(document, &read.sets)) {
        int left = read.grid.left * level->tile_width, top = read.grid.top * level->tile_height;
        if (bs_get_flag(document, map, "infinite", false)) {
            level->in_world = true;
            level->world_x = left;
            level->world_y = top;
        }
        bs_tiled_read_properties(document, map, level->properties);
        read_layers(&read, &(layer_view){.json = map, .number = BS_NONE, .x = -left, .y = -top});
    }
    bs_tiled_free_tilesets(&read.sets);
    json_decref(read.templates);
    return bs_is_sound(document);
}
