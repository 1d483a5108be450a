#include "flight.h"

#define GRAVITY KIT_FIX16(0.012)
#define LIFT_THRUST KIT_FIX16(0.036)
#define SIDE_THRUST KIT_FIX16(0.02)

enum { LEFT_FOOT = 2, RIGHT_FOOT = CRAFT_WIDTH - 3, PARTS = 2 };

// The body with its legs, and the cabin on top.
static const kit_box hull[PARTS] = {{0, 16, CRAFT_WIDTH, CRAFT_HEIGHT}, {10, 0, CRAFT_WIDTH - 10, 16}};

bool begin_flight(craft_state *craft, const kit_tiles *ground) {
    *craft = (craft_state){kit_fix16_of(START_X), kit_fix16_of(START_Y), KIT_FIX16(0.4), 0, FULL_TANK, 0};
    kit_box place = kit_box_at(START_X, START_Y, CRAFT_WIDTH, CRAFT_HEIGHT);
    return !kit_find_solid(ground, &place);
}

// How much of a move across the craft can make. All that it would sweep is searched, not just where it ends.
static int16_t room_across(const kit_tiles *ground, int16_t x, int16_t y, int16_t distance) {
    for (const kit_box *part = hull; part != hull + PARTS && distance; part++) {
        int16_t edge = (int16_t)(x + (distance > 0 ? part->right : part->left)),
                reached = (int16_t)(edge + distance);
        kit_box swept = {kit_lesser(edge, reached), (int16_t)(y + part->top), kit_greater(edge, reached),
                         (int16_t)(y + part->bottom)};
        if (kit_find_solid(ground, &swept))
            distance = (int16_t)((distance > 0 ? swept.left : swept.right) - edge);
    }
    return distance;
}

// The same for a move down or up. Going down, the body shields the cabin.
static int16_t room_down(const kit_tiles *ground, int16_t x, int16_t y, int16_t distance) {
    for (const kit_box *part = hull, *end = hull + (distance > 0 ? 1 : PARTS); part != end && distance;
         part++) {
        int16_t edge = (int16_t)(y + (distance > 0 ? part->bottom : part->top)),
                reached = (int16_t)(edge + distance);
        kit_box swept = {(int16_t)(x + part->left), kit_lesser(edge, reached), (int16_t)(x + part->right),
                         kit_greater(edge, reached)};
        if (kit_find_solid(ground, &swept))
            distance = (int16_t)((distance > 0 ? swept.top : swept.bottom) - edge);
    }
    return distance;
}

// Any shade that a person would call yellow or green will do.
static flight_outcome surface_at(const kit_tiles *ground, int x, int y) {
    kit_colour colour = kit_tiles_colour(ground, (int16_t)x, (int16_t)y);
    int red = colour & 0xFF, green = colour >> 8 & 0xFF, blue = colour >> 16 & 0xFF;
    if (red >= 200 && green >= 190 && blue <= 120)
        return ON_YELLOW;
    return green >= 100 && green >= red + 40 && green >= blue + 40 ? ON_GREEN : OFF_THE_PAD;
}

static flight_outcome judge_landing(const craft_state *craft, const kit_tiles *ground, int16_t x, int16_t y) {
    if (shown_speed(craft->dy) > SAFE_FALL || shown_speed(craft->dx) > SAFE_SIDEWAYS)
        return TOO_FAST;
    flight_outcome left = surface_at(ground, x + LEFT_FOOT, y + CRAFT_HEIGHT);
    return left == surface_at(ground, x + RIGHT_FOOT, y + CRAFT_HEIGHT) ? left : OFF_THE_PAD;
}

static void burn(craft_state *craft, unsigned engines) {
    craft->burning = (uint16_t)(craft->fuel ? engines : 0);
    int used = 0;
    craft->dy += GRAVITY;
    if (craft->burning & LIFT) {
        craft->dy -= LIFT_THRUST;
        used += 2;
    }
    if (craft->burning & PUSH_LEFT) {
        craft->dx -= SIDE_THRUST;
        used++;
    }
    if (craft->burning & PUSH_RIGHT) {
        craft->dx += SIDE_THRUST;
        used++;
    }
    craft->fuel = kit_greater((int16_t)(craft->fuel - used), 0);
}

// The edges of the sky stop the craft without harm.
static kit_fix16 advance(kit_fix16 place, kit_fix16 *speed, int16_t least, int16_t most) {
    kit_fix16 wanted = place + *speed, allowed = kit_clamp(wanted, kit_fix16_of(least), kit_fix16_of(most));
    if (allowed != wanted)
        *speed = 0;
    return allowed;
}

flight_outcome fly(craft_state *craft, const kit_tiles *ground, unsigned engines) {
    burn(craft, engines);
    int16_t x = kit_fix16_whole(craft->x), y = kit_fix16_whole(craft->y);
    craft->x = advance(craft->x, &craft->dx, 0, KIT_WIDTH - CRAFT_WIDTH);
    int16_t across = (int16_t)(kit_fix16_whole(craft->x) - x), room = room_across(ground, x, y, across);
    x = (int16_t)(x + room);
    if (room != across) {
        craft->x = kit_fix16_of(x);
        return OFF_THE_PAD;
    }
    kit_fix16 speed = craft->dy;
    craft->y = advance(craft->y, &speed, SKY_TOP, KIT_HEIGHT);
    int16_t down = (int16_t)(kit_fix16_whole(craft->y) - y);
    room = room_down(ground, x, y, down);
    y = (int16_t)(y + room);
    if (room != down) {
        craft->y = kit_fix16_of(y);
        return down > 0 ? judge_landing(craft, ground, x, y) : OFF_THE_PAD;
    }
    craft->dy = speed;
    return y == KIT_HEIGHT ? LOST : FLYING;
}
