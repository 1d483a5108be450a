// Rows that stand alone, through X, with Y counting those still to draw.
#include "targets/iigs/clip.h"

static void write_entry(const iigs_routine *routine, bs_w65_code *code) {
    const char *name = routine->name;
    int above = routine->frame->origin_y, height = routine->plan.height;
    bs_w65_write(code, "tcd ; keep the address\n tya\n eor #$FFFF");
    if (above)
        bs_w65_write(code, "adc #%d", above);
    bs_w65_write(code,
                 "  tax ; minus the top row, less one\n"
                 "  sec\n"
                 "  adc >blit_clip_bottom\n"
                 "  bmi %s_none\n"
                 "  cmp #%d\n"
                 "  bcc %s_end\n"
                 "  lda #%d\n"
                 "%s_end: pha ; just past the last row that shows\n"
                 "  txa\n"
                 "  sec\n"
                 "  adc >blit_clip_top\n"
                 "  bpl %s_start\n"
                 "  lda #0\n"
                 "%s_start: tax ; the first row that shows\n"
                 "  eor #$FFFF\n"
                 "  sec\n"
                 "  adc 1,s\n"
                 "  ply\n"
                 "  tay ; how many show\n"
                 "  beq %s_none\n"
                 "  bmi %s_none\n"
                 "  txa\n"
                 "  asl\n"
                 "  tax\n"
                 "  lda >%s_starts,x\n"
                 "  pha\n"
                 "  tdc\n"
                 "  tax\n"
                 "  rts ; into that row\n"
                 "%s_none: rtl",
                 name, height, name, height, name, name, name, name, name, name, name);
}

void bs_iigs_write_by_rows(const iigs_routine *routine, bs_w65_code *code) {
    const iigs_plan *plan = &routine->plan;
    iigs_prices prices = bs_iigs_goal_prices(BS_FOR_CYCLES);
    iigs_coder coder = bs_iigs_coder(plan, &prices, true, code);
    iigs_units units = bs_iigs_cover(plan, false);
    int32_t starts[IIGS_MOST_CLIPPED_ROWS];
    coder.now.x = coder.now.a;
    write_entry(routine, code);
    for (size_t row = 0, next = 0; row < (size_t)plan->height; row++) {
        starts[row] = (int32_t)code->size;
        coder.now.a = IIGS_UNKNOWN;
        for (; next < units.count && (size_t)units.at[next].offset / IIGS_ROW_BYTES == row; next++) {
            bs_iigs_set_widths(&coder, units.at[next].width, 0);
            bs_iigs_store(&coder, IIGS_VIA_X, &units.at[next]);
        }
        bs_iigs_set_widths(&coder, 2, 0);
        bs_w65_write(code, "%s", row + 1 < (size_t)plan->height ? "dey\n bne 3\n rtl" : "rtl");
    }
    bs_w65_write(code, "%s_starts: ; each row's code, less one for the RTS", routine->name);
    for (int row = 0; row < plan->height; row++)
        bs_w65_word(code, routine->name, starts[row] - 1);
    free(units.at);
}
