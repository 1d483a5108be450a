// Writes a level's routines, with its sizes as constants, and its tables.
//
// Every routine that draws is one walk over the places that a box of the screen touches, through some table
// of pieces. Draw and restore walk the grid. A scroll walks its own table, where 0 means that nothing changes
// and a negative word that the grid's cell is to be drawn. Setting a cell makes words negative by their top
// bit, which a reset clears again; those that are always so are -1. Refreshing is a scroll by nothing.
#include "targets/easy68k/map.h"

enum { ALWAYS_REDRAWN = -1, PIECE_BYTES = 8, SCROLL_BYTES = 8, STEP_BYTES = 10, ANIMATION_BYTES = 16 };

// Offsets of the variables. The first four are loaded together.
enum {
    VIEW = 0,
    CAMERA = 4,
    CLIP = 8,
    LAST_X = 16,
    LAST_WHOLE_X = 18,
    SPAN = 20,
    ROWS_LEFT = 22,
    STALE = 24,
    FIRST_WHOLE = 26,
    VARIABLE_WORDS = 15
};

const easy_map_signature bs_easy_map_signatures[BS_MAP_ROUTINES] = {
    [BS_MAP_RESET] = {.registers = "", .parameters = "void"},
    [BS_MAP_PLACE] = {.registers = "34", .parameters = "int x, int y"},
    [BS_MAP_LOOK] = {.registers = "34", .parameters = "int x, int y"},
    [BS_MAP_DRAW] = {.registers = "34", .parameters = "int x, int y"},
    [BS_MAP_RESTORE] = {.registers = "3412", .parameters = "int x, int y, int width, int height"},
    [BS_MAP_SCROLL] = {.registers = "0", .parameters = "int scroll"},
    [BS_MAP_REFRESH] = {.registers = "", .parameters = "void"},
    [BS_MAP_SET_CELL] = {.registers = "340", .parameters = "int column, int row, int cell"},
    [BS_MAP_GET_CELL] = {.registers = "34", .parameters = "int column, int row"},
    [BS_MAP_ANIMATE] = {.registers = "0", .parameters = "int ticks"},
};

typedef struct {
    const easy_build *build;
    const easy_level *own;
    const bs_level *level;
    const bs_map *map;
    bs_m68_draft *draft;
    // Labels of data.
    int variables, pieces, grid, first_grid, animations, scrolls, marks;
    int tables; // the first is that of a refresh, and then each scroll has one
    // Labels of subroutines.
    int look, find_place, refresh, walk_view, walk, draw_clipped, show_step;
} writer;

#define SAY(...) bs_m68_say(write->draft, __VA_ARGS__)

static int new_label(const writer *write) {
    return bs_m68_new_labels(write->draft, 1);
}

static void write_add(const writer *write, int value, const char *name) {
    if (value)
        SAY(" %s.w #%d,%s", value < 0 ? "sub" : "add", abs(value), name);
}

// ---- The walk ----

// Leaves A2 at the first place's word, and D7 at its y.
static void write_walk_start(const writer *write) {
    int at = write->variables;
    int width = write->map->cell_width;
    int height = write->map->cell_height;
    SAY("\n; Draws the pieces of the table at A2 in the whole view.");
    SAY("@%d clr.w [@%d+%d]\n movem.w [@%d+%d],d1/d2\n move.w d1,d3\n move.w d2,d4", write->walk_view, at,
        STALE, at, VIEW);
    write_add(write, write->level->view_width - 1, "d1");
    write_add(write, write->level->view_height - 1, "d2");
    SAY("; The same from D3,D4 to D1,D2.");
    SAY("@%d movem.w d3/d4,[@%d+%d]\n movem.w d1/d2,[@%d+%d]", write->walk, at, CLIP, at, CLIP + 4);
    SAY(" movem.w d3/d4,[@%d+%d]", at, FIRST_WHOLE);
    for (int axis = 0; axis < 2; axis++) {
        int inside = new_label(write);
        SAY(" tst.w d%d\n bne.s @%d", axis + 3, inside);
        SAY(" move.w #-%d,[@%d+%d] ; the window's own edge clips for nothing\n@%d", BS_LONGEST_CELL_SIDE, at,
            FIRST_WHOLE + 2 * axis, inside);
    }
    SAY(" lea [@%d],a4\n suba.l a2,a4 ; from the table to the grid", write->grid);
    SAY(" movem.w [@%d+%d],d5/d6/a0/a1\n suba.w d5,a0\n suba.w d6,a1 ; from the screen to the map", at, VIEW);
    for (int number = 1; number <= 4; number++)
        SAY(" add.w a%d,d%d\n ext.l d%d\n divu.w #%d,d%d", !(number % 2), number, number,
            number % 2 ? width : height, number);
    SAY(" move.w d1,d5\n mulu.w #%d,d5\n sub.w a0,d5\n move.w d5,[@%d+%d] ; the last column's x", width, at,
        LAST_X);
    SAY(" move.w d4,d7\n mulu.w #%d,d7\n sub.w a1,d7 ; the first row's y", height);
    SAY(" sub.w d3,d1\n sub.w d4,d2\n movem.w d1/d2,[@%d+%d] ; columns and rows, less one", at, SPAN);
    SAY(" mulu.w #%d,d4\n ext.l d3\n add.l d3,d4\n adda.l d4,a2\n adda.l d4,a2", write->map->columns);
    SAY(" lea [@%d-%d],a3", write->pieces, PIECE_BYTES);
    if (write->build->table.column_count)
        SAY(" lea [@%d+%d],a5", write->build->table.label, easy_table_middle(&write->build->table));
}

// Finds the last x at which a cell of this row is whole, and the row of coordinates for y.
static void write_row_start(const writer *write) {
    int at = write->variables;
    int cut = new_label(write);
    int whole = new_label(write);
    SAY(" move.w [@%d+%d],d0", at, CLIP + 4);
    write_add(write, 1 - write->map->cell_width, "d0");
    SAY(" cmp.w [@%d+%d],d7\n blt.s @%d\n move.w d7,d1", at, FIRST_WHOLE + 2, cut);
    write_add(write, write->map->cell_height - 1, "d1");
    SAY(" cmp.w [@%d+%d],d1\n ble.s @%d\n@%d move.w #-32768,d0 ; the row is cut", at, CLIP + 6, whole, cut);
    SAY("@%d move.w d0,[@%d+%d]", whole, at, LAST_WHOLE_X);
    SAY(" move.w d7,d0\n muls.w #%d,d0\n lea 0(a5,d0.l),a1", easy_table_pitch(&write->build->table));
}

// Draws the piece whose offset is in D0 at D6,D7, and counts D5 down.
static void write_place(const writer *write, int place, int row_end) {
    int at = write->variables;
    int cut = new_label(write);
    if (write->build->table.column_count) {
        SAY(" cmp.w [@%d+%d],d6\n blt.s @%d\n cmp.w [@%d+%d],d6\n bgt.s @%d", at, FIRST_WHOLE, cut, at,
            LAST_WHOLE_X, cut);
        SAY(" move.w d6,d1\n muls.w #%d,d1\n lea 0(a5,d1.l),a0", easy_table_pitch(&write->build->table));
        SAY(" movea.l 0(a3,d0.l),a6\n jsr (a6)\n dbra d5,@%d\n bra.s @%d", place, row_end);
    }
    SAY("@%d bsr.s @%d\n dbra d5,@%d", cut, write->draw_clipped, place);
}

static void write_walk(const writer *write) {
    int at = write->variables;
    int row = new_label(write);
    int place = new_label(write);
    int found = new_label(write);
    int row_end = new_label(write);
    write_walk_start(write);
    SAY("@%d move.w [@%d+%d],d5", row, at, SPAN);
    if (write->build->table.column_count)
        write_row_start(write);
    SAY("@%d move.w (a2)+,d0\n dbne d5,@%d ; on to a place that changes\n beq.s @%d", place, place, row_end);
    SAY(" bpl.s @%d\n move.w -2(a2,a4.l),d0 ; its whole cell\n@%d mulu.w #%d,d0", found, found, PIECE_BYTES);
    SAY(" move.w d5,d6\n muls.w #-%d,d6\n add.w [@%d+%d],d6 ; its x", write->map->cell_width, at, LAST_X);
    write_place(write, place, row_end);
    SAY("@%d move.w #%d,d0\n sub.w [@%d+%d],d0\n adda.w d0,a2\n adda.w d0,a2", row_end,
        write->map->columns - 1, at, SPAN);
    write_add(write, write->map->cell_height, "d7");
    SAY(" subq.w #1,[@%d+%d]\n bpl.w @%d\n rts", at, ROWS_LEFT, row);

    SAY("; Draws the piece by its tiles.");
    SAY("@%d movem.l d5-d7/a1-a4,-(sp)\n movea.l 4(a3,d0.l),a6\n movea.w d6,a3\n movea.w d7,a4",
        write->draw_clipped);
    SAY(" movem.w [@%d+%d],d6/d7/a1/a2", at, CLIP);
    bs_easy_write_box_from_origin(write->draft);
    SAY(" jsr (a6)\n movem.l (sp)+,d5-d7/a1-a4\n rts");
}

// ---- Other subroutines ----

static void write_clamp(const writer *write, int number, int most) {
    int above = new_label(write);
    int within = new_label(write);
    SAY(" tst.w d%d\n bpl.s @%d\n moveq #0,d%d", number, above, number);
    SAY("@%d cmpi.w #%d,d%d\n ble.s @%d\n move.w #%d,d%d\n@%d", above, most, number, within, most, number,
        within);
}

static void write_subroutines(const writer *write) {
    int outside = new_label(write);
    int fresh = new_label(write);
    SAY("\n; Puts the camera at D3,D4, or as near as it can be.\n@%d", write->look);
    write_clamp(write, 3, bs_cameras(write->level).right);
    write_clamp(write, 4, bs_cameras(write->level).bottom);
    SAY(" movem.w d3/d4,[@%d+%d]\n rts", write->variables, CAMERA);

    SAY("\n; Gives the offset of column D1 and row D2 in D2. It is negative off the map.");
    SAY("@%d cmpi.w #%d,d1\n bcc.s @%d\n cmpi.w #%d,d2\n bcc.s @%d", write->find_place, write->map->columns,
        outside, write->map->rows, outside);
    SAY(" mulu.w #%d,d2\n ext.l d1\n add.l d1,d2\n add.l d2,d2\n rts\n@%d moveq #-1,d2\n@%d rts",
        write->map->columns, outside, fresh);

    SAY("\n; Redraws the cells that are animated or were set, if any has changed.");
    SAY("@%d tst.w [@%d+%d]\n beq.s @%d\n lea [@%d],a2\n bra.w @%d", write->refresh, write->variables, STALE,
        fresh, write->tables, write->walk_view);
    if (!write->map->animations.count)
        return;
    SAY("\n; Has the animation at A2 show the step at A0 for D1 ticks more.");
    SAY("@%d movem.l d1/a0,(a2)\n movea.l 12(a2),a1\n move.l 2(a0),(a1)+\n move.l 6(a0),(a1)",
        write->show_step);
    SAY(" st [@%d+%d]\n rts", write->variables, STALE);
}

// ---- The routines. Each may go to `done` ----

static void write_reset(const writer *write, int done) {
    (void)done;
    size_t places = bs_level_places(write->level);
    int copy = new_label(write);
    int unmark = new_label(write);
    int keep = new_label(write);
    int animation = new_label(write);
    SAY(" lea [@%d],a0\n lea [@%d],a1\n move.l #%zu,d0", write->first_grid, write->grid, places);
    SAY("@%d move.w (a0)+,(a1)+\n subq.l #1,d0\n bne.s @%d", copy, copy);
    SAY(" lea [@%d],a0\n move.l #%zu,d0", write->tables, places * (write->level->scrolls.count + 1));
    SAY("@%d cmpi.w #%d,(a0)+\n beq.s @%d\n bclr #7,-2(a0)\n@%d subq.l #1,d0\n bne.s @%d", unmark,
        ALWAYS_REDRAWN, keep, keep, unmark);
    if (!write->map->animations.count)
        return;
    SAY(" lea [@%d],a2\n move.w #%zu,d5", write->animations, write->map->animations.count - 1);
    SAY("@%d movea.l 8(a2),a0\n move.w (a0),d1\n bsr.w @%d\n adda.w #%d,a2\n dbra d5,@%d", animation,
        write->show_step, ANIMATION_BYTES, animation);
}

static void write_place_view(const writer *write, int done) {
    (void)done;
    SAY(" movem.w d3/d4,[@%d+%d]", write->variables, VIEW);
}

static void write_look(const writer *write, int done) {
    (void)done;
    SAY(" bsr.w @%d", write->look);
}

static void write_draw(const writer *write, int done) {
    (void)done;
    SAY(" bsr.w @%d\n lea [@%d],a2\n bsr.w @%d", write->look, write->grid, write->walk_view);
}

// In longs, as x plus the width need not fit a word.
static void write_restore(const writer *write, int done) {
    SAY(" movem.w [@%d+%d],d5/d6", write->variables, VIEW);
    for (int axis = 0; axis < 2; axis++) {
        int low = axis + 3;
        int high = axis + 1;
        int edge = axis + 5;
        int low_within = new_label(write);
        int high_within = new_label(write);
        SAY(" ext.l d%d\n ext.l d%d\n add.l d%d,d%d", low, high, low, high);
        SAY(" cmp.l d%d,d%d\n bge.s @%d\n move.l d%d,d%d\n@%d", edge, low, low_within, edge, low, low_within);
        write_add(write, axis ? write->level->view_height : write->level->view_width, axis ? "d6" : "d5");
        SAY(" cmp.l d%d,d%d\n ble.s @%d\n move.l d%d,d%d", edge, high, high_within, edge, high);
        SAY("@%d subq.l #1,d%d\n cmp.l d%d,d%d\n blt.s @%d ; nothing is left", high_within, high, low, high,
            done);
    }
    SAY(" lea [@%d],a2\n bsr.w @%d", write->grid, write->walk);
}

static void write_scroll(const writer *write, int done) {
    bs_box cameras = bs_cameras(write->level);
    int stay = new_label(write);
    SAY(" cmpi.w #%zu,d0\n bcc.s @%d\n mulu.w #%d,d0\n lea [@%d],a0\n adda.l d0,a0",
        write->level->scrolls.count, stay, SCROLL_BYTES, write->scrolls);
    SAY(" movem.w [@%d+%d],d3/d4", write->variables, CAMERA);
    SAY(" add.w (a0)+,d3\n cmpi.w #%d,d3\n bhi.s @%d", cameras.right, stay);
    SAY(" add.w (a0)+,d4\n cmpi.w #%d,d4\n bhi.s @%d", cameras.bottom, stay);
    SAY(" movem.w d3/d4,[@%d+%d]\n movea.l (a0),a2\n bsr.w @%d\n bra.s @%d", write->variables, CAMERA,
        write->walk_view, done);
    SAY("@%d bsr.w @%d", stay, write->refresh);
}

static void write_refresh(const writer *write, int done) {
    (void)done;
    SAY(" bsr.w @%d", write->refresh);
}

static void write_find_own_place(const writer *write, int done) {
    SAY(" move.w d3,d1\n move.w d4,d2\n bsr.w @%d\n bmi.s @%d\n lea [@%d],a0", write->find_place, done,
        write->grid);
}

static void write_set_cell(const writer *write, int done) {
    int mark = new_label(write);
    int next = new_label(write);
    SAY(" cmpi.w #%d,d0\n bcc.s @%d", write->level->cell_numbers, done);
    write_find_own_place(write, done);
    SAY(" addq.w #1,d0\n cmp.w 0(a0,d2.l),d0\n beq.s @%d\n move.w d0,0(a0,d2.l)", done);
    SAY(" st [@%d+%d]\n lea [@%d],a1\n bra.s @%d", write->variables, STALE, write->marks, next);
    SAY("@%d movem.w (a1)+,d1/d2\n add.w d3,d1\n add.w d4,d2\n bsr.w @%d\n bmi.s @%d", mark,
        write->find_place, next);
    SAY(" movea.l d0,a0\n bset #7,0(a0,d2.l) ; that patch is spoilt\n@%d move.l (a1)+,d0\n bne.s @%d", next,
        mark);
}

static void write_get_cell(const writer *write, int done) {
    SAY(" moveq #-1,d0");
    write_find_own_place(write, done);
    SAY(" move.w 0(a0,d2.l),d0\n subq.w #1,d0\n ext.l d0");
}

static void write_animate(const writer *write, int done) {
    (void)done;
    if (!write->map->animations.count)
        return;
    int each = new_label(write);
    int step = new_label(write);
    int found = new_label(write);
    int next = new_label(write);
    SAY(" lea [@%d],a2\n move.w #%zu,d5", write->animations, write->map->animations.count - 1);
    SAY("@%d sub.w d0,2(a2)\n bgt.s @%d\n movem.l (a2),d1/a0", each, next);
    SAY("@%d adda.w #%d,a0\n tst.w (a0)\n bne.s @%d\n movea.l 8(a2),a0 ; round again", step, STEP_BYTES,
        found);
    SAY("@%d add.w (a0),d1\n ble.s @%d\n bsr.w @%d", found, step, write->show_step);
    SAY("@%d adda.w #%d,a2\n dbra d5,@%d", next, ANIMATION_BYTES, each);
}

static void write_routine(const writer *write, bs_map_routine routine) {
    static void (*const bodies[BS_MAP_ROUTINES])(const writer *write, int done) = {
        [BS_MAP_RESET] = write_reset,       [BS_MAP_PLACE] = write_place_view,
        [BS_MAP_LOOK] = write_look,         [BS_MAP_DRAW] = write_draw,
        [BS_MAP_RESTORE] = write_restore,   [BS_MAP_SCROLL] = write_scroll,
        [BS_MAP_REFRESH] = write_refresh,   [BS_MAP_SET_CELL] = write_set_cell,
        [BS_MAP_GET_CELL] = write_get_cell, [BS_MAP_ANIMATE] = write_animate};
    enum { FIRST_C_ARGUMENT = 11 * 4 + 6 };
    const char *kept = write->draft->for_c ? "d2-d7/a2-a6" : "d5-d7/a2-a6";
    const char *registers = bs_easy_map_signatures[routine].registers;
    int done = new_label(write);
    SAY("\n%s_%s:\n movem.l %s,-(sp)", write->map->name, bs_map_routine_name(routine), kept);
    for (int i = 0; registers[i] && write->draft->for_c; i++)
        SAY(" move.w %d(sp),d%c", FIRST_C_ARGUMENT + 4 * i, registers[i]);
    bodies[routine](write, done);
    SAY("@%d movem.l (sp)+,%s\n rts", done, kept);
}

// ---- Tables ----

static void write_addresses(const writer *write, const easy_piece *piece) {
    SAY(" dc.l @%d,@%d", piece->form == EASY_BY_CODE ? piece->code_label : write->draw_clipped,
        piece->tiles_label);
}

static void write_grid(const writer *write) {
    bs_m68_data words = {.draft = write->draft, .size = 'w'};
    for (size_t place = 0; place < bs_level_places(write->level); place++)
        bs_m68_add_datum(&words, "%d", write->level->grid[place] + 1);
    bs_m68_end_data(&words);
}

// For a NULL scroll, that of a refresh.
static void write_scroll_table(const writer *write, const bs_scroll *scroll) {
    const bs_level *level = write->level;
    bs_m68_data words = {.draft = write->draft, .size = 'w'};
    for (size_t place = 0; place < bs_level_places(level); place++) {
        bool animated = level->grid[place] >= write->map->cells.count;
        int32_t patch = scroll ? scroll->places[place] : animated ? BS_REDRAWN : BS_UNCHANGED;
        if (patch >= 0)
            bs_m68_add_datum(&words, "%d", level->cell_numbers + 1 + patch);
        else
            bs_m68_add_datum(&words, "%d", patch == BS_REDRAWN ? ALWAYS_REDRAWN : 0);
    }
    bs_m68_end_data(&words);
}

// The places whose patches a new cell spoils, each as its table and its distance in columns and rows.
static void write_marks(const writer *write) {
    SAY("@%d dc.l @%d,0", write->marks, write->tables);
    for (size_t i = 0; i < write->level->scrolls.count; i++) {
        const bs_scroll *scroll = &write->level->scrolls.at[i];
        bs_reach across = bs_scroll_reach(scroll->dx, write->map->cell_width);
        bs_reach down = bs_scroll_reach(scroll->dy, write->map->cell_height);
        int table = write->tables + 1 + (int)i;
        SAY(" dc.l @%d,0", table);
        for (int row = BS_MIN(down.near, down.far); row <= BS_MAX(down.near, down.far); row++)
            for (int column = BS_MIN(across.near, across.far); column <= BS_MAX(across.near, across.far);
                 column++)
                if (column || row)
                    SAY(" dc.l @%d\n dc.w %d,%d", table, column, row);
    }
    SAY(" dc.l 0");
}

static void write_constant_tables(const writer *write, int steps) {
    bs_box cameras = bs_cameras(write->level);
    SAY("\n; The view's size, the camera's largest x and y, and how many scrolls there are.\n%s_map:",
        write->map->name);
    SAY(" dc.w %d,%d,%d,%d,%zu", write->level->view_width, write->level->view_height, cameras.right,
        cameras.bottom, write->level->scrolls.count);
    SAY("@%d ; each one's distance and table", write->scrolls);
    for (size_t i = 0; i < write->level->scrolls.count; i++)
        SAY(" dc.w %d,%d\n dc.l @%d", write->level->scrolls.at[i].dx, write->level->scrolls.at[i].dy,
            write->tables + 1 + (int)i);
    SAY("; What a new cell spoils: a table, and how many columns and rows away.");
    write_marks(write);
    BS_EACH(const bs_map_animation, animation, write->map->animations) {
        SAY("@%d ; an animation's steps: ticks, and a piece", steps++);
        BS_EACH(const bs_map_step, step, animation->steps) {
            SAY(" dc.w %d", bs_step_ticks(step));
            write_addresses(write, &write->own->cells[step->cell]);
        }
        SAY(" dc.w 0");
    }
    SAY("@%d ; the grid as it is at first", write->first_grid);
    write_grid(write);
}

static void write_variables(const writer *write, int steps) {
    const bs_map *map = write->map;
    SAY("\n; The rest of the level's data changes as it runs.\n@%d", write->variables);
    bs_m68_data words = {.draft = write->draft, .size = 'w'};
    for (int i = 0; i < VARIABLE_WORDS; i++)
        bs_m68_add_datum(&words, "0");
    bs_m68_end_data(&words);
    SAY("@%d ; each animation's ticks left, its step, its first step and its piece", write->animations);
    for (int i = 0; i < (int)map->animations.count; i++)
        SAY(" dc.l %d,@%d,@%d,@%d+%zu", bs_step_ticks(map->animations.at[i].steps.at), steps + i, steps + i,
            write->pieces, PIECE_BYTES * (map->cells.count + (size_t)i));
    SAY("@%d ; each piece's code, and its tiles", write->pieces);
    for (size_t i = 0; i < map->cells.count; i++)
        write_addresses(write, &write->own->cells[i]);
    BS_EACH(const bs_map_animation, animation, map->animations)
        write_addresses(write, &write->own->cells[animation->steps.at->cell]);
    for (size_t i = 0; i < write->level->patches.count; i++)
        write_addresses(write, &write->own->patches[i]);
    SAY("@%d ; the grid", write->grid);
    write_grid(write);
    for (size_t i = 0; i <= write->level->scrolls.count; i++) {
        const bs_scroll *scroll = i ? &write->level->scrolls.at[i - 1] : NULL;
        SAY("@%d ; the table for %s", write->tables + (int)i, scroll ? scroll->name : "a refresh");
        write_scroll_table(write, scroll);
    }
    SAY("@%d", write->variables + 1);
}

void bs_easy_write_level(const easy_build *build, easy_level *level, bs_m68_draft *draft) {
    writer write = {
        .build = build, .own = level, .level = level->level, .map = level->level->map, .draft = draft};
    int *labels[] = {&write.pieces,   &write.grid,      &write.first_grid, &write.animations,
                     &write.scrolls,  &write.marks,     &write.look,       &write.find_place,
                     &write.refresh,  &write.walk_view, &write.walk,       &write.draw_clipped,
                     &write.show_step};
    for (size_t i = 0; i < BS_COUNT(labels); i++)
        *labels[i] = new_label(&write);
    write.variables = bs_m68_new_labels(draft, 2);
    write.tables = bs_m68_new_labels(draft, 1 + (int)write.level->scrolls.count);
    int steps = bs_m68_new_labels(draft, (int)write.map->animations.count);
    level->variables_label = write.variables;

    bs_m68_say(draft, "\n; ---- The routines of %s ----", write.map->name);
    for (bs_map_routine routine = 0; routine < BS_MAP_ROUTINES; routine++)
        write_routine(&write, routine);
    write_subroutines(&write);
    write_walk(&write);
    write_constant_tables(&write, steps);
    write_variables(&write, steps);
}
