// A level's own states: Hopper arrives, gathers the carrots, and leaves by the door that this opens.
#include "world.h"

enum { ARRIVAL_FRAMES = 24 };

world_state world;

static const kit_state level_active;

static const kit_state *update_arriving(void) {
    if (world.machine.age < ARRIVAL_FRAMES)
        return 0;
    announce(ARRIVED, pixels(world.hero.x), pixels(world.hero.y) - TILE);
    return &level_gathering;
}

static const kit_state *update_active(void) {
    step_creatures();
    step_hero();
    return 0;
}

static KIT_FAST const kit_state *update_gathering(void) {
    const spot *carrot = world.carrots;
    for (uint32_t rest = world.unpicked; rest; rest >>= 1, carrot++)
        if (rest & 1 && hero_touches(carrot->x, carrot->y + 1, 4, 13)) {
            world.unpicked &= ~(1u << (carrot - world.carrots));
            announce(PICKED, carrot->x, carrot->y - 6);
        }
    return world.unpicked ? 0 : &level_open;
}

static void open_door(void) {
    announce(OPENED, world.door.x, world.door.y - 12);
}

static const kit_state *update_open(void) {
    return world.hero.on_ground && hero_touches(world.door.x, world.door.y, 1, 8) ? &level_left : 0;
}

const kit_state level_arriving = {0, 0, update_arriving, 0};
static const kit_state level_active = {0, 0, update_active, 0};
const kit_state level_gathering = {&level_active, 0, update_gathering, 0};
const kit_state level_open = {&level_active, open_door, update_open, 0};
const kit_state level_left = {0};

void start_world(uint32_t unpicked) {
    int carrots = 0;
    world.time = world.creature_count = 0;
    world.unpicked = 0;
    world.door = (spot){2 * TILE, 4 * TILE}; // for a level that is still being drawn up
    start_hero(world.door);
    for (int row = 1; row < ROWS; row++)
        for (int column = 0; column < level.columns; column++) {
            int symbol = cell_at(column * TILE, row * TILE);
            spot feet = {column * TILE + TILE / 2, (row + 1) * TILE};
            if (symbol == 'H') {
                start_hero(feet);
            } else if (symbol == 'D') {
                world.door = feet;
            } else if (symbol == 'c' && carrots < MOST_CARROTS) {
                world.unpicked |= unpicked & 1u << carrots;
                world.carrots[carrots++] = feet;
            } else if (symbol != AIR && symbol != WALL) {
                add_creatures(symbol, feet);
            }
        }
    kit_go(&world.machine, &level_arriving);
}

void step_world(void) {
    kit_update(&world.machine);
    world.time++;
}
