// For --font: a routine that walks a string and calls each glyph's.
#include "art/font.h"
#include "targets/iigs/build.h"

// In the work page, clear of the clip walker's variables.
enum { RETURN = 0x40, RETURN_BANK = 0x42, NEXT = 0x44, NEXT_BANK = 0x46, PLACE = 0x48, LINE = 0x4A };

// The place is kept in pixels from the screen's start.
// Glyph routines return to a fixed stack, so this one takes its own return address off it first.
static void write_printer(const iigs_build *build, const iigs_routine *first, const char *name,
                          bs_w65_code *code) {
    const char *sprite = first->sprite->name, *kind = bs_iigs_kind(first->action, first->style);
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

bool bs_iigs_add_font(iigs_build *build, const iigs_routine *first, const iigs_routine *end,
                      bs_diagnostics *diagnostics) {
    int frames[BS_FONT_CODES];
    const char *sprite = first->sprite->name;
    if (first->frame->width & 1 && build->options.phases == 1)
        return bs_bad_input(diagnostics, "%s: its glyphs are an odd number of pixels wide. Drop --aligned.",
                            first->sprite->source);
    if (!bs_map_font(first->sprite, build->request->settings, frames, diagnostics))
        return false;
    bs_w65_code code = {0};
    bs_w65_write(&code, "; Each prints the text at X (bank) and Y (address), which ends in a zero.\n"
                        "; A: the screen address of the first glyph's origin, at an even x.");
    for (const iigs_routine *routine = first; routine < end && routine->frame == first->frame; routine++) {
        if (routine->style != IIGS_WHOLE || routine->phase || routine->action > IIGS_RESTORE)
            continue;
        const char *name = routine->action == IIGS_DRAW
                               ? bs_strings_add(&build->strings, "%s_print", sprite)
                               : bs_strings_add(&build->strings, "%s_print_%s", sprite,
                                                bs_iigs_kind(routine->action, IIGS_WHOLE));
        bs_w65_label(&code, W65_LINE_EXPORT, name);
        write_printer(build, routine, name, &code);
    }
    bs_w65_write(&code, "%s_glyphs:: ; X for %s_draw_any, by ASCII code", sprite, sprite);
    bs_buffer table = {0};
    for (int i = 0; i < BS_FONT_CODES; i++)
        bs_buffer_add_le(
            &table, (uint32_t)(frames[i] == BS_NO_GLYPH ? -1 : frames[i] * 2 * build->options.phases), 2);
    bs_w65_bytes(&code, table.data, table.size);
    bs_buffer_free(&table);
    bs_w65_add_piece(&build->program, &code);
    return true;
}
