// Random Tiled maps, and a plain compositor that shares nothing with the compiler's.
#pragma once

#include "support/support.h"

enum { TEST_TILES = 9, ANIMATED_TILE = 0, TEST_COLOURS = 7 };

// ANIMATED_TILE shows tiles 1, 2 and 3 for 3, 6 and 9 ticks. Tiles 4 and 5 are of one colour each.
typedef struct {
    int tile_width, tile_height, columns, rows;
    int view_width, view_height;
    uint8_t pixels[TEST_TILES][32 * 32]; // numbers for test_colour
    uint8_t grid[4096];
    int scroll_count, scrolls[8][2];
    // As a game goes on.
    int camera_x, camera_y, ticks;
} test_map;

// Gives the map random tiles and a random grid of the sizes that it has, and writes level.tmx and its
// tileset.
void make_test_map(bs_random *random, test_map *map, bool animated);

// "--view WxH --scroll DX,DY ..."
const char *test_map_options(const test_map *map);

// Moves the camera by a scroll, if that leaves the view on the map.
void scroll_test_map(test_map *map, int number);

// The number for test_colour of a pixel of the view.
int test_map_colour(const test_map *map, int x, int y);

// Holds the view, at the top left of the picture, against the compositor.
void assert_shows_test_map(const test_map *map, const bs_picture *screen, const char *name);
