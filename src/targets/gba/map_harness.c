// Calls a level's functions, for the shared proof.
#include "base/text.h"
#include "targets/gba/console.h"
#include "targets/gba/map_runtime.h"
#include "targets/gba/maps.h"

typedef struct {
    gba_console console;
    const bs_level *level;
    uint32_t state, memory; // the addresses of its variables
} map_harness;

static const bs_box whole_screen = {.right = GBA_WIDTH - 1, .bottom = GBA_HEIGHT - 1};

static uint32_t address_of(const map_harness *harness, const char *ending) {
    char *name = bs_format("%s_%s", harness->level->map->name, ending);
    uint32_t address = bs_arm_address(&harness->console.build->program, name);
    free(name);
    return address;
}

static bool may_write(const gba_console *console, uint32_t address, int size) {
    (void)size;
    const map_harness *harness = console->context;
    return address - harness->state < 4 * GBA_MAP_FIELDS ||
           address - harness->memory < bs_gba_level_ewram(harness->level);
}

void *bs_gba_open_map_harness(const void *maps, const bs_level *level) {
    map_harness *harness = bs_alloc(1, sizeof *harness);
    gba_console *console = &harness->console;
    bs_gba_open_console(console, ((const gba_maps *)maps)->build);
    console->context = harness;
    console->may_write = may_write;
    console->page = bs_gba_page(console->build, true);
    bs_random_fill(&console->random, bs_gba_memory(console, GBA_EWRAM), GBA_EWRAM_BYTES);
    harness->level = level;
    harness->state = address_of(harness, "map");
    harness->memory = address_of(harness, "map_memory");
    return harness;
}

void bs_gba_close_map_harness(void *harness) {
    bs_gba_close_console(&((map_harness *)harness)->console);
    free(harness);
}

void bs_gba_put_map_screen(void *harness, const uint32_t *pixels) {
    const gba_console *console = &((map_harness *)harness)->console;
    bs_gba_put_pixels(console, console->page, whole_screen, pixels);
}

void bs_gba_get_map_screen(void *harness, uint32_t *pixels) {
    const gba_console *console = &((map_harness *)harness)->console;
    bs_gba_get_pixels(console, console->page, whole_screen, pixels);
}

// Returns how many there are.
static int list_arguments(const bs_map_call *call, int32_t *arguments) {
    bool takes_only_a_number = call->routine == BS_MAP_SCROLL || call->routine == BS_MAP_ANIMATE;
    arguments[0] = takes_only_a_number ? call->number : call->x;
    arguments[1] = call->y;
    arguments[2] = call->routine == BS_MAP_SET_CELL ? call->number : call->width;
    arguments[3] = call->height;
    static const int counts[BS_MAP_ROUTINES] = {
        [BS_MAP_PLACE] = 2,  [BS_MAP_LOOK] = 2,     [BS_MAP_DRAW] = 2,     [BS_MAP_RESTORE] = 4,
        [BS_MAP_SCROLL] = 1, [BS_MAP_SET_CELL] = 3, [BS_MAP_GET_CELL] = 2, [BS_MAP_ANIMATE] = 1};
    return counts[call->routine];
}

// A few rows at a time, as the kit does. After each part, the rows that it says are done may not be touched
// again.
static void call_in_parts(map_harness *harness, const char *start, const int32_t *arguments, int count) {
    gba_console *console = &harness->console;
    bs_gba_call(console, address_of(harness, start), arguments, count);
    for (int32_t row = 0; row < GBA_HEIGHT && !console->fault;) {
        row += bs_random_below(&console->random, 40);
        int32_t done = bs_gba_call(console, address_of(harness, "scroll_rows"), &row, 1).value;
        if (done < BS_MIN(row, GBA_HEIGHT) && !console->fault)
            console->fault = "its scroll_rows stops short";
        console->writable.top = BS_MAX(console->writable.top, done);
    }
}

char *bs_gba_call_map(void *context, const bs_map_call *call, bs_map_outcome *outcome) {
    map_harness *harness = context;
    gba_console *console = &harness->console;
    int32_t arguments[GBA_MOST_ARGUMENTS];
    int count = list_arguments(call, arguments);
    console->writable = call->may_touch;
    bool has_parts = call->routine == BS_MAP_DRAW || call->routine == BS_MAP_SCROLL;
    if (call->untimed && has_parts) {
        call_in_parts(harness, call->routine == BS_MAP_DRAW ? "draw_begin" : "scroll_begin", arguments,
                      count);
    } else {
        gba_outcome result =
            bs_gba_call(console, address_of(harness, bs_map_routine_name(call->routine)), arguments, count);
        *outcome = (bs_map_outcome){.value = result.value,
                                    .cycles = (double)result.cycles,
                                    .figures = {(double)result.cycles},
                                    .time = (double)result.cycles};
    }
    return console->fault ? bs_format("%s", console->fault) : NULL;
}
