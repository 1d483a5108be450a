// The player's craft, its shots and bombs, and its fuel.
#include "skimmer.h"

#include <string.h>

KIT_SCENE_SPRITE(craft);
KIT_SCENE_SPRITE(shot);
KIT_SCENE_SPRITE(bomb);

enum { LEVEL = 0, CLIMBING = 2, DIVING = 4, SHIELDED = 6 }; // frames of art/craft.png; each has two flames
enum { START_X = LEFT_EDGE + 24, LEAST_X = LEFT_EDGE + 8, MOST_X = RIGHT_EDGE - 40, LEAST_Y = TOP_EDGE + 6 };
enum { SHOT_FRAMES = 12, BOMB_FRAMES = 24, FUEL_FRAMES = 60, WRECK_FRAMES = 90, LOW_FUEL = 8 };
enum { NEW_SHIELD = 90, POD_SHIELD = 240, SHIELD_FADING = 30 };

byte craft_x, craft_y, ships, fuel, has_power, wreck_time, shield_time, is_leaving;
byte missile_x[MISSILES], missile_y[MISSILES];

static byte pose, shot_time, bomb_time, fuel_time;
static byte bomb_age[MISSILES];
static byte i, x, y; // of the missile in hand

static void enter(void) {
    craft_x = START_X;
    craft_y = (byte)((floors[START_X / 2] + (roofs[START_X / 2] | TOP_EDGE)) >> 1);
    fuel = FULL_TANK;
    fuel_time = FUEL_FRAMES;
    wreck_time = 0;
}

void launch_craft(void) {
    enter();
    shield_time = is_leaving = shot_time = bomb_time = 0;
    memset(missile_y, 0, sizeof missile_y);
}

void hit_craft(void) {
    if (shield_time || wreck_time || is_leaving)
        return;
    wreck_time = WRECK_FRAMES;
    has_power = 0;
    --ships;
    kit_play(BLAST_CHANNEL, sound_wreck);
}

void add_fuel(byte steps) {
    fuel += steps;
    if (fuel > FULL_TANK)
        fuel = FULL_TANK;
    kit_play(PRIZE_CHANNEL, sound_fuel);
}

void collect(byte kind) {
    if (kind == FUEL) {
        add_fuel(12);
        return;
    }
    if (kind == POWER)
        has_power = 1;
    else
        shield_time = POD_SHIELD;
    kit_play(PRIZE_CHANNEL, sound_prize);
}

static void steer(void) {
    pose = LEVEL;
    if (held & LEFT && craft_x > LEAST_X)
        craft_x -= pace;
    if (held & RIGHT && craft_x < MOST_X)
        craft_x += pace;
    if (!fuel) {
        pose = DIVING;
        ++craft_y;
    } else if (held & UP && craft_y > LEAST_Y) {
        pose = CLIMBING;
        craft_y -= pace + 1;
    } else if (held & DOWN) {
        pose = DIVING;
        craft_y += pace + 1;
    }
}

// Only its middle counts, so a near miss is a miss. With a shield it slides along the rock.
static void meet_rock(void) {
    i = (craft_x >> 1) + 1;
    y = floors[i] - 2;
    if (craft_y > y) {
        hit_craft();
        craft_y = y;
    }
    y = roofs[i] + 2;
    if (craft_y < y) {
        hit_craft();
        craft_y = y;
    }
}

static void burn_fuel(void) {
    fuel_time -= pace;
    if (fuel_time)
        return;
    fuel_time = FUEL_FRAMES;
    if (fuel && --fuel < LOW_FUEL)
        kit_play(PRIZE_CHANNEL, sound_low_fuel);
}

// Gives whether one of these slots was free.
static byte release(byte first, byte end) {
    for (i = first; i != end; ++i)
        if (!missile_y[i]) {
            missile_x[i] = craft_x + 2;
            missile_y[i] = craft_y + 1;
            bomb_age[i] = 0;
            return 1;
        }
    return 0;
}

static void use_weapons(void) {
    if (shot_time) {
        shot_time -= pace;
    } else if (held & FIRE && release(0, SHOTS)) {
        shot_time = SHOT_FRAMES - pace;
        kit_play(SHOT_CHANNEL, sound_shot);
    }
    if (bomb_time) {
        bomb_time -= pace;
    } else if (held & BOMB && release(SHOTS, MISSILES)) {
        bomb_time = BOMB_FRAMES - pace;
        kit_play(SHOT_CHANNEL, sound_bomb);
    }
}

// The wreck drifts back in a string of blasts.
static void burn(void) {
    if (wreck_time > WRECK_FRAMES - 30 && (byte)(wreck_time - 1) % 8 < pace)
        add_enemy(BLAST, craft_x - 3 + (kit_random() & 7), craft_y - 7 + (kit_random() & 15));
    if (!ships && wreck_time <= pace)
        return;
    wreck_time -= pace;
    if (!wreck_time) {
        enter();
        shield_time = NEW_SHIELD;
    }
}

static void move_craft(void) {
    if (wreck_time) {
        burn();
    } else if (is_leaving) {
        pose = LEVEL;
        if (craft_x < RIGHT_EDGE + MARGIN)
            craft_x += pace + pace;
    } else {
        steer();
        meet_rock();
        burn_fuel();
        use_weapons();
        if (shield_time && !(ticks & 1))
            --shield_time;
    }
}

static void move_shot(void) {
    x += pace << 2;
    if (x > RIGHT_EDGE - 3 || IS_ROCK(x, y))
        y = 0;
}

// It is thrown forward, and then falls.
static void move_bomb(void) {
    static byte age;
    age = bomb_age[i] + pace;
    bomb_age[i] = age;
    if (age < 24 && !(age & 1))
        ++x;
    y += age < 8 ? pace - 1 : age < 20 ? pace : pace + pace;
    if (IS_ROCK(x, y)) {
        add_enemy(BLAST, x, y - 4);
        y = 0;
    }
}

static void fly_missiles(void) {
    for (i = 0; i != MISSILES; ++i) {
        y = missile_y[i];
        if (!y)
            continue;
        x = missile_x[i];
        if (!is_paused) {
            if (i < SHOTS)
                move_shot();
            else
                move_bomb();
            missile_x[i] = x;
            missile_y[i] = y;
            if (!y)
                continue;
        }
        if (i < SHOTS)
            SHOW(&shot_sprite, has_power, x, y);
        else
            SHOW(&bomb_sprite, (bomb_age[i] >= 8) + (bomb_age[i] >= 20), x, y);
    }
}

void fly_craft(void) {
    byte frame;
    if (!is_paused)
        move_craft();
    fly_missiles();
    if (wreck_time)
        return;
    frame = pose;
    if (ticks & 4 && fuel)
        ++frame;
    if (shield_time > SHIELD_FADING || shield_time & 4)
        frame += SHIELDED;
    SHOW(&craft_sprite, frame, craft_x, craft_y);
}
