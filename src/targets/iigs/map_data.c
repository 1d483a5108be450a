// A level's pieces: its routines, cells, grid, lists, patches and animations. No piece is larger than a bank,
// and each reaches the others by long addresses, so they may go anywhere.
//
// A pointer is written as a JML, since every assembler has that and its last three bytes are the address.
#include "targets/iigs/map_build.h"

enum { ANIMATION_BYTES = 8, STEP_BYTES = 6, ROW_END_BYTES = 2 };

typedef struct {
    iigs_level *level;
    bs_w65_program *program;
    const char *name;
    bs_w65_code code; // the piece under way
} builder;

// Gives its size.
static size_t end_piece(builder *build) {
    size_t size = build->code.size;
    bs_w65_add_piece(build->program, &build->code);
    return size;
}

static bool is_plain(const bs_frame *cell) {
    for (int i = 1; i < cell->width * cell->height; i++)
        if (cell->pixels[i] != cell->pixels[0])
            return false;
    return true;
}

iigs_level bs_iigs_new_level(const bs_level *level, int work_page) {
    iigs_level iigs = {.level = level, .work_page = work_page};
    BS_EACH(const bs_frame, cell, level->map->cells)
        iigs.fills |= cell->width > 2 && is_plain(cell);
    return iigs;
}

static size_t add_cells(builder *build) {
    const bs_map *map = build->level->level->map;
    bs_w65_write(
        &build->code,
        "; Where each cell's pixels are. JSL marks a cell of one colour.\n%s__cell_table:", build->name);
    for (size_t i = 0; i < (size_t)build->level->level->cell_numbers; i++) {
        size_t cell = i < map->cells.count ? i : map->animations.at[i - map->cells.count].steps.at->cell;
        bs_w65_write(&build->code, "%s >%s__cell%zu", is_plain(&map->cells.at[cell]) ? "jsl" : "jml",
                     build->name, cell);
    }
    size_t size = end_piece(build);
    BS_EACH(const bs_frame, cell, map->cells) {
        uint8_t bytes[IIGS_LARGEST_CELL * IIGS_MOST_CELL_BYTES];
        size_t count = (size_t)cell->width * (size_t)cell->height / 2;
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)(cell->pixels[2 * i] << 4 | cell->pixels[2 * i + 1]);
        bs_w65_write(&build->code, "%s__cell%d:", build->name, (int)(cell - map->cells.at));
        bs_w65_bytes(&build->code, bytes, count);
        size += end_piece(build);
    }
    return size;
}

static size_t add_row_pointers(builder *build, const char *table) {
    bs_w65_write(&build->code, "%s__%s:", build->name, table);
    for (int row = 0; row < build->level->level->map->rows; row++)
        bs_w65_write(&build->code, "jml >%s__%s_%d", build->name, table, row);
    return end_piece(build);
}

static size_t add_grid(builder *build) {
    const bs_level *level = build->level->level;
    const bs_map *map = level->map;
    bs_w65_note(&build->code,
                "The grid. Each place has two words: 4 x its cell as it is, and as it was compiled.");
    bs_w65_note(&build->code,
                "An odd one is live: animated, or set. A row's last word is 0 if none of it is.");
    size_t size = add_row_pointers(build, "grid");
    for (int row = 0; row < map->rows; row++) {
        bs_buffer bytes = {0};
        uint32_t any_live = 0;
        for (int column = 0; column < map->columns; column++) {
            uint32_t cell = level->grid[row * map->columns + column];
            uint32_t live = cell >= map->cells.count ? IIGS_LIVE : 0;
            bs_buffer_add_le(&bytes, (IIGS_ENTRY_BYTES * cell + live) * 0x10001, 4);
            any_live |= live;
        }
        bs_buffer_add_le(&bytes, any_live, ROW_END_BYTES);
        bs_w65_write(&build->code, "%s__grid_%d:", build->name, row);
        bs_w65_bytes(&build->code, bytes.data, bytes.size);
        bs_buffer_free(&bytes);
        size += end_piece(build);
    }
    return size;
}

static void write_entry(builder *build, int32_t place) {
    static const uint8_t redrawn[] = {0x6B, 0x00, 0x00, 0xFF};
    if (place == BS_UNCHANGED) {
        bs_w65_op(&build->code, W65_ADC, W65_IMM, bs_iigs_cell_bytes(build->level->level));
        bs_w65_op(&build->code, W65_NOP, W65_IMP, 0);
    } else if (place == BS_REDRAWN || !build->level->patches.at[place].code.size) {
        bs_w65_bytes(&build->code, redrawn, sizeof redrawn);
        bs_w65_comment(&build->code, "RTL: redraw it");
    } else {
        bs_w65_write(&build->code, "jsl >%s__patch%d", build->name, place);
    }
}

static size_t add_lists(builder *build, const bs_scroll *scroll) {
    const bs_level *level = build->level->level;
    const bs_map *map = level->map;
    char *table = bs_format("lists%d", (int)(scroll - level->scrolls.at));
    bs_w65_note(&build->code, "The scroll by %d,%d: a list for each row of the map, with four bytes a place.",
                scroll->dx, scroll->dy);
    size_t size = add_row_pointers(build, table);
    for (int row = 0; row < map->rows; row++) {
        bs_w65_write(&build->code, "%s__%s_%d:", build->name, table, row);
        for (int column = 0; column < map->columns; column++)
            write_entry(build, scroll->places[row * map->columns + column]);
        bs_w65_word(&build->code, NULL, bs_iigs_unchanged_entry(level));
        size += end_piece(build);
    }
    free(table);
    return size;
}

// The strips come first, then their tables, then a word for each kind: its table's address, or 0.
static void write_strips(builder *build, const iigs_patch_code *patch, const char *label) {
    const iigs_level *level = build->level;
    bs_w65_code *code = &build->code;
    int to_label = 0, starts[IIGS_STRIP_KINDS], tables[IIGS_STRIP_KINDS];
    for (int kind = 0; kind < IIGS_STRIP_KINDS; kind++) {
        const iigs_strips *strips = &patch->strips[kind];
        starts[kind] = (int)code->size;
        if (strips->code.size)
            bs_w65_note(code, "The next patch, by %s.", kind == IIGS_COLUMNS ? "columns" : "rows");
        bs_w65_append(code, &strips->code, 0, strips->code.lines.count);
        to_label += strips->code.size ? (int)strips->code.size + 2 * (strips->count + 1) : 0;
        to_label += level->has_strips[kind] ? 2 : 0;
    }
    for (int kind = 0; kind < IIGS_STRIP_KINDS; kind++) {
        const iigs_strips *strips = &patch->strips[kind];
        tables[kind] = (int)code->size;
        for (int i = 0; strips->code.size && i <= strips->count; i++)
            bs_w65_word(code, label, starts[kind] + strips->starts[i] - to_label);
    }
    for (int kind = IIGS_STRIP_KINDS - 1; kind >= 0; kind--) {
        bool has_them = patch->strips[kind].code.size;
        if (level->has_strips[kind])
            bs_w65_word(code, has_them ? label : NULL, has_them ? tables[kind] - to_label : 0);
    }
}

static size_t add_patch(builder *build, int32_t number) {
    const iigs_patch_code *patch = &build->level->patches.at[number];
    char *label = bs_format("%s__patch%d", build->name, number);
    write_strips(build, patch, label);
    bs_w65_label(&build->code, W65_LINE_LABEL, label);
    bs_w65_append(&build->code, &patch->code, 0, patch->code.lines.count);
    free(label);
    return end_piece(build);
}

// Those that no earlier scroll has added.
static size_t add_patches(builder *build, const bs_scroll *scroll, bool *added) {
    size_t size = 0;
    for (size_t place = 0; place < bs_level_places(build->level->level); place++) {
        int32_t number = scroll->places[place];
        if (number >= 0 && !added[number] && build->level->patches.at[number].code.size) {
            size += add_patch(build, number);
            added[number] = true;
        }
    }
    return size;
}

static size_t add_animations(builder *build) {
    const bs_map *map = build->level->level->map;
    bs_w65_code *code = &build->code;
    bs_w65_write(code,
                 "; Each animation: the ticks left, the step shown, its last step, and 4 x its cell number.\n"
                 "%s__clocks:",
                 build->name);
    int first = 0, number = (int)map->cells.count;
    BS_EACH(const bs_map_animation, animation, map->animations) {
        int last = first + STEP_BYTES * ((int)animation->steps.count - 1);
        bs_w65_word(code, NULL, bs_step_ticks(animation->steps.at));
        bs_w65_word(code, NULL, first);
        bs_w65_word(code, NULL, last);
        bs_w65_word(code, NULL, IIGS_ENTRY_BYTES * number++);
        first = last + STEP_BYTES;
    }
    size_t size = end_piece(build);
    bs_w65_write(code, "; Each step: its ticks, 4 x its cell, and the next step.\n%s__steps:", build->name);
    BS_EACH(const bs_map_animation, animation, map->animations) {
        first = (int)code->size;
        for (size_t i = 0; i < animation->steps.count; i++) {
            bs_w65_word(code, NULL, bs_step_ticks(&animation->steps.at[i]));
            bs_w65_word(code, NULL, IIGS_ENTRY_BYTES * animation->steps.at[i].cell);
            bs_w65_word(code, NULL, first + STEP_BYTES * (int)((i + 1) % animation->steps.count));
        }
    }
    return size + end_piece(build);
}

size_t bs_iigs_least_level_bytes(const iigs_level *iigs) {
    const bs_level *level = iigs->level;
    const bs_map *map = level->map;
    bs_w65_code routines = {0};
    bs_iigs_write_map_routines(iigs, &routines);
    size_t size = routines.size;
    bs_w65_free(&routines);
    size_t row = IIGS_ENTRY_BYTES * ((size_t)map->columns + 1) + ROW_END_BYTES;
    size += (1 + level->scrolls.count) * (size_t)map->rows * row;
    size += IIGS_ENTRY_BYTES * (size_t)level->cell_numbers;
    size += map->cells.count * (size_t)bs_iigs_cell_bytes(level) * (size_t)map->cell_height;
    BS_EACH(const bs_map_animation, animation, map->animations)
        size += ANIMATION_BYTES + STEP_BYTES * animation->steps.count;
    return size;
}

void bs_iigs_add_level(iigs_level *iigs, bs_w65_program *program) {
    const bs_level *level = iigs->level;
    builder build = {.level = iigs, .program = program, .name = level->map->name};
    iigs->first_piece = program->pieces.count;
    bs_iigs_write_map_routines(iigs, &build.code);
    iigs->other_bytes = end_piece(&build);
    iigs->other_bytes += add_grid(&build);
    iigs->other_bytes += add_cells(&build);
    if (level->map->animations.count)
        iigs->other_bytes += add_animations(&build);
    bool *added = bs_alloc(level->patches.count, sizeof *added);
    for (size_t i = 0; i < level->scrolls.count; i++) {
        iigs->scroll_bytes[i] = add_lists(&build, &level->scrolls.at[i]);
        iigs->scroll_bytes[i] += add_patches(&build, &level->scrolls.at[i], added);
    }
    free(added);
    iigs->end_piece = program->pieces.count;
}
