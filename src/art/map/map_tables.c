// All the maps of a call number their classes, fields, texts and kinds of tile alike, so that one piece of
// game code can serve every level. So the names are gathered from all of them before any table is made.
#include "art/map/map_tables.h"

#include "art/map/values.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_PROPERTIES = 256, MOST_KINDS = 65535, MOST_TABLE_ITEMS = 1 << 24 };

// A property's name, and what it holds wherever it is met.
typedef struct {
    const char *name, *meaning;
    bool has_fraction; // some value is a real, so that all are in 256ths
    bool is_link;      // where it is missing it is -1
    bool is_wide;      // some value needs more than a signed word
} field;

typedef struct {
    bs_interner names;
    BS_VECTOR(field) fields;
} field_list;

typedef struct {
    const bs_flattening *job;
    bs_art *art;
    bs_tables *tables;
    const char *prefix;
    bs_values values;
    bs_interner classes;     // in alphabetical order; the first is ""
    bs_interner value_names; // of LDtk's IntGrid layers, that have their constants
    field_list object_fields, tile_fields;
    json_t *kinds;         // an array of each kind's class, shape and properties
    bs_interner kind_keys; // their JSON
    const bs_map *map;     // in hand
    const bs_map_extras *extras;
} builder;

static bool refuse(const builder *build, const char *what, int limit) {
    return bs_bad_input(build->job->diagnostics, "%s: its tables are over the limit of %d %s. Split it.",
                        build->map->source, limit, what);
}

static bool has_room(const builder *build, size_t items) {
    return build->tables->items + items <= MOST_TABLE_ITEMS || refuse(build, "numbers", MOST_TABLE_ITEMS);
}

static bool gather_fields(builder *build, field_list *list, json_t *properties) {
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        int32_t number = bs_intern_text(&list->names, name);
        if ((size_t)number == list->fields.count)
            *BS_APPEND(list->fields) = (field){.name = name, .meaning = ""};
        field *each = &list->fields.at[number];
        each->has_fraction |= json_is_real(value);
        each->is_link |= json_is_object(value);
        if (*bs_meaning_of(value))
            each->meaning = bs_meaning_of(value);
    }
    return list->fields.count <= MOST_PROPERTIES || refuse(build, "different properties", MOST_PROPERTIES);
}

static void free_fields(field_list *list) {
    bs_interner_free(&list->names);
    free(list->fields.at);
}

static int32_t value_of(builder *build, const field *each, const json_t *properties) {
    const json_t *value = json_object_get(properties, each->name);
    return !value && each->is_link ? BS_NONE : bs_number_for(&build->values, value, each->has_fraction);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const bs_interned *)first)->bytes, ((const bs_interned *)second)->bytes);
}

static void number_classes(builder *build, const bs_map_extras *extras) {
    bs_interner met = {0};
    bs_intern_text(&met, "");
    for (size_t i = 0; i < build->art->maps.count; i++) {
        BS_EACH(const bs_map_object, object, extras[i].level->objects)
            bs_intern_text(&met, object->class_name);
        if (i && extras[i].world == extras[i - 1].world)
            continue;
        BS_EACH(const bs_tile, tile, extras[i].world->tiles)
            bs_intern_text(&met, tile->class_name);
    }
    qsort(met.keys.at, met.keys.count, sizeof *met.keys.at, compare_names);
    BS_EACH(const bs_interned, key, met.keys) {
        const char *name = key->bytes;
        int32_t number = bs_intern_text(&build->classes, name);
        if (number)
            bs_add_constant(build->tables, number, "", "%s_class_%s", build->prefix, name);
    }
    bs_interner_free(&met);
}

static void enter(builder *build, const bs_map_extras *extras, size_t map) {
    build->map = &build->art->maps.at[map];
    build->extras = &extras[map];
    bs_values_enter(&build->values, extras[map].level);
}

// The fields that every object has.
static const char *const first_fields[] = {"class", "x", "y", "width", "height", "tile", "layer", "name"};

static void name_object_fields(builder *build) {
    static const char *const notes[BS_COUNT(first_fields)] = {
        "a class, or 0",         "of its left edge",       "of its top edge",       "", "",
        "a tile's number, or 0", "an offset in the texts", "an offset in the texts"};
    int32_t offset = 0;
    for (size_t i = 0; i < BS_COUNT(first_fields); i++)
        bs_add_constant(build->tables, offset++, notes[i], "%s_field_%s", build->prefix, first_fields[i]);
    BS_EACH(const field, each, build->object_fields.fields) {
        bs_add_constant(build->tables, offset++, each->meaning, "%s_field_%s", build->prefix, each->name);
        if (each->is_wide)
            bs_add_constant(build->tables, offset++, "its upper 16 bits", "%s_field_%s_high", build->prefix,
                            each->name);
    }
    bs_add_constant(build->tables, offset, "words in an object", "%s_fields", build->prefix);
}

static bool is_word(int32_t value) {
    return value >= INT16_MIN && value <= INT16_MAX;
}

static bool gather_object_fields(builder *build, const bs_map_extras *extras) {
    size_t objects = 0;
    for (size_t i = 0; i < build->art->maps.count; i++) {
        build->map = &build->art->maps.at[i];
        objects += extras[i].level->objects.count;
        BS_EACH(const bs_map_object, object, extras[i].level->objects)
            if (!gather_fields(build, &build->object_fields, object->properties))
                return false;
    }
    if (!has_room(build, objects * (BS_COUNT(first_fields) + 2 * build->object_fields.fields.count)))
        return false;
    for (size_t i = 0; i < build->art->maps.count; i++) {
        enter(build, extras, i);
        BS_EACH(const bs_map_object, object, extras[i].level->objects)
            BS_EACH(field, each, build->object_fields.fields)
                each->is_wide |= !is_word(value_of(build, each, object->properties));
    }
    if (objects)
        name_object_fields(build);
    return true;
}

static bool add_object(builder *build, const bs_map_object *object, bs_table *table) {
    const int64_t scale = build->extras->scale;
    const int64_t first[BS_COUNT(first_fields)] = {
        bs_find_text(&build->classes, object->class_name),
        object->x * scale,
        object->y * scale,
        object->width * scale,
        object->height * scale,
        object->tile == BS_NONE ? 0 : build->extras->world->tiles.at[object->tile].number,
        bs_number_for_text(&build->values, build->extras->level->layers.at[object->layer].name),
        bs_number_for_text(&build->values, object->name)};
    for (size_t i = 0; i < BS_COUNT(first); i++) {
        if (first[i] < INT16_MIN || first[i] > INT16_MAX)
            return bs_bad_input(build->job->diagnostics,
                                "%s: the field \"%s\" of the object at (%d, %d) is %" PRId64
                                ", over the limit of a signed "
                                "word. Move the object, or split the map.",
                                build->map->source, first_fields[i], object->x, object->y, first[i]);
        bs_table_add(table, (int32_t)first[i]);
    }
    BS_EACH(const field, each, build->object_fields.fields) {
        uint32_t value = (uint32_t)value_of(build, each, object->properties);
        bs_table_add(table, (int16_t)value);
        if (each->is_wide)
            bs_table_add(table, (int16_t)(value >> 16));
    }
    return true;
}

static bool add_objects(builder *build) {
    const bs_world_level *level = build->extras->level;
    const char *name = build->map->name;
    bs_table table = {.item_bytes = 2, .is_signed = true};
    bs_interner named = {0};
    bool good = true;
    for (size_t i = 0; i < level->objects.count && good; i++) {
        const bs_map_object *object = &level->objects.at[i];
        good = add_object(build, object, &table);
        table.row_items = (int)(table.values.count / (i + 1));
        if (*object->name && bs_find_text(&named, object->name) == BS_NOT_INTERNED)
            bs_add_constant(build->tables, (int32_t)i, "", "%s_named_%s", name, object->name);
        bs_intern_text(&named, object->name);
    }
    bs_add_constant(build->tables, (int32_t)level->objects.count, "", "%s_object_count", name);
    bs_add_table(build->tables, &table, "the objects, each a row of fields", "%s_objects", name);
    bs_interner_free(&named);
    return good;
}

static void add_properties(builder *build, const char *owner, json_t *properties) {
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        bs_add_constant(build->tables, bs_number_for(&build->values, value, false), bs_meaning_of(value),
                        "%s_%s_%s", build->map->name, owner, name);
    }
}

static bool sounds_solid(const char *name) {
    char *lower = bs_format("%s", name);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    bool solid = strstr(lower, "colli") || strstr(lower, "solid");
    free(lower);
    return solid;
}

static bool is_collision_layer(const builder *build, const bs_layer *layer) {
    return layer->has_tiles && (bs_name_list_has(&build->job->options->collision, layer->name) ||
                                layer->values || !layer->visible || sounds_solid(layer->name) ||
                                bs_has_true_property(layer->properties, "collision") ||
                                bs_has_true_property(layer->properties, "collides") ||
                                bs_has_true_property(layer->properties, "solid"));
}

// A table of zeros, with one for each place of the editor's grid.
static bs_table table_of_places(const bs_world_level *level) {
    bs_table table = {.row_items = bs_level_columns(level)};
    while (table.values.count < bs_level_places(level))
        bs_table_add(&table, 0);
    return table;
}

static bool add_collision_layer(builder *build, const bs_layer *layer) {
    const bs_world_level *level = build->extras->level;
    const bs_map *map = build->map;
    bool own_grid = layer->values != NULL;
    int columns = own_grid ? layer->columns : bs_level_columns(level);
    int rows = own_grid ? layer->rows : bs_level_rows(level);
    if (!has_room(build, (size_t)columns * (size_t)rows))
        return false;
    bs_table table = own_grid ? (bs_table){.row_items = columns} : table_of_places(level);
    for (int i = 0; own_grid && i < columns * rows; i++)
        bs_table_add(&table, layer->values[i]);
    BS_EACH(const bs_stamp, stamp, level->stamps)
        if (!own_grid && stamp->layer == layer - level->layers.at && stamp->place != BS_NONE)
            table.values.at[stamp->place] = build->extras->world->tiles.at[stamp->tile].id + 1;
    bs_add_table(build->tables, &table,
                 own_grid ? "the layer's values, row after row"
                          : "for each place, its tile's id plus 1, or 0",
                 "%s_layer_%s", map->name, layer->name);
    if (!own_grid)
        return true;
    bs_add_constant(build->tables, columns, "", "%s_layer_%s_columns", map->name, layer->name);
    bs_add_constant(build->tables, rows, "", "%s_layer_%s_rows", map->name, layer->name);
    bs_add_constant(build->tables, layer->cell_size * build->extras->scale, "pixels each way",
                    "%s_layer_%s_cell_size", map->name, layer->name);
    const char *name;
    json_t *value;
    json_object_foreach(layer->value_names, name, value) {
        char *key = bs_format("%s %s", layer->name, name);
        if (bs_find_text(&build->value_names, key) == BS_NOT_INTERNED)
            bs_add_constant(build->tables, (int32_t)json_integer_value(value), "", "%s_value_%s",
                            build->prefix, key);
        bs_intern_text(&build->value_names, key);
        free(key);
    }
    return true;
}

static bool add_layers(builder *build) {
    BS_EACH(const bs_layer, layer, build->extras->level->layers) {
        if (is_collision_layer(build, layer) && !add_collision_layer(build, layer))
            return false;
        char *owner = bs_format("layer_%s", layer->name);
        add_properties(build, owner, layer->properties);
        free(owner);
    }
    return true;
}

// The box round the tile's collision shapes, as the stamp shows it, from the corner of its place.
static void set_shape(const builder *build, const bs_tile *tile, const bs_stamp *stamp, json_t *properties) {
    bs_box box = tile->shape;
    int width = bs_box_width(tile->source), height = bs_box_height(tile->source),
        scale = build->extras->scale;
    if (stamp->flips & BS_TILE_DIAGONAL) {
        box = (bs_box){.left = box.top, .top = box.left, .right = box.bottom, .bottom = box.right};
        width = bs_box_height(tile->source);
        height = bs_box_width(tile->source);
    }
    if (stamp->flips & BS_TILE_ACROSS)
        box = bs_box_moved(box, width - 1 - box.right - box.left, 0);
    if (stamp->flips & BS_TILE_DOWN)
        box = bs_box_moved(box, 0, height - 1 - box.bottom - box.top);
    box = bs_box_moved(box, tile->offset_x, tile->offset_y + build->extras->level->tile_height - height);
    json_object_set_new(properties, "shape_x", json_integer((json_int_t)box.left * scale));
    json_object_set_new(properties, "shape_y", json_integer((json_int_t)box.top * scale));
    json_object_set_new(properties, "shape_width", json_integer((json_int_t)bs_box_width(box) * scale));
    json_object_set_new(properties, "shape_height", json_integer((json_int_t)bs_box_height(box) * scale));
}

// Takes the properties over, and gives the number of the kind that has just those.
static int32_t kind_with(builder *build, json_t *properties) {
    char *key = json_dumps(properties, JSON_COMPACT | JSON_SORT_KEYS);
    int32_t kind = bs_intern_text(&build->kind_keys, key ? key : "");
    if ((size_t)kind == json_array_size(build->kinds))
        json_array_append(build->kinds, properties);
    json_decref(properties);
    free(key);
    return kind;
}

// A place has the properties of all its tiles. Where two disagree, the one in front wins.
static int32_t kind_after(builder *build, int32_t kind, const bs_stamp *stamp) {
    const bs_tile *tile = &build->extras->world->tiles.at[stamp->tile];
    json_t *properties = json_copy(json_array_get(build->kinds, (size_t)kind));
    json_object_update(properties, tile->properties);
    if (*tile->class_name)
        json_object_set_new(properties, "class",
                            json_integer(bs_find_text(&build->classes, tile->class_name)));
    if (!bs_box_is_empty(tile->shape))
        set_shape(build, tile, stamp, properties);
    return kind_with(build, properties);
}

static bool add_kinds_of_places(builder *build) {
    bs_table table = {0};
    bs_interner changes = {0}; // of a kind, by a tile with its flips
    BS_VECTOR(int32_t) results = {0};
    bool good = has_room(build, bs_level_places(build->extras->level));
    BS_EACH(const bs_stamp, stamp, build->extras->level->stamps) {
        const bs_tile *tile = &build->extras->world->tiles.at[stamp->tile];
        bool says_nothing =
            !*tile->class_name && !json_object_size(tile->properties) && bs_box_is_empty(tile->shape);
        if (!good || says_nothing || stamp->place == BS_NONE)
            continue;
        if (!table.values.count)
            table = table_of_places(build->extras->level);
        int32_t *kind = &table.values.at[stamp->place];
        const int32_t change[] = {*kind, stamp->tile, stamp->flips};
        int32_t number = bs_intern(&changes, change, sizeof change);
        if ((size_t)number == results.count) {
            int32_t result = kind_after(build, *kind, stamp);
            *BS_APPEND(results) = result;
            good = gather_fields(build, &build->tile_fields, json_array_get(build->kinds, (size_t)result)) &&
                   (results.count <= MOST_KINDS || refuse(build, "kinds of tile", MOST_KINDS));
        }
        *kind = results.at[number];
    }
    bs_add_table(build->tables, &table, "for each place, its kind of tile", "%s_tiles", build->map->name);
    bs_interner_free(&changes);
    free(results.at);
    return good;
}

static bool add_tile_properties(builder *build) {
    size_t kinds = json_array_size(build->kinds);
    if (!has_room(build, kinds * build->tile_fields.fields.count))
        return false;
    BS_EACH(const field, each, build->tile_fields.fields) {
        bs_table table = {0};
        for (size_t kind = 0; kind < kinds; kind++)
            bs_table_add(&table, value_of(build, each, json_array_get(build->kinds, kind)));
        char *note = bs_format("for each kind of tile%s%s", *each->meaning ? ", " : "", each->meaning);
        bs_add_table(build->tables, &table, note, "%s_tile_%s", build->prefix, each->name);
        free(note);
    }
    return true;
}

// A named spare tile gets a constant, and a table that lays it on whatever a removable tile uncovers.
static bool add_named_spare(builder *build, const bs_spare_cell *alone) {
    const bs_map *map = build->map;
    const bs_tile *tile = &build->extras->world->tiles.at[alone->tile];
    char *name = *tile->class_name ? bs_format("%s", tile->class_name) : bs_format("%d", tile->number);
    bs_add_constant(build->tables, alone->cell, "on the background", "%s_cell_of_%s", map->name, name);
    bool good = !build->extras->under || has_room(build, map->cells.count);
    bs_table table = {.item_bytes = 2};
    while (good && build->extras->under && table.values.count < map->cells.count)
        bs_table_add(&table, alone->cell);
    BS_EACH(const bs_spare_cell, spare, build->extras->spares)
        if (table.values.count && spare->tile == alone->tile && spare->under != BS_NONE)
            table.values.at[spare->under] = spare->cell;
    bs_add_table(build->tables, &table,
                 "for a cell that was under a removable tile, that cell with this tile on it", "%s_with_%s",
                 map->name, name);
    free(name);
    return good;
}

static bool add_cells(builder *build) {
    const bs_map *map = build->map;
    const bs_map_extras *extras = build->extras;
    bool all = bs_name_list_has(&build->job->options->spare, "all"), good = true;
    bs_table under = {.item_bytes = 2, .row_items = map->columns}, by_number = {.item_bytes = 2};
    for (int place = 0; extras->under && place < map->columns * map->rows; place++)
        bs_table_add(&under, extras->under[place]);
    bs_add_table(build->tables, &under, "for each place, its cell without its removable tiles", "%s_under",
                 map->name);
    BS_EACH(const bs_spare_cell, spare, extras->spares) {
        const bs_tile *tile = &extras->world->tiles.at[spare->tile];
        if (!good || spare->under != BS_NONE)
            continue;
        good = !all || has_room(build, (size_t)tile->number);
        while (good && all && by_number.values.count <= (size_t)tile->number)
            bs_table_add(&by_number, 0);
        if (good && all)
            by_number.values.at[tile->number] = spare->cell;
        if (good && bs_is_named_spare(build->job->options, tile))
            good = add_named_spare(build, spare);
    }
    bs_add_table(build->tables, &by_number, "for each tile's number, its cell on the background",
                 "%s_cell_of_tile", map->name);
    return good;
}

// The tables of places follow the editor's grid, which is not the cells' after --cell.
static void add_tile_grid(builder *build) {
    const bs_world_level *level = build->extras->level;
    const char *name = build->map->name;
    bs_add_constant(build->tables, level->tile_width * build->extras->scale, "", "%s_tile_width", name);
    bs_add_constant(build->tables, level->tile_height * build->extras->scale, "", "%s_tile_height", name);
    bs_add_constant(build->tables, bs_level_columns(level), "", "%s_tile_columns", name);
    bs_add_constant(build->tables, bs_level_rows(level), "", "%s_tile_rows", name);
}

static bool add_map(builder *build, bool any_objects) {
    const bs_world_level *level = build->extras->level;
    if (level->in_world) {
        const char *note = "of its corner in the editor";
        bs_add_constant(build->tables, level->world_x, note, "%s_world_x", build->map->name);
        bs_add_constant(build->tables, level->world_y, note, "%s_world_y", build->map->name);
    }
    if (build->job->options->cell[0] && level->properties)
        add_tile_grid(build);
    add_properties(build, "property", level->properties);
    return (!any_objects || add_objects(build)) && add_layers(build) && add_kinds_of_places(build) &&
           add_cells(build);
}

bool bs_add_map_tables(bs_art *art, const bs_map_extras *extras, const bs_flattening *job,
                       const char *prefix) {
    builder build = {.job = job,
                     .art = art,
                     .tables = &art->tables,
                     .prefix = prefix,
                     .values = {.prefix = prefix, .tables = &art->tables},
                     .kinds = json_array()};
    bool any_objects = false;
    for (size_t i = 0; i < art->maps.count; i++)
        any_objects |= extras[i].level->objects.count > 0;
    kind_with(&build, json_object());
    number_classes(&build, extras);
    bool good = gather_object_fields(&build, extras);
    for (size_t i = 0; i < art->maps.count && good; i++) {
        enter(&build, extras, i);
        good = add_map(&build, any_objects);
    }
    good = good && add_tile_properties(&build);
    if (build.values.overflowed)
        good = bs_bad_input(
            job->diagnostics,
            "%s: a property is over the limit of 32 bits, or of 8388607 for a fraction. Make it smaller.",
            build.map->source);
    bs_values_finish(&build.values);
    bs_interner_free(&build.classes);
    bs_interner_free(&build.kind_keys);
    bs_interner_free(&build.value_names);
    free_fields(&build.object_fields);
    free_fields(&build.tile_fields);
    json_decref(build.kinds);
    return good;
}
