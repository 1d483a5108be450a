// What Skimmer's files share.
#ifndef SKIMMER_H
#define SKIMMER_H

#include "iigs/scene.h"
#include "world.h"

typedef unsigned char byte;

// Sums wrap round, so one comparison tests a range.
#define IS_WITHIN(value, first, count) ((byte)((value) - (first)) < (count))

// ---- main.c ----

extern byte pace, ticks, is_paused;

// ---- controls.c ----

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, FIRE = 16, BOMB = 32 };
extern byte held, pressed;
extern byte typed; // a key newly struck, or 0

// Shows the picture, and reads the controls.
void next_pass(void);

// ---- zone.c ----

extern byte zone;
extern int view_left;              // the map's x where ours is 0
extern unsigned passes_left;       // until the camera is at the map's end
extern const byte *floors, *roofs; // by x / 2: the y where rock begins, and the last that is rock

// In steps, since cc65 would compare in 16 bits otherwise.
extern byte rock_slice, rock_y;
#define IS_ROCK(x, y)                                                                                        \
    (rock_slice = (x) >> 1, rock_y = floors[rock_slice],                                                     \
     (y) > rock_y || (rock_y = roofs[rock_slice], (y) < rock_y))

// Starts it with the camera that far along.
void start_zone(unsigned start);
void start_title_scene(void);

// Moves the camera on, and brings in what it has come to.
void scroll_zone(void);

#define SHOW(sprite, frame, x, y) kit_scene_place(sprite, frame, view_left + ((x) << 1), (y)-MARGIN)

// ---- craft.c ----

extern byte craft_x, craft_y, ships, fuel, has_power;
extern byte wreck_time;                               // frames until the next ship comes, or 0 while it flies
extern byte shield_time;                              // in passes of 30 a second
extern byte is_leaving;                               // it flies off by itself
extern byte missile_x[MISSILES], missile_y[MISSILES]; // y is 0 for none

void launch_craft(void);
void fly_craft(void);
void hit_craft(void);
void collect(byte kind);
void add_fuel(byte steps);

// ---- enemies.c ----

// A turn of a sine, from 0 to twice WAVE_MIDDLE.
enum { WAVE_MIDDLE = 24 };
extern const byte wave[64];

// Allows no more than this at once, which keeps any map within the frame.
void clear_enemies(byte most);
void add_enemy(byte kind, byte x, byte y);
void move_enemies(void);

// ---- bullets.c ----

void clear_bullets(byte most);
void add_bullet(byte x, byte y, signed char dx, signed char dy);
void aim_bullet(byte x, byte y);
void move_bullets(void);

// ---- boss.c ----

extern byte boss_state, boss_x, boss_y;
extern byte boss_gauge;     // its health, out of FULL_TANK
extern unsigned boss_start; // where the camera starts for another try

void start_boss(void);
void move_boss(void);

// ---- panel.c ----

enum { WHITE_TEXT, GOLD_TEXT, PANEL }; // in kit_printers
enum { SCORE_DIGITS = 6 };
extern unsigned score; // in tens

void add_score(unsigned tens);
void write_score(unsigned tens, char *text);
void draw_panel(void);
void update_panel(void);

// Types a message of up to 22 letters, which stays for a few seconds.
void say(const char *text);
void show_boss_gauge(void);

// ---- title.c and scores.c ----

enum { LINES = 6 }; // of text under the title

// Gives the zone that the player chose.
byte run_title(void);
void animate_title(void);
void print_line(byte line, byte printer, const char *text);

void load_scores(void);
unsigned best_score(void);
void print_score_line(byte line);
// Gives whether the score has earned a place.
byte enter_score(void);

// ---- sounds.score ----

enum { MUSIC_CHANNEL = 0, SHOT_CHANNEL = 4, ENEMY_CHANNEL, BLAST_CHANNEL, PRIZE_CHANNEL };
extern const char sound_title[], sound_canyon[], sound_sea[], sound_cavern[], sound_boss[], sound_ending[];
extern const char sound_clear[], sound_game_over[], sound_shot[], sound_bomb[], sound_bullet[],
    sound_rocket[];
extern const char sound_ping[], sound_blast[], sound_wreck[], sound_prize[], sound_fuel[], sound_low_fuel[];
extern const char sound_extra[], sound_tick[];

#endif
