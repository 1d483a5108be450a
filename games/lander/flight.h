// How the craft moves and lands. Nothing here draws.
#pragma once

#include "easy68k/tiles.h"
#include "fixed.h"

enum { FRAME_TICKS = 2, FRAMES_A_SECOND = 50 };
enum { SKY_TOP = 64, CRAFT_WIDTH = 40, CRAFT_HEIGHT = 34 };
enum { START_X = 48, START_Y = SKY_TOP + 16, FULL_TANK = 1500 };
enum { SAFE_SIDEWAYS = 20, SAFE_FALL = 40 }; // pixels a second

// Bits for the engines.
enum { LIFT = 1, PUSH_LEFT = 2, PUSH_RIGHT = 4 };

typedef enum { FLYING, ON_YELLOW, ON_GREEN, TOO_FAST, OFF_THE_PAD, LOST } flight_outcome;

typedef struct {
    kit_fix16 x, y;   // of the top left corner
    kit_fix16 dx, dy; // pixels a frame
    int16_t fuel;
    uint16_t burning;
} craft_state;

// False if there is ground where the craft starts.
bool begin_flight(craft_state *craft, const kit_tiles *ground);

// One frame. The craft stops against whatever it meets on the way, however fast it goes.
flight_outcome fly(craft_state *craft, const kit_tiles *ground, unsigned engines);

// In pixels a second, without its sign.
static inline uint16_t shown_speed(kit_fix16 speed) {
    return (uint16_t)kit_fix16_whole(kit_fix16_times(kit_abs(speed), KIT_FIX16(FRAMES_A_SECOND)));
}
