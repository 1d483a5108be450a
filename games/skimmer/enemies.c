// All that the maps bring in but the boss, and the blasts that they become.
#include "skimmer.h"

#include <string.h>

KIT_SCENE_SPRITE(blast);
KIT_SCENE_SPRITE(boat);
KIT_SCENE_SPRITE(dart);
KIT_SCENE_SPRITE(drone);
KIT_SCENE_SPRITE(mine);
KIT_SCENE_SPRITE(pod);
KIT_SCENE_SPRITE(radar);
KIT_SCENE_SPRITE(rocket);
KIT_SCENE_SPRITE(saucer);
KIT_SCENE_SPRITE(tank);
KIT_SCENE_SPRITE(turret);

enum { GONE_X = LEFT_EDGE - 5, GONE_Y = TOP_EDGE - 8, NO_SLOT = 255 };
enum { SAUCER_X = RIGHT_EDGE - 24, SAUCER_PATIENCE = 250, SAUCER_HURT = 3, BLAST_FRAMES = 20, TANK_FUEL = 6 };

const byte wave[64] = {24, 26, 29, 31, 33, 35, 37, 39, 41, 43, 44, 45, 46, 47, 48, 48, 48, 48, 48, 47, 46, 45,
                       44, 43, 41, 39, 37, 35, 33, 31, 29, 26, 24, 22, 19, 17, 15, 13, 11, 9,  7,  5,  4,  3,
                       2,  1,  0,  0,  0,  0,  0,  1,  2,  3,  4,  5,  7,  9,  11, 13, 15, 17, 19, 22};

byte enemy_kind[MOST_ENEMIES], enemy_x[MOST_ENEMIES], enemy_y[MOST_ENEMIES];

static byte enemy_age[MOST_ENEMIES], enemy_frame[MOST_ENEMIES], enemy_health[MOST_ENEMIES];
static byte enemy_home[MOST_ENEMIES]; // the y at which it came in
static byte slots;

// The enemy in hand.
static byte i, kind, x, y, age, frame;

// cc65 works out a longer expression in 16 bits, by subroutines, so the parts of one are kept here.
static byte part;

// ---- How each moves. Whatever stands on the ground goes left by 1, as the scenery does. ----

// True once in 128 frames, while it is well in view.
#define IS_TIME_TO_FIRE() (part = (age + 88) & 127, part < pace && x > LEFT_EDGE + 24)

// Gives the wave at that step, as a byte that wraps below 0.
#define WAVE(step) (part = (step), part = wave[part], part -= WAVE_MIDDLE)

static void move_drone(void) {
    x -= pace;
    y = enemy_home[i];
    WAVE(age >> 1 & 63);
    y += part;
    frame = age >> 2 & 3;
}

// It veers toward the craft until it is near.
static void move_dart(void) {
    x -= pace;
    --x;
    part = craft_x + 30;
    if (x > part && !(age & 1)) {
        if (y < craft_y)
            ++y;
        else if (y > craft_y)
            --y;
    }
    frame = age >> 2 & 1;
}

static void move_mine(void) {
    --x;
    part = age >> 2;
    part = wave[part] >> 2;
    y = enemy_home[i] - WAVE_MIDDLE / 4;
    y += part;
    frame = age >> 4 & 1;
}

// It hangs back and fires for a while, and then charges.
static void move_saucer(void) {
    static const byte lights[4] = {0, 1, 2, 1};
    if (age > SAUCER_PATIENCE) {
        enemy_age[i] = SAUCER_PATIENCE;
    } else {
        y = enemy_home[i];
        WAVE(age >> 2);
        y += part;
    }
    part = age & 63;
    if (x > SAUCER_X || age > SAUCER_PATIENCE)
        x -= pace;
    else if (part < pace)
        aim_bullet(x - 4, y + 4);
    part = ticks >> 3 & 3;
    frame = lights[part];
}

static void blow_up(void) {
    kind = BLAST;
    frame = 0;
    enemy_kind[i] = BLAST;
    enemy_age[i] = 0;
}

// It lifts off so as to cross the craft's path.
static void move_rocket(void) {
    --x;
    if (!frame) {
        part = y - craft_y;
        part >>= 2;
        part += craft_x;
        part += 8;
        if (x > part)
            return;
        kit_play(ENEMY_CHANNEL, sound_rocket);
        age = 0;
        enemy_age[i] = 0;
    }
    --y;
    if (age >= 12)
        y -= pace;
    frame = 1 + (age >> 2 & 1);
    part = x >> 1;
    part = roofs[part] + 6;
    if (y < part)
        blow_up();
}

static void move_turret(void) {
    --x;
    part = x - craft_x;
    frame = x < craft_x || part < 12 ? 2 : part < 60;
    if (IS_TIME_TO_FIRE())
        aim_bullet(x - 2, y - 6);
}

static void move_boat(void) {
    --x;
    frame = age >> 3 & 1;
    if (IS_TIME_TO_FIRE())
        aim_bullet(x - 5, y - 4);
}

static void move_tank(void) {
    --x;
}

static void move_radar(void) {
    --x;
    frame = age >> 3 & 3;
}

static void move_pod(void) {
    move_mine();
    if (kind != POWER)
        frame += kind == FUEL ? 2 : 4;
}

static void move_blast(void) {
    --x;
    frame = age >> 2;
    if (age >= BLAST_FRAMES)
        x = 0;
}

// ---- By kind: none, boat, boss, dart, drone, fuel, mine, power, radar, rocket, saucer, shield, tank,
// turret, blast

static void (*const movers[KINDS])(void) = {0,           move_boat, 0,         move_dart,   move_drone,
                                            move_pod,    move_mine, move_pod,  move_radar,  move_rocket,
                                            move_saucer, move_pod,  move_tank, move_turret, move_blast};
static const kit_scene_sprite *const sprites[KINDS] = {0,
                                                       &boat_sprite,
                                                       0,
                                                       &dart_sprite,
                                                       &drone_sprite,
                                                       &pod_sprite,
                                                       &mine_sprite,
                                                       &pod_sprite,
                                                       &radar_sprite,
                                                       &rocket_sprite,
                                                       &saucer_sprite,
                                                       &pod_sprite,
                                                       &tank_sprite,
                                                       &turret_sprite,
                                                       &blast_sprite};
static const byte healths[KINDS] = {0, 2, 0, 1, 1, 0, 2, 0, 1, 1, 5, 0, 1, 2, 0}; // 0: it cannot be shot
static const byte prizes[KINDS] = {0, 30, 0, 15, 10, 10, 20, 50, 25, 15, 80, 50, 10, 30, 0}; // in tens

// ---- Meetings ----

static void destroy(void) {
    add_score(prizes[kind]);
    if (kind == TANK)
        add_fuel(TANK_FUEL);
    kit_play(BLAST_CHANNEL, sound_blast);
    blow_up();
}

// A bomb destroys anything, and a powered shot flies on through what it destroys.
static void take_hit(byte missile) {
    byte damage = missile >= SHOTS ? 255 : 1 + has_power;
    if (kind == BLAST)
        return;
    if (damage >= enemy_health[i]) {
        destroy();
        if (missile < SHOTS && has_power)
            return;
    } else {
        enemy_health[i] -= damage;
        if (kind == SAUCER)
            frame = SAUCER_HURT;
        kit_play(ENEMY_CHANNEL, sound_ping);
    }
    missile_y[missile] = 0;
}

// Wide enough that no shot can pass through between one pass and the next.
#define MEET_MISSILE(missile)                                                                                \
    if (IS_WITHIN(missile_y[missile], top, 21) && IS_WITHIN(missile_x[missile], left, 15) &&                 \
        missile_y[missile])                                                                                  \
    take_hit(missile)

static void meet_missiles(void) {
    static byte left, top;
    left = x - 7;
    top = y - 10;
    MEET_MISSILE(0);
    MEET_MISSILE(1);
    MEET_MISSILE(2);
    MEET_MISSILE(3);
    MEET_MISSILE(4);
}

static void meet_craft(void) {
    static byte across, down;
    across = x - craft_x;
    down = y - craft_y;
    if ((across > 9 && across < 256 - 9) || (down > 14 && down < 256 - 14) || wreck_time)
        return;
    if (!healths[kind]) { // a pod is easy to catch
        collect(kind);
        add_score(prizes[kind]);
        x = 0;
    } else if (IS_WITHIN(across, 256 - 6, 14) && IS_WITHIN(down, 256 - 8, 17)) {
        hit_craft();
        destroy();
    }
}

void move_enemies(void) {
    for (i = 0; i != slots; ++i) {
        kind = enemy_kind[i];
        if (!kind)
            continue;
        x = enemy_x[i];
        y = enemy_y[i];
        frame = enemy_frame[i];
        if (!is_paused) {
            age = enemy_age[i];
            age += pace;
            enemy_age[i] = age;
            movers[kind]();
            if (healths[kind])
                meet_missiles();
            if (kind != BLAST)
                meet_craft();
            if (x < GONE_X || y < GONE_Y) {
                enemy_kind[i] = NOTHING;
                continue;
            }
            enemy_x[i] = x;
            enemy_y[i] = y;
            enemy_frame[i] = frame;
        }
        SHOW(sprites[kind], frame, x, y);
    }
}

// A free slot; or else, unless the newcomer is only a blast, a blast's. The last is kept for what the player
// needs, so that a crowd cannot starve the craft of fuel.
static byte find_slot(byte new_kind) {
    byte slot, spare = NO_SLOT, end = slots - 1;
    if (new_kind == TANK || new_kind == FUEL || new_kind == POWER || new_kind == SHIELD)
        ++end;
    for (slot = 0; slot != end; ++slot) {
        if (!enemy_kind[slot])
            return slot;
        if (enemy_kind[slot] == BLAST && new_kind != BLAST)
            spare = slot;
    }
    return spare;
}

void add_enemy(byte new_kind, byte new_x, byte new_y) {
    byte slot = find_slot(new_kind);
    if (slot == NO_SLOT || !new_kind)
        return;
    enemy_kind[slot] = new_kind;
    enemy_x[slot] = new_x;
    enemy_y[slot] = new_y;
    enemy_home[slot] = new_y;
    enemy_age[slot] = 0;
    enemy_frame[slot] = 0;
    enemy_health[slot] = healths[new_kind];
}

void clear_enemies(byte most) {
    slots = most;
    memset(enemy_kind, NOTHING, sizeof enemy_kind);
}
