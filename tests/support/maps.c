#include "support/maps.h"

static void paint_tile(bs_random *random, int tile, size_t count, uint8_t *pixels) {
    int colour = bs_random_below(random, TEST_COLOURS), run = 1 << bs_random_below(random, 5);
    bool plain = tile == 4 || tile == 5;
    for (size_t i = 0; i < count; i++) {
        if (!plain && !bs_random_below(random, run))
            colour = bs_random_below(random, TEST_COLOURS);
        pixels[i] = (uint8_t)colour;
    }
}

static void save_tileset(const test_map *map) {
    int area = map->tile_width * map->tile_height;
    bs_picture tiles = bs_picture_new(map->tile_width, map->tile_height * TEST_TILES);
    for (int i = 0; i < area * TEST_TILES; i++)
        tiles.pixels[i] = BS_OPAQUE | test_colour(map->pixels[i / area][i % area]);
    save_picture("tiles.png", &tiles);
    bs_picture_free(&tiles);
}

static void save_tmx(const test_map *map) {
    bs_buffer out = {0};
    bs_buffer_printf(&out,
                     "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>\n"
                     "<tileset firstgid='1' name='tiles' tilewidth='%d' tileheight='%d' tilecount='%d' "
                     "columns='1'>\n<image source='tiles.png'/>\n"
                     "<tile id='0'><animation><frame tileid='1' duration='50'/><frame tileid='2' "
                     "duration='100'/><frame tileid='3' duration='150'/></animation></tile>\n</tileset>\n"
                     "<layer name='ground' width='%d' height='%d'><data encoding='csv'>",
                     map->columns, map->rows, map->tile_width, map->tile_height, map->tile_width,
                     map->tile_height, TEST_TILES, map->columns, map->rows);
    for (int i = 0; i < map->columns * map->rows; i++)
        bs_buffer_printf(&out, "%s%d", i ? "," : "", map->grid[i] + 1);
    bs_buffer_printf(&out, "</data></layer>\n</map>\n");
    write_file("level.tmx", out.data, out.size);
    bs_buffer_free(&out);
}

void make_test_map(bs_random *random, test_map *map, bool animated) {
    assert_true((size_t)map->columns * (size_t)map->rows <= sizeof map->grid);
    for (int tile = 0; tile < TEST_TILES; tile++)
        paint_tile(random, tile, sizeof map->pixels[tile], map->pixels[tile]);
    for (int i = 0; i < map->columns * map->rows; i++) {
        int tile = bs_random_below(random, 2) ? 4 : bs_random_below(random, TEST_TILES);
        map->grid[i] = (uint8_t)(tile == ANIMATED_TILE && !animated ? 5 : tile);
    }
    save_tileset(map);
    save_tmx(map);
}

const char *test_map_options(const test_map *map) {
    const char *options = text("--view %dx%d", map->view_width, map->view_height);
    for (int i = 0; i < map->scroll_count; i++)
        options = text("%s --scroll %d,%d", options, map->scrolls[i][0], map->scrolls[i][1]);
    return options;
}

void scroll_test_map(test_map *map, int number) {
    int x = map->camera_x + map->scrolls[number][0], y = map->camera_y + map->scrolls[number][1];
    if (x < 0 || x + map->view_width > map->columns * map->tile_width || y < 0 ||
        y + map->view_height > map->rows * map->tile_height)
        return;
    map->camera_x = x;
    map->camera_y = y;
}

int test_map_colour(const test_map *map, int x, int y) {
    x += map->camera_x;
    y += map->camera_y;
    int tile = map->grid[y / map->tile_height * map->columns + x / map->tile_width], time = map->ticks % 18;
    if (tile == ANIMATED_TILE)
        tile = time < 3 ? 1 : time < 9 ? 2 : 3;
    return map->pixels[tile][y % map->tile_height * map->tile_width + x % map->tile_width];
}

// Machines keep at least four bits of a channel.
void assert_shows_test_map(const test_map *map, const bs_picture *screen, const char *name) {
    bs_picture expected = bs_picture_new(map->view_width, map->view_height);
    bs_picture shown = bs_picture_new(map->view_width, map->view_height);
    for (int y = 0; y < map->view_height; y++)
        for (int x = 0; x < map->view_width; x++) {
            expected.pixels[y * map->view_width + x] = BS_OPAQUE | test_colour(test_map_colour(map, x, y));
            shown.pixels[y * map->view_width + x] = screen->pixels[y * screen->width + x];
        }
    assert_same_picture(&expected, &shown, name, 8);
    bs_picture_free(&expected);
    bs_picture_free(&shown);
}
