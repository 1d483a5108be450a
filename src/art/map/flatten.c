// Each place of the grid has a stack: the stamps that reach it, from the back, with positions taken from its
// own corner. Most places of a map have the same stack as some other, so each distinct stack is painted only
// once, and the work grows with the variety of a map rather than with its size.
#include "art/map/flatten.h"

#include "art/map/paint.h"
#include "base/text.h"

#include <stdio.h>

enum { MOST_OVERLAPS = 1 << 24, MOST_STEPS = 1024, MOST_PAINTED_PIXELS = 1 << 28 };

typedef enum { UNDRAWN, FIXED, REMOVABLE } role;

// Compared as bytes, so it has no padding.
typedef struct {
    int32_t tile, layer, x, y, width, height, flips, opacity, removable;
    float degrees;
} stack_entry;

typedef BS_VECTOR(stack_entry) stack;

// What a stack comes to.
typedef struct {
    int32_t cell, under;
    int32_t animation; // or BS_NONE
} look;

typedef struct {
    bs_flattening *job;
    const bs_world *world;
    const bs_world_level *level;
    bs_map *map;
    bs_map_extras *extras;
    role *roles; // of the stamps
    uint32_t *starts,
        *reaching; // place p is reached by the stamps from reaching[starts[p]] to before starts[p + 1]
    bs_interner stacks, cells, animations;
    BS_VECTOR(look) looks;    // of the stacks
    BS_VECTOR(uint32_t) uses; // of the cells
    BS_VECTOR(int32_t) named_spares;
    bs_box visible; // the part of the place being painted that is within the level
    int column, row;
    bs_canvas canvas;
    int32_t *pixels;
    bool failed;
} flattener;

bool bs_has_true_property(json_t *properties, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach(properties, key, value) {
        if (bs_equal_ignoring_case(key, name) && json_integer_value(value))
            return true;
    }
    return false;
}

bool bs_is_named_spare(bs_map_options *options, const bs_tile *tile) {
    char number[16];
    snprintf(number, sizeof number, "%d", tile->number);
    bool by_class = bs_name_list_has(&options->spare, tile->class_name);
    bool by_number = tile->number && bs_name_list_has(&options->spare, number);
    return by_class || by_number || bs_has_true_property(tile->properties, "spare");
}

// What the options and the properties say of a layer, of a tile or of an object.
typedef struct {
    bool hidden, shown, removable;
} wishes;

static wishes wishes_for(bs_map_options *options, const char *name, json_t *properties) {
    return (wishes){.hidden = bs_name_list_has(&options->hidden, name),
                    .shown = bs_name_list_has(&options->shown, name) ||
                             bs_has_true_property(properties, "scenery"),
                    .removable = bs_name_list_has(&options->removable, name) ||
                                 bs_has_true_property(properties, "removable")};
}

static wishes either(wishes a, wishes b) {
    return (wishes){
        .hidden = a.hidden || b.hidden, .shown = a.shown || b.shown, .removable = a.removable || b.removable};
}

static wishes *wishes_of_layers(const flattener *flat) {
    wishes *all = bs_alloc(flat->level->layers.count, sizeof *all);
    for (size_t i = 0; i < flat->level->layers.count; i++) {
        const bs_layer *layer = &flat->level->layers.at[i];
        all[i] = wishes_for(flat->job->options, layer->name, layer->properties);
        all[i].hidden |= !layer->visible && !all[i].shown;
        if (layer->group != BS_NONE)
            all[i] = either(all[i], all[layer->group]);
    }
    return all;
}

// Objects are the game's to draw, unless they are called scenery. One that has neither class nor name was
// probably meant as scenery, so its absence is worth a word.
static void choose_roles(flattener *flat) {
    bs_map_options *options = flat->job->options;
    const bs_world_level *level = flat->level;
    wishes *layers = wishes_of_layers(flat), *tiles = bs_alloc(flat->world->tiles.count, sizeof *tiles);
    for (size_t i = 0; i < flat->world->tiles.count; i++)
        tiles[i] =
            wishes_for(options, flat->world->tiles.at[i].class_name, flat->world->tiles.at[i].properties);
    const bs_map_object *unexplained = NULL;
    flat->roles = bs_alloc(level->stamps.count, sizeof *flat->roles);
    for (size_t i = 0; i < level->stamps.count; i++) {
        const bs_stamp *stamp = &level->stamps.at[i];
        wishes wish = either(layers[stamp->layer], tiles[stamp->tile]);
        if (stamp->object != BS_NONE) {
            const bs_map_object *object = &level->objects.at[stamp->object];
            wish = either(wish, wishes_for(options, object->class_name, object->properties));
            wish.hidden |= !object->visible;
            if (!wish.hidden && !wish.shown && !*object->class_name && !*object->name)
                unexplained = object;
            wish.hidden |= !wish.shown;
        }
        flat->roles[i] = wish.hidden ? UNDRAWN : wish.removable ? REMOVABLE : FIXED;
    }
    if (unexplained) {
        char *name = bs_printable(level->layers.at[unexplained->layer].name);
        bs_warn(
            flat->job->diagnostics,
            "%s: the tile objects of the layer \"%s\" are in the table of objects, and not drawn. If they "
            "are scenery, pass --show with the layer's name; if not, --hide.",
            flat->map->source, name);
        free(name);
    }
    free(layers);
    free(tiles);
}

static bs_box places_reached(const flattener *flat, size_t stamp) {
    const bs_world_level *level = flat->level;
    bs_box box = bs_box_intersection(bs_stamp_bounds(&level->stamps.at[stamp]),
                                     bs_box_at(0, 0, level->width, level->height));
    if (flat->roles[stamp] == UNDRAWN || bs_box_is_empty(box))
        return bs_box_at(0, 0, 0, 0);
    return (bs_box){.left = box.left / flat->canvas.width,
                    .top = box.top / flat->canvas.height,
                    .right = box.right / flat->canvas.width,
                    .bottom = box.bottom / flat->canvas.height};
}

static void refuse(flattener *flat, const char *what, int limit, const char *cure) {
    bs_report(flat->job->diagnostics, BS_BAD_INPUT,
              "%s: the map %s is over the limit of %d %s, at column %d, row %d. %s", flat->map->source,
              flat->map->name, limit, what, flat->column, flat->row, cure);
    flat->failed = true;
}

// A counting sort. The stamps are dealt from the front, each into the end of what is left of its places'
// runs.
static void sort_by_place(flattener *flat) {
    size_t stamps = flat->level->stamps.count, places = bs_map_places(flat->map), total = 0;
    int columns = flat->map->columns;
    flat->starts = bs_alloc(places + 1, sizeof *flat->starts);
    for (size_t i = 0; i < stamps; i++) {
        bs_box box = places_reached(flat, i);
        total += (size_t)bs_box_width(box) * (size_t)bs_box_height(box);
        if (total > MOST_OVERLAPS) {
            flat->column = box.left;
            flat->row = box.top;
            refuse(flat, "pieces of tiles", MOST_OVERLAPS, "Merge layers, or split it.");
            return;
        }
        for (int y = box.top; y <= box.bottom; y++)
            for (int x = box.left; x <= box.right; x++)
                flat->starts[y * columns + x]++;
    }
    for (size_t place = 1; place <= places; place++)
        flat->starts[place] += flat->starts[place - 1];
    flat->reaching = bs_alloc(total, sizeof *flat->reaching);
    for (size_t i = stamps; i-- > 0;) {
        bs_box box = places_reached(flat, i);
        for (int y = box.top; y <= box.bottom; y++)
            for (int x = box.left; x <= box.right; x++)
                flat->reaching[--flat->starts[y * columns + x]] = (uint32_t)i;
    }
}

static stack_entry entry_of(const bs_stamp *stamp, int left, int top, bool removable) {
    return (stack_entry){.tile = stamp->tile,
                         .layer = stamp->layer,
                         .x = stamp->x - left,
                         .y = stamp->y - top,
                         .width = stamp->width,
                         .height = stamp->height,
                         .flips = stamp->flips,
                         .opacity = stamp->opacity,
                         .removable = removable,
                         .degrees = stamp->degrees};
}

static void paint_entry(flattener *flat, const stack_entry *entry, int64_t milliseconds) {
    static const bs_layer plain = {.tint = UINT32_MAX};
    bs_stamp stamp = {.tile = entry->tile,
                      .x = entry->x,
                      .y = entry->y,
                      .width = entry->width,
                      .height = entry->height,
                      .degrees = entry->degrees,
                      .flips = (uint8_t)entry->flips,
                      .opacity = (uint8_t)entry->opacity};
    bs_paint_stamp(flat->world, entry->layer == BS_NONE ? &plain : &flat->level->layers.at[entry->layer],
                   &stamp, milliseconds, &flat->canvas);
}

// Enlarges the canvas into `pixels`, as census numbers. Beyond the level's edge, its last pixels repeat, so
// that no colour is added that could never be seen.
static void count_canvas(flattener *flat) {
    const bs_canvas *canvas = &flat->canvas;
    int scale = flat->job->scale, width = flat->map->cell_width, before = BS_NONE;
    int32_t number = 0;
    for (int i = 0; i < width * flat->map->cell_height; i++) {
        int x = BS_MIN(i % width / scale, flat->visible.right),
            y = BS_MIN(i / width / scale, flat->visible.bottom);
        int at = y * canvas->width + x;
        if (before == BS_NONE || canvas->colours[at] != canvas->colours[before] ||
            canvas->indices[at] != canvas->indices[before]) {
            uint32_t rgb = canvas->colours[at] & BS_RGB;
            number = bs_census_add(flat->job->census,
                                   &(bs_sighting){.rgb = bs_reduce_colour(rgb, flat->job->channel_bits),
                                                  .index = canvas->indices[at],
                                                  .original = rgb,
                                                  .source = flat->map->source,
                                                  .frame = -1,
                                                  .x = flat->column * canvas->width + x,
                                                  .y = flat->row * canvas->height + y});
        }
        before = at;
        flat->pixels[i] = number;
    }
}

// The number of the cell that the stack shows at that time. After a failure, 0.
static int32_t paint_cell(flattener *flat, const stack *entries, int64_t milliseconds) {
    bs_flattening *job = flat->job;
    size_t area = (size_t)flat->map->cell_width * (size_t)flat->map->cell_height;
    job->pixels_painted += (entries->count + 1) * (area + 16);
    if (job->pixels_painted > MOST_PAINTED_PIXELS)
        refuse(flat, "pixels to paint", MOST_PAINTED_PIXELS, "Merge layers, or split it.");
    if (flat->failed)
        return 0;
    uint32_t background =
        bs_blend(BS_OPAQUE | job->background, flat->level->background, 255, BS_BLEND_NORMAL);
    for (int i = 0; i < flat->canvas.width * flat->canvas.height; i++) {
        flat->canvas.colours[i] = background;
        flat->canvas.indices[i] = BS_NO_INDEX;
    }
    BS_EACH(const stack_entry, entry, *entries)
        paint_entry(flat, entry, milliseconds);
    count_canvas(flat);
    int32_t cell = bs_intern(&flat->cells, flat->pixels, area * sizeof *flat->pixels);
    if ((size_t)cell == flat->uses.count) {
        *BS_APPEND(flat->uses) = 1;
        job->cell_pixels += area;
    }
    if (flat->uses.count > BS_MOST_CELLS)
        refuse(flat, "different cells", BS_MOST_CELLS, "Repeat more of it, or split it.");
    if (job->cell_pixels > BS_MOST_CELL_PIXELS)
        refuse(flat, "pixels in different cells", BS_MOST_CELL_PIXELS, "Repeat more of it, or split it.");
    return cell;
}

// Follows the stack's animations until they all begin again together. BS_NONE if it has none.
static int32_t animate(flattener *flat, const stack *entries) {
    BS_VECTOR(int32_t) steps = {0}; // a cell and its milliseconds, in turn
    int64_t now = 0;
    for (bool again = false; !again && !flat->failed;) {
        int64_t wait = INT64_MAX, left;
        BS_EACH(const stack_entry, entry, *entries)
            if (flat->world->tiles.at[entry->tile].period) {
                bs_step_at(&flat->world->tiles.at[entry->tile], now, &left);
                wait = BS_MIN(wait, left);
            }
        if (wait == INT64_MAX)
            return BS_NONE;
        int32_t cell = paint_cell(flat, entries, now);
        *BS_APPEND(steps) = cell;
        *BS_APPEND(steps) = (int32_t)wait;
        now += wait;
        again = true;
        BS_EACH(const stack_entry, entry, *entries) {
            int64_t period = flat->world->tiles.at[entry->tile].period;
            again &= !period || now % period == 0;
        }
        if (steps.count / 2 > MOST_STEPS)
            refuse(flat, "steps in an animation", MOST_STEPS,
                   "Give animations that lie on one another the same length.");
    }
    int32_t animation = bs_intern(&flat->animations, steps.at, steps.count * sizeof *steps.at);
    free(steps.at);
    return animation;
}

// Lays the tile on the stack, standing on the cell's bottom left corner.
static void add_spare(flattener *flat, stack *entries, int32_t tile, int32_t under) {
    const bs_tile *spare = &flat->world->tiles.at[tile];
    bs_stamp stamp = bs_stamp_of(flat->world, tile, BS_NONE, spare->offset_x, spare->offset_y);
    stamp.y += flat->canvas.height - stamp.height;
    *BS_APPEND(*entries) = entry_of(&stamp, 0, 0, false);
    bs_spare_cell cell = {.tile = tile, .under = under, .cell = paint_cell(flat, entries, 0)};
    *BS_APPEND(flat->extras->spares) = cell;
    entries->count--;
}

static look look_of(flattener *flat, const stack *entries) {
    look result = {.cell = paint_cell(flat, entries, 0), .animation = animate(flat, entries)};
    stack fixed = {0};
    BS_EACH(const stack_entry, entry, *entries)
        if (!entry->removable)
            *BS_APPEND(fixed) = *entry;
    result.under = result.cell;
    if (fixed.count < entries->count) {
        result.under = paint_cell(flat, &fixed, 0);
        for (size_t i = 0; i < flat->named_spares.count && !flat->failed; i++)
            add_spare(flat, &fixed, flat->named_spares.at[i], result.under);
    }
    free(fixed.at);
    return result;
}

static void add_animated_place(flattener *flat, int32_t number, uint32_t place) {
    bs_map *map = flat->map;
    if ((size_t)number == map->animations.count) {
        bs_map_animation *animation = BS_APPEND(map->animations);
        const bs_interned *key = &flat->animations.keys.at[number];
        const int32_t *steps = key->bytes;
        for (size_t i = 0; i < key->size / sizeof *steps; i += 2)
            *BS_APPEND(animation->steps) =
                (bs_map_step){.cell = (uint16_t)steps[i], .milliseconds = steps[i + 1]};
    }
    *BS_APPEND(map->animations.at[number].places) = place;
}

static void fill_place(flattener *flat, uint32_t place, stack *entries) {
    const bs_world_level *level = flat->level;
    flat->column = (int)place % flat->map->columns;
    flat->row = (int)place / flat->map->columns;
    int left = flat->column * flat->canvas.width, top = flat->row * flat->canvas.height;
    flat->visible = bs_box_at(0, 0, BS_MIN(flat->canvas.width, level->width - left),
                              BS_MIN(flat->canvas.height, level->height - top));
    entries->count = 0;
    for (uint32_t i = flat->starts[place]; i < flat->starts[place + 1]; i++) {
        uint32_t stamp = flat->reaching[i];
        *BS_APPEND(*entries) = entry_of(&level->stamps.at[stamp], left, top, flat->roles[stamp] == REMOVABLE);
    }
    // The same stack looks otherwise where the level's edge cuts it, so the key ends with what is visible.
    *BS_APPEND(*entries) = (stack_entry){.width = flat->visible.right, .height = flat->visible.bottom};
    int32_t number = bs_intern(&flat->stacks, entries->at, entries->count * sizeof *entries->at);
    entries->count--;
    if ((size_t)number == flat->looks.count) {
        look found = look_of(flat, entries);
        *BS_APPEND(flat->looks) = found;
    }
    if (flat->failed)
        return;
    const look *found = &flat->looks.at[number];
    flat->map->grid[place] = (uint16_t)found->cell;
    flat->uses.at[found->cell]++;
    if (flat->extras->under)
        flat->extras->under[place] = (uint16_t)found->under;
    if (found->animation != BS_NONE)
        add_animated_place(flat, found->animation, place);
}

static void fill_grid(flattener *flat) {
    bs_map_options *options = flat->job->options;
    size_t places = bs_map_places(flat->map);
    flat->map->grid = bs_alloc(places, sizeof *flat->map->grid);
    for (size_t i = 0; i < flat->level->stamps.count && !flat->extras->under; i++)
        if (flat->roles[i] == REMOVABLE)
            flat->extras->under = bs_alloc(places, sizeof *flat->extras->under);
    for (int32_t tile = 0; tile < (int32_t)flat->world->tiles.count; tile++)
        if (bs_is_named_spare(options, &flat->world->tiles.at[tile]))
            *BS_APPEND(flat->named_spares) = tile;
    stack entries = {0};
    for (uint32_t place = 0; place < places && !flat->failed; place++)
        fill_place(flat, place, &entries);

    entries.count = 0;
    flat->visible = bs_box_at(0, 0, flat->canvas.width, flat->canvas.height);
    for (int32_t tile = 0; tile < (int32_t)flat->world->tiles.count && !flat->failed; tile++) {
        const bs_tile *each = &flat->world->tiles.at[tile];
        if ((each->number && bs_name_list_has(&options->spare, "all")) || bs_is_named_spare(options, each))
            add_spare(flat, &entries, tile, BS_NONE);
    }
    free(entries.at);
}

// Colours count for as much of the map as they cover, which matters if they must be reduced.
static void keep_cells(flattener *flat) {
    bs_map *map = flat->map;
    for (size_t i = 0; i < flat->cells.keys.count; i++) {
        const bs_interned *key = &flat->cells.keys.at[i];
        bs_frame *cell = BS_APPEND(map->cells);
        *cell = (bs_frame){.width = map->cell_width,
                           .height = map->cell_height,
                           .pixels = bs_duplicate(key->bytes, key->size)};
        for (int pixel = 0; pixel < cell->width * cell->height; pixel++)
            flat->job->census->sightings.at[cell->pixels[pixel]].pixels += flat->uses.at[i];
    }
}

static bool size_map(const bs_flattening *job, const bs_world_level *level, bs_map *map) {
    const int *cell = job->options->cell;
    map->width = level->width * job->scale;
    map->height = level->height * job->scale;
    map->cell_width = (cell[0] ? cell[0] : level->tile_width) * job->scale;
    map->cell_height = (cell[1] ? cell[1] : level->tile_height) * job->scale;
    map->columns = (map->width + map->cell_width - 1) / map->cell_width;
    map->rows = (map->height + map->cell_height - 1) / map->cell_height;
    if (bs_map_places(map) > BS_MOST_PLACES)
        return bs_bad_input(job->diagnostics,
                            "%s: a map of %d x %d cells is over the limit of %d. Give a larger --cell.",
                            map->source, map->columns, map->rows, BS_MOST_PLACES);
    return (BS_MAX(map->width, map->height) <= BS_LONGEST_MAP_SIDE &&
            BS_MAX(map->cell_width, map->cell_height) <= BS_LONGEST_CELL_SIDE) ||
           bs_bad_input(
               job->diagnostics,
               "%s: --scale %d takes the map over the limit of %d pixels a side, or its cells over %d.",
               map->source, job->scale, BS_LONGEST_MAP_SIDE, BS_LONGEST_CELL_SIDE);
}

bool bs_flatten(bs_flattening *job, bs_map_extras *extras, bs_map *map) {
    const bs_world_level *level = extras->level;
    if (!size_map(job, level, map))
        return false;
    size_t area = (size_t)map->cell_width * (size_t)map->cell_height;
    flattener flat = {.job = job,
                      .world = extras->world,
                      .level = level,
                      .map = map,
                      .extras = extras,
                      .canvas = {.width = map->cell_width / job->scale,
                                 .height = map->cell_height / job->scale,
                                 .colours = bs_alloc(area, sizeof(uint32_t)),
                                 .indices = bs_alloc(area, sizeof(int32_t))},
                      .pixels = bs_alloc(area, sizeof(int32_t))};
    choose_roles(&flat);
    sort_by_place(&flat);
    if (!flat.failed)
        fill_grid(&flat);
    if (!flat.failed)
        keep_cells(&flat);
    void *const blocks[] = {flat.roles,          flat.starts,         flat.reaching,
                            flat.looks.at,       flat.uses.at,        flat.named_spares.at,
                            flat.canvas.colours, flat.canvas.indices, flat.pixels};
    for (size_t i = 0; i < BS_COUNT(blocks); i++)
        free(blocks[i]);
    bs_interner_free(&flat.stacks);
    bs_interner_free(&flat.cells);
    bs_interner_free(&flat.animations);
    return !flat.failed;
}
