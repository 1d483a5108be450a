// A balloon over the hills. The arrow keys push it, and it bounces off the edges with a sound.
// This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD
#include "fixed.h"
#include "gba/kit.h"
#include "text.h"

// The build makes these from art/ and sounds.score.
#include "balloon.h"
#include "hills.h"
#include "sounds.h"

#define SKY KIT_RGB(12, 22, 31)
#define WHITE KIT_RGB(31, 31, 31)

// Positions and speeds are in 256ths of a pixel, so that slow motion needs no floating point.
enum { PIXEL = 256, PUSH = 16, TOP_SPEED = 3 * PIXEL };

typedef struct {
    int position, speed, least, most;
} axis;

static axis across = {120 * PIXEL, 300, 8 * PIXEL, 232 * PIXEL};
static axis down = {60 * PIXEL, 200, 12 * PIXEL, 148 * PIXEL};
static uint16_t bounces;

static const kit_sprite balloon = {KIT_SPRITE(balloon)};

// What seldom changes is drawn on the backdrop, and the kit is told where.
static void show_bounces(void) {
    char digits[KIT_DIGITS_SIZE];
    kit_fill(58, 4, 5 * KIT_LETTER_WIDTH, KIT_LETTER_HEIGHT, SKY);
    kit_print(58, 4, WHITE, kit_decimal(bounces, digits));
    kit_backdrop_changed(kit_box_at(58, 4, 5 * KIT_LETTER_WIDTH, KIT_LETTER_HEIGHT));
}

static void move(axis *along, int back_key, int forward_key) {
    if (kit_input.held & back_key)
        along->speed -= PUSH;
    if (kit_input.held & forward_key)
        along->speed += PUSH;
    along->speed = kit_clamp(along->speed, -TOP_SPEED, TOP_SPEED);
    along->position += along->speed;
    if (along->position < along->least || along->position > along->most) {
        along->position -= along->speed;
        along->speed = -along->speed;
        bounces++;
        show_bounces();
        kit_play(&sound_bounce);
    }
}

int main(void) {
    kit_new_scene();
    kit_fill(0, 0, KIT_WIDTH, KIT_HEIGHT, SKY);
    hills_draw(0, KIT_HEIGHT - hills_height);
    kit_print(4, 4, WHITE, "Bounces:");
    show_bounces();

    // Once a frame: move, list what is to be seen, and let the kit draw it ahead of the beam.
    for (int tick = 0;; tick++) {
        move(&across, KIT_LEFT, KIT_RIGHT);
        move(&down, KIT_UP, KIT_DOWN);
        kit_place(&balloon, tick / 8 % balloon_frames, across.position / PIXEL, down.position / PIXEL);
        kit_frame();
    }
}
