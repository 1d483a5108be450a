// What the tests and the bot know of Girders.
#pragma once

#include "player/replay.h"
#include "support/bare_vectrex.h"

#define GIRDERS_IMAGE BUILD_DIR "/games/girders/girders.vec"

// As games/girders/variables.inc has them.
enum { STOP_X, STOP_Y, STOP_SLOPE = 3, STOP_KIND, STOP_LINK, STOP_ACROSS = 7, STOP = 9, MOST_STOPS = 64 };
enum { LEFT_END = 1, RIGHT_END = 2, FOOT = 4, HEAD = 8, BROKEN = 16 };
enum {
    MOVER_STEP,
    MOVER_THINK = 2,
    MOVER_X = 4,
    MOVER_Y = 6,
    MOVER_DX = 8,
    MOVER = 18,
    BARRELS = 6,
    FLAMES = 3
};
enum { WALKING, CLIMBING = 2, FLYING = 4 };
enum { PLAYING, RESCUED, STRUCK, BURNT, SEIZED, FALLEN, TIMED_OUT };
enum {
    TITLE_SCREEN,
    LEVEL_SCREEN,
    PLAY_SCREEN,
    PAUSE_SCREEN,
    DEATH_SCREEN,
    RESCUE_SCREEN,
    ENDING_SCREEN,
    GAME_OVER_SCREEN,
    MISTAKE_SCREEN
};

int girders_score(const bare_vectrex *game);

// How many of the barrels or flames are about.
int girders_movers(const bare_vectrex *game, const char *symbol, int slots);

// Every figure is on the screen: all the barrels and flames, and both hammers.
bool girders_is_crowded(const bare_vectrex *game);
