// A small platformer. Left and Right run, and Up or the A button jumps. Gather coins, and reach the flag.
// This file is yours: it needs no attribution. SPDX-License-Identifier: 0BSD
#include "fixed.h"
#include "gba/kit.h"
#include "text.h"

// The build makes these from art/ and sounds.score.
#include "actors.h"
#include "level.h"
#include "sounds.h"

#define INK KIT_RGB(2, 4, 6)
#define WHITE KIT_RGB(31, 31, 31)

enum { BAR_HEIGHT = KIT_HEIGHT - LEVEL_VIEW_HEIGHT, TILE = LEVEL_CELL_WIDTH, MOST_SLIMES = 16 };
enum { HALF_WIDTH = 5, HEIGHT = 14, RUN = 2 };      // in pixels; the camera's step is as long as the hero's
enum { JUMP = 88, GRAVITY = 4, FASTEST_FALL = 80 }; // in 16ths of a pixel
enum { STANDING, STRIDING, PASSING, JUMPING };      // the frames of art/hero.png

// x and y are the middle of its feet, in the map.
typedef struct {
    int x, y;
    int way; // 1 for right, -1 for left
} actor;

KIT_SCENE_MAP(level);
KIT_SCENE_SPRITE(hero);
KIT_SCENE_SPRITE(hero_h);
KIT_SCENE_SPRITE(slime);

static actor hero, slimes[MOST_SLIMES];
static int slime_count, fall_speed;
static bool on_ground;
static uint16_t coins;

// ---- The map ----

// Of the tile at a point. The map's sides are solid, and there is nothing above or below it.
static int class_at(int x, int y) {
    if (x < 0 || x >= LEVEL_WIDTH)
        return LEVEL_CLASS_SOLID;
    if (y < 0 || y >= LEVEL_HEIGHT)
        return 0;
    return level_tile_class[level_tiles[y / TILE * LEVEL_COLUMNS + x / TILE]];
}

static bool is_solid(int x, int y) {
    return class_at(x, y) == LEVEL_CLASS_SOLID;
}

static bool has_room(int x, int y) {
    return !is_solid(x - HALF_WIDTH, y) && !is_solid(x + HALF_WIDTH, y) &&
           !is_solid(x - HALF_WIDTH, y - HEIGHT) && !is_solid(x + HALF_WIDTH, y - HEIGHT);
}

// The status bar is drawn on the backdrop, and the kit is told where.
static void show_status(const char *message) {
    char digits[KIT_DIGITS_SIZE];
    kit_fill(40, 4, 3 * KIT_LETTER_WIDTH, KIT_LETTER_HEIGHT, INK);
    kit_print(40, 4, WHITE, kit_decimal(coins, digits));
    kit_print(100, 4, WHITE, message);
    kit_backdrop_changed(kit_box_at(0, 4, KIT_WIDTH, KIT_LETTER_HEIGHT));
}

static void take_coin(int x, int y) {
    if (class_at(x, y) != LEVEL_CLASS_COIN)
        return;
    int column = x / TILE, row = y / TILE;
    unsigned behind = level_under[row * LEVEL_COLUMNS + column];
    if (kit_scene_cell(column, row) == behind)
        return; // it is taken already
    kit_scene_set_cell(column, row, behind);
    coins++;
    show_status("");
    kit_play(&sound_coin);
}

static void start_level(void) {
    slime_count = 0;
    for (int i = 0; i < LEVEL_OBJECT_COUNT; i++) {
        const short *object = &level_objects[i * LEVEL_FIELDS];
        actor placed = {.x = object[LEVEL_FIELD_X], .y = object[LEVEL_FIELD_Y] - 1, .way = 1};
        if (object[LEVEL_FIELD_CLASS] == LEVEL_CLASS_START)
            hero = placed;
        else if (object[LEVEL_FIELD_CLASS] == LEVEL_CLASS_SLIME && slime_count < MOST_SLIMES)
            slimes[slime_count++] = placed;
    }
    fall_speed = 0;
    coins = 0;
    kit_scene_begin(&level_scenery, 0, BAR_HEIGHT);
    kit_scene_camera(hero.x - LEVEL_VIEW_WIDTH / 2, hero.y - LEVEL_VIEW_HEIGHT / 2);
    kit_fill(0, 0, KIT_WIDTH, BAR_HEIGHT, INK);
    kit_print(4, 4, WHITE, "Coins");
    show_status("");
    kit_play(&sound_go);
}

// ---- Moving ----

// Gives the frame to show.
static int move_hero(int tick) {
    int way = !!(kit_input.held & KIT_RIGHT) - !!(kit_input.held & KIT_LEFT);
    if (way)
        hero.way = way;
    if (has_room(hero.x + way * RUN, hero.y))
        hero.x += way * RUN;

    if (on_ground && kit_input.pressed & (KIT_A | KIT_UP)) {
        fall_speed = -JUMP;
        kit_play(&sound_jump);
    }
    fall_speed = kit_clamp(fall_speed + GRAVITY, -JUMP, FASTEST_FALL);
    int down = fall_speed < 0 ? -1 : 1;
    for (int left = kit_abs(fall_speed) / 16; left > 0 && fall_speed; left--)
        if (has_room(hero.x, hero.y + down))
            hero.y += down;
        else
            fall_speed = 0;
    on_ground = !has_room(hero.x, hero.y + 1);

    take_coin(hero.x, hero.y - HEIGHT / 2);
    if (!on_ground)
        return JUMPING;
    return way ? STRIDING + tick / 6 % 2 : STANDING;
}

// It turns at a wall or an edge.
static void move_slime(actor *slime) {
    int ahead = slime->x + slime->way * HALF_WIDTH;
    if (is_solid(ahead, slime->y) || !is_solid(ahead, slime->y + 1))
        slime->way = -slime->way;
    slime->x += slime->way;
}

static bool touches_hero(const actor *slime) {
    return kit_abs(slime->x - hero.x) < 2 * HALF_WIDTH && kit_abs(slime->y - hero.y) < 8;
}

// Once a frame: move, aim the camera, list what is to be seen, and let the kit draw it ahead of the beam.
static void play_level(void) {
    for (int tick = 0, ending = 0; ending < 90; tick++) {
        int frame = ending ? JUMPING : move_hero(tick);
        bool hurt = hero.y > LEVEL_HEIGHT + TILE;
        kit_scene_camera_toward(hero.x - LEVEL_VIEW_WIDTH / 2, hero.y - LEVEL_VIEW_HEIGHT / 2);
        for (actor *slime = slimes; slime < slimes + slime_count; slime++) {
            if (tick % 2 && !ending)
                move_slime(slime);
            hurt |= touches_hero(slime);
            kit_scene_place(&slime_sprite, tick / 16 % slime_frames, slime->x, slime->y);
        }
        kit_scene_place(hero.way > 0 ? &hero_sprite : &hero_h_sprite, frame, hero.x, hero.y);

        if (ending) {
            ending++;
        } else if (hurt || class_at(hero.x, hero.y) == LEVEL_CLASS_FLAG) {
            ending = 1;
            show_status(hurt ? "Ouch!" : "You made it!");
            kit_play(hurt ? &sound_ouch : &sound_won);
        }
        kit_scene_show();
    }
}

int main(void) {
    for (;;) {
        start_level();
        play_level();
    }
}
