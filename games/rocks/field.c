// The rocks, the saucers, and the sparks that they leave.
#include "rocks.h"

#include <string.h>

enum { SAUCER_CROSSING = 300, SAUCER_SHOT_LIFE = 90, BURST_REACH = 12 };

unsigned char rock_count, rock_size[SLOTS];

static const char *const rock_pictures[] = {small_pictures, medium_pictures, large_pictures};
static const char *const rock_sounds[] = {sound_boom_small, sound_boom_medium, sound_boom_large};
static const unsigned char rock_radii[] = {4, 7, 14};
static const unsigned char rock_spreads[] = {0x7F, 0x3F, 0x1F};

static unsigned char next_spark, next_saucer_shot, saucer_aims, saucer_clock, saucer_sounds;
static unsigned saucer_wait;

static void await_saucer(void) {
    saucer_wait = (game_mode == STORM ? 150U : 900U - wave * 64U) + kit_random();
}

void clear_field(void) {
    clear_objects();
    memset(rock_size, 0, sizeof rock_size);
    rock_count = saucer_aims = saucer_clock = saucer_sounds = 0;
    next_spark = FIRST_SPARK;
    next_saucer_shot = FIRST_SAUCER_SHOT;
    await_saucer();
}

static void spawn_rock(unsigned char slot, unsigned char size) {
    static unsigned char spread;
    spread = rock_spreads[size];
    rock_size[slot] = size;
    newborn.picture = KIT_PICTURE(rock_pictures[size], 0) + (kit_random() & KIT_PICTURE(0, 3));
    newborn.radius = rock_radii[size];
    newborn.dx = random_drift(spread);
    newborn.dy = random_drift(spread) << 1;
    spawn(slot);
}

// New rocks start in a ring just inside the edges, away from the ship's berth.
void add_rock(unsigned char size) {
    static unsigned char slot, along, inward;
    slot = take_rock_slot();
    if (slot == NOTHING)
        return;
    ++rock_count;
    along = kit_random();
    inward = 18 + (kit_random() & 15);
    if (slot & 1) {
        object_x[slot] = ACROSS(32 + along);
        object_y[slot] = DOWN(slot & 2 ? inward : KIT_FIELD_HEIGHT - inward);
    } else {
        object_x[slot] = ACROSS(slot & 2 ? inward : 320 - inward);
        object_y[slot] = DOWN(30 + (along >> 1));
    }
    least_drift = (unsigned char)(12 + (wave << 1));
    newborn.from = slot;
    spawn_rock(slot, size);
}

// The oldest spark gives way to a new one.
void add_spark(void) {
    newborn.radius = 0;
    spawn(next_spark);
    if (++next_spark == FIRST_ROCK)
        next_spark = FIRST_SPARK;
}

// A burst keeps clear of the top and bottom, where clipping would cost four times its drawing.
void add_burst(unsigned char at) {
    static unsigned *y;
    y = object_y + next_spark;
    newborn.from = at;
    newborn.dx = newborn.dy = 0;
    newborn.picture = KIT_PICTURE(burst_pictures, 0);
    newborn.life = 24;
    newborn.pace = 3;
    add_spark();
    if (*y < DOWN(BURST_REACH))
        *y = DOWN(BURST_REACH);
    else if (*y > DOWN(KIT_FIELD_HEIGHT - BURST_REACH))
        *y = DOWN(KIT_FIELD_HEIGHT - BURST_REACH);
}

void add_firework(void) {
    object_x[next_spark] = ACROSS(32 + kit_random());
    object_y[next_spark] = DOWN(20 + (kit_random() & 127));
    add_burst(next_spark);
}

// On a full field a rock leaves one piece, not two.
void break_rock(unsigned char slot) {
    static unsigned char size, other;
    size = rock_size[slot];
    play_sound(BOOM_CHANNEL, rock_sounds[size]);
    add_burst(slot);
    if (size == SMALL) {
        free_object(slot);
        --rock_count;
        return;
    }
    if (rock_count < SLOTS - FIRST_ROCK) {
        ++rock_count;
        other = take_rock_slot();
        spawn_rock(other, size - 1);
    }
    spawn_rock(slot, size - 1);
}

// Small saucers, which aim, grow common as the waves go by.
void summon_saucer(void) {
    unsigned char bits = kit_random();
    saucer_aims = (bits & 7) < wave - 1;
    saucer_clock = 21;
    saucer_sounds = 1;
    object_picture[SAUCER] = KIT_PICTURE(saucer_aims ? scout_pictures : saucer_pictures, 0);
    object_radius[SAUCER] = saucer_aims ? 5 : 8;
    object_life[SAUCER] = SAUCER_CROSSING;
    object_x[SAUCER] = bits & 8 ? ACROSS(10) : ACROSS(310);
    object_dx[SAUCER] = bits & 8 ? 128 : -128;
    object_y[SAUCER] = DOWN(30 + (kit_random() & 127));
    object_dy[SAUCER] = 0;
    play_sound(SAUCER_CHANNEL, saucer_aims ? sound_scout : sound_saucer);
}

static void fire_from_saucer(void) {
    unsigned char direction = saucer_aims && object_picture[SHIP] ? direction_between(SAUCER, SHIP)
                                                                  : kit_random() & (DIRECTIONS - 1);
    newborn.from = SAUCER;
    newborn.dx = step_across[direction] << 1;
    newborn.dy = step_down[direction] << 1;
    newborn.picture = KIT_PICTURE(shot_pictures, 1);
    newborn.radius = 1;
    newborn.life = SAUCER_SHOT_LIFE;
    spawn(next_saucer_shot);
    next_saucer_shot ^= 1;
    play_sound(SAUCER_FIRE_CHANNEL, sound_saucer_fire);
}

void run_saucer(void) {
    if (object_picture[SAUCER]) {
        ++saucer_clock;
        if ((saucer_clock & 63) == 20)
            object_dy[SAUCER] = kit_random() & 1 ? 0 : random_drift(0x3F) << 1;
        if ((saucer_clock & (game_mode == STORM ? 31 : 63)) == 0)
            fire_from_saucer();
    } else if (saucer_sounds) {
        saucer_sounds = 0;
        kit_stop(SAUCER_CHANNEL);
        await_saucer();
    } else if (rock_count && !--saucer_wait) {
        summon_saucer();
    }
}

void break_saucer(void) {
    award(saucer_aims ? 1 : 2, saucer_aims ? THOUSANDS : HUNDREDS);
    play_sound(BOOM_CHANNEL, sound_boom_large);
    add_burst(SAUCER);
    free_object(SAUCER);
}
