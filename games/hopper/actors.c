#include "text.h"
#include "view.h"

#include "bee.h"
#include "carrot.h"
#include "creatures.h"
#include "font.h"
#include "hero.h"
#include "raft.h"

enum { BANNER_Y = 68, BANNER_HEIGHT = 15, BANNER_MARGIN = 6 };

#define ACTOR(name)                                                                                          \
    { KIT_SPRITE(name), KIT_CLIPS(name), KIT_RESTORES(name) }

// Each faces right, and then left.
static const kit_sprite hopper[] = {ACTOR(hero), ACTOR(hero_h)};
static const kit_sprite beetle[] = {ACTOR(beetle), ACTOR(beetle_h)};
static const kit_sprite hedgehog[] = {ACTOR(hedgehog), ACTOR(hedgehog_h)};
static const kit_sprite bee[] = {ACTOR(bee), ACTOR(bee_h)};

static const kit_sprite ember = ACTOR(ember), spring = ACTOR(spring);
static const kit_sprite carrot = ACTOR(carrot), raft = ACTOR(raft);

static const char *banner;

void place_hopper(hero_pose pose, bool faces_left, int x, int y) {
    kit_scene_place(&hopper[faces_left], (int)pose, x, y);
}

KIT_FAST void place_creature(const creature *each, int time) {
    static const uint8_t flicker[] = {0, 1, 2, 1};
    int x = pixels(each->x), y = pixels(each->y), side = each->dx < 0;
    switch (each->kind) {
    case BEETLE: kit_scene_place(&beetle[side], time >> 3 & 1, x, y); break;
    case SQUASHED: kit_scene_place(&beetle[side], 2, x, y); break;
    case HEDGEHOG: kit_scene_place(&hedgehog[side], time >> 2 & 1, x, y); break;
    case BEE:
    case RING_BEE: kit_scene_place(&bee[side], time >> 2 & 1, x, y + 2); break;
    case EMBER: kit_scene_place(&ember, flicker[time >> 2 & 3], x, y); break;
    case RAFT:
    case LIFT: kit_scene_place(&raft, 0, x, y); break;
    case SPRING: kit_scene_place(&spring, each->clock > 0, x, y); break;
    case GONE: break;
    }
}

KIT_FAST void place_carrot(int x, int y, int time) {
    static const uint8_t bob[] = {0, 0, 1, 1, 0, 0, 1, 2};
    kit_scene_place(&carrot, bob[(time + x) >> 3 & 7], x, y);
}

static hero_pose pose_of(const hero_state *hero) {
    if (!kit_is_in(&hero->machine, &hero_alive))
        return OUCH;
    if (kit_is_in(&hero->machine, &hero_airborne))
        return hero->dy < PIXEL / 2 ? JUMPING : FALLING;
    if (kit_is_in(&hero->machine, &hero_running))
        return RUNNING + (unsigned)hero->stride / (5 * PIXEL) % (JUMPING - RUNNING);
    return (hero->machine.age & 127) > 119 ? BLINKING : STANDING;
}

KIT_FAST void place_world(void) {
    show_door();
    const spot *each = world.carrots;
    for (uint32_t rest = world.unpicked; rest; rest >>= 1, each++)
        if (rest & 1)
            place_carrot(each->x, each->y, world.time);
    for (int i = 0; i < world.creature_count; i++)
        place_creature(&world.creatures[i], world.time);
    if (!kit_is_in(&world.machine, &level_arriving))
        place_hopper(pose_of(&world.hero), world.hero.faces_left, pixels(world.hero.x), pixels(world.hero.y));
}

static void draw_banner(int width, int y) {
    draw_panel(y, width, BANNER_HEIGHT);
    draw_text(y + 4, banner);
}

void place_banner(const char *text) {
    int width = (kit_text_length(text) + 1) / 2 * 2 * font_width + 2 * BANNER_MARGIN;
    banner = text;
    kit_place_drawer(draw_banner, width, BANNER_Y,
                     kit_box_at((KIT_WIDTH - width) / 2, BANNER_Y, width, BANNER_HEIGHT));
}
