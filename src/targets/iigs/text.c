// For --font: a routine that walks a string and calls each glyph's.
#include "art/font.h"
#include "targets/iigs/build.h"
#include "targets/raster/routines.h"

// In the work page, clear of the clip walker's variables.
enum { RETURN = 0x40, RETURN_BANK = 0x42, NEXT = 0x44, NEXT_BANK = 0x46, PLACE = 0x48, LINE = 0x4A };

// The place is kept in pixels from the screen's start.
// Glyph routines return to a fixed stack, so this one takes its own return address off it first.
static void write_printer(const iigs_build *build, const bs_raster_routine *first, const char *name,
                          bs_w65_code *code) {
    const char *sprite = first->sprite->name, *kind = bs_kind_of(first);
    bs_w65_write(code,
                 "  pea |%d\n  pld\n"
                 "  sty <%d\n  stx <%d\n"
                 "  sec\n  sbc #$2000\n  asl\n"
                 "  sta <%d\n  sta <%d\n"
                 "  pla\n  sta <%d\n  phb\n  pla\n  sta <%d",
                 build->options.work_page, NEXT, NEXT_BANK, PLACE, LINE, RETURN, RETURN_BANK);
    bs_w65_write(code,
                 "%s_next: lda [%d]\n"
                 "  inc <%d\n"
                 "  and #$007F\n"
                 "  beq %s_done\n"
                 "  cmp #10 ; a new line\n"
                 "  beq %s_line\n"
                 "  asl\n  tax\n"
                 "  lda >%s_glyphs,x\n"
                 "  bmi %s_on ; no glyph",
                 name, NEXT, NEXT, name, name, sprite, name);
    bs_w65_write(code, "tax\n lda <%d\n lsr", PLACE);
    if (first->frame->width & 1)
        bs_w65_write(code, "bcc 4\n inx ; an odd x\n inx");
    bs_w65_write(code, "clc\n adc #$2000\n jsl >%s_%s_any\n pea |%d\n pld", sprite, kind,
                 build->options.work_page);
    bs_w65_write(code,
                 "%s_on: lda <%d\n  clc\n  adc #%d\n  sta <%d\n  bra %s_next\n"
                 "%s_line: lda <%d\n  clc\n  adc #%d\n  sta <%d\n  sta <%d\n  bra %s_next\n"
                 "%s_done: pei (%d)\n  plb\n  pei (%d)\n  rtl",
                 name, PLACE, first->frame->width, PLACE, name, name, LINE, first->frame->height * IIGS_WIDTH,
                 LINE, PLACE, name, name, RETURN_BANK, RETURN);
}

void bs_iigs_add_font(iigs_build *build, const bs_sprite *font) {
    bs_raster_build *raster = &build->raster;
    const char *sprite = font->name;
    int frames[BS_FONT_CODES];
    bs_map_font(font, raster->request->settings, frames, &(bs_diagnostics){0}); // checked with the list
    bs_w65_code code = {0};
    bs_w65_write(&code, "; Each prints the text at X (bank) and Y (address), which ends in a zero.\n"
                        "; A: the screen address of the first glyph's origin, at an even x.");
    for (bs_action action = 0; action < BS_ACTIONS; action++) {
        const bs_raster_routine *routine = bs_find_routine(raster, font, 0, BS_WHOLE, action, 0);
        if (!routine || !raster->screen.prints[action])
            continue;
        const char *name = action == BS_DRAW
                               ? bs_strings_add(&raster->strings, "%s_print", sprite)
                               : bs_strings_add(&raster->strings, "%s_print_%s", sprite, bs_kind_of(routine));
        bs_w65_label(&code, W65_LINE_EXPORT, name);
        write_printer(build, routine, name, &code);
    }
    bs_w65_write(&code, "%s_glyphs:: ; X for %s_draw_any, by ASCII code", sprite, sprite);
    bs_buffer table = {0};
    for (int i = 0; i < BS_FONT_CODES; i++)
        bs_buffer_add_le(
            &table,
            (uint32_t)(frames[i] == BS_NO_GLYPH ? -1 : frames[i] * 2 * bs_phase_count(raster, BS_WHOLE)), 2);
    bs_w65_bytes(&code, table.data, table.size);
    bs_buffer_free(&table);
    bs_w65_add_piece(&build->program, &code);
}
