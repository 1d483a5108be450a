// LDtk's projects, after its JSON schema. The editor saves what its auto-layers' rules produce, so no rule
// is run here.
#include "art/map/world.h"

#include "art/map/map.h"
#include "base/text.h"

enum { LONGEST_SIDE = 1 << 15 };

typedef struct {
    const bs_document *project;  // pictures are named from here
    const bs_document *document; // the project, or a level's own file
    bs_world *world;
    bs_world_level *level;
    bs_interner tile_keys;      // what each tile that was needed is known by
    BS_VECTOR(int32_t) tile_of; // the world's tile for each of those
    int32_t next_number;
    bool warned_of_parallax;
} reader;

typedef struct {
    const json_t *json, *definition;
    int32_t number;
    int grid, x, y;
} layer_view;

static const json_t *find_definition(const reader *read, const char *list, const json_t *uid) {
    const json_t *definition;
    BS_EACH_IN(read->project, definition, json_object_get(read->project->root, "defs"), list)
    if (json_equal(json_object_get(definition, "uid"), uid))
        return definition;
    return NULL;
}

// An item of an array of numbers, such as "px": [x, y].
static double get_item(const reader *read, const json_t *object, const char *key, size_t index) {
    const json_t *item = json_array_get(json_object_get(object, key), index);
    if (!json_is_number(item))
        bs_refuse(read->document, "\"%s\" should be a list of numbers. Save the project again.", key);
    return json_number_value(item);
}

static int get_pixel_item(const reader *read, const json_t *object, const char *key, size_t index) {
    return bs_whole_pixels(read->document, get_item(read, object, key, index));
}

// Remembers `tile` under the key, or with BS_NONE only looks.
static int32_t known_tile(reader *read, const json_t *owner, int32_t id, int32_t tile) {
    const uintptr_t key[2] = {(uintptr_t)owner, (uintptr_t)id};
    int32_t found = bs_find_interned(&read->tile_keys, key, sizeof key);
    if (found != BS_NOT_INTERNED)
        return read->tile_of.at[found];
    if (tile != BS_NONE) {
        bs_intern(&read->tile_keys, key, sizeof key);
        *BS_APPEND(read->tile_of) = tile;
    }
    return tile;
}

static json_t *properties_of_tile(reader *read, const json_t *tileset, const json_t *id) {
    double number = json_number_value(id);
    int32_t tile =
        number >= 0 && number < BS_MOST_TILES ? known_tile(read, tileset, (int32_t)number, BS_NONE) : BS_NONE;
    if (tile == BS_NONE)
        return NULL;
    bs_tile *found = &read->world->tiles.at[tile];
    if (!found->properties)
        found->properties = bs_world_keep(read->world, json_object());
    return found->properties;
}

// A tile's tags become properties that are 1, and the first is its class. Its custom text is "data".
static void describe_tiles(reader *read, const json_t *tileset) {
    const json_t *tag, *id, *custom;
    BS_EACH_IN(read->project, tag, tileset, "enumTags")
    BS_EACH_IN(read->project, id, tag, "tileIds") {
        json_t *properties = properties_of_tile(read, tileset, id);
        if (!properties)
            continue;
        bs_tile *tile =
            &read->world->tiles.at[known_tile(read, tileset, (int32_t)json_number_value(id), BS_NONE)];
        tile->class_name = *tile->class_name ? tile->class_name : bs_get_text(tag, "enumValueId");
        json_object_set_new(properties, bs_get_text(tag, "enumValueId"), json_integer(1));
    }
    BS_EACH_IN(read->project, custom, tileset, "customData")
    json_object_set_new(properties_of_tile(read, tileset, json_object_get(custom, "tileId")), "data",
                        json_string(bs_get_text(custom, "data")));
}

typedef struct {
    const json_t *json;
    int size, padding, step, columns, rows;
} tileset_view;

// The last column and row may be cut short by the picture's edge.
static bool cut_tileset(reader *read, const tileset_view *set) {
    const bs_document *project = read->project;
    if (!*bs_get_text(set->json, "relPath"))
        return bs_refuse(project,
                         "a layer uses the tileset \"%s\", which has no picture of its own (LDtk's icons are "
                         "not in the project). Give it one.",
                         bs_get_text(set->json, "identifier"));
    const bs_picture *picture = bs_world_picture(read->world, project, bs_get_text(set->json, "relPath"), 0);
    for (int id = 0; picture && id < set->columns * set->rows && bs_is_sound(project); id++) {
        int32_t tile =
            bs_add_tile(read->world, project, picture,
                        bs_box_at(set->padding + id % set->columns * set->step,
                                  set->padding + id / set->columns * set->step, set->size, set->size));
        if (tile == BS_NONE)
            break;
        known_tile(read, set->json, id, tile);
        read->world->tiles.at[tile].id = id;
        read->world->tiles.at[tile].number = ++read->next_number;
    }
    describe_tiles(read, set->json);
    return bs_is_sound(project);
}

static bool open_tileset(reader *read, const layer_view *layer, tileset_view *set) {
    const bs_document *project = read->project;
    set->json = find_definition(read, "tilesets", json_object_get(layer->json, "__tilesetDefUid"));
    if (!set->json)
        return bs_refuse(read->document,
                         "the layer \"%s\" has tiles, but its tileset is missing. Give it one.",
                         bs_get_text(layer->json, "__identifier"));
    set->size = bs_get_int(project, set->json, "tileGridSize", 1, LONGEST_SIDE, 1);
    set->padding = bs_get_int(project, set->json, "padding", 0, LONGEST_SIDE, 0);
    set->step = set->size + bs_get_int(project, set->json, "spacing", 0, LONGEST_SIDE, 0);
    int width = bs_get_int(project, set->json, "pxWid", 1, LONGEST_SIDE, 0) - 2 * set->padding;
    int height = bs_get_int(project, set->json, "pxHei", 1, LONGEST_SIDE, 0) - 2 * set->padding;
    set->columns = (BS_MAX(width, 0) + set->step - 1) / set->step;
    set->rows = (BS_MAX(height, 0) + set->step - 1) / set->step;
    return bs_is_sound(project) &&
           (known_tile(read, set->json, 0, BS_NONE) != BS_NONE || cut_tileset(read, set));
}

static int32_t find_tile(reader *read, const tileset_view *set, int source_x, int source_y) {
    int x = source_x - set->padding, y = source_y - set->padding;
    if (x < 0 || y < 0 || x % set->step || y % set->step || x / set->step >= set->columns ||
        y / set->step >= set->rows)
        return BS_NONE;
    return known_tile(read, set->json, y / set->step * set->columns + x / set->step, BS_NONE);
}

// A tile of another size than its layer's grid hangs from the layer's pivot.
static double overhang(const reader *read, const layer_view *layer, const char *key, int size, bool flipped) {
    double pivot = bs_get_real(read->project, layer->definition, key, 0);
    return (flipped ? 1 - pivot : pivot) * (layer->grid - size);
}

static void stamp_tile(reader *read, const layer_view *layer, const tileset_view *set, const json_t *json) {
    const bs_document *document = read->document;
    bs_world_level *level = read->level;
    int x = get_pixel_item(read, json, "px", 0), y = get_pixel_item(read, json, "px", 1);
    int source_x = get_pixel_item(read, json, "src", 0), source_y = get_pixel_item(read, json, "src", 1);
    int32_t tile = find_tile(read, set, source_x, source_y);
    if (tile == BS_NONE) {
        bs_refuse(document,
                  "the layer \"%s\" of %s has a tile at (%d, %d) that comes from (%d, %d), where its tileset "
                  "has none. Erase it.",
                  bs_get_text(layer->json, "__identifier"), level->name, x, y, source_x, source_y);
        return;
    }
    bs_stamp stamp = bs_stamp_of(read->world, tile, layer->number, 0, 0);
    stamp.flips = (uint8_t)bs_get_int(document, json, "f", 0, BS_TILE_ACROSS | BS_TILE_DOWN, 0);
    stamp.opacity = bs_opacity(bs_get_real(document, json, "a", 1));
    stamp.x = bs_whole_pixels(
        document,
        layer->x + x + overhang(read, layer, "tilePivotX", set->size, stamp.flips & BS_TILE_ACROSS));
    stamp.y = bs_whole_pixels(
        document, layer->y + y + overhang(read, layer, "tilePivotY", set->size, stamp.flips & BS_TILE_DOWN));
    if (bs_box_holds(bs_box_at(0, 0, level->width, level->height), x, y))
        stamp.place = y / level->tile_height * bs_level_columns(level) + x / level->tile_width;
    bs_add_stamp(read->world, document, level, stamp);
}

static void read_tiles(reader *read, const layer_view *layer, const char *key) {
    tileset_view set = {0};
    if (!json_array_size(json_object_get(layer->json, key)) || !open_tileset(read, layer, &set))
        return;
    const json_t *tile;
    BS_EACH_IN(read->document, tile, layer->json, key)
    stamp_tile(read, layer, &set, tile);
}

// With no tileset to dress it, the editor shows each value in its colour.
static void paint_value(reader *read, const layer_view *layer, int32_t value, int x, int y) {
    int32_t tile = known_tile(read, layer->definition, value, BS_NONE);
    if (tile == BS_NONE) {
        uint32_t colour = 0;
        const json_t *known;
        BS_EACH_IN(read->project, known, layer->definition, "intGridValues")
        if (bs_get_int(read->project, known, "value", 0, INT32_MAX, 0) == value)
            colour = bs_get_colour(read->project, known, "color", 0);
        tile =
            known_tile(read, layer->definition, value, bs_add_plain_tile(read->world, read->project, colour));
    }
    if (tile == BS_NONE)
        return;
    bs_stamp stamp = bs_stamp_of(read->world, tile, layer->number, layer->x + x, layer->y + y);
    stamp.width = layer->grid;
    stamp.height = layer->grid;
    bs_add_stamp(read->world, read->document, read->level, stamp);
}

static void read_values(reader *read, const layer_view *view) {
    const bs_document *document = read->document;
    bs_layer *layer = &read->level->layers.at[view->number];
    const json_t *values = json_object_get(view->json, "intGridCsv"), *known;
    size_t count = (size_t)layer->columns * (size_t)layer->rows;
    if (!count || json_array_size(values) != count) {
        bs_refuse(document,
                  "the layer \"%s\" of %s has %zu values for %d x %d cells. Save the project again.",
                  layer->name, read->level->name, json_array_size(values), layer->columns, layer->rows);
        return;
    }
    layer->values = bs_alloc(count, sizeof *layer->values);
    layer->value_names = bs_world_keep(read->world, json_object());
    BS_EACH_IN(document, known, view->definition, "intGridValues")
    if (*bs_get_text(known, "identifier"))
        json_object_set_new(layer->value_names, bs_get_text(known, "identifier"),
                            json_integer(bs_get_int(read->project, known, "value", 0, INT32_MAX, 0)));
    bool dressed = json_is_number(json_object_get(view->json, "__tilesetDefUid"));
    for (size_t i = 0; i < count && bs_is_sound(document); i++) {
        int32_t value = get_pixel_item(read, view->json, "intGridCsv", i);
        layer->values[i] = value;
        if (value && !dressed)
            paint_value(read, view, value, (int)i % layer->columns * view->grid,
                        (int)i / layer->columns * view->grid);
    }
}

// Adds a field's value, or one item of it, to an array: two numbers for a point, four for a tile.
static void add_field_item(const reader *read, const char *type, json_t *value, int grid, json_t *items) {
    const bs_document *document = read->document;
    json_t *holder = json_pack("{sO?}", "__value", value);
    if (strcmp(type, "Point") == 0) {
        json_array_append_new(items, json_integer((json_int_t)bs_get_pixels(document, value, "cx") * grid));
        json_array_append_new(items, json_integer((json_int_t)bs_get_pixels(document, value, "cy") * grid));
    } else if (strcmp(type, "Tile") == 0) {
        for (const char *key = "x\0y\0w\0h\0"; *key; key += 2)
            json_array_append_new(items, json_integer(bs_get_pixels(document, value, key)));
    } else if (strcmp(type, "EntityRef") == 0) {
        json_array_append_new(items, json_pack("{ss}", "id", bs_get_text(value, "entityIid")));
    } else if (strcmp(type, "Int") == 0) {
        json_array_append_new(items,
                              json_integer(bs_get_int(document, holder, "__value", INT32_MIN, INT32_MAX, 0)));
    } else if (strcmp(type, "Float") == 0) {
        json_array_append_new(items, json_real(bs_get_real(document, holder, "__value", 0)));
    } else if (strcmp(type, "Bool") == 0) {
        json_array_append_new(items, json_integer(bs_get_flag(document, holder, "__value", false)));
    } else if (strcmp(type, "Color") == 0) {
        json_array_append_new(items, json_integer(bs_get_colour(document, holder, "__value", 0) & BS_RGB));
    } else {
        json_array_append_new(items, json_string(bs_get_text(holder, "__value")));
    }
    json_decref(holder);
}

static void read_field(const reader *read, const json_t *field, int grid, json_t *properties) {
    static const char *const parts[] = {"x", "y", "width", "height"};
    const char *name = bs_get_text(field, "__identifier"), *type = bs_get_text(field, "__type");
    json_t *items = json_array(), *item;
    if (bs_starts_with(type, "Array<")) {
        const char *inner = type + strlen("Array<");
        char *item_type = bs_format("%.*s", (int)strcspn(inner, ">"), inner);
        BS_EACH_IN(read->document, item, field, "__value")
        add_field_item(read, item_type, item, grid, items);
        json_object_set_new(properties, name, items);
        free(item_type);
        return;
    }
    add_field_item(read, type, json_object_get(field, "__value"), grid, items);
    size_t count = json_array_size(items);
    for (size_t i = 0; i < count && i < BS_COUNT(parts); i++) {
        char *part = count == 1 ? bs_format("%s", name) : bs_format("%s_%s", name, parts[i]);
        json_object_set(properties, part, json_array_get(items, i));
        free(part);
    }
    json_decref(items);
}

static json_t *read_fields(const reader *read, const json_t *owner, int grid) {
    json_t *properties = bs_world_keep(read->world, json_object());
    const json_t *field;
    BS_EACH_IN(read->document, field, owner, "fieldInstances")
    read_field(read, field, grid, properties);
    return properties;
}

static void read_entity(reader *read, const layer_view *layer, const json_t *json) {
    const bs_document *document = read->document;
    bs_map_object *object = bs_add_object(document, read->level);
    if (!object)
        return;
    int width = bs_get_pixels(document, json, "width"), height = bs_get_pixels(document, json, "height");
    double left = get_item(read, json, "px", 0) - width * get_item(read, json, "__pivot", 0);
    double top = get_item(read, json, "px", 1) - height * get_item(read, json, "__pivot", 1);
    *object = (bs_map_object){.name = "",
                              .class_name = bs_get_text(json, "__identifier"),
                              .id = bs_format("%s", bs_get_text(json, "iid")),
                              .layer = layer->number,
                              .tile = BS_NONE,
                              .x = bs_whole_pixels(document, layer->x + left),
                              .y = bs_whole_pixels(document, layer->y + top),
                              .width = width,
                              .height = height,
                              .visible = true,
                              .properties = read_fields(read, json, layer->grid)};
}

static void read_layer(reader *read, const json_t *json) {
    const bs_document *document = read->document;
    const char *type = bs_get_text(json, "__type");
    layer_view view = {.json = json,
                       .definition = find_definition(read, "layers", json_object_get(json, "layerDefUid")),
                       .grid = bs_get_int(document, json, "__gridSize", 1, BS_LONGEST_CELL_SIDE, 1),
                       .x = bs_get_pixels(document, json, "__pxTotalOffsetX"),
                       .y = bs_get_pixels(document, json, "__pxTotalOffsetY")};
    uint32_t opacity = bs_opacity(bs_get_real(document, json, "__opacity", 1));
    bs_layer layer = {.name = bs_get_text(json, "__identifier"),
                      .group = BS_NONE,
                      .visible = bs_get_flag(document, json, "visible", true),
                      .has_tiles = strcmp(type, "Entities") != 0,
                      .tint = opacity << 24 | BS_RGB,
                      .columns = bs_get_int(document, json, "__cWid", 0, LONGEST_SIDE, 0),
                      .rows = bs_get_int(document, json, "__cHei", 0, LONGEST_SIDE, 0),
                      .cell_size = view.grid};
    bool has_parallax = bs_get_real(read->project, view.definition, "parallaxFactorX", 0) != 0 ||
                        bs_get_real(read->project, view.definition, "parallaxFactorY", 0) != 0;
    if (has_parallax && !read->warned_of_parallax)
        bs_warn_of_parallax(read->project, layer.name);
    read->warned_of_parallax |= has_parallax;
    view.number = bs_add_layer(document, read->level, layer);
    if (bs_is_sound(document) && strcmp(type, "IntGrid") == 0)
        read_values(read, &view);
    read_tiles(read, &view, "autoLayerTiles");
    read_tiles(read, &view, "gridTiles");
    const json_t *entity;
    BS_EACH_IN(document, entity, json, "entityInstances")
    read_entity(read, &view, entity);
}

static void read_background(reader *read, const json_t *json) {
    const bs_document *document = read->document;
    const json_t *position = json_object_get(json, "__bgPos");
    if (!*bs_get_text(json, "bgRelPath"))
        return;
    const bs_picture *picture =
        bs_world_picture(read->world, read->project, bs_get_text(json, "bgRelPath"), 0);
    if (!picture)
        return;
    bool repeats = strcmp(bs_get_text(json, "bgPos"), "Repeat") == 0;
    bs_box source = bs_box_at(0, 0, picture->width, picture->height);
    if (!repeats)
        source = bs_box_at(
            get_pixel_item(read, position, "cropRect", 0), get_pixel_item(read, position, "cropRect", 1),
            get_pixel_item(read, position, "cropRect", 2), get_pixel_item(read, position, "cropRect", 3));
    int32_t tile = bs_add_tile(read->world, document, picture, source);
    if (tile == BS_NONE)
        return;
    int32_t layer =
        bs_add_layer(document, read->level,
                     (bs_layer){.name = "background", .group = BS_NONE, .visible = true, .tint = UINT32_MAX});
    bs_stamp stamp = bs_stamp_of(read->world, tile, layer, 0, 0);
    if (repeats) {
        stamp.x = bs_whole_pixels(document, bs_get_real(document, json, "bgPivotX", 0) *
                                                (read->level->width - stamp.width));
        stamp.y = bs_whole_pixels(document, bs_get_real(document, json, "bgPivotY", 0) *
                                                (read->level->height - stamp.height));
    } else {
        stamp.x = get_pixel_item(read, position, "topLeftPx", 0);
        stamp.y = get_pixel_item(read, position, "topLeftPx", 1);
        stamp.width = bs_whole_pixels(document, get_item(read, position, "cropRect", 2) *
                                                    get_item(read, position, "scale", 0));
        stamp.height = bs_whole_pixels(document, get_item(read, position, "cropRect", 3) *
                                                     get_item(read, position, "scale", 1));
    }
    bs_repeat_stamp(read->world, document, read->level, stamp, repeats, repeats);
}

// That of the layer with the most tiles, since the most cells will then be alike.
static int choose_cell_size(const reader *read, const json_t *level) {
    int size = 0;
    size_t most = 0;
    const json_t *layer;
    BS_EACH_IN(read->document, layer, level, "layerInstances") {
        size_t tiles = json_array_size(json_object_get(layer, "autoLayerTiles")) +
                       json_array_size(json_object_get(layer, "gridTiles")) +
                       (json_array_size(json_object_get(layer, "intGridCsv")) > 0);
        if (tiles > most || !size)
            size = bs_get_int(read->document, layer, "__gridSize", 1, BS_LONGEST_CELL_SIDE, 1);
        most = BS_MAX(most, tiles);
    }
    return size ? size : 16;
}

static void read_level(reader *read, json_t *json) {
    const bs_document *document = read->document;
    const json_t *layers = json_object_get(bs_world_keep(read->world, json_incref(json)), "layerInstances");
    int cell_size = choose_cell_size(read, json);
    read->level = BS_APPEND(read->world->levels);
    *read->level = (bs_world_level){.name = bs_get_text(json, "identifier"),
                                    .tile_width = cell_size,
                                    .tile_height = cell_size,
                                    .background = bs_get_colour(document, json, "__bgColor", 0),
                                    .in_world = true,
                                    .world_x = bs_get_pixels(document, json, "worldX"),
                                    .world_y = bs_get_pixels(document, json, "worldY"),
                                    .properties = read_fields(read, json, cell_size)};
    if (!json_is_array(layers))
        bs_refuse(document, "the level \"%s\" has no list of layers. Save the project again.",
                  read->level->name);
    if (!bs_size_level(read->world, document, read->level, bs_get_pixels(document, json, "pxWid"),
                       bs_get_pixels(document, json, "pxHei")))
        return;
    read_background(read, json);
    // They are listed from the front.
    for (size_t i = json_array_size(layers); i > 0 && bs_is_sound(document); i--)
        read_layer(read, json_array_get(layers, i - 1));
}

static void read_levels(reader *read, const json_t *owner, bs_name_list *wanted) {
    enum { MOST_LEVELS = 1024 };
    json_t *level;
    BS_EACH_IN(read->project, level, owner, "levels") {
        const char *outside = bs_get_text(level, "externalRelPath");
        bs_document file = {0};
        if (wanted->names.count && !bs_name_list_has(wanted, bs_get_text(level, "identifier")))
            continue;
        if (read->world->levels.count == MOST_LEVELS) {
            bs_refuse(read->project, "is over the limit of %d levels. Choose some with --level.",
                      MOST_LEVELS);
        } else if (!*outside || json_is_array(json_object_get(level, "layerInstances"))) {
            read_level(read, level);
        } else if (bs_read_linked_document(read->project, "level", outside, &file)) {
            read->document = &file;
            read_level(read, file.root);
            read->document = read->project;
        }
        bs_document_free(&file);
    }
}

bool bs_read_ldtk(const bs_document *document, bs_name_list *levels, bs_world *world) {
    reader read = {.project = document, .document = document, .world = world};
    const json_t *part;
    read_levels(&read, bs_world_keep(world, json_incref(document->root)), levels);
    BS_EACH_IN(document, part, document->root, "worlds")
    read_levels(&read, part, levels);
    if (!world->levels.count && !levels->names.count)
        bs_refuse(document, "has no levels. Add one.");
    bs_interner_free(&read.tile_keys);
    free(read.tile_of.at);
    return bs_is_sound(document);
}
