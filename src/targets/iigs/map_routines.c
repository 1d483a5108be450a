// A level's routines, all but scrolling, which is in map_scroll.c.
//
// The *grid* gives each place's cell, and the *cell table* says where that cell's pixels are. An animation is
// a cell whose entry in that table changes. Columns, rows and cell numbers are kept multiplied by 4, which is
// the size of an entry in every table.
//
// A rectangle is drawn a *band* at a time: its part of one row of cells. Each place of a band is copied a
// column of words at a time, by unrolled code that is entered part way down for a band that is not whole.
#include "targets/iigs/map_template.h"

// In the order of the table of jumps, which programs rely on.
static const int jumps[IIGS_MAP_ROUTINES] = {
    BS_MAP_RESET,      BS_MAP_PLACE,     BS_MAP_LOOK,     BS_MAP_DRAW,     BS_MAP_RESTORE, BS_MAP_SCROLL,
    IIGS_SCROLL_BEGIN, IIGS_SCROLL_ROWS, BS_MAP_SET_CELL, BS_MAP_GET_CELL, BS_MAP_ANIMATE, BS_MAP_REFRESH};

const char *bs_iigs_map_routine_name(int routine) {
    return routine == IIGS_SCROLL_BEGIN  ? "scroll_begin"
           : routine == IIGS_SCROLL_ROWS ? "scroll_rows"
                                         : bs_map_routine_name((bs_map_routine)routine);
}

int bs_iigs_map_jump(int routine) {
    int place = 0;
    while (jumps[place] != routine)
        place++;
    return IIGS_ENTRY_BYTES * place;
}

// clang-format off
static const char camera[] =
    ";\n"
    "; Puts the view's top left at X (even), Y on the screen.\n"
    "@place::\n"
    "  txa\n  lsr\n  sta >@_view_left\n"
    "  tya\n  sta >@_view_top\n"
    "  rtl\n"
    ";\n"
    "; Sets the camera to X, Y, or as near as the map allows.\n"
    "@look::\n"
    "  txa\n  bpl @_look_x\n  lda #0\n"
    "@_look_x: cmp #{LAST_X}\n  bcc @_look_y\n  lda #{LAST_X}\n"
    "@_look_y: and #$FFFE\n  sta >@camera_x\n"
    "  tya\n  bpl @_look_low\n  lda #0\n"
    "@_look_low: cmp #{LAST_Y}\n  bcc @_look_done\n  lda #{LAST_Y}\n"
    "@_look_done: sta >@camera_y\n"
    "  rtl";

static const char rectangles[] =
    ";\n"
    "; Looks at X, Y, and draws the whole view.\n"
    "@draw::\n"
    "  jsl >@look\n"
    "  lda >@_view_left\n  tax\n"
    "  lda >@_view_top\n  tay\n"
    "  lda #$FFFF ; larger than any view\n"
    "; Draws from byte X, row Y of the screen. A = the width in bytes + 256 x the rows.\n"
    "@restore::\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  pha\n  and #$FF\n  sta <{right}\n"
    "  pla\n  xba\n  and #$FF\n  sta <{bottom}\n"
    "  txa\n  sec\n  sbc >@_view_left\n  sta <{left}\n  bpl @_clip_right\n  stz <{left}\n"
    "@_clip_right: clc\n  adc <{right}\n  bmi @_restored\n"
    "  cmp #{VIEW_BYTES}\n  bcc @_clip_span\n  lda #{VIEW_BYTES}\n"
    "@_clip_span: sec\n  sbc <{left}\n  bcc @_restored\n  beq @_restored\n  sta <{span}\n"
    "  tya\n  sec\n  sbc >@_view_top\n  sta <{top}\n  bpl @_clip_bottom\n  stz <{top}\n"
    "@_clip_bottom: clc\n  adc <{bottom}\n  bmi @_restored\n"
    "  cmp #{VIEW_ROWS}\n  bcc @_clipped\n  lda #{VIEW_ROWS}\n"
    "@_clipped: sta <{bottom}\n"
    "  jsr |@_find_left\n"
    "  lda #@_draw_place\n  sta <{handler}\n"
    "@_restore_band: lda <{top}\n  cmp <{bottom}\n  bcs @_restored\n"
    "  jsr |@_start_band\n"
    "  jsr |@_walk_band\n"
    "  bra @_restore_band\n"
    "@_restored: rtl";

static const char bands[] =
    ";\n"
    "; Finds the place under the rectangle's left edge.\n"
    "@_find_left:\n"
    "  lda >@camera_x\n  lsr\n  clc\n  adc <{left}\n"
    "  jsr |@_split_x\n  sta <{left_column}\n  sty <{left_skip}\n"
    "  rts\n"
    "; Turns the view's row A into the screen address of its left end. Leaves carry clear.\n"
    "@_line_address:\n"
    "  clc\n  adc >@_view_top\n  jsr |@_times_160\n  adc >@_view_left\n  adc #{SCREEN}\n"
    "  rts\n"
    "@_times_160:\n"
    "  sta <{temp}\n  asl\n  asl\n  adc <{temp}\n  asl\n  asl\n  asl\n  asl\n  asl\n"
    "  rts\n"
    "; Takes the rectangle's top band off it.\n"
    "@_start_band:\n"
    "  lda <{top}\n  jsr |@_line_address\n  adc <{left}\n  sta <{line}\n"
    "  lda <{top}\n  adc >@camera_y\n  jsr |@_split_y\n  sta <{row}\n  sty <{skip_rows}\n"
    "  lda #{CELL_ROWS}\n  sec\n  sbc <{skip_rows}\n  clc\n  adc <{top}\n"
    "  cmp <{bottom}\n  bcc @_band_ends\n  lda <{bottom}\n"
    "@_band_ends: tax\n  sec\n  sbc <{top}\n  stx <{top}\n"
    "; Prepares to copy A rows of each cell.\n"
    "@_set_rows:\n"
    "  sta <{rows}\n  asl\n  asl\n  asl\n  sec\n  sbc <{rows}\n  sta <{temp} ; seven bytes of code a row\n"
    ".if WIDE_CELLS\n"
    "  lda #@_words_done\n  sbc <{temp}\n  sta <{word_entry}\n"
    ".endif\n"
    ".if FILLS\n"
    "  lda <{rows}\n  asl\n  asl\n  eor #$FFFF\n  sec\n  adc #@_fill_done\n  sta <{fill_entry} ; four a row\n"
    ".endif\n"
    "  lda #@_bytes_done\n  sbc <{temp}\n  sta <{byte_entry}\n"
    "  lda <{skip_rows}\n  asl\n  tax\n  lda >@_row_offsets,x\n  sta <{source_skip}\n"
    "  ldx <{row}\n"
    "; Points at row X of the grid.\n"
    "@_find_grid_row:\n"
    "  lda >@_grid+1,x\n  sta <{grid}\n  lda >@_grid+2,x\n  sta <{grid+1}\n"
    "  rts\n"
    "; Gives the handler each place of the band: Y = its column, X = the address of its cell's left end.\n"
    "; The bytes that count are those from `skip` to before `until`.\n"
    "@_walk_band:\n"
    "  lda <{line}\n  sec\n  sbc <{left_skip}\n  tax\n"
    "  ldy <{left_column}\n"
    "  lda <{left_skip}\n  sta <{skip}\n  clc\n  adc <{span}\n"
    "@_walk_place: cmp #{CELL_BYTES+1}\n  bcc @_last_place\n"
    "  sbc #{CELL_BYTES}\n  sta <{remaining}\n"
    "  lda #{CELL_BYTES}\n  phx\n  phy\n  jsr |@_last_place\n  ply\n  pla\n"
    "  clc\n  adc #{CELL_BYTES}\n  tax\n"
    "  iny\n  iny\n  iny\n  iny\n"
    "  stz <{skip}\n"
    "  lda <{remaining}\n  bra @_walk_place\n"
    "@_last_place: sta <{until}\n  jmp ({&handler})";

static const char copying[] =
    ";\n"
    "; The handler that draws a place from its cell.\n"
    "@_draw_place:\n"
    "  txa\n  clc\n  adc <{until}\n  dec\n  sta <{last}\n"
    "  txa\n  adc <{skip}\n  pha\n"
    "  lda [{grid}],y\n  and #$FFFC\n  tax\n"
    "  lda >@_cell_table+1,x\n  adc <{source_skip}\n  adc <{skip}\n  tay\n"
    ".if FILLS\n"
    "  lda >@_cell_table,x\n  lsr\n  lsr ; carry is set by JSL, which marks a plain cell\n"
    ".endif\n"
    "  lda >@_cell_table+2,x\n  plx\n"
    "  phb\n  pha\n  plb\n  plb ; the cell's bank\n"
    ".if FILLS\n"
    "  bcc @_copy\n"
    "  cpx <{last}\n  beq @_only_a_byte\n  lda |0,y\n  jmp ({&fill_entry})\n"
    ".endif\n"
    ".if WIDE_CELLS\n"
    "@_copy: cpx <{last}\n  beq @_only_a_byte\n  jmp ({&word_entry})\n"
    ".endif\n"
    "@_only_a_byte: sep #$20\n  jmp ({&byte_entry})";

static const char after_bytes[] =
    "@_bytes_done: rep #$20\n  plb\n  rts";

static const char after_words[] =
    "@_words_done: inx\n  inx\n  iny\n  iny\n"
    "  cpx <{last}\n  bcs @_last_byte\n  jmp ({&word_entry})\n"
    "@_last_byte: bne @_copied\n  jmp |@_only_a_byte\n"
    "@_copied: plb\n  rts";

static const char after_fill[] =
    "@_fill_done: inx\n  inx\n"
    "  cpx <{last}\n  bcs @_last_filled\n  jmp ({&fill_entry})\n"
    "@_last_filled: jmp |@_last_byte";

static const char cells[] =
    ";\n"
    "; Gives in A the cell at column X, row Y; or -1.\n"
    "@get_cell::\n"
    "  lda #$FFFF\n"
    "  cpx #{COLUMNS}\n  bcs @_off_map\n  cpy #{ROWS}\n  bcs @_off_map\n"
    "  jsr |@_find_place\n"
    "  lda [{grid}],y\n  lsr\n  lsr\n"
    "@_off_map: rtl\n"
    "@_find_place:\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  txa\n  asl\n  asl\n  sta <{column}\n"
    "  tya\n  asl\n  asl\n  sta <{row}\n"
    "  tax\n  ldy <{column}\n  jmp |@_find_grid_row\n"
    ";\n"
    "; Puts cell A at column X, row Y. The next scroll or refresh shows it.\n"
    "@set_cell::\n"
    "  cmp #{CELL_NUMBERS}\n  bcs @_off_map\n"
    "  cpx #{COLUMNS}\n  bcs @_off_map\n  cpy #{ROWS}\n  bcs @_off_map\n"
    "  asl\n  asl\n  inc ; live\n  pha\n"
    "  jsr |@_find_place\n"
    "  pla\n  sta [{grid}],y\n"
    "  ldy #{COLUMNS_END}\n  sta [{grid}],y ; and so is its row\n"
    "  sta >@_pending\n"
    ".if SCROLLS\n"
    "  jsr |@_spoil_lists\n"
    ".endif\n"
    "  rtl";

static const char clocks[] =
    ";\n"
    "; Makes the cells and animations as they were compiled. Draw the view afterwards.\n"
    "@reset::\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  ldx #0\n"
    "@_reset_row: jsr |@_find_grid_row\n"
    "  ldy #2\n"
    "@_reset_place: lda [{grid}],y\n  dey\n  dey\n  sta [{grid}],y\n"
    "  tya\n  clc\n  adc #6\n  tay\n  cpy #{COLUMNS_END}\n  bcc @_reset_place\n"
    "  inx\n  inx\n  inx\n  inx\n  cpx #{ROWS_END}\n  bcc @_reset_row\n"
    ".if SCROLLS\n"
    "  jsr |@_reset_lists\n"
    ".endif\n"
    ".if CLOCKS_END\n"
    "  ldx #0\n"
    "@_reset_clock: lda >@_clocks+4,x\n  sta >@_clocks+2,x\n"
    "  lda #0\n  sta >@_clocks,x ; its last step has just run out\n"
    "  txa\n  clc\n  adc #8\n  tax\n  cpx #{CLOCKS_END}\n  bcc @_reset_clock\n"
    "  lda #0\n"
    ".endif\n"
    "; A ticks have gone by, at 60 a second. The next scroll or refresh shows it.\n"
    "@animate::\n"
    ".if CLOCKS_END\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  sta <{ticks}\n  ldx #0\n"
    "@_next_clock: lda >@_clocks,x\n  sec\n  sbc <{ticks}\n  beq @_step_ends\n  bpl @_step_goes_on\n"
    "@_step_ends: sta <{ticks_left}\n  phx\n"
    "  lda >@_clocks+6,x\n  tay\n"
    "  lda >@_clocks+2,x\n  tax\n"
    "@_next_step: lda >@_steps+4,x\n  tax\n"
    "  lda <{ticks_left}\n  clc\n  adc >@_steps,x\n  sta <{ticks_left}\n  beq @_next_step\n  bmi @_next_step\n"
    "  sta >@_pending\n  phx\n"
    "  lda >@_steps+2,x\n  tax ; the animation's entry in the cell table becomes this cell's\n"
    "  lda >@_cell_table,x\n  pha\n  lda >@_cell_table+2,x\n"
    "  tyx\n  sta >@_cell_table+2,x\n  pla\n  sta >@_cell_table,x\n"
    "  pla\n  plx\n  sta >@_clocks+2,x\n"
    "  lda <{ticks_left}\n"
    "@_step_goes_on: sta >@_clocks,x\n"
    "  txa\n  clc\n  adc #8\n  tax\n  cpx #{CLOCKS_END}\n  bcc @_next_clock\n"
    ".endif\n"
    "  rtl";

// Long division, a bit at a time. The quotient grows in `temp` as the dividend leaves it.
static const char division[] =
    "  phx\n  sta <{temp}\n  lda #0\n  ldx #16\n"
    "@_divide_%c: asl <{temp}\n  rol\n  cmp #%d\n  bcc @_less_%c\n  sbc #%d\n  inc <{temp}\n"
    "@_less_%c: dex\n  bne @_divide_%c\n"
    "  plx\n  tay\n  lda <{temp}\n  asl\n  asl\n"
    "  rts";
// clang-format on

static void write_word(const iigs_level *level, const char *label, int value, const char *note,
                       bs_w65_code *code) {
    if (label)
        bs_iigs_write_template(level, label, code);
    bs_w65_word(code, NULL, value);
    if (note)
        bs_w65_comment(code, "%s", note);
}

static void write_descriptor(const iigs_level *iigs, bs_w65_code *code) {
    const bs_level *level = iigs->level;
    const bs_map *map = level->map;
    bs_w65_note(code, "%s: all that a program needs to drive any map through one pointer.",
                bs_path_name(map->source));
    bs_iigs_write_template(iigs, "@map::", code);
    for (size_t i = 0; i < BS_COUNT(jumps); i++)
        bs_w65_write(code, "jml >%s_%s", map->name, bs_iigs_map_routine_name(jumps[i]));
    write_word(iigs, "@camera_x::", 0, NULL, code);
    write_word(iigs, "@camera_y::", 0, NULL, code);
    write_word(iigs, NULL, level->width, "the map's width and height", code);
    write_word(iigs, NULL, level->height, NULL, code);
    write_word(iigs, NULL, level->view_width, "the view's", code);
    write_word(iigs, NULL, level->view_height, NULL, code);
    write_word(iigs, NULL, map->cell_width, "a cell's", code);
    write_word(iigs, NULL, map->cell_height, NULL, code);
    write_word(iigs, NULL, (int)level->scrolls.count, "the scrolls, and then DX and DY of each", code);
    bs_iigs_write_template(iigs, "@_distances:", code);
    BS_EACH(const bs_scroll, scroll, level->scrolls) {
        bs_w65_word(code, NULL, scroll->dx);
        bs_w65_word(code, NULL, scroll->dy);
    }
    write_word(iigs, "@_view_left:", 0, "in bytes", code);
    write_word(iigs, "@_view_top:", 0, NULL, code);
    write_word(iigs, "@_pending:", 0, "not 0: a cell has changed since the last scroll began", code);
    bs_iigs_write_template(iigs, "@_row_offsets:", code);
    for (int row = 0; row < map->cell_height; row++)
        bs_w65_word(code, NULL, row * bs_iigs_cell_bytes(level));
}

static void write_split(const iigs_level *level, char axis, int side, bs_w65_code *code) {
    bs_buffer text = {0};
    bs_buffer_printf(&text,
                     "; Splits the map's %s A into A = 4 x its cell's %s, and Y = the rest. Keeps X.\n",
                     axis == 'x' ? "byte" : "line", axis == 'x' ? "column" : "row");
    bs_buffer_printf(&text, "@_split_%c:\n", axis);
    if (side & (side - 1)) {
        bs_buffer_printf(&text, division, axis, side, axis, side, axis, axis);
    } else {
        bs_buffer_printf(&text, "sta <{temp}\n and #%d\n tay\n eor <{temp}\n", side - 1);
        for (int factor = side; factor != IIGS_ENTRY_BYTES;) {
            bs_buffer_printf(&text, factor > IIGS_ENTRY_BYTES ? "lsr\n" : "asl\n");
            factor = factor > IIGS_ENTRY_BYTES ? factor / 2 : factor * 2;
        }
        bs_buffer_printf(&text, "rts");
    }
    bs_iigs_write_template(level, bs_buffer_text(&text), code);
    bs_buffer_free(&text);
}

// From the bottom row up, so that it can be entered for fewer rows.
static void write_column(const bs_level *level, bs_w65_code *code) {
    for (int row = level->map->cell_height - 1; row >= 0; row--) {
        bs_w65_op(code, W65_LDA, W65_ABSY, row * bs_iigs_cell_bytes(level));
        bs_w65_op(code, W65_STA, W65_LNGX, IIGS_BANK + row * IIGS_ROW_BYTES);
    }
}

void bs_iigs_write_map_routines(const iigs_level *iigs, bs_w65_code *code) {
    const bs_level *level = iigs->level;
    write_descriptor(iigs, code);
    bs_iigs_write_template(iigs, camera, code);
    bs_iigs_write_template(iigs, rectangles, code);
    bs_iigs_write_template(iigs, bands, code);
    write_split(iigs, 'x', bs_iigs_cell_bytes(level), code);
    write_split(iigs, 'y', level->map->cell_height, code);
    bs_iigs_write_template(iigs, copying, code);
    write_column(level, code);
    bs_iigs_write_template(iigs, after_bytes, code);
    if (bs_iigs_cell_bytes(level) > 1) {
        write_column(level, code);
        bs_iigs_write_template(iigs, after_words, code);
    }
    if (iigs->fills) {
        for (int row = level->map->cell_height - 1; row >= 0; row--)
            bs_w65_op(code, W65_STA, W65_LNGX, IIGS_BANK + row * IIGS_ROW_BYTES);
        bs_iigs_write_template(iigs, after_fill, code);
    }
    bs_iigs_write_template(iigs, cells, code);
    bs_iigs_write_template(iigs, clocks, code);
    bs_iigs_write_scrolling(iigs, code);
}
