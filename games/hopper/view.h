// All that is seen and heard of the game.
#pragma once

#include "gba/kit.h"
#include "world.h"

// What outlasts a level.
typedef struct {
    int level, lives;
    int carrots, lives_lost, frames; // in the whole game
} game_progress;

extern game_progress progress;

#define INK KIT_RGB(5, 3, 6)

// ---- trails.c: the levels that are drawn in Tiled ----

// Completes the level that read_level read, and gives its map; or NULL if it is one screen wide.
const kit_scenery *read_trail(void);

// ---- status.c ----

enum { BAR_HEIGHT = 10 };

void start_status(const char *hint); // which may be ""
void draw_status(void);              // if a count has changed
void age_hint(void);                 // once a frame

// ---- scenery.c: the backdrop, and the camera ----

enum { GROUND_Y = KIT_HEIGHT - 2 * TILE };

void draw_level(const kit_scenery *trail);
void follow_hero(void);
void draw_landscape(level_theme theme); // with flat ground, at GROUND_Y
void draw_logo(int y);
void show_door(void); // once a frame, before the other sprites
void draw_footer(const char *text);
void draw_panel(int y, int width, int height); // these two are centred
void draw_text(int y, const char *text);

// Copies `pattern`, with each % replaced by the next number. It lasts until the next call.
const char *spell(const char *pattern, int first, int second);

// ---- actors.c: the sprites of a frame ----

// The frames of art/hero.png.
typedef enum { STANDING, BLINKING, RUNNING, JUMPING = RUNNING + 6, FALLING, OUCH, CHEERING } hero_pose;

void place_hopper(hero_pose pose, bool faces_left, int x, int y);
void place_creature(const creature *each, int time);
void place_carrot(int x, int y, int time);
void place_world(void);
void place_banner(const char *text);

// ---- effects.c: puffs, sparkles and weather ----

typedef enum { DUST, SPARKLE } puff_kind;

void start_effects(void);
void add_puff(puff_kind kind, int x, int y);
void place_effects(void); // and moves them on
