// The player's ship.
#include "rocks.h"

enum { RADIUS = 4, TURN = 4, SHOT_LIFE = 42, RELOAD = 9, SHIELD_FRAMES = 180, JUMP_FRAMES = 40 };

unsigned char ship_direction, ship_shield;

static unsigned char angle; // 256 to a turn
static unsigned char reloading, thrusting, jumping, clock;

static const signed char wreck_across[] = {4, 26, -28}, wreck_down[] = {-64, 36, 28};

static void face(void) {
    ship_direction = angle >> 3;
    object_picture[SHIP] = KIT_PICTURE(ship_pictures, ship_direction);
}

static void reset_ship(void) {
    ship_direction = ship_shield = reloading = thrusting = jumping = clock = 0;
    angle = 4;
}

static void appear(unsigned x, unsigned y, unsigned char shield) {
    object_x[SHIP] = x;
    object_y[SHIP] = y;
    face();
    ship_shield = shield;
}

void launch_ship(void) {
    reset_ship();
    appear(ACROSS(160), DOWN(KIT_FIELD_HEIGHT / 2), SHIELD_FRAMES);
}

static void vanish(void) {
    free_object(SHIP);
    kit_stop(THRUST_CHANNEL);
    thrusting = 0;
}

// Where it comes out is luck, but it has a moment's shield to look round in.
static void come_out_of_jump(void) {
    appear(ACROSS(32 + kit_random()), DOWN(30 + (kit_random() & 127)), 30);
}

static void fire(void) {
    static unsigned char slot;
    for (slot = FIRST_SHOT; object_life[slot];)
        if (++slot == FIRST_SAUCER_SHOT)
            return;
    newborn.from = SHIP;
    aim_shot(ship_direction);
    newborn.picture = KIT_PICTURE(shot_pictures, 0);
    newborn.radius = 1;
    newborn.life = SHOT_LIFE;
    spawn(slot);
    reloading = RELOAD;
    play_sound(FIRE_CHANNEL, sound_fire);
}

static void steer(void) {
    if (held & (LEFT | RIGHT)) {
        // A tap turns by one whole picture.
        if (pressed & (LEFT | RIGHT))
            angle = held & LEFT ? (angle & ~7) - 1 : (angle | 7) + 1;
        else if (held & LEFT)
            angle -= TURN;
        else
            angle += TURN;
        face();
    }
    if (held & THRUST) {
        push_ship(ship_direction);
        if (!thrusting)
            play_sound(THRUST_CHANNEL, sound_thrust);
    } else if (thrusting) {
        kit_stop(THRUST_CHANNEL);
    }
    thrusting = held & THRUST;
    if ((++clock & 3) == 0)
        slow_ship();
}

void fly_ship(void) {
    if (jumping && !--jumping)
        come_out_of_jump();
    if (!object_picture[SHIP])
        return;
    if (ship_shield && !--ship_shield)
        object_radius[SHIP] = RADIUS;
    steer();
    if (reloading)
        --reloading;
    if (pressed & FIRE || (held & FIRE && !reloading))
        fire();
    if (pressed & JUMP) {
        play_sound(JINGLE_CHANNEL, sound_jump);
        add_burst(SHIP);
        vanish();
        jumping = JUMP_FRAMES;
    }
}

// The shield pulses, and faster as it runs out.
void show_ship(void) {
    if (!object_picture[SHIP])
        return;
    if (thrusting && (clock & 3))
        show_with_ship(KIT_PICTURE(flame_pictures, ship_direction));
    if (ship_shield)
        show_with_ship(KIT_PICTURE(shield_pictures, (ship_shield < 60 ? clock >> 1 : clock >> 3) & 1));
}

void wreck_ship(void) {
    static unsigned char piece;
    play_sound(BOOM_CHANNEL, sound_wreck);
    newborn.from = SHIP;
    newborn.picture = KIT_PICTURE(wreck_pictures, 0);
    newborn.life = 128;
    newborn.pace = 15;
    for (piece = 0; piece < 3; ++piece) {
        newborn.dx = (object_dx[SHIP] >> 2) + wreck_across[piece];
        newborn.dy = (object_dy[SHIP] >> 2) + wreck_down[piece];
        add_spark();
        newborn.picture += KIT_PICTURE(0, 8);
    }
    vanish();
}

unsigned char ship_is_lost(void) {
    return !object_picture[SHIP] && !jumping;
}
