#include "support/loaded_art.h"

#include "base/tree.h"
#include "support/options.h"

bs_art loaded;
bs_diagnostics load_diagnostics;
static bs_strings inputs;

const bs_art_limits true_colour = {.machine = "this machine",
                                   .colours = BS_DIRECT_COLOUR,
                                   .channel_bits = 8,
                                   .width = 640,
                                   .height = 480,
                                   .opaque_pixels = 1 << 22,
                                   .takes_maps = true};
const bs_art_limits sixteen_colours = {.machine = "the IIGS",
                                       .colours = 16,
                                       .channel_bits = 4,
                                       .width = 320,
                                       .height = 200,
                                       .opaque_pixels = 1 << 20,
                                       .takes_maps = true};

void forget_art(void) {
    bs_art_free(&loaded);
    bs_diagnostics_free(&load_diagnostics);
    bs_strings_free(&inputs);
}

// The fuzzers start from the small files that the tests read.
static void keep_as_seed(const char *path) {
    bs_buffer file = bs_contents_of(path, 8192);
    bs_diagnostics ignored = {0};
    if (file.size && bs_make_folder(BUILD_DIR "/seeds", &ignored))
        write_file(text("%s/seeds/art-%08x", BUILD_DIR, (uint32_t)bs_hash(0, file.data, file.size)),
                   file.data, file.size);
    bs_diagnostics_free(&ignored);
    bs_buffer_free(&file);
}

static bool try_to_load(const bs_art_limits *limits, const char *words) {
    bs_settings settings = {0};
    forget_art();
    parse_words(words, &settings, &inputs);
    keep_as_seed(inputs.at[0]);
    bool good = bs_load_art(&inputs, &settings, limits, &loaded, &load_diagnostics);
    bs_settings_free(&settings);
    assert_int_equal(good, load_diagnostics.status == BS_OK);
    return good;
}

void load_art(const bs_art_limits *limits, const char *words) {
    if (!try_to_load(limits, words))
        fail_msg("%s", load_diagnostics.error);
}

void expect_refusal(const bs_art_limits *limits, const char *words, const char *message) {
    if (try_to_load(limits, words))
        fail_msg("%s was not refused", words);
    assert_contains(load_diagnostics.error, message);
}

static char digit_of(int32_t pixel) {
    return ".0123456789ABCDEF"[pixel == BS_CLEAR ? 0 : 1 + (loaded.palette.at[pixel].rgb >> 20)];
}

const char *frame_rows(const bs_frame *frame) {
    char *rows = text("%*s", (frame->width + 1) * frame->height - 1, "");
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            rows[y * (frame->width + 1) + x] = digit_of(bs_frame_pixel(frame, x, y));
    return rows;
}

const char *map_rows(const bs_map *map) {
    char *rows = text("%*s", (map->width + 1) * map->height - 1, "");
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            rows[y * (map->width + 1) + x] = digit_of(bs_map_pixel(map, x, y));
    return rows;
}

bs_picture picture_of_map(const bs_map *map) {
    bs_picture picture = bs_picture_new(map->width, map->height);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            picture.pixels[y * map->width + x] = BS_OPAQUE | loaded.palette.at[bs_map_pixel(map, x, y)].rgb;
    return picture;
}

int32_t constant_named(const char *name) {
    BS_EACH(const bs_constant, constant, loaded.tables.constants)
        if (strcmp(constant->name, name) == 0)
            return constant->value;
    fail_msg("there is no constant %s", name);
    abort();
}

const bs_table *table_named(const char *name) {
    BS_EACH(const bs_table, table, loaded.tables.tables)
        if (strcmp(table->name, name) == 0)
            return table;
    fail_msg("there is no table %s", name);
    abort();
}

const char *table_text(const char *name) {
    const bs_table *table = table_named(name);
    bs_buffer words = {0};
    BS_EACH(const int32_t, value, table->values)
        bs_buffer_printf(&words, "%s%d", words.size ? " " : "", *value);
    const char *result = text("%s", bs_buffer_text(&words));
    bs_buffer_free(&words);
    return result;
}
