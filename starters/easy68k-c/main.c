// A saucer over the hills. The arrow keys push it, and each bounce off an edge scores a point.
// This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD
#include "easy68k/display.h"
#include "easy68k/frame.h"
#include "easy68k/sound.h"
#include "fixed.h"

// The build makes these from the [art] sections of blitsmith.ini, and from sounds.score.
#include "ship.h"
#include "sky.h"
#include "sounds.h"

#define PUSH KIT_FIX16(0.15)
#define TOP_SPEED KIT_FIX16(8)

enum { SKY_TOP = 72 }; // the score is above it

// Positions and speeds have 16 bits of fraction, so that slow motion needs no floating point.
typedef struct {
    kit_fix16 position, speed, least, most;
} axis;

static axis across = {KIT_FIX16(288), KIT_FIX16(3), 0, KIT_FIX16(KIT_WIDTH - ship_width)};
static axis down = {KIT_FIX16(160), KIT_FIX16(1.5), KIT_FIX16(SKY_TOP), KIT_FIX16(KIT_HEIGHT - ship_height)};

static kit_display display = {.x = 20,
                              .y = 14,
                              .digits = 4,
                              .size = 22,
                              .thickness = 5,
                              .lit = KIT_RGB(0x60F080),
                              .unlit = KIT_RGB(0x102020)};
static uint16_t score;

static void move(axis *along, unsigned back_key, unsigned forward_key) {
    if (kit_input.held & back_key)
        along->speed -= PUSH;
    if (kit_input.held & forward_key)
        along->speed += PUSH;
    along->speed = kit_clamp(along->speed, -TOP_SPEED, TOP_SPEED);
    along->position += along->speed;
    if (along->position < along->least || along->position > along->most) {
        along->position -= along->speed;
        along->speed = -along->speed;
        score++;
        kit_play(&sound_bounce);
    }
}

int main(void) {
    kit_start(2); // hundredths of a second a frame
    kit_load_sounds(all_sounds);
    sky_draw();
    kit_display_draw(&display, score);

    // Once a frame: draw, show, put the sky back where the ship was, and move. Escape ends the game.
    for (unsigned frame = 0; !(kit_input.pressed & KIT_ESCAPE); frame++) {
        int x = kit_fix16_whole(across.position), y = kit_fix16_whole(down.position);
        ship_draw_table[frame / 16 % ship_frames](x, y);
        kit_display_show(&display, score);
        kit_frame();
        sky_restore(x, y, ship_width, ship_height);
        move(&across, KIT_LEFT, KIT_RIGHT);
        move(&down, KIT_UP, KIT_DOWN);
    }
    return 0;
}
