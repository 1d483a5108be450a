// The three zones: their maps, colours and tunes, where their rock is, and who comes when.
#include "skimmer.h"

#include "canyon.h"
#include "cavern.h"
#include "sea.h"

#include <string.h>

KIT_SCENE_PICTURE(title);
KIT_SCENE_MAP(canyon);
KIT_SCENE_MAP(sea);
KIT_SCENE_MAP(cavern);

#define MOST_COLUMNS 512
#define MOST_OBJECTS 200

#if CANYON_COLUMNS > MOST_COLUMNS || SEA_COLUMNS > MOST_COLUMNS || CAVERN_COLUMNS > MOST_COLUMNS
#error "A map may be 512 tiles wide."
#endif
#if CANYON_ROWS != 11 || SEA_ROWS != 11 || CAVERN_ROWS != 11
#error "A map must be 11 tiles high."
#endif
#if CANYON_OBJECT_COUNT > MOST_OBJECTS || SEA_OBJECT_COUNT > MOST_OBJECTS ||                                 \
    CAVERN_OBJECT_COUNT > MOST_OBJECTS
#error "A map may have 200 objects."
#endif
#if CANYON_CLASS_TURRET != 13 || SEA_CLASS_TURRET != 13 || CAVERN_CLASS_TURRET != 13
#error "A map's classes must be those of cast.tsx, which world.h lists."
#endif

enum {
    TILE = 16,
    ROWS = 11,
    SLICES = TILE / 4,
    STEP = 2
}; // the rock's height is kept for each slice of 4 pixels
enum { OBJECTS, TILES, LEFT_HEIGHTS, RIGHT_HEIGHTS, TABLES };
enum { SKY = 9, FAR, NEAR, SHADE, ROCK, RIM, ZONE_COLOURS = 6 }; // a zone's own entries in the palette
enum { ENTRY_X = 2 * (RIGHT_EDGE + 6), BOSS_RUN_UP = 560 };      // in pixels

// In pictures.s.
unsigned read_table(byte table, unsigned offset);

// A row, and from there down the colours from SKY to RIM, or 0 for no change. The list ends at a second row
// 0.
typedef unsigned tint[1 + ZONE_COLOURS];

// clang-format off
static const tint sunset[] = {
    {0, 0x214, 0xD79, 0x749}, {12, 0x325}, {23, 0x426}, {33, 0x537, 0xE89, 0x959}, {43, 0x738},
    {53, 0x948, 0xFA9, 0xB68}, {64, 0xB58, 0xA58, 0x536}, {74, 0xD68}, {84, 0xE77}, {94, 0xF87, 0xB68, 0x637},
    {104, 0xFA7}, {114, 0xFC8, 0xC68, 0x747}, {128, 0, 0xC78, 0x847}, {146, 0, 0, 0x957, 0x412, 0x833, 0xD85},
    {162, 0, 0, 0, 0x301, 0x622, 0xB64}, {0}};
static const tint night[] = {
    {0, 0x002, 0x348, 0x125}, {20, 0x003}, {38, 0x013}, {54, 0x114}, {68, 0x125, 0x459, 0x236},
    {80, 0x236, 0, 0x002}, {90, 0x347}, {99, 0x558}, {106, 0x869}, {112, 0, 0x47B, 0, 0x248, 0x9BE},
    {120, 0, 0x36A, 0, 0x137, 0x69D}, {132, 0, 0, 0, 0x126, 0x48C}, {146, 0, 0, 0, 0x025},
    {160, 0, 0, 0, 0x014}, {166, 0, 0, 0, 0x003}, {0}};
static const tint depths[] = {
    {0, 0x001, 0x113, 0x235, 0x102, 0x326, 0x76B}, {24, 0x012, 0, 0, 0, 0x437, 0x87C}, {44, 0x013, 0x125, 0x247},
    {58, 0x024, 0x135}, {72, 0x035, 0x146, 0x258}, {96, 0x134, 0x235, 0x347}, {110, 0x224, 0x325, 0x447, 0, 0x538, 0xA8D},
    {124, 0x313, 0x425, 0x636, 0, 0x638, 0xB8C}, {138, 0x412, 0x624, 0x735, 0x202, 0x737, 0xD8B},
    {152, 0x612, 0x823, 0x934, 0x201, 0x735, 0xE89}, {0}};
static const tint dawn[] = {
    {0, 0x36B, 0xFDC, 0xC9B}, {20, 0x47C}, {38, 0x68C}, {54, 0x89D}, {68, 0xAAD}, {80, 0xDAC, 0, 0x658},
    {90, 0xFBB}, {99, 0xFC9}, {106, 0xFE9}, {112, 0, 0xFC9, 0, 0xA8A, 0xFFC}, {120, 0, 0xDAA, 0, 0x77A, 0xFCA},
    {132, 0, 0, 0, 0x56A}, {146, 0, 0, 0, 0x359}, {160, 0, 0, 0, 0x248}, {0}};
// clang-format on

typedef struct {
    const kit_scenery *scenery;
    byte tables; // the first of its four
    unsigned columns;
    byte objects, fields;
    byte hertz, most_enemies, most_bullets;
    const tint *tints;
    const char *tune, *name;
} zone_plan;

#define MAP(name, NAME, number) &name##_scenery, (number)*TABLES, NAME##_COLUMNS

static const zone_plan plans[] = {
    {MAP(canyon, CANYON, 0), CANYON_OBJECT_COUNT, CANYON_FIELDS, 30, MOST_ENEMIES, MOST_BULLETS, sunset,
     sound_canyon, "THE RED CANYON"},
    {MAP(sea, SEA, 1), SEA_OBJECT_COUNT, SEA_FIELDS, 60, 6, 2, night, sound_sea, "THE NIGHT SEA"},
    {MAP(cavern, CAVERN, 2), CAVERN_OBJECT_COUNT, CAVERN_FIELDS, 30, 9, 4, depths, sound_cavern,
     "THE HOLLOW MOUNTAIN"},
    {MAP(sea, SEA, 1), 0, 0, 60, 5, 0, dawn, sound_ending, ""},
};

byte zone, rock_slice, rock_y;
int view_left;
unsigned passes_left;
const byte *floors, *roofs;

static zone_plan plan;

// With room for the margins at both ends.
static byte all_floors[MOST_COLUMNS * SLICES + 2 * MARGIN], all_roofs[sizeof all_floors];

// Those to come, from left to right, and then one that never does.
typedef struct {
    int x;
    byte kind, y;
} arrival;
static arrival arrivals[MOST_OBJECTS + 1], *next_arrival;

static void tint_rows(const tint *tints) {
    byte colour;
    do {
        for (colour = 0; colour != ZONE_COLOURS; ++colour)
            if ((*tints)[1 + colour])
                kit_scene_tint((int)(*tints)[0], SKY + colour, (*tints)[1 + colour]);
    } while ((*++tints)[0]);
}

// By kind of tile: its properties `left` and `right`, which say how far its rock reaches at each side.
static byte left_heights[256], right_heights[256];

// Gives each slice's depth of rock, counted from one end of a column of tiles.
static byte depths_found[SLICES];
static void measure_rock(unsigned place, unsigned to_next_tile) {
    byte whole, kind, left, right, middle;
    for (whole = 0;; whole += TILE, place += to_next_tile) {
        kind = whole == ROWS * TILE ? 0 : (byte)read_table(plan.tables + TILES, place);
        left = left_heights[kind];
        right = right_heights[kind];
        if (left != TILE || right != TILE)
            break;
    }
    middle = (byte)(left + right) >> 1;
    depths_found[0] = whole + left;
    depths_found[1] = whole + ((byte)(left + middle) >> 1);
    depths_found[2] = whole + middle;
    depths_found[3] = whole + ((byte)(middle + right) >> 1);
}

static void measure_terrain(void) {
    byte *floor_at = all_floors + MARGIN / 2, *roof_at = all_roofs + MARGIN / 2;
    unsigned column, lowest_row = (ROWS - 1) * plan.columns;
    byte slice, kind = 0, depth;
    do { // what lies past a table's end is never used
        left_heights[kind] = (byte)read_table(plan.tables + LEFT_HEIGHTS, kind);
        right_heights[kind] = (byte)read_table(plan.tables + RIGHT_HEIGHTS, kind);
    } while (++kind);
    memset(all_floors, BOTTOM_EDGE, sizeof all_floors);
    memset(all_roofs, 0, sizeof all_roofs);
    for (column = 0; column != plan.columns; ++column, floor_at += SLICES, roof_at += SLICES) {
        measure_rock(lowest_row + column, -plan.columns);
        for (slice = 0; slice != SLICES; ++slice) {
            depth = depths_found[slice];
            floor_at[slice] = BOTTOM_EDGE - depth;
        }
        measure_rock(column, plan.columns);
        for (slice = 0; slice != SLICES; ++slice) {
            depth = depths_found[slice];
            if (depth)
                roof_at[slice] = TOP_EDGE - 1 + depth;
        }
    }
}

// An editor keeps objects in the order in which they were made, so each is moved back to its place.
static void list_arrivals(void) {
    arrival *end = arrivals, *at;
    unsigned offset = 0;
    byte object;
    int x;
    for (object = 0; object != plan.objects; ++object, offset += 2 * plan.fields) {
        x = (int)read_table(plan.tables + OBJECTS, offset + 2 * CANYON_FIELD_X) + TILE / 2;
        if (x - view_left < 2 * RIGHT_EDGE)
            continue; // it is behind the start, or would pop into view
        for (at = end++; at != arrivals && at[-1].x > x; --at)
            at[0] = at[-1];
        at->x = x;
        at->kind = (byte)read_table(plan.tables + OBJECTS, offset + 2 * CANYON_FIELD_CLASS);
        at->y = (byte)(read_table(plan.tables + OBJECTS, offset + 2 * CANYON_FIELD_Y) + TILE / 2 + MARGIN);
    }
    end->x = 0x7FFF;
    next_arrival = arrivals;
}

static void follow_camera(void) {
    unsigned slice = (unsigned)kit_scene_camera_x >> 2;
    view_left = kit_scene_camera_x - 2 * MARGIN;
    floors = all_floors + slice;
    roofs = all_roofs + slice;
}

void start_zone(unsigned start) {
    plan = plans[zone];
    kit_silence();
    kit_blank();
    kit_scene_rate(plan.hertz);
    kit_scene_begin(plan.scenery, 0, 0);
    kit_scene_camera((int)start, 0);
    tint_rows(plan.tints);
    pace = 60 / plan.hertz;
    ticks = 0;
    passes_left = (plan.columns * TILE - 320 - (unsigned)kit_scene_camera_x) / STEP;
    follow_camera();
    measure_terrain();
    list_arrivals();
    clear_enemies(plan.most_enemies);
    clear_bullets(plan.most_bullets);
    boss_state = NO_BOSS;
    launch_craft();
    draw_panel();
    say(plan.name);
    next_pass();
    kit_play(MUSIC_CHANNEL, plan.tune);
}

void start_title_scene(void) {
    kit_silence();
    kit_scene_rate(60);
    kit_scene_begin(&title_scenery, 0, 0);
    tint_rows(sunset);
    view_left = -2 * MARGIN;
}

// One arrival a pass is enough: any that lie level with it come a little late, and in their right places.
void scroll_zone(void) {
    int x;
    if (!passes_left)
        return;
    --passes_left;
    kit_scene_camera(kit_scene_camera_x + STEP, 0);
    follow_camera();
    x = next_arrival->x - view_left;
    if ((unsigned)x > ENTRY_X)
        return;
    if (next_arrival->kind == BOSS) {
        boss_start = (unsigned)(next_arrival->x > BOSS_RUN_UP ? next_arrival->x - BOSS_RUN_UP : 0);
        start_boss();
    } else {
        add_enemy(next_arrival->kind, (byte)(x >> 1) + 1, next_arrival->y); // it has yet to move in this pass
    }
    ++next_arrival;
}
