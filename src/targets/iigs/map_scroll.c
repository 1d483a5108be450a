// A level's scrolling routines. map_routines.c explains bands and the grid.
//
// Each scroll has a *list* for each row of the map, which is itself code, with four bytes for each place:
//     JSL patch        the patch writes what changes, and moves A on to the next place
//     ADC #bytes, NOP  nothing changes
//     RTL, ...         the place must be redrawn from its cell
// A band is scrolled by calling into its list at the first whole place, with A = that place's screen address,
// after covering the entry beyond the last with an RTL. If the list returns early, A tells which place asked
// to be redrawn. Setting a cell writes RTL over the first byte of each entry that it spoils, and the last
// byte still tells a reset what was there.
//
// A place that an edge of the view cuts runs some of its patch's strips if it has them, and is otherwise
// redrawn. In a whole band those are the *head*, on the left, and the *tail*. They lie alike in every band of
// a step, so scroll_begin writes their columns into the operands of the instructions that need them.
#include "targets/iigs/map_template.h"

// What lasts from one band of a scroll to the next.
static const char *const state[] = {
    "@_latched: ; what `pending` was when it began",
    "@_first_whole: ; the next band is whole if it starts here or below, and fits",
    "@_band_row: ; its row of the map",
    "@_address: ; of its first whole place",
    "@_head_skip: ; how many of the head's bytes are out of view",
    "@_head_bytes: ; and in view",
};

// clang-format off
static const char beginning[] =
    ";\n"
    "; Redraws the cells in view that have changed.\n"
    "@refresh::\n"
    "  lda #$FFFF\n"
    "; Moves the camera by scroll A, and brings the view up to date. Carry is set if it could not move.\n"
    "@scroll::\n"
    "  jsl >@scroll_begin\n  php\n"
    "  lda #$7FFF\n  jsl >@scroll_rows\n  plp\n"
    "  rtl\n"
    ";\n"
    "; The same, but draws nothing: scroll_rows does that.\n"
    "@scroll_begin::\n"
    "  tax\n"
    "  lda >@_pending\n  sta >@_latched\n"
    "  lda #0\n  sta >@_pending\n  sta >@_next_row\n"
    ".if SCROLLS\n"
    "  cpx #{SCROLLS}\n  bcs @_stay\n"
    "  txa\n  asl\n  asl\n  tax\n"
    "  lda >@camera_x\n  adc >@_distances,x\n  cmp #{LAST_X+1}\n  bcs @_stay\n  tay\n"
    "  lda >@camera_y\n  adc >@_distances+2,x\n  cmp #{LAST_Y+1}\n  bcc @_move\n"
    "@_stay: lda #$FFFF\n  sta >@_record\n"
    ".endif\n"
    ".if WHOLE_BANDS\n"
    "  sta >@_first_whole\n"
    ".endif\n"
    "  lda >@_latched\n  bne @_stayed\n"
    "  lda #{VIEW_ROWS}\n  sta >@_next_row ; nothing has changed\n"
    "@_stayed: sec\n"
    "  rtl\n"
    ".if SCROLLS\n"
    "@_move: sta >@camera_y\n  tya\n  sta >@camera_x\n"
    "  txa\n  asl\n  asl\n  asl\n  sta >@_record\n"
    ".if WHOLE_BANDS\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  tya\n  lsr\n  jsr |@_split_x\n  tax\n"
    "  lda #{COLUMNS_END} ; the word there says that nothing changes\n  sta >@_head_column+1\n"
    "  tya\n  beq @_no_head\n"
    "  sta >@_head_skip\n"
    ".if COLUMN_STRIPS\n"
    "  asl\n  sta >@_head_strip+1\n"
    ".endif\n"
    "  txa\n  sta >@_head_column+1\n  inx\n  inx\n  inx\n  inx\n"
    "  tya\n  eor #$FFFF\n  sec\n  adc #{CELL_BYTES}\n"
    "@_no_head: sta >@_head_bytes\n"
    "  txa\n  sta >@_first_column+1\n"
    "  lda #{VIEW_BYTES}\n  sec\n  sbc >@_head_bytes\n  tax\n"
    "  jsr |@_split_x\n  clc\n  adc >@_first_column+1\n  sta >@_tail_column+1\n  sta >@_uncover+1\n"
    "  tya\n  asl\n  sta >@_tail+1\n"
    "  txa\n  sty <{temp}\n  sec\n  sbc <{temp}\n  sta >@_whole_bytes+1\n"
    "  lda >@camera_y\n  jsr |@_split_y\n  sta >@_band_row\n"
    "  tya\n  beq @_no_cut\n  lda #1\n"
    "@_no_cut: sta >@_first_whole\n"
    "  lda #0\n  jsr |@_line_address\n  adc >@_head_bytes\n  sta >@_address\n"
    ".endif\n"
    "  rtl\n"
    ".endif";

static const char rows[] =
    ";\n"
    "; Goes on with the scroll, by whole bands, until the screen's rows above A are done.\n"
    "; Gives in A the first row that is not.\n"
    "@scroll_rows::\n"
    "  pea |{WORK_PAGE}\n  pld\n"
    "  sec\n  sbc >@_view_top\n  bpl @_goal_low\n  lda #0\n"
    "@_goal_low: cmp #{VIEW_ROWS}\n  bcc @_goal_set\n  lda #{VIEW_ROWS}\n"
    "@_goal_set: sta <{goal}\n"
    "  tsc\n  sta <{caller_stack}\n  lda #{LIST_STACK} ; patches come back to a fixed stack\n  tcs\n"
    ".if SCROLLS\n"
    "  lda >@_record\n  bmi @_resume\n  tax\n  jsr |@_find_lists\n"
    ".endif\n"
    "@_resume: lda >@_next_row\n"
    "@_next_band: cmp <{goal}\n  bcc @_more_bands\n"
    "  sta >@_next_row\n  ldx <{caller_stack}\n  txs\n"
    "  clc\n  adc >@_view_top\n"
    "  rtl\n"
    "@_more_bands: sta <{top}\n"
    ".if WHOLE_BANDS\n"
    "  cmp #{LAST_BAND+1}\n  bcs @_other_band\n  cmp >@_first_whole\n  bcs @_whole_bands\n"
    ".endif\n"
    "; A band that an edge cuts, or any band of a refresh.\n"
    "@_other_band: lda #{VIEW_ROWS}\n  sta <{bottom}\n"
    "  stz <{left}\n  lda #{VIEW_BYTES}\n  sta <{span}\n"
    "  jsr |@_find_left\n  jsr |@_start_band\n"
    ".if SCROLLS\n"
    "  lda >@_record\n  bmi @_refresh_band\n"
    "  ldy <{row}\n  jsr |@_find_list\n"
    "  lda #@_scroll_place\n  sta <{handler}\n  jsr |@_walk_band\n"
    ".if WHOLE_BANDS\n"
    "  lda <{top}\n  jsr |@_line_address\n  adc >@_head_bytes\n  sta >@_address\n"
    "  lda <{row}\n  adc #4\n  sta >@_band_row\n"
    ".endif\n"
    "  bra @_band_done\n"
    ".endif\n"
    "@_refresh_band: ldy #{COLUMNS_END}\n  lda [{grid}],y\n  beq @_band_done\n"
    "  lda #@_refresh_place\n  sta <{handler}\n  jsr |@_walk_band\n"
    "@_band_done: lda <{top}\n  jmp |@_next_band";

static const char whole_band[] =
    ".if WHOLE_BANDS\n"
    "; Bands that have all of their rows.\n"
    "@_whole_bands: lda <{goal}\n  cmp #{LAST_BAND+1}\n  bcc @_whole_goal\n  lda #{LAST_BAND+1}\n  clc\n"
    "@_whole_goal: sta <{bottom}\n"
    "  lda >@_band_row\n"
    "@_whole_band: tay\n  iny\n"
    "  lda [{lists}],y\n  sta <{list+1}\n  sta >@_call_list+2\n"
    "  dey\n  lda [{lists}],y\n  sta <{list}\n"
    "@_first_column: adc #0\n  sta >@_call_list+1\n"
    "@_head_column: ldy #0\n  lda [{list}],y\n  cmp #{UNCHANGED}\n  beq @_tail_column\n"
    "  jsr |@_head\n"
    "@_tail_column: ldy #0\n"
    "  lda [{list}],y\n  sta <{covered}\n  lda #$6B6B ; RTL\n  sta [{list}],y\n"
    "  lda >@_address\n"
    "@_run_list: clc\n"
    "@_call_list: jsl >@_call_list\n"
    "  tax\n  sec\n  sbc >@_address\n"
    "@_whole_bytes: cmp #0\n  bne @_stopped\n"
    "@_uncover: ldy #0\n  lda <{covered}\n  sta [{list}],y\n"
    "  cmp #{UNCHANGED}\n  beq @_after_tail\n"
    "  jsr |@_tail\n"
    "@_after_tail: lda >@_address\n  clc\n  adc #{BAND_BYTES}\n  sta >@_address\n"
    "  lda <{top}\n  adc #{CELL_ROWS}\n  sta <{top}\n  tax\n"
    "  lda >@_band_row\n  adc #4\n  sta >@_band_row\n"
    "  cpx <{bottom}\n  bcc @_whole_band\n"
    "  txa\n  jmp |@_next_band\n"
    "; The list stopped at a place that must be redrawn.\n"
    "@_stopped: stx <{resume}\n"
    "  jsr |@_split_x\n  clc\n  adc >@_first_column+1\n  sta <{column}\n"
    "  adc #4\n  adc <{list}\n  sta >@_call_list+1\n"
    "  jsr |@_redraw\n"
    "  lda <{resume}\n  clc\n  adc #{CELL_BYTES}\n  bra @_run_list\n"
    "; Unless it and the places that it was made from are one plain cell, which the screen already shows.\n"
    "@_redraw: lda >@_pending\n  ora >@_latched\n  bne @_redraw_all\n"
    "  lda >@_band_row\n  tax\n  jsr |@_find_grid_row\n"
    "  ldy <{column}\n  lda [{grid}],y\n  and #$FFFC\n  sta <{cell}\n"
    "  tax\n  lda >@_cell_table,x\n  and #$FF\n  cmp #$22 ; JSL\n  bne @_redraw_all\n"
    "  lda >@_record\n"
    "@_next_source: tax\n  lda >@_records+4,x\n  ora >@_records+6,x\n  beq @_no_redraw\n"
    "  stx <{record}\n"
    "  lda <{column}\n  sec\n  sbc >@_records+4,x\n  tay\n"
    "  lda >@_band_row\n  sec\n  sbc >@_records+6,x\n  tax\n  jsr |@_find_grid_row\n"
    "  lda [{grid}],y\n  and #$FFFC\n  cmp <{cell}\n  bne @_redraw_all\n"
    "  lda <{record}\n  clc\n  adc #4\n  bra @_next_source\n"
    "@_no_redraw: rts\n"
    "@_redraw_all: ldx <{resume}\n  ldy <{column}\n  lda #{CELL_BYTES}\n"
    "; Draws the first A bytes across of the place at address X, column Y.\n"
    "@_draw_until: sta <{until}\n  stz <{skip}\n"
    "@_draw_in_band: phx\n"
    "  lda >@_band_row\n  sta <{row}\n  stz <{skip_rows}\n  lda #{CELL_ROWS}\n  jsr |@_set_rows\n"
    "  plx\n  jmp |@_draw_place\n"
    ".endif";

// From the first word of column Y's entry in A, to the table of strips that lies `distance` before its patch.
// If there is none it goes to `otherwise`, with X and Y as they were.
#define FIND_STRIPS(distance, otherwise) \
    "  lsr\n  bcs " otherwise " ; JSL is even, and RTL is odd\n" \
    "  iny\n  iny\n  lda [{list}],y\n  sta <{strips+1}\n  sta <{strip+1}\n" \
    "  dey\n  lda [{list}],y\n  dey\n  sec\n  sbc #{" distance "}\n  sta <{strips}\n" \
    "  lda [{strips}]\n  beq " otherwise "\n  sta <{strips}\n"

static const char edges[] =
    ".if WHOLE_BANDS\n"
    "; The head is at column Y, and its entry begins with A.\n"
    "@_head:\n"
    ".if COLUMN_STRIPS\n"
    FIND_STRIPS("COLUMN_STRIPS", "@_draw_head")
    "@_head_strip: ldy #0\n  lda [{strips}],y\n  sta <{strip}\n"
    "  lda >@_address\n  sbc #{CELL_BYTES}\n  tax\n"
    "  sep #$20\n  jsl >@_enter_strip\n  rep #$20\n"
    "  rts\n"
    ".endif\n"
    "@_draw_head: lda >@_address\n  sec\n  sbc #{CELL_BYTES}\n  tax\n"
    "  lda >@_head_skip\n  sta <{skip}\n  lda #{CELL_BYTES}\n  sta <{until}\n"
    "  bra @_draw_in_band\n"
    "; The tail is at address X, column Y.\n"
    "@_tail: lda #0 ; 2 x its bytes in view\n  beq @_no_tail\n  sta <{until}\n"
    ".if COLUMN_STRIPS\n"
    "  lda <{covered}\n"
    FIND_STRIPS("COLUMN_STRIPS", "@_draw_tail")
    "  lda [{strips}]\n  sta <{strip}\n"
    "  ldy <{until}\n  lda [{strips}],y\n  sta <{strips}\n"
    "  sep #$20\n"
    "  lda [{strips}]\n  tay\n  lda #$6B ; RTL\n  sta [{strips}]\n"
    "  jsl >@_enter_strip\n"
    "  tya\n  sta [{strips}]\n"
    "  rep #$20\n"
    "  rts\n"
    "@_draw_tail: lda <{until}\n"
    ".endif\n"
    "  lsr\n  jmp |@_draw_until\n"
    "@_no_tail: rts\n"
    ".endif\n"
    ".if STRIPS\n"
    "@_enter_strip: jml [{&strip}]\n"
    ".endif\n"
    "; The handlers for other bands.\n"
    "@_refresh_place: lda [{grid}],y\n  lsr\n  bcs @_draw_cut\n"
    "@_nothing: rts\n"
    "@_draw_cut: jmp |@_draw_place\n"
    ".if SCROLLS\n"
    "@_scroll_place: lda [{list}],y\n  cmp #{UNCHANGED}\n  beq @_nothing\n"
    ".if !ROW_STRIPS\n"
    "  jmp |@_draw_place\n"
    ".endif\n"
    ".if ROW_STRIPS\n"
    "  lda <{until}\n  sec\n  sbc <{skip}\n  cmp #{CELL_BYTES}\n  bne @_draw_cut\n"
    "  lda [{list}],y\n"
    FIND_STRIPS("ROW_STRIPS", "@_draw_cut")
    "  lda <{skip_rows}\n  jsr |@_times_160\n  sta <{temp}\n  txa\n  sec\n  sbc <{temp}\n  tax\n"
    "  lda <{skip_rows}\n  asl\n  tay\n  lda [{strips}],y\n  sta <{strip}\n"
    "  tya\n  adc <{rows}\n  adc <{rows}\n  tay\n  lda [{strips}],y\n  sta <{strips}\n"
    "  lda [{strips}]\n  pha\n  lda #$6B6B ; RTL\n  sta [{strips}]\n"
    "  jsl >@_enter_strip\n"
    "  pla\n  sta [{strips}]\n"
    "  rts\n"
    ".endif\n"
    ".endif";

static const char lists[] =
    ".if SCROLLS\n"
    ";\n"
    "; Points at the rows of the scroll whose record is X.\n"
    "@_find_lists: lda >@_records+1,x\n  sta <{lists}\n  lda >@_records+2,x\n  sta <{lists+1}\n"
    "  rts\n"
    "; Points at the list of row Y.\n"
    "@_find_list: lda [{lists}],y\n  sta <{list}\n  iny\n  lda [{lists}],y\n  sta <{list+1}\n"
    "  rts\n"
    "; Has every scroll redraw the places whose patches were made from the cell that is being set.\n"
    "@_spoil_lists: lda #0\n"
    "@_spoil_scroll: sta <{record}\n  tax\n  jsr |@_find_lists\n"
    "@_spoil_place: lda <{row}\n  clc\n  adc >@_records+6,x\n  cmp #{ROWS_END}\n  bcs @_spoilt\n"
    "  tay\n  jsr |@_find_list\n"
    "  lda <{column}\n  adc >@_records+4,x\n  cmp #{COLUMNS_END}\n  bcs @_spoilt\n"
    "  tay\n  sep #$20\n  lda #$6B ; RTL\n  sta [{list}],y\n  rep #$20\n"
    "@_spoilt: inx\n  inx\n  inx\n  inx\n"
    "  lda >@_records,x\n  ora >@_records+2,x\n  bne @_spoil_place\n"
    "  lda <{record}\n  clc\n  adc #{RECORD_BYTES}\n  cmp #{RECORDS_END}\n  bcc @_spoil_scroll\n"
    "  rts\n"
    "; Undoes all that. An entry's last byte is a bank after JSL, NOP after ADC, and $FF after RTL.\n"
    "@_reset_lists: lda #0\n"
    "@_reset_scroll: sta <{record}\n  tax\n  jsr |@_find_lists\n"
    "  ldx #0\n"
    "@_reset_list: txy\n  jsr |@_find_list\n"
    "  ldy #{COLUMNS_END}\n  sep #$20\n"
    "@_reset_entry: dey\n  lda [{list}],y\n  bmi @_not_patch\n"
    "  lda #$22 ; JSL\n  bra @_set_opcode\n"
    "@_not_patch: inc\n  beq @_was_redrawn\n"
    "  lda #$69 ; ADC\n  bra @_set_opcode\n"
    "@_was_redrawn: lda #$6B ; RTL\n"
    "@_set_opcode: dey\n  dey\n  dey\n  sta [{list}],y\n  bne @_reset_entry\n"
    "  rep #$20\n"
    "  inx\n  inx\n  inx\n  inx\n  cpx #{ROWS_END}\n  bcc @_reset_list\n"
    "  lda <{record}\n  clc\n  adc #{RECORD_BYTES}\n  cmp #{RECORDS_END}\n  bcc @_reset_scroll\n"
    "  rts\n"
    "@_records:\n"
    ".endif";
// clang-format on

static void write_record(const bs_level *level, const bs_scroll *scroll, bs_w65_code *code) {
    size_t end = code->size + IIGS_RECORD_BYTES;
    bs_reach across = bs_scroll_reach(scroll->dx, level->map->cell_width);
    bs_reach down = bs_scroll_reach(scroll->dy, level->map->cell_height);
    bs_w65_write(code, "jml >%s__lists%d+1 ; %s", level->map->name, (int)(scroll - level->scrolls.at),
                 scroll->name);
    for (int row = BS_MIN(down.near, down.far); row <= BS_MAX(down.near, down.far); row++)
        for (int column = BS_MIN(across.near, across.far); column <= BS_MAX(across.near, across.far);
             column++)
            if (row || column) {
                bs_w65_word(code, NULL, IIGS_ENTRY_BYTES * column);
                bs_w65_word(code, NULL, IIGS_ENTRY_BYTES * row);
            }
    static const uint8_t zeros[IIGS_RECORD_BYTES];
    bs_w65_bytes(code, zeros, end - code->size);
}

static void write_variable(const iigs_level *level, const char *label, int value, bs_w65_code *code) {
    bs_iigs_write_template(level, label, code);
    bs_w65_word(code, NULL, value);
}

void bs_iigs_write_scrolling(const iigs_level *iigs, bs_w65_code *code) {
    const bs_level *level = iigs->level;
    static const char *const parts[] = {beginning, rows, whole_band, edges, lists};
    for (size_t i = 0; i < BS_COUNT(parts); i++)
        bs_iigs_write_template(iigs, parts[i], code);
    BS_EACH(const bs_scroll, scroll, level->scrolls)
        write_record(level, scroll, code);
    bs_w65_note(code, "The scroll under way.");
    write_variable(iigs, "@_next_row: ; of the view", level->view_height, code);
    write_variable(iigs, "@_record: ; or -1 for a refresh", -1, code);
    for (size_t i = 0; i < BS_COUNT(state); i++)
        write_variable(iigs, state[i], 0, code);
}
