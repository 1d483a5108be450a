#include "targets/iigs/map_template.h"

#include "base/text.h"

// Each has a word, so a long pointer takes two. None lasts from one call to the next.
static const char *const variables[] = {
    "temp",
    // The rectangle being drawn, in bytes and rows of the view, without its right and bottom.
    "left", "right", "top", "bottom", "span", "left_column", "left_skip", "handler",
    // A band: its part of one row of cells.
    "row", "skip_rows", "rows", "line", "source_skip", "word_entry", "byte_entry", "fill_entry", "grid",
    "grid_bank",
    // A place in it.
    "column", "remaining", "skip", "until", "last", "cell",
    // A scroll.
    "goal", "caller_stack", "lists", "lists_bank", "list", "list_bank", "covered", "resume", "strips",
    "strips_bank", "strip", "strip_bank", "record",
    // An animation.
    "ticks", "ticks_left"};

// Anything else is a mistake in the compiler's own text.
static int variable_offset(const char *name) {
    for (size_t i = 0; i < BS_COUNT(variables); i++)
        if (strcmp(variables[i], name) == 0)
            return 2 * (int)i;
    abort();
}

static int number_named(const iigs_level *iigs, const char *name) {
    const bs_level *level = iigs->level;
    const bs_map *map = level->map;
    int cell_bytes = bs_iigs_cell_bytes(level);
    bool holds_cell = level->view_width >= map->cell_width && level->view_height >= map->cell_height;
    const struct {
        const char *name;
        int value;
    } numbers[] = {
        {"WORK_PAGE", iigs->work_page},
        {"LIST_STACK", bs_iigs_list_stack(iigs->work_page)},
        {"SCREEN", IIGS_SCREEN},
        {"VIEW_BYTES", level->view_width / 2},
        {"VIEW_ROWS", level->view_height},
        {"LAST_X", bs_cameras(level).right},
        {"LAST_Y", bs_cameras(level).bottom},
        {"CELL_BYTES", cell_bytes},
        {"CELL_ROWS", map->cell_height},
        {"BAND_BYTES", map->cell_height * IIGS_ROW_BYTES},
        {"LAST_BAND", level->view_height - map->cell_height},
        {"COLUMNS", map->columns},
        {"ROWS", map->rows},
        {"COLUMNS_END", IIGS_ENTRY_BYTES * map->columns},
        {"ROWS_END", IIGS_ENTRY_BYTES * map->rows},
        {"CELL_NUMBERS", level->cell_numbers},
        {"SCROLLS", (int)level->scrolls.count},
        {"RECORD_BYTES", IIGS_RECORD_BYTES},
        {"RECORDS_END", IIGS_RECORD_BYTES * (int)level->scrolls.count},
        {"CLOCKS_END", 8 * (int)map->animations.count},
        {"UNCHANGED", bs_iigs_unchanged_entry(level)},
        {"WHOLE_BANDS", level->scrolls.count && holds_cell},
        {"FILLS", iigs->fills},
        {"WIDE_CELLS", cell_bytes > 1},
        {"COLUMN_STRIPS", iigs->has_strips[IIGS_COLUMNS] ? bs_iigs_strips_distance(iigs, IIGS_COLUMNS) : 0},
        {"ROW_STRIPS", iigs->has_strips[IIGS_ROWS] ? bs_iigs_strips_distance(iigs, IIGS_ROWS) : 0},
        {"STRIPS", iigs->has_strips[IIGS_COLUMNS] || iigs->has_strips[IIGS_ROWS]},
    };
    for (size_t i = 0; i < BS_COUNT(numbers); i++)
        if (strcmp(numbers[i].name, name) == 0)
            return numbers[i].value;
    abort();
}

// Of what stands between braces.
static int evaluate(const iigs_level *level, const char *expression) {
    char *name = bs_format("%s", expression), *plus = strchr(name, '+');
    int value = plus ? plus[1] - '0' : 0;
    if (plus)
        *plus = 0;
    if (*name == '&')
        value += level->work_page + variable_offset(name + 1);
    else
        value += *name >= 'a' ? variable_offset(name) : number_named(level, name);
    free(name);
    return value;
}

// A name that turns into a number becomes the line's comment, unless it has one.
static void write_line(const iigs_level *level, const char *line, bs_w65_code *code) {
    bs_buffer out = {0};
    char *name = NULL;
    for (const char *at = line; *at; at++) {
        if (*at == '@') {
            bs_buffer_printf(&out, "%s_", level->level->map->name);
        } else if (*at == '{') {
            size_t length = strcspn(at + 1, "}");
            free(name);
            name = bs_format("%.*s", (int)length, at + 1);
            bs_buffer_printf(&out, "%d", evaluate(level, name));
            at += length + 1;
        } else {
            bs_buffer_add(&out, at, 1);
        }
    }
    if (name && !strchr(line, ';'))
        bs_buffer_printf(&out, " ; %s", name + (*name == '&'));
    bs_w65_write(code, "%s", bs_buffer_text(&out));
    bs_buffer_free(&out);
    free(name);
}

void bs_iigs_write_template(const iigs_level *level, const char *text, bs_w65_code *code) {
    char *copy = bs_format("%s", text), *rest = copy;
    int skipped = 0; // how many .if's deep, from the first that failed
    for (const char *line; (line = bs_next_line(&rest));) {
        if (strncmp(line, ".if !", 5) == 0)
            skipped += skipped || number_named(level, line + 5);
        else if (strncmp(line, ".if ", 4) == 0)
            skipped += skipped || !number_named(level, line + 4);
        else if (strcmp(line, ".endif") == 0)
            skipped -= skipped > 0;
        else if (!skipped)
            write_line(level, line, code);
    }
    free(copy);
}
