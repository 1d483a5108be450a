// The picture. Each frame restores the sky where the craft was, and draws the tiles of ground that lie there.
#include "lander.h"

#include "blast.h"
#include "craft.h"
#include "dirty.h"
#include "easy68k/display.h"
#include "flame.h"
#include "fonts.h"
#include "jet.h"
#include "panel.h"
#include "skies.h"
#include "text.h"

#define DIGITS(x, count, lit)                                                                                \
    { x, 11, count, 18, 5, KIT_RGB(lit), KIT_RGB(0x101420) }

enum { BANNER_Y = 136, JET_REACH = 6, FLAME_X = 14, FLAME_Y = 28, BLAST_STAGE_FRAMES = 4 };
enum { FUEL, SIDEWAYS, FALL, LAMPS };

static kit_display displays[] = {DIGITS(70, 3, 0xF8B838), DIGITS(232, 3, 0x58D8F8), DIGITS(390, 3, 0x58D8F8),
                                 DIGITS(572, 2, 0xE8ECF8)};
static bool alarms[LAMPS];

static const struct {
    void (*draw)(void);
    void (*restore)(int x, int y, int width, int height);
} skies[OWN_TERRAINS] = {{night_draw, night_restore},
                         {dusk_draw, dusk_restore},
                         {aurora_draw, aurora_restore},
                         {giant_draw, giant_restore}},
  *sky;

static kit_box dirty_boxes[2];
static kit_dirty dirty = {{0, SKY_TOP, KIT_WIDTH, KIT_HEIGHT}, dirty_boxes, 2, 0};
static void (*scene)(void);
static const char *banner;
static craft_look look;
static uint16_t frames, blast_age;
static kit_box blast;
static craft_state at_impact;

void centre(void (*print)(int x, int y, const char *text), int y, const char *text) {
    print(kit_centred(text, white_width, KIT_WIDTH / 2), y, text);
}

static void draw_lamp(int lamp) {
    static const int16_t places[LAMPS] = {12, 170, 332};
    kit_fill(kit_box_at(places[lamp], 43, 46, 6), alarms[lamp] ? KIT_RGB(0xF03838) : KIT_RGB(0x30D050));
}

static inline void show_gauge(int gauge, uint16_t value, bool alarm) {
    kit_display_show(&displays[gauge], value);
    if (alarm != alarms[gauge]) {
        alarms[gauge] = alarm;
        draw_lamp(gauge);
    }
}

// The gauges take turns, which is as fast as anyone can read them. After a crash they show what caused it.
static void update_panel(void) {
    const craft_state *gauged = look == WRECKED ? &at_impact : &craft;
    uint16_t speed;
    switch (frames & 3) {
    case FUEL: show_gauge(FUEL, (uint16_t)((craft.fuel + 1) >> 1), craft.fuel < LOW_FUEL); break;
    case SIDEWAYS:
        speed = shown_speed(gauged->dx);
        show_gauge(SIDEWAYS, speed, speed > SAFE_SIDEWAYS);
        break;
    case FALL:
        speed = shown_speed(gauged->dy);
        show_gauge(FALL, speed, speed > SAFE_FALL && gauged->dy > 0);
        break;
    default: kit_display_show(&displays[LAMPS], score);
    }
}

static void draw_scenery(void) {
    dirty.count = 0;
    sky->draw();
    panel_draw(0, 0);
    for (int i = 0; i <= LAMPS; i++)
        kit_display_draw(&displays[i], displays[i].value);
    for (int lamp = 0; lamp < LAMPS; lamp++)
        draw_lamp(lamp);
    if (ground)
        kit_draw_tiles(ground, &ground->place);
    if (scene)
        scene();
}

void set_scene(void (*paint)(void), craft_look new_look) {
    sky = &skies[(uint16_t)(terrain - 1) % OWN_TERRAINS];
    scene = paint;
    look = new_look;
    banner = NULL;
    draw_scenery();
    for (int turn = 0; turn <= LAMPS; turn++, frames++)
        update_panel();
}

void set_banner(const char *text) {
    banner = text;
}

void wreck_craft(void) {
    look = WRECKED;
    at_impact = craft;
    blast_age = 0;
    int top = kit_fix16_whole(craft.y) + (CRAFT_HEIGHT - blast_height) / 2;
    blast = kit_box_at(kit_fix16_whole(craft.x) + (CRAFT_WIDTH - blast_width) / 2,
                       top < SKY_TOP ? SKY_TOP : top, blast_width, blast_height);
}

static void restore(int x, int y, int width, int height) {
    sky->restore(x, y, width, height);
    if (ground) {
        kit_box box = kit_box_at(x, y, width, height);
        kit_draw_tiles(ground, &box);
    }
}

static void draw_craft(int x, int y) {
    kit_box box = kit_box_at(x, y, CRAFT_WIDTH, CRAFT_HEIGHT);
    int flicker = frames >> 1 & 1;
    if (craft.burning & LIFT) {
        flame_draw_table[frames & 4 ? flicker : 2 * flicker](x + FLAME_X, y + FLAME_Y);
        box.bottom = (int16_t)(y + FLAME_Y + flame_height);
    }
    if (craft.burning & PUSH_RIGHT) {
        jet_draw_table[flicker](x - JET_REACH, y + 6);
        box.left -= JET_REACH;
    }
    if (craft.burning & PUSH_LEFT) {
        jet_draw_table[2 + flicker](x + CRAFT_WIDTH + JET_REACH - jet_width, y + 6);
        box.right += JET_REACH;
    }
    craft_draw(x, y);
    kit_dirty_add(&dirty, box);
}

static void draw_wreck(int x, int y) {
    if (blast_age < blast_frames * BLAST_STAGE_FRAMES) {
        if (blast_age >= blast_frames * BLAST_STAGE_FRAMES / 2)
            wreck_draw(x, y + CRAFT_HEIGHT - wreck_height);
        blast_draw_table[blast_age++ / BLAST_STAGE_FRAMES](blast.left, blast.top);
        kit_dirty_add(&dirty, kit_box_around(blast, kit_box_at(x, y, CRAFT_WIDTH, CRAFT_HEIGHT)));
    } else {
        y += CRAFT_HEIGHT - wreck_height;
        wreck_draw(x, y);
        kit_dirty_add(&dirty, kit_box_at(x, y, wreck_width, wreck_height));
    }
}

void draw_frame(void) {
    frames++;
    update_panel();
    // Holding R draws everything afresh. The picture must stay the same; only the cost changes.
    if (kit_is_down('R'))
        draw_scenery();
    else
        kit_dirty_restore(&dirty, restore);
    if (look != UNSEEN)
        (look == WHOLE ? draw_craft : draw_wreck)(kit_fix16_whole(craft.x), kit_fix16_whole(craft.y));
    if (banner) {
        int width = kit_text_length(banner) * amber_width;
        amber_print((KIT_WIDTH - width) / 2, BANNER_Y, banner);
        kit_dirty_add(&dirty, kit_box_at((KIT_WIDTH - width) / 2, BANNER_Y, width, amber_height));
    }
}
