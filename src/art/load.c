// Reads the files of a call. Their pixels are first counted in one census, and hold its numbers; once a
// palette has been chosen for all that it found, they become indices.
#include "art/animation.h"
#include "art/atlas.h"
#include "art/dither.h"
#include "art/line_palettes.h"
#include "art/map/loader.h"
#include "art/palette.h"
#include "art/resize.h"
#include "art/sheet.h"
#include "art/transparency.h"
#include "base/file.h"
#include "base/text.h"

// Those before "for" can be given to one file through it.
const bs_option bs_art_options[] = {
    {"frame", "WxH", "cut each picture into frames of this size"},
    {"grid", "CxR", "cut it into this many columns and rows of frames"},
    {"margin", "N", "pixels round the sheet's edge"},
    {"spacing", "N", "pixels between frames"},
    {"crop", "X,Y,W,H", "use only this part of each picture; several are a sprite each", BS_REPEATED},
    {"islands", NULL, "make a sprite of each separate patch of art"},
    {"slices", NULL, "make a sprite of each of Aseprite's slices"},
    {"origin", "X,Y", "the pixel that a position refers to; or centre, bottom or pivot"},
    {"flip", "h,v", "mirror the art: across, down, or both", BS_LIST},
    {"also-flip", "h,v,hv", "add mirrored copies, named NAME_h and so on", BS_LIST},
    {"resize", "WxH", "bring each frame to this size; a 0 keeps its shape"},
    {"scale", "N", "enlarge the art N times"},
    {"transparent", "COLOUR", "a colour or index to leave undrawn; none keeps magenta", BS_REPEATED},
    {"for", "'FILES KEY=VALUE...'", "give some files their own name, frame and so on", BS_REPEATED},
    {"palette", "FILE", "fix the palette: GPL, JASC, RIFF, Adobe, hex or a picture"},
    {"remap", NULL, "reorder even an indexed file's palette for speed"},
    {"quantize", NULL, "reduce too many colours, and round partial alpha"},
    {"colours", "N", "reduce the art to this many colours"},
    {"dither", NULL, "mix the colours that there are, to stand for those that are lost"},
    {"background", "COLOUR", "promise that sprites are drawn on this colour"},
    {"erase", "COLOUR", "add routines that erase to this colour"},
    {"font", NULL, "the frames are glyphs: add routines that print text"},
    {"ink", NULL, "add a routine that prints in a colour given at run time"},
    {"characters", "TEXT", "what the glyphs stand for (ASCII, from the space)"},
    {0},
};

enum { MOST_COLOURS = 256 };

typedef struct {
    const bs_settings *settings;
    const bs_art_limits *limits;
    bs_sheet_totals totals;
    bs_palette_request palette;
    bool has_suggestion;
    bs_map_loader maps;
    bs_art *art;
    bs_diagnostics *diagnostics;
    // The file in hand.
    const char *path;
    bs_sheet_options options;
} loader;

bool bs_art_has_name(const bs_art *art, const char *name) {
    BS_EACH(const bs_sprite, sprite, art->sprites)
        if (bs_equal_ignoring_case(sprite->name, name))
            return true;
    BS_EACH(const bs_map, map, art->maps)
        if (bs_equal_ignoring_case(map->name, name))
            return true;
    return false;
}

// The file's name or the one given, and then the part's, if it has one. Newly allocated.
static char *stem_for(const loader *load, const char *part) {
    char *file = bs_path_with_extension(bs_path_name(load->path), "");
    char *whole = bs_symbol_from(load->options.name ? load->options.name : file);
    // Behind a letter, so that a part which begins with a digit is left as it is.
    char *lettered = bs_format("x %s", part), *ending = bs_symbol_from(lettered);
    char *stem = bs_format("%s%s", whole, ending + 1);
    free(ending);
    free(lettered);
    free(whole);
    free(file);
    return stem;
}

static char *choose_name(const loader *load, const char *stem, const char *suffix) {
    char *name = bs_format("%s%s", stem, suffix);
    int number = 1;
    while (bs_art_has_name(load->art, name)) {
        free(name);
        // After a few tries it jumps to a number that is likely to be free.
        number = number == 99 ? 100 + (int)(load->art->sprites.count + load->art->maps.count) : number + 1;
        name = bs_format("%s_no%d%s", stem, number, suffix);
    }
    if (number > 1)
        bs_warn(load->diagnostics, "%s: an earlier file has the same name, so its symbols begin with %s.",
                load->path, name);
    return name;
}

static void suggest_palette(loader *load, const bs_picture *picture) {
    for (int i = 0; i < picture->palette_size && !load->has_suggestion; i++)
        load->palette.suggested[i] = BS_OPAQUE | picture->palette[i];
    load->has_suggestion |= picture->indices != NULL;
}

static bs_sheet sheet_of(const loader *load, const bs_picture *picture) {
    return (bs_sheet){.source = load->path,
                      .picture = picture,
                      .options = &load->options,
                      .limits = load->limits,
                      .diagnostics = load->diagnostics};
}

// The sprite, and its mirrored copies.
static bool add_sprite(loader *load, const bs_sheet *sheet, const bs_layout *layout, const char *stem) {
    static const char *const suffixes[] = {"", "_h", "_v", "_hv"};
    for (unsigned flip = 0; flip < BS_COUNT(suffixes); flip++) {
        if (flip && !(load->options.also_flip >> flip & 1))
            continue;
        char *name = choose_name(load, stem, suffixes[flip]);
        bs_sprite *sprite = BS_APPEND(load->art->sprites);
        *sprite = (bs_sprite){.name = name, .source = load->path};
        if (!bs_cut_sheet(sheet, layout, flip, &load->totals, sprite) ||
            (!flip && !bs_add_position_tables(sheet, layout, name, &load->art->tables)))
            return false;
    }
    return true;
}

// `part` is the picture's name within an atlas, or "".
static bool load_sprites(loader *load, const bs_picture *picture, const char *part) {
    bs_sheet sheet = sheet_of(load, picture);
    bs_layouts layouts = {0};
    size_t first = load->art->sprites.count;
    suggest_palette(load, picture);
    bool good = bs_lay_out(&sheet, &layouts);
    for (size_t i = 0; i < layouts.count && good; i++) {
        char *parts = bs_format("%s %s", part, layouts.at[i].name), *stem = stem_for(load, parts);
        good = add_sprite(load, &sheet, &layouts.at[i], stem);
        free(stem);
        free(parts);
    }
    if (good) {
        char *stem = stem_for(load, part);
        good = bs_add_timing_tables(&sheet, *layouts.at->name ? stem : load->art->sprites.at[first].name,
                                    (int)layouts.at->pieces.count / picture->frames, &load->art->tables);
        free(stem);
    }
    bs_layouts_free(&layouts);
    return good;
}

static bool load_atlas(loader *load, const bs_document *document) {
    bs_atlas atlas = {0};
    bool good = bs_read_atlas(document, &atlas);
    BS_EACH(bs_atlas_sprite, sprite, atlas)
        good = good &&
               bs_apply_colour_keys(load->path, &load->options, &sprite->picture, load->diagnostics) &&
               load_sprites(load, &sprite->picture, sprite->name);
    bs_atlas_free(&atlas);
    return good;
}

// What shows where a map has nothing: --background, or black.
static uint32_t colour_behind_maps(const loader *load) {
    const bs_palette_request *palette = &load->palette;
    uint32_t value = palette->background.value;
    if (palette->background.form != BS_BY_INDEX)
        return value;
    return value < palette->fixed.colours.count ? palette->fixed.colours.at[value]
                                                : palette->suggested[value];
}

// A file's only level has the file's name, and several have their own.
static bool add_levels(loader *load, const bs_world *world) {
    if (!world)
        return false;
    // An editor draws magenta as it does any colour, so there is no key unless the user names one.
    for (size_t i = 0; i < world->pictures.count; i++) {
        if (load->options.transparent.count &&
            !bs_apply_colour_keys(load->path, &load->options, world->pictures.at[i], load->diagnostics))
            return false;
        suggest_palette(load, world->pictures.at[i]);
    }
    load->maps.job.background = colour_behind_maps(load);
    load->maps.job.scale = load->options.scale;
    BS_EACH(const bs_world_level, level, world->levels) {
        bool several = world->levels.count > 1;
        char *stem = several && !load->options.name ? bs_symbol_from(level->name)
                                                    : stem_for(load, several ? level->name : "");
        char *name = choose_name(load, stem, "");
        free(stem);
        if (!bs_add_map(&load->maps, world, level, name, load->art))
            return false;
    }
    return true;
}

static bool resize_map(loader *load, bs_picture *picture, bs_box *part) {
    int size[2];
    bs_resized_size(bs_box_width(*part), bs_box_height(*part), load->options.resize, size);
    if ((uint64_t)size[0] * (uint64_t)size[1] * (uint64_t)picture->frames > BS_MOST_PIXELS)
        return bs_bad_usage(load->diagnostics, "--resize takes %s over the limit of 64 million pixels.",
                            load->path);
    // A key must go before it is mixed with its neighbours.
    if (load->options.transparent.count &&
        !bs_apply_colour_keys(load->path, &load->options, picture, load->diagnostics))
        return false;
    load->options.transparent.count = 0;
    bs_picture resized = bs_resample(picture, 0, picture->frames, *part, *part, size);
    resized.durations = picture->durations;
    picture->durations = NULL;
    bs_picture_free(picture);
    *picture = resized;
    *part = bs_box_at(0, 0, size[0], size[1]);
    return true;
}

static bool load_picture_as_map(loader *load, bs_picture *picture) {
    const bs_sheet_options *options = &load->options;
    bs_sheet sheet = sheet_of(load, picture);
    bs_box part;
    if (options->crops.count > 1)
        return bs_bad_usage(load->diagnostics, "A map is one part of its picture. Give --crop once.");
    return bs_crop_box(&sheet, options->crops.at, &part) &&
           (!(options->resize[0] || options->resize[1]) || resize_map(load, picture, &part)) &&
           add_levels(load, bs_read_map_picture(&load->maps, load->path, picture, part));
}

static bool load_picture_as_sprites(loader *load, bs_picture *picture) {
    if (!bs_apply_colour_keys(load->path, &load->options, picture, load->diagnostics))
        return false;
    bs_suggest_colour_key(load->path, &load->options, picture, load->diagnostics);
    return load_sprites(load, picture, "");
}

static bool load_picture(loader *load, const bs_buffer *file) {
    bs_picture picture;
    bool good = bs_decode_picture(load->path, file->data, file->size, &picture, load->diagnostics) &&
                (load->maps.options.pictures_are_maps ? load_picture_as_map(load, &picture)
                                                      : load_picture_as_sprites(load, &picture));
    bs_picture_free(&picture);
    return good;
}

static bool load_parsed(loader *load, const bs_document *document) {
    if (bs_is_atlas(document->root))
        return load_atlas(load, document);
    if (bs_is_map_document(document->root) && load->limits->takes_maps)
        return add_levels(load, bs_read_map_document(&load->maps, load->path, document));
    if (bs_is_map_document(document->root))
        return bs_refuse(document, "is a map, and maps cannot be compiled for %s.", load->limits->machine);
    const char *type = bs_get_text(document->root, "type");
    if (strcmp(type, "svg") == 0)
        return bs_refuse(document, "is an SVG drawing, and %s takes pixels. Export it as a PNG.",
                         load->limits->machine);
    if (strcmp(type, "plist") == 0)
        return bs_refuse(document, "is a property list. If it is an atlas, export that as JSON or XML.");
    return bs_refuse(document, "is JSON or XML, but neither an atlas nor a map from Tiled or LDtk.");
}

static bool load_document(loader *load, bs_buffer *file) {
    bs_document document;
    bool good =
        bs_parse_document(load->path, file, &document, load->diagnostics) && load_parsed(load, &document);
    bs_document_free(&document);
    return good;
}

static bool load_file(loader *load, const char *path, bool only_file) {
    bs_buffer file = {0};
    load->path = path;
    bool good = bs_read_sheet_options(load->settings, path, only_file, &load->options, load->diagnostics) &&
                bs_read_file(path, BS_MAX_PICTURE_BYTES, &file, load->diagnostics);
    if (good && !bs_is_picture(file.data, file.size) && bs_is_document(&file))
        good = load_document(load, &file);
    else if (good)
        good = load_picture(load, &file);
    bs_sheet_options_free(&load->options);
    bs_buffer_free(&file);
    return good;
}

// An option that nothing in the call can use would be dropped in silence.
static bool check_options_apply(const loader *load) {
    enum { FOR_PICTURES = 2 }; // the last so many, which --map takes too
    static const char *const for_sprites[] = {"frame", "grid",      "islands", "slices", "origin",
                                              "flip",  "also-flip", "font",    "crop",   "resize"};
    size_t count = BS_COUNT(for_sprites) - (load->maps.options.pictures_are_maps ? FOR_PICTURES : 0);
    for (size_t i = 0; i < count && !load->art->sprites.count; i++)
        if (bs_setting(load->settings, for_sprites[i]))
            return bs_bad_usage(load->diagnostics, "--%s is for sprites, and there are only maps here. %s",
                                for_sprites[i], i ? "Drop it." : "The size of a map's cells is --cell.");
    if (load->maps.options.pictures_are_maps && !load->art->maps.count)
        return bs_bad_usage(load->diagnostics, "--map takes pictures, and an atlas holds sprites. Drop it.");
    for (const bs_option *option = bs_map_reading_options; option->name && !load->art->maps.count; option++)
        if (bs_setting(load->settings, option->name) && strcmp(option->name, "level") != 0)
            return bs_bad_usage(load->diagnostics, "--%s is for maps. To take a picture as one, pass --map.",
                                option->name);
    return true;
}

static bool finish_maps(loader *load) {
    bs_art *art = load->art;
    if (art->maps.count) {
        const char *given = bs_setting(load->settings, "name");
        char *file = bs_path_with_extension(bs_path_name(art->maps.at->source), "");
        art->set_name = bs_symbol_from(given ? given : file);
        free(file);
    }
    return bs_finish_maps(&load->maps, art->set_name, art);
}

static bool read_palette_options(loader *load) {
    bs_palette_request *palette = &load->palette;
    const bs_art_limits *limits = load->limits;
    bool dither = bs_setting(load->settings, "dither");
    palette->fixed_path = bs_setting(load->settings, "palette");
    palette->remap = bs_setting(load->settings, "remap");
    if (!bs_setting_number(load->settings, "colours", 1, limits->colours ? limits->colours : MOST_COLOURS,
                           &palette->most_colours, load->diagnostics))
        return false;
    palette->quantize = bs_setting(load->settings, "quantize") || palette->most_colours || dither;
    load->totals.census.by_original = dither;
    if (palette->remap && limits->colours == BS_DIRECT_COLOUR)
        return bs_bad_usage(load->diagnostics, "--remap reorders a palette, and %s has none. Drop it.",
                            limits->machine);
    if (palette->remap && palette->fixed_path)
        return bs_bad_usage(load->diagnostics,
                            "--palette fixes the order that --remap would change. Drop one.");
    if (palette->most_colours && palette->fixed_path)
        return bs_bad_usage(load->diagnostics,
                            "--palette fixes the colours that --colours would choose. Drop one.");
    if (dither && limits->channel_bits == 8 && !palette->most_colours && !palette->fixed_path)
        return bs_bad_usage(load->diagnostics,
                            "%s has every colour, so --dither needs --colours or --palette.",
                            limits->machine);
    return bs_setting_colour(load->settings, "background", &palette->background, load->diagnostics) &&
           bs_setting_colour(load->settings, "erase", &palette->erase, load->diagnostics) &&
           (!palette->fixed_path || bs_read_palette(palette->fixed_path, &palette->fixed, load->diagnostics));
}

static bool choose_colours(loader *load) {
    bs_census *census = &load->totals.census;
    if (load->limits->line_palettes)
        return bs_choose_line_palettes(census, load->limits, load->palette.quantize, load->art,
                                       load->diagnostics);
    int32_t *indices = bs_alloc(census->sightings.count, sizeof *indices);
    bool chosen = bs_choose_palette(&load->palette, census, load->art, indices, load->diagnostics);
    bool is_limited = load->limits->colours || load->palette.most_colours || load->palette.fixed_path;
    if (chosen && census->by_original)
        bs_dither(load->art, census, is_limited ? 0 : load->limits->channel_bits);
    else if (chosen)
        bs_art_renumber(load->art, indices);
    free(indices);
    return chosen;
}

bool bs_load_art(const bs_strings *paths, const bs_settings *settings, const bs_art_limits *limits,
                 bs_art *art, bs_diagnostics *diagnostics) {
    if (bs_setting(settings, "characters") && !bs_setting(settings, "font"))
        return bs_bad_usage(diagnostics, "--characters describes a font. Pass --font too.");
    if (bs_setting(settings, "ink") && (!bs_setting(settings, "font") || bs_setting(settings, "no-draw")))
        return bs_bad_usage(diagnostics,
                            "--ink goes with a font's routines that draw. Pass --font, and not --no-draw.");
    loader load = {.settings = settings,
                   .limits = limits,
                   .palette.limits = limits,
                   .art = art,
                   .diagnostics = diagnostics};
    load.maps.job = (bs_flattening){.options = &load.maps.options,
                                    .channel_bits = limits->channel_bits,
                                    .census = &load.totals.census,
                                    .diagnostics = diagnostics};
    bool good = read_palette_options(&load) &&
                bs_read_map_options(settings, &load.maps.options, diagnostics) &&
                bs_check_patterns(settings, paths, diagnostics);
    for (size_t i = 0; i < paths->count && good; i++)
        good = load_file(&load, paths->at[i], paths->count == 1);
    good = good && choose_colours(&load) && finish_maps(&load) && check_options_apply(&load);
    bs_palette_file_free(&load.palette.fixed);
    bs_census_free(&load.totals.census);
    bs_map_loader_free(&load.maps);
    return good;
}
