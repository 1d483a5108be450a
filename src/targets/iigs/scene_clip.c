// A scene's sprite at any edge. Its data is a mask word and a pixel word for each row of each column of
// words. The walker draws a column at a time by a run of code for each row, which it enters part of the way
// down. That code has no immediate operand, so it also serves for the odd byte at either side.
#include "targets/iigs/scene.h"

enum { ROWS_AT_ONCE = 32, ROW_DATA = 4, ROW_CODE = 14, HEADER = 10 };

// The walker's variables in the work page.
#define LEFT "$00"   // the first byte across that shows
#define TOP "$02"    // the first row still to draw
#define BOTTOM "$04" // just past the last
#define WIDTH "$06"  // how many bytes across show
#define HIDDEN "$08" // and how many are hidden at the left
#define STRIDE "$0A" // from one column's data to the next
#define CORNER "$0C" // the data for LEFT and TOP
#define SCREEN "$0E" // the column under way
#define DATA "$10"   // and its data
#define TO_GO "$12"  // bytes across
#define ENTRY "$14"  // in the rows' code, less one

// The header is read by the return address of a JSL, which lies one byte before it.
static const char cut_to_window[] =
    "  plx\n  plb ; the data's address and bank\n"
    "  adc |1,x\n  sta <" LEFT "\n"
    "  clc\n  adc |5,x\n  bmi blit_scene_done\n"
    "  cmp >blit_clip_right\n  bcc blit_scene_right\n  lda >blit_clip_right\n"
    "blit_scene_right: sta <" WIDTH "\n"
    "  lda >blit_clip_left\n  sec\n  sbc <" LEFT "\n  bpl blit_scene_left\n  lda #0\n"
    "blit_scene_left: sta <" HIDDEN "\n"
    "  clc\n  adc <" LEFT "\n  sta <" LEFT "\n"
    "  lda <" WIDTH "\n  sec\n  sbc <" LEFT "\n  sta <" WIDTH "\n"
    "  beq blit_scene_done\n  bcs blit_scene_down\n"
    "blit_scene_done: pea |$E1E1\n  plb\n  plb\n  rtl\n"
    "blit_scene_down: tya\n  clc\n  adc |3,x\n  sta <" TOP "\n"
    "  clc\n  adc |7,x\n  bmi blit_scene_done\n"
    "  cmp >blit_clip_bottom\n  bcc blit_scene_bottom\n  lda >blit_clip_bottom\n"
    "blit_scene_bottom: sta <" BOTTOM "\n"
    "  lda |9,x\n  sta <" STRIDE "\n"
    "  stx <" CORNER "\n"
    "  lda >blit_clip_top\n  sec\n  sbc <" TOP "\n  bpl blit_scene_top\n  lda #0\n"
    "blit_scene_top: tay ; the rows that are hidden\n"
    "  clc\n  adc <" TOP "\n  sta <" TOP "\n"
    "  lda <" HIDDEN "\n  lsr\n  tax ; and the columns\n"
    "  tya\n  asl\n  asl\n  adc #11\n  adc <" CORNER "\n"
    "  bra blit_scene_count\n"
    "blit_scene_pass: adc <" STRIDE "\n"
    "blit_scene_count: dex\n  bpl blit_scene_pass\n  sta <" CORNER "\n";

static const char draw_columns[] =
    "blit_scene_rows: lda <" BOTTOM "\n  sec\n  sbc <" TOP "\n"
    "  beq blit_scene_done\n  bcc blit_scene_done\n"
    "  cmp #%d\n  bcc blit_scene_few\n  lda #%d\n"
    "blit_scene_few: asl\n  tax\n  lda >blit_scene_entries,x\n  sta <" ENTRY "\n"
    "  lda <" TOP " ; 160 bytes a row\n  asl\n  asl\n  adc <" TOP "\n"
    "  asl\n  asl\n  asl\n  asl\n  asl\n  adc <" LEFT "\n  sta <" SCREEN "\n"
    "  lda <" CORNER "\n  sta <" DATA "\n"
    "  lda <" WIDTH "\n  sta <" TO_GO "\n"
    "  lda <" HIDDEN "\n  lsr\n  bcc blit_scene_words\n"
    "  ldy <" DATA "\n  iny ; only the second byte of this column shows\n"
    "  sep #$20\n  jsr |blit_scene_column\n  rep #$21\n"
    "  lda #1\n  bra blit_scene_next\n"
    "blit_scene_word: ldy <" DATA "\n  jsr |blit_scene_column\n  lda #2\n"
    "blit_scene_next: tax\n  clc\n  adc <" SCREEN "\n  sta <" SCREEN "\n"
    "  lda <" DATA "\n  adc <" STRIDE "\n  sta <" DATA "\n"
    "  txa\n  eor #$FFFF\n  sec\n  adc <" TO_GO "\n  sta <" TO_GO "\n"
    "blit_scene_words: lda <" TO_GO "\n  beq blit_scene_below\n  lsr\n  bne blit_scene_word\n"
    "  ldy <" DATA " ; only the first byte of this one\n"
    "  sep #$20\n  jsr |blit_scene_column\n  rep #$21\n"
    "blit_scene_below: lda <" CORNER "\n  clc\n  adc #%d\n  sta <" CORNER "\n"
    "  lda <" TOP "\n  clc\n  adc #%d\n  sta <" TOP "\n"
    "  cmp <" BOTTOM "\n  bcs blit_scene_end\n  jmp |blit_scene_rows\n"
    "blit_scene_end: jmp |blit_scene_done\n"
    "blit_scene_column: ldx <" SCREEN "\n  pei (" ENTRY ")\n";

void bs_iigs_write_scene_walker(bs_w65_code *code, int work_page) {
    bs_w65_write(code,
                 ";\n; Draws the data that follows the JSL in bank $E1. A: the byte column, Y: the row.\n"
                 "blit_scene_clip:: pea |%d ; variables go in the work page\n pld\n%s",
                 work_page, cut_to_window);
    bs_w65_write(code, draw_columns, ROWS_AT_ONCE, ROWS_AT_ONCE, ROWS_AT_ONCE * ROW_DATA, ROWS_AT_ONCE);
    bs_w65_write(code, "rts ; into the code for so many rows");
    for (int row = ROWS_AT_ONCE - 1; row >= 0; row--) {
        int screen = IIGS_SCENE_BANK * IIGS_BANK + IIGS_SCREEN + row * IIGS_ROW_BYTES;
        bs_w65_write(code, "lda >%d,x\n and |%d,y\n ora |%d,y\n sta >%d,x", screen, row * ROW_DATA,
                     row * ROW_DATA + 2, screen);
    }
    bs_w65_write(code, "blit_scene_drawn: rts\nblit_scene_entries:");
    for (int rows = 0; rows <= ROWS_AT_ONCE; rows++)
        bs_w65_word(code, "blit_scene_drawn", -1 - rows * ROW_CODE);
}

static void add_half(bs_buffer *data, const iigs_plan *plan, int row, int column, bool mask) {
    iigs_cell cell = column < plan->width ? *bs_iigs_cell(plan, row, column) : (iigs_cell){.keep = 0xFF};
    bs_buffer_add_le(data, mask ? cell.keep : cell.value, 1);
}

void bs_iigs_write_scene_clipped(const bs_raster_routine *routine) {
    iigs_code *own = routine->code;
    const iigs_plan *plan = &own->plan;
    bs_box used = bs_iigs_smallest_box(plan);
    int origin_y = routine->frame->origin_y;
    const struct {
        int value;
        const char *comment;
    } header[HEADER / 2] = {
        {used.left - (plan->origin - origin_y * IIGS_ROW_BYTES), "from the origin: bytes across"},
        {used.top - origin_y, "rows down"},
        {bs_box_width(used), "width"},
        {bs_box_height(used), "height"},
        {bs_box_height(used) * ROW_DATA, "bytes in a column of words"},
    };
    bs_w65_write(&own->code, "jsl >blit_scene_clip");
    for (size_t i = 0; i < BS_COUNT(header); i++) {
        bs_w65_word(&own->code, NULL, header[i].value);
        bs_w65_comment(&own->code, "%s", header[i].comment);
    }
    bs_buffer data = {0};
    for (int column = used.left; column <= used.right; column += 2)
        for (int row = used.top; row <= used.bottom; row++)
            for (int byte = 0; byte < ROW_DATA; byte++)
                add_half(&data, plan, row, column + byte % 2, byte < 2);
    bs_w65_bytes(&own->code, data.data, data.size);
    bs_buffer_free(&data);
}
