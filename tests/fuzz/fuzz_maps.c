// Any bytes, as a map or an atlas. What follows a form feed is the file "linked", which it may name as its
// tileset, template or level. "tiles.png" is a small picture, and nothing is read from the disk.
#include "art/art.h"
#include "base/file.h"
#include "fuzz.h"

static void add_picture(bs_files *files) {
    bs_picture picture = bs_picture_new(16, 8);
    for (uint32_t i = 0; i < 16 * 8; i++)
        picture.pixels[i] = i % 5 ? BS_OPAQUE | i % 7 * 0x203040 : 0;
    bs_encode_png(&picture, bs_files_add(files, "tiles.png"));
    bs_picture_free(&picture);
}

static void check_map(const bs_art *art, const bs_map *map) {
    for (size_t place = 0; place < bs_map_places(map); place++)
        if (map->grid[place] >= map->shown_cells)
            abort();
    BS_EACH(const bs_frame, cell, map->cells)
        for (int i = 0; i < cell->width * cell->height; i++)
            if ((size_t)cell->pixels[i] >= art->palette.count)
                abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const bs_art_limits limits = {.machine = "the fuzzer",
                                         .colours = BS_DIRECT_COLOUR,
                                         .channel_bits = 4,
                                         .width = 64,
                                         .height = 64,
                                         .opaque_pixels = 1 << 16,
                                         .takes_maps = true};
    const uint8_t *divider = size ? memchr(data, '\f', size) : NULL;
    size_t first = divider ? (size_t)(divider - data) : size;
    bs_file_log files = {.only_given = true};
    bs_buffer_add(bs_files_add(&files.given, "fuzz"), data, first);
    if (divider)
        bs_buffer_add(bs_files_add(&files.given, "linked"), divider + 1, size - first - 1);
    add_picture(&files.given);

    bs_diagnostics diagnostics = {.files = &files};
    bs_strings paths = {0};
    bs_settings settings = {0};
    bs_art art = {0};
    bs_strings_add(&paths, "fuzz");
    bool loaded = bs_load_art(&paths, &settings, &limits, &art, &diagnostics);
    if (loaded != (diagnostics.status == BS_OK))
        abort();
    for (size_t i = 0; loaded && i < art.maps.count; i++)
        check_map(&art, &art.maps.at[i]);
    bs_art_free(&art);
    bs_strings_free(&paths);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&files);
    return 0;
}
