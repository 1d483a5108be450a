// The wide levels, which are drawn in Tiled. The classes of their tiles and objects become the symbols of
// levels.txt, so the rules are the same for both kinds.
#include "view.h"

#include "trails.h"

typedef struct {
    const char *name;
    const kit_scenery *scenery;
    const unsigned char *kinds; // of the tile at each place
    const short *objects;
    int columns, object_count;
} trail;

#define DECLARE_TRAIL(file, CAPITALS)                                                                        \
    KIT_SCENE_MAP(file);                                                                                     \
    _Static_assert(CAPITALS##_TILE_ROWS == (int)ROWS && CAPITALS##_TILE_COLUMNS <= (int)MOST_COLUMNS,        \
                   "a map has 20 rows, and up to 128 columns");
#define LIST_TRAIL(file, CAPITALS)                                                                           \
    {.name = #file,                                                                                          \
     .scenery = &file##_scenery,                                                                             \
     .kinds = file##_tiles,                                                                                  \
     .objects = file##_objects,                                                                              \
     .columns = CAPITALS##_TILE_COLUMNS,                                                                     \
     .object_count = CAPITALS##_OBJECT_COUNT},

// One for each file of maps/.
#define EACH_TRAIL(DO)                                                                                       \
    DO(meadow_run, MEADOW_RUN) DO(gallery, GALLERY) DO(caravan, CARAVAN) DO(cinders, CINDERS)

EACH_TRAIL(DECLARE_TRAIL)
static const trail trails[] = {EACH_TRAIL(LIST_TRAIL)};

static const char symbols[] = {
    [0] = AIR,
    [TRAIL_CLASS_WALL] = WALL,
    [TRAIL_CLASS_LEDGE] = LEDGE,
    [TRAIL_CLASS_SPIKES] = SPIKES,
    [TRAIL_CLASS_TURN] = TURN,
    [TRAIL_CLASS_HOPPER] = 'H',
    [TRAIL_CLASS_DOOR] = 'D',
    [TRAIL_CLASS_CARROT] = 'c',
    [TRAIL_CLASS_SPRING] = 'S',
    [TRAIL_CLASS_BEETLE] = 'b',
    [TRAIL_CLASS_HEDGEHOG] = 'h',
    [TRAIL_CLASS_BEE] = 'w',
    [TRAIL_CLASS_EMBER] = 'e',
    [TRAIL_CLASS_RAFT] = 'R',
    [TRAIL_CLASS_LIFT] = 'L',
    [TRAIL_CLASS_RING] = 'O',
};

static char symbol_of(int class) {
    return class < (int)sizeof symbols && symbols[class] ? symbols[class] : AIR;
}

static bool is_named(const trail *each, const char *name) {
    const char *own = each->name;
    for (; *own && *own == *name; own++)
        name++;
    return !*own && *name <= ' ';
}

// A thing belongs to the cell that the middle of its feet is in.
static void read_map(const trail *chosen) {
    level.columns = chosen->columns;
    for (int row = 1; row < ROWS; row++)
        for (int column = 0; column < level.columns; column++)
            level.map[row][column] = symbol_of(trail_tile_class[chosen->kinds[row * level.columns + column]]);
    for (int i = 0; i < chosen->object_count; i++) {
        const short *object = &chosen->objects[i * TRAIL_FIELDS];
        int x = object[TRAIL_FIELD_X] + object[TRAIL_FIELD_WIDTH] / 2;
        int y = object[TRAIL_FIELD_Y] + object[TRAIL_FIELD_HEIGHT] - TILE / 2;
        if (y < ROWS * TILE && cell_at(x, y) == AIR)
            level.map[y / TILE][x / TILE] = symbol_of(object[TRAIL_FIELD_CLASS]);
    }
}

const kit_scenery *read_trail(void) {
    static const char complaint[] = "trails.c lacks this level's map";
    if (!level.trail[0])
        return 0;
    for (const trail *each = trails; each < trails + sizeof trails / sizeof *trails; each++)
        if (is_named(each, level.trail)) {
            read_map(each);
            return each->scenery;
        }
    memcpy(level.hint, complaint, sizeof complaint);
    return 0;
}
