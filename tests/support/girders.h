// Girders on a bare console with no screen or speaker: several times as quick as the whole machine, and a
// plain copy of the structure is a saved state.
#pragma once

#include "machines/symbols.h"
#include "machines/vectrex/rules.h"
#include "player/replay.h"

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

typedef struct {
    bs_vectrex_console console;
    bs_vectrex_checker checker;
    bs_symbols symbols;
    uint16_t mark, lowest_stack;
    uint16_t shielded;    // the address of `outcome`, to make barrels and flames harmless; or 0
    long work, most_work; // of the last pass, and of any that was not loading
} girders;

// At the start of its first frame.
girders *start_girders(const char *image);
void stop_girders(girders *game);
void girders_frame(girders *game, const bs_input *input);

int girders_address(const girders *game, const char *symbol);
int girders_byte(const girders *game, int address); // signed
int girders_word(const girders *game, int address);
int girders_variable(const girders *game, const char *symbol); // a signed byte
void girders_set(girders *game, int address, int byte);
int girders_score(const girders *game);

// How many of the barrels or flames are about.
int girders_movers(const girders *game, const char *symbol, int slots);

// Every figure is on the screen: all the barrels and flames, and both hammers.
bool girders_is_crowded(const girders *game);
