// What is only for show.
#include "pool.h"
#include "random.h"
#include "view.h"

#include "mote.h"
#include "puff.h"
#include "sounds.h"

enum { MOST_PUFFS = 4, PUFF_PICTURES = 4, FRAMES_A_PICTURE = 4, MOST_MOTES = 14 };

typedef struct {
    int x, y, age;
    puff_kind kind;
} puff_state;

// How many motes drift about, and how fast: petals, sand, glints, snow and sparks. The hive is busy enough.
static const struct {
    int count, dx, dy;
} weathers[THEMES] = {{5, 70, 40},    {8, 400, 20}, {6, 0, -24}, {MOST_MOTES, -40, 110},
                      {10, 30, -120}, {0, 0, 0}};

static const kit_sprite puff = {KIT_SPRITE(puff)}, mote = {KIT_SPRITE(mote)};
static KIT_POOL(puff_state, MOST_PUFFS) puffs;
static spot motes[MOST_MOTES]; // on the screen, in 256ths of a pixel
static int last_camera_x;

void start_effects(void) {
    kit_random dice;
    kit_random_seed(&dice, level.theme);
    KIT_GIVE_ALL(puffs);
    last_camera_x = kit_scene_camera_x;
    for (spot *each = motes; each < motes + MOST_MOTES; each++) {
        each->x = kit_random_below(&dice, KIT_WIDTH) * PIXEL;
        each->y = kit_random_below(&dice, KIT_HEIGHT) * PIXEL;
    }
}

void add_puff(puff_kind kind, int x, int y) {
    puff_state *added = KIT_TAKE(puffs);
    if (added)
        *added = (puff_state){x, y, 0, kind};
}

static int wrap(int position, int size) {
    return position < 0 ? position + size : position >= size ? position - size : position;
}

void place_effects(void) {
    KIT_EACH(puff_state, each, puffs) {
        kit_scene_place(&puff, (int)each->kind * PUFF_PICTURES + each->age / FRAMES_A_PICTURE, each->x,
                        each->y - each->age / 4);
        if (++each->age == PUFF_PICTURES * FRAMES_A_PICTURE)
            KIT_GIVE(puffs, each);
    }
    int panned = (kit_scene_camera_x - last_camera_x) * PIXEL; // near motes pass faster than the ground
    last_camera_x = kit_scene_camera_x;
    for (int i = 0; i < weathers[level.theme].count; i++) {
        spot *each = &motes[i];
        int sway = kit_sine((uint8_t)(each->y >> 6)) / 4, nearness = 2 + (i & 3);
        each->x =
            wrap(each->x + (weathers[level.theme].dx - panned) * nearness / 4 + sway, KIT_WIDTH * PIXEL);
        each->y = wrap(each->y + weathers[level.theme].dy * nearness / 4, KIT_HEIGHT * PIXEL);
        if (each->y > BAR_HEIGHT * PIXEL)
            kit_place(&mote, (int)level.theme, pixels(each->x), pixels(each->y));
    }
}

void announce(world_event event, int x, int y) {
    static const kit_sound *const sounds[EVENTS] = {
        [JUMPED] = &sound_jump,   [STOMPED] = &sound_stomp, [BOUNCED] = &sound_bounce,
        [SPRUNG] = &sound_spring, [PICKED] = &sound_carrot, [OPENED] = &sound_door,
        [ARRIVED] = &sound_pop,   [HURT] = &sound_ouch,
    };
    if (sounds[event])
        kit_play(sounds[event]);
    if (event == LANDED)
        add_puff(DUST, x, y - 2);
    else if (event != JUMPED)
        add_puff(event == STOMPED || event == ARRIVED ? DUST : SPARKLE, x, y);
}
