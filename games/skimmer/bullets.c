// What the enemies fire. Bullets move 30 times a second in every zone.
#include "skimmer.h"

#include <string.h>

KIT_SCENE_SPRITE(bullet);

byte bullet_x[MOST_BULLETS], bullet_y[MOST_BULLETS]; // y is 0 for none

static byte bullet_dx[MOST_BULLETS], bullet_dy[MOST_BULLETS], slots;

void clear_bullets(byte most) {
    slots = most;
    memset(bullet_y, 0, sizeof bullet_y);
}

void add_bullet(byte x, byte y, signed char dx, signed char dy) {
    byte i;
    for (i = 0; i != slots; ++i)
        if (!bullet_y[i]) {
            bullet_x[i] = x;
            bullet_y[i] = y;
            bullet_dx[i] = (byte)dx;
            bullet_dy[i] = (byte)dy;
            kit_play(ENEMY_CHANNEL, sound_bullet);
            return;
        }
}

// Takes the nearest of a few slopes, since dividing is slow. Nothing fires from too near to be dodged.
void aim_bullet(byte x, byte y) {
    byte across = x > craft_x ? x - craft_x : craft_x - x;
    byte down = y > craft_y ? y - craft_y : craft_y - y;
    byte quarter = across >> 2;
    signed char dx = 2, dy;
    if (wreck_time || (across < 24 && down < 48))
        return;
    if (down < quarter) {
        dy = 0;
    } else if (down < across - quarter) {
        dy = 1;
    } else if (down < across + 2 * quarter) {
        dy = 2;
    } else {
        dx = down >> 2 < across + quarter;
        dy = down >> 1 < across + quarter ? 2 : 3;
    }
    add_bullet(x, y, x > craft_x ? -dx : dx, y > craft_y ? -dy : dy);
}

void move_bullets(void) {
    byte i, x, y;
    for (i = 0; i != slots; ++i) {
        y = bullet_y[i];
        if (!y)
            continue;
        x = bullet_x[i];
        if (!is_paused && !(ticks & 1)) {
            x += bullet_dx[i];
            y += bullet_dy[i];
            if (x < LEFT_EDGE + 2 || x > RIGHT_EDGE - 2 || y < TOP_EDGE + 3 || IS_ROCK(x, y)) {
                y = 0;
            } else if (IS_WITHIN(x - craft_x, 256 - 4, 9) && IS_WITHIN(y - craft_y, 256 - 4, 9) &&
                       !wreck_time) {
                hit_craft();
                y = 0;
            }
            bullet_x[i] = x;
            bullet_y[i] = y;
            if (!y)
                continue;
        }
        SHOW(&bullet_sprite, ticks >> 2 & 1, x, y);
    }
}
