#include "art/map/loader.h"

#include "art/map/map_tables.h"

static bool has_type(const json_t *root, const char *type) {
    return strcmp(bs_get_text(root, "type"), type) == 0;
}

static bool is_tiled(const json_t *root) {
    return has_type(root, "map") || (json_object_get(root, "layers") && json_object_get(root, "tilewidth"));
}

static bool is_ldtk(const json_t *root) {
    return json_object_get(root, "defs") &&
           (json_object_get(root, "levels") || json_object_get(root, "worlds"));
}

// What to say of a file that belongs to a map but is not one; or NULL.
static const char *advice_for_part(const json_t *root) {
    if (has_type(root, "tileset"))
        return "is a Tiled tileset. Pass a map that uses it, or its picture with --frame.";
    if (has_type(root, "template"))
        return "is a Tiled template. Pass a map that uses it.";
    if (has_type(root, "world"))
        return "is a Tiled world. Pass its maps.";
    if (json_object_get(root, "layerInstances"))
        return "is one level of an LDtk project. Pass the project's .ldtk file, and choose the level with "
               "--level.";
    return NULL;
}

bool bs_is_map_document(const json_t *root) {
    return is_tiled(root) || is_ldtk(root) || advice_for_part(root);
}

static bs_world *add_world(bs_map_loader *loader, const char *source) {
    bs_world *world = bs_alloc(1, sizeof *world);
    world->source = source;
    *BS_APPEND(loader->worlds) = world;
    return world;
}

const bs_world *bs_read_map_document(bs_map_loader *loader, const char *source, const bs_document *document) {
    bs_world *world = add_world(loader, source);
    bool read = is_tiled(document->root)  ? bs_read_tiled(document, world)
                : is_ldtk(document->root) ? bs_read_ldtk(document, &loader->options.levels, world)
                                          : bs_refuse(document, "%s", advice_for_part(document->root));
    return read ? world : NULL;
}

const bs_world *bs_read_map_picture(bs_map_loader *loader, const char *source, bs_picture *picture,
                                    bs_box part) {
    bs_world *world = add_world(loader, source);
    bs_document named = {.path = bs_format("%s", source), .diagnostics = loader->job.diagnostics};
    static const int usual_cell[2] = {16, 16};
    const int *cell = loader->options.cell[0] ? loader->options.cell : usual_cell;
    bool read = bs_world_of_picture(&named, picture, part, cell, world);
    bs_document_free(&named);
    return read ? world : NULL;
}

bool bs_add_map(bs_map_loader *loader, const bs_world *world, const bs_world_level *level, char *name,
                bs_art *art) {
    bs_map *map = BS_APPEND(art->maps);
    bs_map_extras *extras = BS_APPEND(loader->extras);
    *map = (bs_map){.name = name, .source = world->source};
    *extras = (bs_map_extras){.world = world, .level = level, .scale = loader->job.scale};
    return bs_flatten(&loader->job, extras, map);
}

bool bs_finish_maps(bs_map_loader *loader, const char *prefix, bs_art *art) {
    for (size_t i = 0; i < art->maps.count; i++)
        bs_share_cells(&art->maps.at[i], &loader->extras.at[i]);
    return (!art->maps.count || bs_add_map_tables(art, loader->extras.at, &loader->job, prefix)) &&
           bs_check_map_names(&loader->options, loader->job.diagnostics);
}

void bs_map_loader_free(bs_map_loader *loader) {
    for (size_t i = 0; i < loader->worlds.count; i++) {
        bs_world_free(loader->worlds.at[i]);
        free(loader->worlds.at[i]);
    }
    BS_EACH(bs_map_extras, extras, loader->extras) {
        free(extras->under);
        free(extras->spares.at);
    }
    free(loader->worlds.at);
    free(loader->extras.at);
    bs_map_options_free(&loader->options);
}
