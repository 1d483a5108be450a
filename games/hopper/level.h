// What does not change in a level, as levels.txt gives it.
#pragma once

#include <stdbool.h>

// The map is as tall as the screen. Its top row is behind the status bar, and is a ceiling.
enum { TILE = 8, ROWS = 20, SCREEN_COLUMNS = 30, MOST_COLUMNS = 128, LONGEST_NAME = 20, LONGEST_HINT = 39 };
enum { WALL = '#', LEDGE = '=', SPIKES = '^', ORNAMENT = ',', TURN = ':', AIR = ' ' };

typedef enum { MEADOW, DUNES, CAVE, PEAKS, VOLCANO, HIVE, THEMES } level_theme;

typedef struct {
    int columns;
    char map[ROWS][MOST_COLUMNS];
    char name[LONGEST_NAME + 1], hint[LONGEST_HINT + 1];
    char trail[LONGEST_NAME + 1]; // the Tiled map that trails.c must fill `map` from, or ""
    level_theme theme;
} level_plan;

extern level_plan level;

int count_levels(const char *text);
void read_level(const char *text, int number);

// At a pixel. The sides are walls, and there is nothing below.
static inline int cell_at(int x, int y) {
    if (x < 0 || x >= level.columns * TILE || y < TILE)
        return WALL;
    return y < ROWS * TILE ? level.map[(unsigned)y / TILE][(unsigned)x / TILE] : AIR;
}
