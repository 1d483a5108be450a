#include "fixed.h"
#include "text.h"
#include "view.h"

#include "door.h"
#include "font.h"
#include "logo.h"
#include "skies.h"
#include "tiles.h"

// A row of art/tiles.png. The first 16 are walls, numbered by the sides that are open.
enum { OPEN_ABOVE = 1, OPEN_RIGHT = 2, OPEN_BELOW = 4, OPEN_LEFT = 8 };
enum { INNER_TILES = 16, LEDGE_TILES = 18, SPIKES_TILE = 21, ORNAMENT_TILES, TILES_A_THEME = 24 };

enum { LOOK_AHEAD = 16 };

#define PANEL KIT_RGB(9, 7, 15)
#define TRIM KIT_RGB(31, 28, 20)

static bool scrolls, looks_left;
static int door_frame; // on the backdrop

static int open_sides(int x, int y) {
    return (cell_at(x, y - TILE) != WALL) * OPEN_ABOVE + (cell_at(x + TILE, y) != WALL) * OPEN_RIGHT +
           (y + TILE < KIT_HEIGHT && cell_at(x, y + TILE) != WALL) * OPEN_BELOW +
           (cell_at(x - TILE, y) != WALL) * OPEN_LEFT;
}

// The same for each visit, and with no pattern that the eye finds.
static unsigned variety(int x, int y) {
    unsigned mixed = (unsigned)(x * 73 + y * 1931) * 0x9E3779B1u;
    return (mixed ^ mixed >> 15) * 0x85EBCA6Bu >> 29;
}

static int wall_tile(int sides, int x, int y) {
    return sides || variety(x, y) > 3 ? sides : INNER_TILES + (variety(x, y) > 0);
}

static bool joins_ledge(int x, int y) {
    return cell_at(x, y) == LEDGE || cell_at(x, y) == WALL;
}

static int tile_at(int x, int y) {
    switch (cell_at(x, y)) {
    case WALL: return wall_tile(open_sides(x, y), x, y);
    case LEDGE: return LEDGE_TILES + (!joins_ledge(x - TILE, y) ? 0 : joins_ledge(x + TILE, y) ? 1 : 2);
    case SPIKES: return SPIKES_TILE;
    case ORNAMENT: return ORNAMENT_TILES + (int)(variety(x, y) & 1);
    default: return -1;
    }
}

static void draw_sky(level_theme theme) {
    kit_new_scene();
    skies_draw_any(0, 0, (int)theme);
}

void draw_footer(const char *text) {
    int width = (kit_text_length(text) + 1) * font_width, x = (KIT_WIDTH - width) / 2 - 1;
    kit_fill(x + 1, KIT_HEIGHT - BAR_HEIGHT, width - 2, 1, INK);
    kit_fill(x, KIT_HEIGHT - font_height, width, font_height, INK);
    font_print(x + font_width / 2 + 1, KIT_HEIGHT - font_height, text);
}

// He is kept behind the middle, so that there is more to see ahead.
static int wanted_camera(void) {
    return pixels(world.hero.x) - KIT_WIDTH / 2 + (looks_left ? -LOOK_AHEAD : LOOK_AHEAD);
}

// The camera changes sides only once he runs, and not for every little turn.
void follow_hero(void) {
    if (kit_abs(world.hero.dx) > PIXEL)
        looks_left = world.hero.dx < 0;
    kit_scene_camera_toward(wanted_camera(), BAR_HEIGHT);
}

void draw_level(const kit_scenery *trail) {
    scrolls = trail;
    door_frame = -1;
    if (trail) {
        kit_scene_begin(trail, 0, BAR_HEIGHT);
        looks_left = false;
        kit_scene_camera(wanted_camera(), BAR_HEIGHT);
        return;
    }
    draw_sky(level.theme);
    for (int y = TILE; y < KIT_HEIGHT; y += TILE)
        for (int x = 0; x < KIT_WIDTH; x += TILE) {
            int tile = tile_at(x, y);
            if (tile >= 0)
                tiles_draw_any(x, y, (int)level.theme * TILES_A_THEME + tile);
        }
}

void draw_landscape(level_theme theme) {
    int first = (int)theme * TILES_A_THEME;
    draw_sky(theme);
    for (int x = 0; x < KIT_WIDTH; x += TILE) {
        if (variety(x, 0) < 2)
            tiles_draw_any(x, GROUND_Y - TILE, first + ORNAMENT_TILES + (int)variety(x, 0));
        tiles_draw_any(x, GROUND_Y, first + OPEN_ABOVE);
        tiles_draw_any(x, GROUND_Y + TILE, first + wall_tile(0, x, 0));
    }
}

void draw_logo(int y) {
    logo_draw((KIT_WIDTH - logo_width) / 2, y);
}

// On a backdrop it is drawn only when it changes. Every frame has the same outline, so one covers another.
void show_door(void) {
    static const kit_sprite door = {KIT_SPRITE(door), KIT_CLIPS(door)};
    int frame = world.unpicked ? 0 : 1 + world.time / 8 % 2;
    kit_box box =
        kit_box_at(world.door.x - door_origin_x, world.door.y - door_height, door_width, door_height);
    if (scrolls) {
        kit_scene_place(&door, frame, world.door.x, world.door.y - 1);
    } else if (frame != door_frame && box.left >= 0 && box.top >= 0 && box.right <= KIT_WIDTH) {
        door_draw_any(world.door.x, world.door.y - 1, frame);
        kit_backdrop_changed(box);
        door_frame = frame;
    }
}

void draw_panel(int y, int width, int height) {
    int x = (KIT_WIDTH - width) / 2;
    kit_fill(x, y, width, height, PANEL);
    for (int side = 0; side < 2; side++) {
        kit_fill(x, y + side * (height - 1), width, 1, TRIM);
        kit_fill(x + side * (width - 1), y, 1, height, TRIM);
    }
}

void draw_text(int y, const char *text) {
    font_print((KIT_WIDTH - kit_text_length(text) * font_width) / 2, y, text);
}

const char *spell(const char *pattern, int first, int second) {
    static char text[LONGEST_HINT + 1];
    char *end = text, digits[KIT_DIGITS_SIZE];
    for (; *pattern; pattern++) {
        if (*pattern != '%') {
            *end++ = *pattern;
            continue;
        }
        for (const char *digit = kit_decimal((uint16_t)first, digits); *digit;)
            *end++ = *digit++;
        first = second;
    }
    *end = 0;
    return text;
}
