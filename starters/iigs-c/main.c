// A ship over the moon. The arrow keys push it, and it bounces off the edges with a sound.
// This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD
#include "iigs/kit.h"

extern const char ship_pictures[], star_pictures[]; // from pictures.s
extern const char sound_bounce[];                   // from sounds.score

#define GROUND 0 // its place in kit_printers
#define GROUND_TOP 160
#define STARS 12

// Positions and speeds are in sixteenths of a pixel, so that slow motion needs no fractions.
#define PIXEL 16
#define PUSH 2
#define TOP_SPEED (3 * PIXEL)

typedef struct {
    int position, speed, least, most;
} axis;

// The kit erases to black, so the ship stays above the ground.
static axis across = {160 * PIXEL, 20, 12 * PIXEL, 308 * PIXEL};
static axis down = {40 * PIXEL, 14, 7 * PIXEL, (GROUND_TOP - KIT_FIELD_TOP - 7) * PIXEL};

static unsigned star_x[STARS];
static unsigned char star_y[STARS];

static void move(axis *along, unsigned char back_key, unsigned char forward_key) {
    if (kit_key_down == back_key && along->speed > -TOP_SPEED)
        along->speed -= PUSH;
    if (kit_key_down == forward_key && along->speed < TOP_SPEED)
        along->speed += PUSH;
    along->position += along->speed;
    if (along->position < along->least || along->position > along->most) {
        along->position -= along->speed;
        along->speed = -along->speed;
        kit_play(0, sound_bounce);
    }
}

int main(void) {
    unsigned char i, frame = 0;
    for (i = 0; i < STARS; i++) {
        star_x[i] = 8 + i * 26;
        star_y[i] = 4 + (kit_random() & 127);
    }
    kit_print(GROUND, 0, GROUND_TOP, "");
    kit_show();

    // Once a frame: move, list what is to be seen, and let the kit draw it behind the beam.
    for (;;) {
        move(&across, KIT_KEY_LEFT, KIT_KEY_RIGHT);
        move(&down, KIT_KEY_UP, KIT_KEY_DOWN);
        frame = frame == 3 * 8 - 1 ? 0 : frame + 1;
        for (i = 0; i < STARS; i++)
            kit_place(KIT_PICTURE(star_pictures, 0), star_x[i], star_y[i]);
        kit_place(KIT_PICTURE(ship_pictures, frame / 8), (unsigned)across.position / PIXEL,
                  (unsigned char)((unsigned)down.position / PIXEL));
        kit_frame();
    }
    return 0; // never reached, but cc65 asks for it
}
