// A small platformer. Left and Right run, and Shift jumps. Gather coins, and reach the flag.
// This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD
#include "iigs/scene.h"

#include "level.h" // the build makes it from art/level.tmx

#include <stdlib.h>

// The map's tables that C reads.
DEFINE_level_tiles;
DEFINE_level_tile_class;
DEFINE_level_under;
DEFINE_level_objects;

// From pictures.s and sounds.score.
KIT_SCENE_MAP(level);
KIT_SCENE_SPRITE(hero);
KIT_SCENE_SPRITE(hero_h);
KIT_SCENE_SPRITE(slime);
extern const char sound_start[], sound_jump[], sound_coin[], sound_ouch[], sound_won[];

enum { FONT = 0, TEXT_ROW = 8 }; // its place in kit_printers
enum { BAR_HEIGHT = 200 - LEVEL_VIEW_HEIGHT, TILE = LEVEL_CELL_WIDTH, MOST_SLIMES = 8 };
enum { HALF_WIDTH = 5, HEIGHT = 14, RUN = 4 };      // in pixels; the camera's step is as long as the hero's
enum { JUMP = 11, GRAVITY = 1, FASTEST_FALL = 10 }; // in pixels a pass
enum { STANDING, STRIDING, PASSING, JUMPING };      // the frames of art/hero.png

// x and y are the middle of its feet, in the map.
typedef struct {
    int x, y;
    int way; // 1 for right, -1 for left
} actor;

static actor hero, slimes[MOST_SLIMES];
static int slime_count, fall_speed;
static unsigned char on_ground, held_jump, tick;
static char coins[] = "00";

// ---- The map ----

// The place in the map's tables of a point that is within it.
static unsigned place_at(int x, int y) {
    return (unsigned)y / TILE * LEVEL_COLUMNS + (unsigned)x / TILE;
}

// Of the tile at a point. The map's sides are solid, and there is nothing above or below it.
static unsigned char class_at(int x, int y) {
    if ((unsigned)x >= LEVEL_WIDTH)
        return LEVEL_CLASS_SOLID;
    if ((unsigned)y >= LEVEL_HEIGHT)
        return 0;
    return level_tile_class[level_tiles[place_at(x, y)]];
}

#define IS_SOLID(x, y) (class_at(x, y) == LEVEL_CLASS_SOLID)

// Whether the hero would meet something with its left or right side on this row.
static unsigned char blocks_row(int y) {
    return IS_SOLID(hero.x - HALF_WIDTH, y) || IS_SOLID(hero.x + HALF_WIDTH, y);
}

static void take_coin(int x, int y) {
    unsigned behind;
    if (class_at(x, y) != LEVEL_CLASS_COIN)
        return;
    behind = level_under[place_at(x, y)];
    if (kit_scene_cell(x / TILE, y / TILE) == behind)
        return; // it is taken already
    kit_scene_set_cell(x / TILE, y / TILE, behind);
    if (++coins[1] > '9') {
        coins[1] = '0';
        ++coins[0];
    }
    kit_print(FONT, 28, TEXT_ROW, coins);
    kit_play(1, sound_coin);
}

static void start_level(void) {
    const int16_t *object = level_objects;
    actor placed;
    slime_count = 0;
    for (; object < level_objects + LEVEL_OBJECT_COUNT * LEVEL_FIELDS; object += LEVEL_FIELDS) {
        placed.x = object[LEVEL_FIELD_X];
        placed.y = object[LEVEL_FIELD_Y] - 1;
        placed.way = 1;
        if (object[LEVEL_FIELD_CLASS] == LEVEL_CLASS_START)
            hero = placed;
        else if (object[LEVEL_FIELD_CLASS] == LEVEL_CLASS_SLIME && slime_count < MOST_SLIMES)
            slimes[slime_count++] = placed;
    }
    fall_speed = 0;
    coins[0] = coins[1] = '0';
    kit_blank();
    kit_scene_begin(&level_scenery, 0, BAR_HEIGHT);
    kit_scene_camera((hero.x - LEVEL_VIEW_WIDTH / 2) & -RUN, hero.y - LEVEL_VIEW_HEIGHT / 2);
    kit_print(FONT, 4, TEXT_ROW, "COINS 00");
    kit_play(0, sound_start);
}

// ---- Moving ----

// It never falls a whole tile in a pass, so only the row that it comes to need be tested.
static void fall(void) {
    if (fall_speed < FASTEST_FALL)
        fall_speed += GRAVITY;
    hero.y += fall_speed;
    on_ground = fall_speed > 0 && blocks_row(hero.y);
    if (on_ground) {
        hero.y = (hero.y & -TILE) - 1;
        fall_speed = 0;
    } else if (fall_speed < 0 && blocks_row(hero.y - HEIGHT)) {
        hero.y = ((hero.y - HEIGHT) & -TILE) + TILE + HEIGHT;
        fall_speed = 0;
    }
}

// Gives the frame to show.
static unsigned char move_hero(void) {
    int way = (kit_key_down == KIT_KEY_RIGHT) - (kit_key_down == KIT_KEY_LEFT);
    int ahead = hero.x + way * (RUN + HALF_WIDTH);
    unsigned char holds_jump = kit_held & (KIT_SHIFT | KIT_BUTTON_0);
    if (way)
        hero.way = way;
    if (way && !IS_SOLID(ahead, hero.y) && !IS_SOLID(ahead, hero.y - HEIGHT))
        hero.x += way * RUN;

    if (on_ground && holds_jump && !held_jump) {
        fall_speed = -JUMP - GRAVITY;
        kit_play(0, sound_jump);
    }
    held_jump = holds_jump;
    fall();

    take_coin(hero.x, hero.y - HEIGHT / 2);
    if (!on_ground)
        return JUMPING;
    return way ? STRIDING + tick / 4 % 2 : STANDING;
}

// It turns at a wall or an edge. Gives whether it touches the hero.
static unsigned char move_slime(actor *slime) {
    int ahead = slime->way > 0 ? slime->x + HALF_WIDTH : slime->x - HALF_WIDTH;
    if (IS_SOLID(ahead, slime->y) || !IS_SOLID(ahead, slime->y + 1))
        slime->way = -slime->way;
    slime->x += slime->way;
    return abs(slime->x - hero.x) < 2 * HALF_WIDTH && abs(slime->y - hero.y) < 8;
}

// Once a pass: move, aim the camera, list what is to be seen, and let the kit draw it behind the beam.
static void play_level(void) {
    unsigned char ending = 0, frame, hurt;
    actor *slime;
    for (tick = 0; ending < 45; tick++) {
        frame = ending ? JUMPING : move_hero();
        hurt = hero.y > LEVEL_HEIGHT + TILE;
        kit_scene_camera_toward(hero.x - LEVEL_VIEW_WIDTH / 2, kit_scene_camera_y);
        for (slime = slimes; slime < slimes + slime_count; slime++) {
            if (!ending)
                hurt |= move_slime(slime);
            kit_scene_place(&slime_sprite, tick / 8 % 2, slime->x, slime->y);
        }
        kit_scene_place(hero.way > 0 ? &hero_sprite : &hero_h_sprite, frame, hero.x, hero.y);

        if (ending) {
            ending++;
        } else if (hurt || class_at(hero.x, hero.y) == LEVEL_CLASS_FLAG) {
            ending = 1;
            kit_print(FONT, 64, TEXT_ROW, hurt ? "OUCH!" : "YOU MADE IT!");
            kit_play(0, hurt ? sound_ouch : sound_won);
        }
        kit_scene_show();
    }
}

int main(void) {
    kit_scene_rate(30); // which leaves time for a richer map than this one
    for (;;) {
        start_level();
        play_level();
    }
    return 0; // never reached, but cc65 asks for it
}
