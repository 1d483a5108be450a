// Sprites over a still backdrop in mode 3, without tearing; camera.h adds maps. The backdrop is kept in
// EWRAM. In each frame the game lists its sprites, and kit_frame wipes the old ones and draws the new from
// the top down, ahead of the beam. SPDX-License-Identifier: 0BSD
#pragma once

#include "box.h"
#include "canvas.h"

enum { KIT_MOST_SPRITES = 64, KIT_BLACKOUT = 16 };

typedef void (*kit_drawer)(int x, int y);

// Tables by frame, and sizes, which the macros below fill in:
//     static const kit_sprite ship = {KIT_SPRITE(ship)};
typedef struct kit_scene_sprite {
    const kit_drawer *whole, *clipped, *restore;
    int width, height, origin_x, origin_y;
} kit_sprite;

#define KIT_SPRITE(name)                                                                                     \
    .whole = name##_draw_table, .width = name##_width, .height = name##_height, .origin_x = name##_origin_x, \
    .origin_y = name##_origin_y
// For art with `clip = yes`. Without this, a sprite that crosses an edge is left out.
#define KIT_CLIPS(name) .clipped = name##_clip_table
// For art with `restore = kit_backdrop`. It is wiped pixel for pixel, which is quicker than its whole box.
#define KIT_RESTORES(name) .restore = name##_restore_table

extern uint16_t kit_backdrop[KIT_HEIGHT * KIT_WIDTH];

// From 0 to KIT_BLACKOUT, for fades. It takes effect with the next picture.
extern int kit_darkness;

// Makes the backdrop the canvas, and forgets the sprites listed so far. Draw the whole of it: the next
// kit_frame shows it all at once.
void kit_new_scene(void);

// Says that this part of the backdrop has been drawn on since.
void kit_backdrop_changed(kit_box box);

// Lists a sprite for the next picture, in front of those listed before. Any beyond KIT_MOST_SPRITES are left
// out.
void kit_place(const kit_sprite *sprite, int frame, int x, int y);

// The same for any function that draws on the canvas within a box, which must lie on the screen.
void kit_place_drawer(kit_drawer draw, int x, int y, kit_box box);

// Waits for the beam to leave the screen, reads the keys, and shows what was listed.
void kit_frame(void);
