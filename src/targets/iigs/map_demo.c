// For --demo: a disk that draws the first level, and pans over it by its first scroll.
#include "machines/iigs/machine.h"
#include "targets/iigs/disk.h"
#include "targets/iigs/map_build.h"

enum { FRAME_LINES = 262, FIRST_BEAM = 0x80 }; // $C02E counts pairs of lines from there

static void write_mark(int mark, bs_w65_code *code) {
    bs_w65_write(code, "sep #$20\n lda #%d\n sta >%d\n rep #$20", mark, IIGS_MARK_ADDRESS);
}

static void write_start(const char *palette, bs_w65_code *code) {
    write_mark(IIGS_MARK_LOADING, code);
    bs_w65_write(code,
                 "  lda #$01FF\n  tcs\n"
                 "  sep #$20\n"
                 "  lda #$17\n  sta >$E1C035 ; shadow the screen\n"
                 "  lda >$E1C036\n  ora #$80\n  sta >$E1C036\n"
                 "  lda >$E1C034\n  and #$F0\n  sta >$E1C034 ; a black border\n"
                 "  rep #$20\n"
                 "  lda #0\n  ldx #$7FFE\n"
                 "clear: sta >$012000,x\n  dex\n  dex\n  bpl clear\n"
                 "  sep #$20\n  lda #$C1\n  sta >$E1C029\n  rep #$20\n"
                 "  jsl >blit_begin\n"
                 "  jsr |first_view\n"
                 "  ldx #30\n"
                 "colour: lda >%s_palette,x\n  sta >$019E00,x\n  dex\n  dex\n  bpl colour",
                 palette);
}

static int lines_in(double microseconds) {
    return (int)(microseconds / bs_iigs_microseconds(IIGS_LINE_TICKS));
}

// A step must start behind the beam and end before the beam catches it up. This is midway between the two.
static int starting_line(const bs_level *level, double microseconds) {
    int line = (FRAME_LINES + level->view_height - lines_in(microseconds)) / 2;
    return BS_MAX(BS_MIN(level->map->cell_height, IIGS_HEIGHT), BS_MIN(line, IIGS_HEIGHT));
}

static void write_wait(const char *label, int line, bs_w65_code *code) {
    write_mark(IIGS_MARK_PICTURE, code);
    write_mark(IIGS_MARK_WAIT, code);
    bs_w65_write(code,
                 "  sep #$20\n  lda #%d\n"
                 "%s_leave: cmp >$E1C02E\n  beq %s_leave\n"
                 "%s_reach: cmp >$E1C02E\n  bne %s_reach\n"
                 "  rep #$20",
                 FIRST_BEAM + line / 2, label, label, label, label);
    write_mark(IIGS_MARK_PASS, code);
}

static void write_demo(const iigs_maps *maps, const bs_level_costs *costs, bs_w65_code *code) {
    const bs_level *level = maps->levels->level;
    const char *name = level->map->name;
    bs_pan pan = bs_demo_pan(level, level->scrolls.at);
    const bs_scroll_costs *first = costs->scrolls.at;
    int line = starting_line(level, first ? first->mean : 0);
    write_start(maps->build->raster.name, code);
    if (first && pan.steps) {
        int refreshes = 1 + lines_in(first->worst.time) / FRAME_LINES;
        write_mark(BS_MARK_REFRESHES + BS_MIN(refreshes, BS_MOST_REFRESHES), code);
        bs_w65_write(code, "lda #%d\n pha\n pass:", pan.steps);
        write_wait("step", line, code);
        bs_w65_write(code, "lda #0\n jsl >%s_scroll\n pla\n dec\n pha\n bne pass", name);
    }
    bs_w65_write(code, "rest:"); // at the map's end, where no frame is a pass
    write_wait("end", line, code);
    write_mark(IIGS_MARK_LOADING, code);
    bs_w65_write(code,
                 "bra rest\n"
                 "first_view: jsl >%s_reset\n ldx #%d\n ldy #%d\n jsl >%s_draw\n rts",
                 name, pan.x, pan.y, name);
}

bool bs_iigs_make_map_demo(const iigs_maps *maps, const bs_level_costs *costs, bs_buffer *disk,
                           bs_diagnostics *diagnostics) {
    const bs_w65_program *program = &maps->build->program;
    uint32_t address = ((program->origin + (uint32_t)program->image.size) / IIGS_BANK + 1) * IIGS_BANK;
    bs_w65_code code = {0};
    write_demo(maps, costs, &code);
    bs_buffer bytes = bs_w65_assemble(&code, address, program);
    iigs_part parts[] = {{.name = "--demo", .address = address, .data = bytes.data, .size = bytes.size},
                         {.name = "the code for --demo",
                          .address = program->origin,
                          .data = program->image.data,
                          .size = program->image.size}};
    const char *path = bs_setting(maps->build->raster.request->settings, "demo");
    bool good = bs_iigs_make_disk(parts, BS_COUNT(parts), path, disk, diagnostics);
    bs_buffer_free(&bytes);
    return good;
}
