#include "art/art.h"

#include "art/map/loader.h"
#include "art/palette.h"
#include "art/sheet.h"
#include "base/file.h"
#include "base/text.h"

const bs_option bs_art_options[] = {
    {"frame", "WxH", "cut each picture into frames of this size"},
    {"margin", "N", "pixels round the sheet's edge"},
    {"spacing", "N", "pixels between frames"},
    {"crop", "X,Y,W,H", "use only this part of each picture"},
    {"origin", "X,Y", "the pixel that a position refers to; or centre, or bottom"},
    {"flip", "h,v", "mirror the art: across, down, or both", BS_LIST},
    {"also-flip", "h,v,hv", "add mirrored copies, named NAME_h and so on", BS_LIST},
    {"scale", "N", "enlarge the art N times"},
    {"transparent", "COLOUR", "a colour or index to leave undrawn; none keeps magenta"},
    {"palette", "FILE", "fix the palette: GPL, ACT, JASC, hex or a picture"},
    {"remap", NULL, "reorder even an indexed file's palette for speed"},
    {"quantize", NULL, "reduce too many colours, and round partial alpha"},
    {"background", "COLOUR", "promise that sprites are drawn on this colour"},
    {"erase", "COLOUR", "add routines that erase to this colour"},
    {"font", NULL, "the frames are glyphs: add routines that print text"},
    {"characters", "TEXT", "what the glyphs stand for (ASCII, from the space)"},
    {0},
};

typedef struct {
    const bs_settings *settings;
    bs_sheet_options options;
    bs_sheet_totals totals;
    bs_palette_request palette;
    bool has_suggestion;
    bs_map_loader maps;
    bs_art *art;
    bs_diagnostics *diagnostics;
} loader;

static bool name_is_taken(const bs_art *art, const char *name) {
    BS_EACH(const bs_sprite, sprite, art->sprites)
        if (bs_equal_ignoring_case(sprite->name, name))
            return true;
    BS_EACH(const bs_map, map, art->maps)
        if (bs_equal_ignoring_case(map->name, name))
            return true;
    return false;
}

static char *choose_name(const loader *load, const char *path, const char *given, const char *suffix) {
    char *file = bs_path_with_extension(bs_path_name(path), "");
    char *stem = bs_symbol_from(given ? given : file), *name = bs_format("%s%s", stem, suffix);
    int number = 1;
    while (name_is_taken(load->art, name)) {
        free(name);
        name = bs_format("%s_no%d%s", stem, ++number, suffix);
    }
    if (number > 1)
        bs_warn(load->diagnostics, "%s: an earlier file has the same name, so its symbols begin with %s.",
                path, name);
    free(stem);
    free(file);
    return name;
}

static void suggest_palette(loader *load, const bs_picture *picture) {
    for (int i = 0; i < picture->palette_size && !load->has_suggestion; i++)
        load->palette.suggested[i] = BS_OPAQUE | picture->palette[i];
    load->has_suggestion |= picture->indices != NULL;
}

static bool load_sprites(loader *load, const char *path, const char *given_name, bs_picture *picture) {
    static const char *const suffixes[] = {"", "_h", "_v", "_hv"};
    bool good = bs_apply_colour_key(path, &load->options, picture, load->diagnostics);
    suggest_palette(load, picture);
    for (unsigned flip = 0; flip < BS_COUNT(suffixes) && good; flip++) {
        if (flip && !(load->options.also_flip >> flip & 1))
            continue;
        char *name = choose_name(load, path, given_name, suffixes[flip]);
        bs_sprite *sprite = BS_APPEND(load->art->sprites);
        *sprite = (bs_sprite){name, .source = path};
        good = bs_cut_sheet(picture, &load->options, flip, load->palette.limits, &load->totals, sprite,
                            load->diagnostics);
    }
    return good;
}

// What shows where a map has nothing: --background, or black.
static uint32_t colour_behind_maps(const loader *load) {
    const bs_palette_request *palette = &load->palette;
    uint32_t value = palette->background.value;
    if (palette->background.form != BS_BY_INDEX)
        return value;
    return value < palette->fixed.count ? palette->fixed.at[value] : palette->suggested[value];
}

// A file's only level has the file's name, and several have their own.
static bool add_levels(loader *load, const bs_world *world, const char *given_name) {
    if (!world)
        return false;
    for (size_t i = 0; i < world->pictures.count; i++) {
        bs_picture *picture = world->pictures.at[i];
        // An editor draws magenta as it does any colour, so there is no key unless the user names one.
        bs_colour_name key = load->options.transparent;
        bool keyed = key.form == BS_BY_RGB || (key.form == BS_BY_INDEX && picture->indices);
        if (keyed && !bs_apply_colour_key(world->source, &load->options, picture, load->diagnostics))
            return false;
        suggest_palette(load, picture);
    }
    load->maps.job.background = colour_behind_maps(load);
    BS_EACH(const bs_world_level, level, world->levels) {
        char *own = bs_format("%s %s", given_name ? given_name : "", level->name);
        char *name = choose_name(load, world->source, world->levels.count > 1 ? own : given_name, "");
        free(own);
        if (!bs_add_map(&load->maps, world, level, name, load->art))
            return false;
    }
    return true;
}

static bool load_picture(loader *load, const char *path, const char *given_name, const bs_buffer *file) {
    bs_picture picture;
    bs_box part;
    bool good = bs_decode_picture(path, file->data, file->size, &picture, load->diagnostics);
    if (load->maps.options.pictures_are_maps)
        good = good && bs_crop_box(path, &picture, load->options.crop, &part, load->diagnostics) &&
               add_levels(load, bs_read_map_picture(&load->maps, path, &picture, part), given_name);
    else
        good = good && load_sprites(load, path, given_name, &picture);
    bs_picture_free(&picture);
    return good;
}

static bool load_document(loader *load, const char *path, const char *given_name, bs_buffer *file) {
    bs_document document;
    bool good = bs_parse_document(path, file, &document, load->diagnostics);
    if (good && !bs_is_map_document(document.root))
        good = bs_refuse(&document, "is not a map from Tiled or LDtk, nor a picture.");
    else if (good && !load->palette.limits->takes_maps)
        good = bs_refuse(&document, "is a map, and maps cannot be compiled for %s.",
                         load->palette.limits->machine);
    else if (good)
        good = add_levels(load, bs_read_map_document(&load->maps, path, &document), given_name);
    bs_document_free(&document);
    return good;
}

static bool load_file(loader *load, const char *path, const char *given_name) {
    bs_buffer file = {0};
    bool good = bs_read_file(path, BS_MAX_PICTURE_BYTES, &file, load->diagnostics);
    if (good && !bs_is_picture(file.data, file.size) && bs_is_document(&file))
        good = load_document(load, path, given_name, &file);
    else if (good)
        good = load_picture(load, path, given_name, &file);
    bs_buffer_free(&file);
    return good;
}

// An option that nothing in the call can use would be dropped in silence.
static bool check_options_apply(const loader *load) {
    static const char *const for_sprites[] = {"frame", "origin", "flip", "also-flip", "font", "crop"};
    for (size_t i = 0; i < BS_COUNT(for_sprites) && !load->art->sprites.count; i++) {
        bool crops_map = load->maps.options.pictures_are_maps && strcmp(for_sprites[i], "crop") == 0;
        if (bs_setting(load->settings, for_sprites[i]) && !crops_map)
            return bs_bad_usage(load->diagnostics, "--%s is for sprites, and there are only maps here. %s",
                                for_sprites[i], i ? "Drop it." : "The size of a map's cells is --cell.");
    }
    for (const bs_option *option = bs_map_reading_options; option->name && !load->art->maps.count; option++)
        if (bs_setting(load->settings, option->name) && strcmp(option->name, "level") != 0)
            return bs_bad_usage(load->diagnostics, "--%s is for maps. To take a picture as one, pass --map.",
                                option->name);
    return true;
}

static bool finish_maps(loader *load) {
    const char *given = bs_setting(load->settings, "name");
    const bs_art *art = load->art;
    char *file = bs_path_with_extension(art->maps.count ? bs_path_name(art->maps.at->source) : "", "");
    char *prefix = bs_symbol_from(given ? given : file);
    bool good = bs_finish_maps(&load->maps, prefix, load->art);
    free(prefix);
    free(file);
    return good;
}

static void renumber_frame(bs_frame *frame, const int32_t *numbers) {
    for (int i = 0; i < frame->width * frame->height; i++)
        if (frame->pixels[i] != BS_CLEAR)
            frame->pixels[i] = numbers[frame->pixels[i]];
}

static void renumber_pixels(bs_art *art, const int32_t *numbers) {
    BS_EACH(bs_sprite, sprite, art->sprites)
        BS_EACH(bs_frame, frame, sprite->frames)
            renumber_frame(frame, numbers);
    BS_EACH(bs_map, map, art->maps)
        BS_EACH(bs_frame, cell, map->cells)
            renumber_frame(cell, numbers);
}

static bool read_palette_options(loader *load) {
    bs_palette_request *palette = &load->palette;
    palette->fixed_path = bs_setting(load->settings, "palette");
    palette->remap = bs_setting(load->settings, "remap");
    palette->quantize = load->options.quantize;
    if (palette->remap && palette->limits->colours == BS_DIRECT_COLOUR)
        return bs_bad_usage(load->diagnostics, "--remap reorders a palette, and %s has none. Drop it.",
                            palette->limits->machine);
    if (palette->remap && palette->fixed_path)
        return bs_bad_usage(load->diagnostics,
                            "--palette fixes the order that --remap would change. Drop one.");
    return bs_setting_colour(load->settings, "background", &palette->background, load->diagnostics) &&
           bs_setting_colour(load->settings, "erase", &palette->erase, load->diagnostics) &&
           (!palette->fixed_path || bs_read_palette(palette->fixed_path, &palette->fixed, load->diagnostics));
}

bool bs_load_art(const bs_strings *paths, const bs_settings *settings, const bs_art_limits *limits,
                 bs_art *art, bs_diagnostics *diagnostics) {
    loader load = {settings, .palette.limits = limits, .art = art, .diagnostics = diagnostics};
    if (bs_setting(settings, "characters") && !bs_setting(settings, "font"))
        return bs_bad_usage(diagnostics, "--characters describes a font. Pass --font too.");
    bool good = bs_read_sheet_options(settings, &load.options, diagnostics) && read_palette_options(&load) &&
                bs_read_map_options(settings, &load.maps.options, diagnostics);
    load.maps.job = (bs_flattening){.options = &load.maps.options,
                                    .scale = load.options.scale,
                                    .channel_bits = limits->channel_bits,
                                    .census = &load.totals.census,
                                    .diagnostics = diagnostics};
    for (size_t i = 0; i < paths->count && good; i++)
        good = load_file(&load, paths->at[i], paths->count == 1 ? bs_setting(settings, "name") : NULL);
    int32_t *indices = bs_alloc(load.totals.census.sightings.count, sizeof *indices);
    good = good && bs_choose_palette(&load.palette, &load.totals.census, art, indices, diagnostics);
    if (good)
        renumber_pixels(art, indices);
    good = good && finish_maps(&load) && check_options_apply(&load);
    free(indices);
    free(load.palette.fixed.at);
    bs_census_free(&load.totals.census);
    bs_map_loader_free(&load.maps);
    return good;
}

void bs_art_reorder_palette(bs_art *art, const int32_t *new_index) {
    bs_palette_entry *old = bs_duplicate(art->palette.at, art->palette.count * sizeof *old);
    for (size_t i = 0; i < art->palette.count; i++)
        art->palette.at[new_index[i]] = old[i];
    free(old);
    renumber_pixels(art, new_index);
    art->background = art->background == BS_CLEAR ? BS_CLEAR : new_index[art->background];
    art->erase = art->erase == BS_CLEAR ? BS_CLEAR : new_index[art->erase];
}

void bs_art_free(bs_art *art) {
    BS_EACH(bs_sprite, sprite, art->sprites) {
        BS_EACH(bs_frame, frame, sprite->frames)
            free(frame->pixels);
        free(sprite->frames.at);
        free(sprite->name);
    }
    BS_EACH(bs_map, map, art->maps)
        bs_map_free(map);
    bs_tables_free(&art->tables);
    free(art->maps.at);
    free(art->sprites.at);
    free(art->palette.at);
    *art = (bs_art){0};
}

static void weigh_frame(const bs_art *art, const bs_frame *frame, int phase, int64_t *worth) {
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            int pixel = bs_frame_pixel(frame, x, y),
                partner = (x - frame->origin_x + phase) & 1 ? x - 1 : x + 1;
            bool alone = bs_frame_pixel(frame, partner, y) == BS_CLEAR && art->background == BS_CLEAR;
            if (pixel == BS_CLEAR)
                continue;
            worth[pixel] += alone ? 1000 : 1;
            if (art->erase != BS_CLEAR)
                worth[art->erase] += alone ? 1000 : 1;
        }
}

void bs_art_weigh_edges(const bs_art *art, bool aligned, int64_t *worth) {
    BS_EACH(const bs_sprite, sprite, art->sprites)
        BS_EACH(const bs_frame, frame, sprite->frames)
            for (int phase = 0; phase < (aligned ? 1 : 2); phase++)
                weigh_frame(art, frame, phase, worth);
}
