// Rows that stand alone, through X, with Y counting those still to draw.
#include "targets/iigs/clip.h"

// The code has `height` rows, the first of which lies `above` rows over the origin.
static void write_entry(const bs_raster_routine *routine, int above, int height, bs_w65_code *code) {
    const char *name = routine->name;
    bs_w65_write(code, "tcd ; keep the address\n tya\n eor #$FFFF");
    if (above)
        bs_w65_write(code, "adc #%d", above & 0xFFFF);
    bs_w65_write(code,
                 "  tax ; minus the top row, less one\n"
                 "  sec\n"
                 "  adc >blit_clip_bottom\n"
                 "  bmi %s_none\n"
                 "  beq %s_none\n"
                 "  cmp #%d\n"
                 "  bcc %s_end\n"
                 "  lda #%d\n"
                 "%s_end: tay ; just past the last row that shows\n"
                 "  txa\n"
                 "  sec\n"
                 "  adc >blit_clip_top\n"
                 "  bmi %s_top\n"
                 "  tax ; the first row that shows\n"
                 "  phy\n"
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
                 "%s_none: rtl\n"
                 "%s_top: tdc\n"
                 "  tax",
                 name, name, height, name, height, name, name, name, name, name, name, name);
}

void bs_iigs_write_by_rows(const bs_raster_routine *routine) {
    iigs_code *own = routine->code;
    bs_w65_code *code = &own->code;
    const iigs_plan *plan = &own->plan;
    iigs_prices prices = bs_iigs_goal_prices(BS_FOR_CYCLES);
    iigs_coder coder = bs_iigs_coder(plan, &prices, true, code);
    iigs_units units = bs_iigs_cover(plan, false);
    int32_t starts[BS_MOST_CLIPPED_ROWS];
    coder.now.x = coder.now.a;
    // Blank rows above and below the picture get no code.
    int first = units.count ? units.at[0].offset / IIGS_ROW_BYTES : 0;
    int last = units.count ? units.at[units.count - 1].offset / IIGS_ROW_BYTES : 0;
    write_entry(routine, routine->frame->origin_y - first, last - first + 1, code);
    size_t next = 0;
    for (int row = first; row <= last; row++) {
        starts[row] = (int32_t)code->size;
        coder.now.a = IIGS_UNKNOWN;
        for (; next < units.count && units.at[next].offset / IIGS_ROW_BYTES == row; next++) {
            bs_iigs_set_widths(&coder, units.at[next].width, 0);
            bs_iigs_store(&coder, IIGS_VIA_X, &units.at[next]);
        }
        bs_iigs_set_widths(&coder, 2, 0);
        bs_w65_write(code, "%s", row < last ? "dey\n bne 3\n rtl" : "rtl");
    }
    bs_w65_write(code, "%s_starts: ; each row's code, less one for the RTS", routine->name);
    for (int row = first; row <= last; row++)
        bs_w65_word(code, routine->name, starts[row] - 1);
    free(units.at);
}
