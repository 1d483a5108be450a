// A level's tables and state, laid out as map_runtime.h describes.
#include "targets/gba/map_runtime.h"
#include "targets/gba/maps.h"

typedef struct {
    gba_build *build;
    const bs_level *level;
} level_writer;

static size_t clock_bytes(const bs_level *level) {
    return GBA_STEP_BYTES * level->map->animations.count;
}

static size_t cell_bytes(const gba_build *build, const bs_map *map) {
    return (size_t)(map->cell_width * map->cell_height * build->options.pixel_bytes);
}

size_t bs_gba_level_ewram(const bs_level *level) {
    return clock_bytes(level) + (bs_level_places(level) + 1) / 2 * 4;
}

size_t bs_gba_level_rom(const gba_build *build, const bs_level *level) {
    return level->map->cells.count * cell_bytes(build, level->map) + bs_gba_level_ewram(level) +
           level->scrolls.count * bs_level_places(level) * 4;
}

static const char *symbol(const level_writer *writer, const char *ending) {
    return bs_strings_add(&writer->build->raster.strings, "%s_map_%s", writer->level->map->name, ending);
}

static const char *numbered(const level_writer *writer, const char *ending, size_t number) {
    return bs_strings_add(&writer->build->raster.strings, "%s%zu", symbol(writer, ending), number);
}

static bs_arm_piece *add_local(const level_writer *writer, const char *name, bs_arm_section section,
                               const char *comment) {
    bs_arm_piece *piece = bs_arm_add_piece(&writer->build->program, name, section, comment);
    piece->is_local = true;
    return piece;
}

// Frees the bytes.
static void add_bytes(const level_writer *writer, const char *ending, const char *comment, bs_buffer *bytes) {
    bs_arm_add_bytes(&add_local(writer, symbol(writer, ending), ARM_IN_ROM, comment)->code, bytes->data,
                     bytes->size);
    bs_buffer_free(bytes);
}

static void add_pixels(const level_writer *writer) {
    bs_buffer bytes = {0};
    BS_EACH(const bs_frame, cell, writer->level->map->cells)
        for (int i = 0; i < cell->width * cell->height; i++)
            bs_buffer_add_le(&bytes, writer->build->raster.colours[cell->pixels[i]],
                             writer->build->options.pixel_bytes);
    add_bytes(writer, "pixels", "Each cell, line by line", &bytes);
}

// An animation's clock starts as a copy of its first step.
static void add_steps_and_start(const level_writer *writer) {
    const bs_level *level = writer->level;
    bs_buffer steps = {0}, start = {0};
    BS_EACH(const bs_map_animation, animation, level->map->animations) {
        size_t first = steps.size;
        for (size_t i = 0; i < animation->steps.count; i++) {
            bs_buffer_add_le(&steps, animation->steps.at[i].cell, 4);
            bs_buffer_add_le(&steps, (uint32_t)bs_step_ticks(&animation->steps.at[i]), 4);
            bs_buffer_add_le(&steps, (uint32_t)(first + (i + 1) % animation->steps.count * GBA_STEP_BYTES),
                             4);
            bs_buffer_add_le(&steps, 0, 4);
        }
        bs_buffer_add(&start, steps.data + first, GBA_STEP_BYTES);
    }
    for (size_t place = 0; place < bs_level_places(level); place++) {
        bool is_animated = level->grid[place] >= level->map->cells.count;
        bs_buffer_add_le(&start, level->grid[place] | (is_animated ? GBA_LIVE : 0), 2);
    }
    if (steps.size)
        add_bytes(writer, "steps", "Of the animations: a cell, its ticks, and the next step's offset",
                  &steps);
    add_bytes(writer, "start", "The clocks and the grid, as a reset makes them", &start);
    add_local(writer, symbol(writer, "memory"), ARM_IN_EWRAM, "The clocks and the grid")->reserved =
        bs_gba_level_ewram(level);
}

static void add_patches(const level_writer *writer, gba_patch *patches) {
    for (size_t i = 0; i < writer->level->patches.count; i++)
        if (patches[i].code.count) {
            patches[i].name = numbered(writer, "patch", i);
            bs_arm_add_code(&add_local(writer, patches[i].name, patches[i].section, NULL)->code,
                            &patches[i].code);
        }
}

static void add_scrolls(const level_writer *writer, const gba_patch *patches) {
    const bs_level *level = writer->level;
    for (size_t i = 0; i < level->scrolls.count; i++) {
        const char *comment = "For each place: 0 to do nothing, 1 to copy its cell, or a patch to call";
        bs_arm_code *table = &add_local(writer, numbered(writer, "scroll", i), ARM_IN_ROM, comment)->code;
        for (size_t place = 0; place < bs_level_places(level); place++) {
            int32_t patch = level->scrolls.at[i].places[place];
            if (patch >= 0 && patches[patch].name)
                bs_arm_add_address(table, patches[patch].name);
            else
                bs_arm_add_data(table, patch == BS_UNCHANGED ? GBA_UNCHANGED : GBA_COPIED);
        }
    }
    if (!level->scrolls.count)
        return;
    bs_arm_code *list = &add_local(writer, symbol(writer, "scrolls"), ARM_IN_ROM, "dx, dy and a table")->code;
    for (size_t i = 0; i < level->scrolls.count; i++) {
        bs_arm_add_data(list, (uint32_t)level->scrolls.at[i].dx);
        bs_arm_add_data(list, (uint32_t)level->scrolls.at[i].dy);
        bs_arm_add_address(list, numbered(writer, "scroll", i));
    }
}

// Around a new cell, the places whose patches it spoils in any scroll.
static bs_box spoilt_by_a_cell(const bs_level *level) {
    bs_box spoilt = bs_box_at(0, 0, 1, 1);
    BS_EACH(const bs_scroll, scroll, level->scrolls) {
        int column = bs_scroll_reach(scroll->dx, level->map->cell_width).far;
        int row = bs_scroll_reach(scroll->dy, level->map->cell_height).far;
        spoilt = bs_box_union(spoilt, bs_box_at(column, row, 1, 1));
    }
    return spoilt;
}

static void add_state(const level_writer *writer, int alignment) {
    const bs_level *level = writer->level;
    const bs_map *map = level->map;
    bs_box spoilt = spoilt_by_a_cell(level);
    // A field is its number, plus the address of its symbol if it has one.
    const int numbers[GBA_MAP_FIELDS] = {
        [GBA_MAP_VIEW_WIDTH] = level->view_width,
        [GBA_MAP_VIEW_HEIGHT] = level->view_height,
        [GBA_MAP_LAST_X] = bs_cameras(level).right,
        [GBA_MAP_LAST_Y] = bs_cameras(level).bottom,
        [GBA_MAP_ALIGNMENT] = alignment,
        [GBA_MAP_SCROLL_COUNT] = (int)level->scrolls.count,
        [GBA_MAP_CELL_WIDTH] = map->cell_width,
        [GBA_MAP_CELL_HEIGHT] = map->cell_height,
        [GBA_MAP_PER_WIDTH] = (GBA_RECIPROCAL_ONE + map->cell_width - 1) / map->cell_width,
        [GBA_MAP_PER_HEIGHT] = (GBA_RECIPROCAL_ONE + map->cell_height - 1) / map->cell_height,
        [GBA_MAP_COLUMNS] = map->columns,
        [GBA_MAP_ROWS] = map->rows,
        [GBA_MAP_CELLS] = (int)map->cells.count,
        [GBA_MAP_CELL_BYTES] = (int)cell_bytes(writer->build, map),
        [GBA_MAP_GRID] = (int)clock_bytes(level),
        [GBA_MAP_ANIMATIONS] = (int)map->animations.count,
        [GBA_MAP_START_BYTES] = (int)bs_gba_level_ewram(level),
        [GBA_MAP_SPOILS_LEFT] = -spoilt.left,
        [GBA_MAP_SPOILS_RIGHT] = spoilt.right,
        [GBA_MAP_SPOILS_UP] = -spoilt.top,
        [GBA_MAP_SPOILS_DOWN] = spoilt.bottom,
    };
    const char *const endings[GBA_MAP_FIELDS] = {
        [GBA_MAP_SCROLLS] = level->scrolls.count ? "scrolls" : NULL,
        [GBA_MAP_PIXELS] = "pixels",
        [GBA_MAP_GRID] = "memory",
        [GBA_MAP_CLOCKS] = "memory",
        [GBA_MAP_STEPS] = map->animations.count ? "steps" : NULL,
        [GBA_MAP_START] = "start",
    };
    const char *name = bs_strings_add(&writer->build->raster.strings, "%s_map", map->name);
    bs_arm_code *state = &bs_arm_add_piece(&writer->build->program, name, ARM_VARIABLE,
                                           "The camera, the view, and the level's sizes and tables")
                              ->code;
    for (gba_map_field field = 0; field < GBA_MAP_FIELDS; field++)
        if (endings[field])
            bs_arm_add_address_plus(state, symbol(writer, endings[field]), (size_t)numbers[field]);
        else
            bs_arm_add_data(state, (uint32_t)numbers[field]);
}

void bs_gba_add_level(const gba_maps *maps, const bs_level *level, gba_patch *patches) {
    level_writer writer = {.build = maps->build, .level = level};
    bs_gba_add_map_functions(maps->build, level->map->name);
    add_patches(&writer, patches);
    add_scrolls(&writer, patches);
    add_pixels(&writer);
    add_steps_and_start(&writer);
    add_state(&writer, maps->shared->screen.alignment);
}
