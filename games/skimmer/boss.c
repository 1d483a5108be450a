// The mothership. It backs away down the tunnel as it fights, and escapes if it reaches the map's end.
#include "skimmer.h"

KIT_SCENE_SPRITE(boss);

enum {
    FULL_HEALTH = 3 * FULL_TANK,
    STATION_X = RIGHT_EDGE - 20,
    MIDDLE_Y = TOP_EDGE + 88,
    OUT_OF_SIGHT = 160
};
enum { CANNON_X = 14, CANNON_Y = 15, HALF_HEIGHT = 21, HURT_FRAME = 2 };
enum { BURNING_FRAMES = 180, FLEEING_PASSES = 220, PRIZE = 1000 };

byte boss_state, boss_x, boss_y, boss_gauge;
unsigned boss_start;

// It comes and goes by the top, where the kit clips far more quickly than at a side.
static byte lift;
static byte boss_health, age, swing, frame;

void start_boss(void) {
    boss_state = BOSS_FIGHTS;
    boss_x = STATION_X;
    lift = OUT_OF_SIGHT;
    boss_y = MIDDLE_Y;
    boss_health = FULL_HEALTH;
    boss_gauge = FULL_TANK;
    age = swing = 0;
    show_boss_gauge();
    kit_play(MUSIC_CHANNEL, sound_boss);
}

// Its pattern comes round every 256 frames. Once it is half beaten, it also lets drones out and fires a fan.
static void attack(void) {
    byte is_angry = boss_health <= FULL_HEALTH / 2;
    switch (age) {
    case 16:
    case 48:
        add_bullet(boss_x - CANNON_X, boss_y - CANNON_Y, -3, 0);
        add_bullet(boss_x - CANNON_X, boss_y + CANNON_Y, -3, 0);
        break;
    case 112:
    case 136: aim_bullet(boss_x - 10, boss_y); break;
    case 176:
        if (is_angry) {
            add_bullet(boss_x - 10, boss_y, -2, -1);
            add_bullet(boss_x - 10, boss_y, -2, 1);
        }
        break;
    case 208:
    case 224:
        if (is_angry)
            add_enemy(DRONE, boss_x - 8, boss_y);
        break;
    default: break;
    }
}

static void take_hits(void) {
    byte i, damage = 1 + has_power;
    for (i = 0; i != MISSILES; ++i) {
        if (!missile_y[i] || missile_x[i] < boss_x - 12 ||
            !IS_WITHIN(missile_y[i], boss_y - HALF_HEIGHT, 2 * HALF_HEIGHT))
            continue;
        missile_y[i] = 0;
        boss_health = boss_health > damage ? boss_health - damage : 0;
        boss_gauge = (boss_health + 2) / 3;
        frame = HURT_FRAME;
        add_score(2);
        kit_play(BLAST_CHANNEL, sound_ping);
    }
}

static void fight(void) {
    if (lift) {
        lift -= 2;
        return;
    }
    age += pace;
    swing += pace;
    boss_y = MIDDLE_Y - 2 * WAVE_MIDDLE + wave[swing >> 2] + wave[(byte)(swing + 2) >> 2];
    attack();
    take_hits();
    if (craft_x > boss_x - 18 && IS_WITHIN(craft_y, boss_y - HALF_HEIGHT, 2 * HALF_HEIGHT))
        hit_craft();
    if (!boss_health) {
        boss_state = BOSS_BURNS;
        age = 0;
        add_score(PRIZE);
        clear_bullets(0);
        kit_silence();
    } else if (passes_left < FLEEING_PASSES) {
        boss_state = BOSS_FLEES;
    }
}

static void burn(void) {
    age += pace;
    if (age & 4)
        frame = HURT_FRAME;
    if (!(age & 7) && boss_y < MIDDLE_Y + 44)
        ++boss_y;
    if (!(age & 3))
        add_enemy(BLAST, boss_x - 6 + (kit_random() & 15), boss_y - 16 + (kit_random() & 31));
    if (!(age & 15))
        kit_play(BLAST_CHANNEL, sound_wreck);
    if (age >= BURNING_FRAMES)
        boss_state = BOSS_IS_DEAD;
}

void move_boss(void) {
    if (boss_state == NO_BOSS || boss_state == BOSS_IS_DEAD || boss_state == BOSS_IS_GONE)
        return;
    if (!is_paused) {
        frame = ticks >> 3 & 1;
        if (boss_state == BOSS_FIGHTS)
            fight();
        else if (boss_state == BOSS_BURNS)
            burn();
        else if ((lift += 4) >= OUT_OF_SIGHT)
            boss_state = BOSS_IS_GONE;
    }
    SHOW(&boss_sprite, frame, boss_x, boss_y - lift);
}
