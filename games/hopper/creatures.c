// Everything that moves by itself. None of it heeds Hopper, so every patrol can be learnt.
#include "fixed.h"
#include "world.h"

enum { BEES_A_RING = 8, RING_RADIUS = 24, BOB = 3 };

// How far down a ring each angle is. Dozens of bees look it up in every frame.
static int16_t ring_heights[256];

static void add(creature added) {
    if (world.creature_count < MOST_CREATURES)
        world.creatures[world.creature_count++] = added;
}

static KIT_FAST void circle(creature *bee) {
    int x = bee->home_x + ring_heights[(uint8_t)((bee->clock >> 1) + 64)];
    int y = bee->home_y + ring_heights[(uint8_t)(bee->clock >> 1)];
    bee->dx = bee->home_y - y; // only its sign matters: it says which way he faces
    bee->dy = y - bee->y;
    bee->x = x;
    bee->y = y;
    bee->clock++;
}

void add_creatures(int symbol, spot feet) {
    int x = feet.x * PIXEL, y = feet.y * PIXEL, top = y - TILE * PIXEL;
    switch (symbol) {
    case 'b': add((creature){BEETLE, x, y, .dx = -96}); break;
    case 'h': add((creature){HEDGEHOG, x, y, .dx = 150}); break;
    case 'w': add((creature){BEE, x, y, .dx = -128, .home_y = y}); break;
    case 'e': add((creature){EMBER, x, y, .dy = -170}); break;
    case 'R': add((creature){RAFT, x, top, .dx = PIXEL / 2}); break;
    case 'L': add((creature){LIFT, x, top, .dy = -PIXEL / 2}); break;
    case 'S': add((creature){SPRING, x, y, .dx = 0}); break;
    case 'O':
        for (int angle = 0; angle < 256; angle++)
            ring_heights[angle] = (int16_t)(RING_RADIUS * kit_sine((uint8_t)angle));
        for (int i = 0; i < BEES_A_RING; i++) {
            creature bee = {RING_BEE, .home_x = x, .home_y = y, .clock = i * 512 / BEES_A_RING};
            circle(&bee);
            add(bee);
        }
        break;
    default: break;
    }
}

static bool bars_way(int x, int y) {
    int cell = cell_at(x, y);
    return cell == WALL || cell == TURN || cell == SPIKES || y >= (ROWS + 2) * TILE;
}

static int ahead(int position, int speed, int reach) {
    return pixels(position) + (speed < 0 ? -reach - 1 : reach);
}

static void walk(creature *walker) {
    int x = ahead(walker->x, walker->dx, 5), y = pixels(walker->y), floor = cell_at(x, y);
    if (bars_way(x, y - 1) || (floor != WALL && floor != LEDGE))
        walker->dx = -walker->dx;
    walker->x += walker->dx;
}

// `y` is the height at which it looks ahead.
static void go_across(creature *mover, int y, int reach) {
    if (bars_way(ahead(mover->x, mover->dx, reach), y))
        mover->dx = -mover->dx;
    mover->x += mover->dx;
}

// It looks this far above and below its position.
static void go_up_and_down(creature *mover, int above, int below) {
    if (bars_way(pixels(mover->x), pixels(mover->y) + (mover->dy < 0 ? -above : below)))
        mover->dy = -mover->dy;
    mover->y += mover->dy;
}

static void fly(creature *bee) {
    go_across(bee, pixels(bee->home_y) - 1, 4);
    int y = bee->home_y + BOB * kit_sine((uint8_t)(bee->clock += 3));
    bee->dy = y - bee->y;
    bee->y = y;
}

KIT_FAST void step_creatures(void) {
    for (creature *each = world.creatures; each < world.creatures + world.creature_count; each++)
        switch (each->kind) {
        case BEETLE:
        case HEDGEHOG: walk(each); break;
        case BEE: fly(each); break;
        case RING_BEE: circle(each); break;
        case EMBER: go_up_and_down(each, 6, 0); break;
        case RAFT: go_across(each, pixels(each->y), RAFT_REACH - 4); break;
        case LIFT: go_up_and_down(each, 1, 1); break;
        case SPRING: each->clock -= each->clock > 0; break;
        case SQUASHED: each->kind = --each->clock ? SQUASHED : GONE; break;
        case GONE: break;
        }
}
