// What the parts of Rocks share.
#ifndef ROCKS_H
#define ROCKS_H

#include "iigs/kit.h"

// ---- pictures.s and sounds.score ----

extern const char ship_pictures[], flame_pictures[], shield_pictures[], wreck_pictures[], shot_pictures[],
    burst_pictures[];
extern const char large_pictures[], medium_pictures[], small_pictures[], saucer_pictures[], scout_pictures[],
    banner_pictures[];
enum { WHITE_TEXT, GOLD_TEXT, BLUE_TEXT, LOGO, RULE }; // kit_printers
enum { GAME_OVER_BANNER, ALL_CLEAR_BANNER };

extern const char sound_theme[], sound_beat_low[], sound_beat_high[], sound_thrust[], sound_fire[],
    sound_saucer[], sound_scout[];
extern const char sound_saucer_fire[], sound_boom_large[], sound_boom_medium[], sound_boom_small[],
    sound_wreck[], sound_jump[];
extern const char sound_extra_ship[], sound_coin[], sound_tick[], sound_wave[], sound_game_over[],
    sound_victory[];
enum {
    BEAT_CHANNEL,
    THRUST_CHANNEL,
    FIRE_CHANNEL,
    SAUCER_CHANNEL,
    SAUCER_FIRE_CHANNEL,
    BOOM_CHANNEL,
    JINGLE_CHANNEL = 7
};

// ---- objects.s, motion.s, collisions.s and stars.s ----

// Each kind of thing has its own slots. objects.inc has the same numbers.
enum {
    SHIP,
    SAUCER,
    FIRST_SHOT,
    FIRST_SAUCER_SHOT = FIRST_SHOT + 4,
    FIRST_SPARK = FIRST_SAUCER_SHOT + 2,
    FIRST_ROCK = FIRST_SPARK + 6,
    SLOTS = FIRST_ROCK + 26,
    NOTHING = 0xFF
};

// Across there are 128 steps to a pixel, and down 256, so that the high bytes are a column and a row.
#define ACROSS(pixels) ((unsigned)(pixels) << 7)
#define DOWN(pixels) ((unsigned)(pixels) << 8)
#define HIGH_BYTE(word) ((unsigned char)((word) >> 8))

extern unsigned object_picture[SLOTS]; // 0: the slot is free
extern unsigned object_x[SLOTS], object_y[SLOTS];
extern int object_dx[SLOTS], object_dy[SLOTS];
extern unsigned object_radius[SLOTS];    // in pixels; 0: it touches nothing
extern unsigned object_life[FIRST_ROCK]; // in frames; the ship has no end
extern unsigned
    object_pace[FIRST_ROCK]; // a spark takes its next picture when its life has none of these bits

// The first collision that find_hit met: what struck, and what was struck.
extern unsigned char hit_by, hit_object;

extern struct newborn {
    int dx, dy;
    unsigned picture, radius, life, pace;
    unsigned char from; // it starts where this slot is
} newborn;

// A random speed either way: least_drift, and up to `spread` more, which is one less than a power of two.
extern unsigned char least_drift;
int random_drift(unsigned char spread);

void clear_objects(void);
void free_object(unsigned char slot);
unsigned char take_rock_slot(void); // NOTHING if the field is full
void spawn(unsigned char slot);     // makes it `newborn`
void move_objects(void);            // and put them in the display list
void show_objects(void);            // where they are
void show_with_ship(unsigned picture);
void push_ship(unsigned char direction);
void slow_ship(void);
void aim_shot(unsigned char direction); // sets the speed of `newborn`
unsigned char find_hit(void);
void show_stars(void);

// ---- compass.c ----

enum { DIRECTIONS = 32 }; // clockwise from straight up

// One pixel's travel in a direction.
extern const int step_across[DIRECTIONS], step_down[DIRECTIONS];
unsigned char direction_between(unsigned char from, unsigned char to);

// ---- controls.c ----

enum { LEFT = 0x01, RIGHT = 0x02, THRUST = 0x04, JUMP = 0x08, FIRE = 0x10, START = 0x20 };

extern unsigned char held, pressed; // pressed: newly, in this frame
extern unsigned char typed;         // a key newly struck, without its repeats

// kit_frame, and then the controls.
void next_frame(void);

// ---- field.c: rocks, saucers and sparks ----

enum { SMALL, MEDIUM, LARGE };

extern unsigned char rock_count, rock_size[SLOTS];

void clear_field(void);
void add_rock(unsigned char size);
void break_rock(unsigned char slot);
void add_spark(void); // `newborn`
void add_burst(unsigned char at);
void add_firework(void);
void summon_saucer(void);
void run_saucer(void);
void break_saucer(void);

// ---- ship.c ----

extern unsigned char ship_direction, ship_shield;

void launch_ship(void);
void fly_ship(void);
void show_ship(void);
void wreck_ship(void);
unsigned char ship_is_lost(void);

// ---- game.c ----

enum { CLASSIC, STORM, DEMONSTRATION };

extern unsigned char game_mode, wave, ships;

void play_game(unsigned char mode);
void play_sound(unsigned char channel, const char *sound);

// ---- status.c: the score and the bar at the top ----

enum { SCORE_DIGITS = 6, TENS = 4, HUNDREDS = 3, THOUSANDS = 2 };

#define DIGIT(number) ((char)('0' + (number)))

extern char score[SCORE_DIGITS + 1];

void reset_score(void);
void award(unsigned char digit, unsigned char place);
void show_status(void);
void show_ships(void);
void show_message(const char *message);
void show_wave(void);
void print_centred(unsigned char printer, unsigned char row, const char *text);

// ---- scores.c ----

void load_scores(void);
const char *best_score(void);
void enter_score(void);                     // if it earns a place
unsigned char show_scores(unsigned frames); // true if the player broke in

// ---- main.c ----

extern unsigned char credits;

// Takes a coin, and says whether the player has touched anything.
unsigned char player_stirs(void);

#endif
