#include "art/map/picture_map.h"

static int32_t count_pixel(const bs_picture *picture, const bs_map *map, int x, int y, int channel_bits,
                           bs_census *census) {
    x = BS_MIN(x, picture->width - 1);
    y = BS_MIN(y, picture->height - 1);
    size_t at = (size_t)y * (size_t)picture->width + (size_t)x;
    bool opaque = picture->pixels[at] >> 31;
    uint32_t rgb = opaque ? picture->pixels[at] & BS_RGB : 0;
    return bs_census_add(
        census, &(bs_sighting){.rgb = bs_reduce_colour(rgb, channel_bits),
                               .index = opaque && picture->indices ? picture->indices[at] : BS_NO_INDEX,
                               .original = rgb,
                               .pixels = 1,
                               .source = map->source,
                               .frame = -1,
                               .x = x,
                               .y = y});
}

bool bs_cut_map(const bs_picture *picture, const int cell[2], int channel_bits, bs_census *census,
                bs_map *map, bs_diagnostics *diagnostics) {
    map->width = picture->width;
    map->height = picture->height;
    map->cell_width = cell[0];
    map->cell_height = cell[1];
    map->columns = (map->width + cell[0] - 1) / cell[0];
    map->rows = (map->height + cell[1] - 1) / cell[1];
    map->grid = bs_alloc((size_t)map->columns * (size_t)map->rows, sizeof *map->grid);
    size_t area = (size_t)cell[0] * (size_t)cell[1];
    for (int place = 0; place < map->columns * map->rows; place++) {
        int32_t *pixels = bs_alloc(area, sizeof *pixels);
        for (int i = 0; i < (int)area; i++)
            pixels[i] = count_pixel(picture, map, place % map->columns * cell[0] + i % cell[0],
                                    place / map->columns * cell[1] + i / cell[0], channel_bits, census);
        size_t number = 0;
        while (number < map->cells.count &&
               memcmp(map->cells.at[number].pixels, pixels, area * sizeof *pixels) != 0)
            number++;
        if (number < map->cells.count)
            free(pixels);
        else
            *BS_APPEND(map->cells) = (bs_frame){cell[0], cell[1], .pixels = pixels};
        if (map->cells.count > BS_MOST_CELLS)
            return bs_bad_input(diagnostics, "%s: has over %d different cells. Split it.", map->source,
                                BS_MOST_CELLS);
        map->grid[place] = (uint16_t)number;
    }
    map->shown_cells = map->cells.count;
    return true;
}
