// Hopper. His states choose his speed; then he moves, one axis at a time, and meets whatever is there.
#include "fixed.h"
#include "world.h"

// Speeds, and how much they change in a frame.
enum {
    TOP_SPEED = PIXEL * 150 / 100,
    GRIP = PIXEL * 20 / 100,
    AIR_GRIP = PIXEL * 14 / 100,
    ICE_GRIP = PIXEL * 5 / 100,
    JUMP = PIXEL * 360 / 100,
    SPRING_JUMP = PIXEL * 600 / 100,
    HELD_GRAVITY = PIXEL * 19 / 100, // letting go of the button cuts a jump short
    RELEASED_GRAVITY = PIXEL * 50 / 100,
    FALLING_GRAVITY = PIXEL * 24 / 100,
    FASTEST_FALL = PIXEL * 375 / 100,
};

enum { GRACE_FRAMES = 6, WISH_FRAMES = 7, BOUNCE_FRAMES = 10, FLAT_FRAMES = 30, STRETCH_FRAMES = 10 };
enum { HALF_WIDTH = 4, HEIGHT = 14, NUDGE = 3 }; // in pixels; his ears do not count
enum { JUMP_KEYS = KIT_A | KIT_UP | KIT_L };     // emulators put L on the keyboard's A

static hero_state *const hero = &world.hero;
static const kit_state hero_grounded, hero_standing, hero_falling;

// ---- States ----

static const kit_state *take_off(int speed, bool launched) {
    hero->dy = -speed;
    hero->launched = launched;
    hero->on_ground = false;
    hero->raft = -1;
    hero->grace = hero->jump_wish = 0;
    return &hero_rising;
}

static const kit_state *jump(void) {
    announce(JUMPED, pixels(hero->x), pixels(hero->y));
    return take_off(JUMP, false);
}

static const kit_state *update_alive(void) {
    int way = !!(kit_input.held & KIT_RIGHT) - !!(kit_input.held & KIT_LEFT);
    int grip = !hero->on_ground ? AIR_GRIP : level.theme == PEAKS ? ICE_GRIP : GRIP;
    hero->dx += kit_clamp(way * TOP_SPEED - hero->dx, -grip, grip);
    hero->faces_left = way ? way < 0 : hero->faces_left;
    hero->jump_wish = kit_input.pressed & JUMP_KEYS ? WISH_FRAMES : hero->jump_wish - (hero->jump_wish > 0);
    hero->untouchable -= hero->untouchable > 0;
    return 0;
}

static const kit_state *update_grounded(void) {
    hero->grace = GRACE_FRAMES - 1;
    hero->dy = FALLING_GRAVITY;
    return hero->jump_wish ? jump() : hero->on_ground ? 0 : &hero_falling;
}

static const kit_state *update_standing(void) {
    return hero->dx ? &hero_running : 0;
}

static const kit_state *update_running(void) {
    hero->stride += kit_abs(hero->dx);
    return hero->dx ? 0 : &hero_standing;
}

static const kit_state *update_airborne(void) {
    if (!hero->on_ground)
        return 0;
    announce(LANDED, pixels(hero->x), pixels(hero->y));
    return hero->jump_wish ? jump() : hero->dx ? &hero_running : &hero_standing;
}

static const kit_state *update_rising(void) {
    hero->dy += hero->launched || kit_input.held & JUMP_KEYS ? HELD_GRAVITY : RELEASED_GRAVITY;
    return hero->dy < 0 ? 0 : &hero_falling;
}

static const kit_state *update_falling(void) {
    if (hero->grace && hero->jump_wish)
        return jump();
    hero->grace -= hero->grace > 0;
    hero->dy = kit_clamp(hero->dy + FALLING_GRAVITY, 0, FASTEST_FALL);
    return 0;
}

static void get_hurt(void) {
    announce(HURT, pixels(hero->x), pixels(hero->y) - TILE);
    hero->dy = -JUMP;
}

// He hangs for a moment, then tumbles off the screen, in front of everything.
static const kit_state *update_hurt(void) {
    if (hero->machine.age > 12)
        hero->y += hero->dy += HELD_GRAVITY;
    return 0;
}

const kit_state hero_alive = {0, 0, update_alive, 0};
static const kit_state hero_grounded = {&hero_alive, 0, update_grounded, 0};
static const kit_state hero_standing = {&hero_grounded, 0, update_standing, 0};
const kit_state hero_running = {&hero_grounded, 0, update_running, 0};
const kit_state hero_airborne = {&hero_alive, 0, update_airborne, 0};
const kit_state hero_rising = {&hero_airborne, 0, update_rising, 0};
static const kit_state hero_falling = {&hero_airborne, 0, update_falling, 0};
const kit_state hero_hurt = {0, get_hurt, update_hurt, 0};

// ---- Walls, floors and ceilings ----

// The last row of pixels that he covers, which is above the floor when he stands.
static int sole(void) {
    return pixels(hero->y - 1);
}

// He is no wider than a tile, so his two sides meet all that a row has for him.
static bool row_has(int cell, int x, int y) {
    return cell_at(x - HALF_WIDTH, y) == cell || cell_at(x + HALF_WIDTH - 1, y) == cell;
}

static int tile_start(int pixel) {
    return pixel & -TILE;
}

// False if a wall stops him.
static bool move_across(int distance) {
    hero->x += distance;
    int side = pixels(hero->x) + (distance < 0 ? -HALF_WIDTH : HALF_WIDTH - 1), y = sole();
    if (cell_at(side, y) != WALL && cell_at(side, y - HEIGHT / 2) != WALL &&
        cell_at(side, y - HEIGHT + 1) != WALL)
        return true;
    hero->x = (tile_start(side) + (distance < 0 ? TILE + HALF_WIDTH : -HALF_WIDTH)) * PIXEL;
    return false;
}

// A head that only grazes a corner slips round it.
static void move_up(void) {
    hero->y += hero->dy;
    int x = pixels(hero->x), head = sole() - HEIGHT + 1;
    for (int nudge = 0; nudge <= NUDGE; nudge = nudge > 0 ? -nudge : 1 - nudge)
        if (!row_has(WALL, x + nudge, head)) {
            move_across(nudge * PIXEL);
            return;
        }
    hero->y = (tile_start(head) + TILE + HEIGHT) * PIXEL;
    hero->dy = 0;
}

static void land(int y, int raft) {
    hero->y = y;
    hero->on_ground = true;
    hero->raft = raft;
}

static void move_down(void) {
    int was = hero->y;
    hero->y += hero->dy;
    hero->on_ground = false;
    hero->raft = -1;
    int x = pixels(hero->x), floor = tile_start(sole());
    bool drops = kit_input.held & KIT_DOWN;
    if (row_has(WALL, x, floor) || (was <= floor * PIXEL && !drops && row_has(LEDGE, x, floor)))
        land(floor * PIXEL, -1);
    for (int i = 0; i < world.creature_count; i++) {
        const creature *raft = &world.creatures[i];
        if ((raft->kind == RAFT || raft->kind == LIFT) && was <= raft->y + kit_abs(raft->dy) &&
            hero->y >= raft->y && kit_abs(x - pixels(raft->x)) < RAFT_REACH + HALF_WIDTH)
            land(raft->y, i);
    }
}

static void move(void) {
    if (hero->raft >= 0) {
        move_across(world.creatures[hero->raft].dx);
        hero->y = world.creatures[hero->raft].y;
    }
    if (!move_across(hero->dx))
        hero->dx = 0;
    (hero->dy < 0 ? move_up : move_down)();
}

// ---- Creatures and spikes ----

static inline bool is_near(int x, int y, int reach, int height) {
    int feet = pixels(hero->y);
    return kit_abs(pixels(hero->x) - x) < reach + HALF_WIDTH && feet > y - height && feet - HEIGHT < y;
}

KIT_FAST bool hero_touches(int x, int y, int reach, int height) {
    return is_near(x, y, reach, height) && kit_is_in(&hero->machine, &hero_alive);
}

// In his favour, a creature is wider to land on than to be hurt by.
static const kit_state *meet(creature *other) {
    int x = pixels(other->x), y = pixels(other->y);
    if (!is_near(x, y, 7, 10) || other->kind == RAFT || other->kind == LIFT || other->kind >= SQUASHED)
        return 0;
    if (other->kind == SPRING) {
        if (hero->dy < 0 || !is_near(x, y, 4, 8))
            return 0;
        other->clock = STRETCH_FRAMES;
        hero->y = other->y - TILE * PIXEL;
        announce(SPRUNG, x, y);
        return take_off(SPRING_JUMP, true);
    }
    bool from_above = hero->dy > 0 && hero->y - hero->dy < other->y - 3 * PIXEL;
    if (from_above && other->kind != HEDGEHOG && other->kind != EMBER) {
        announce(other->kind == BEETLE ? STOMPED : BOUNCED, x, y - TILE);
        if (other->kind == BEETLE)
            *other = (creature){SQUASHED, other->x, other->y, other->dx, .clock = FLAT_FRAMES};
        hero->untouchable = BOUNCE_FRAMES;
        return take_off(JUMP, false);
    }
    return !hero->untouchable && is_near(x, y - 2, 3, 6) ? &hero_hurt : 0;
}

static bool is_on_spikes(void) {
    int x = pixels(hero->x), y = sole();
    return y % TILE >= 3 && hero->dy >= 0 && (cell_at(x - 2, y) == SPIKES || cell_at(x + 1, y) == SPIKES);
}

void step_hero(void) {
    kit_update(&hero->machine);
    if (!kit_is_in(&hero->machine, &hero_alive))
        return;
    move();
    const kit_state *next = is_on_spikes() || sole() > (ROWS + 2) * TILE ? &hero_hurt : 0;
    for (creature *other = world.creatures; other < world.creatures + world.creature_count && !next; other++)
        next = meet(other);
    if (next)
        kit_go(&hero->machine, next);
}

void start_hero(spot feet) {
    *hero = (hero_state){.x = feet.x * PIXEL, .y = feet.y * PIXEL, .raft = -1, .on_ground = true};
    kit_go(&hero->machine, &hero_standing);
}
