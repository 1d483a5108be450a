// The routine that prints a string. Every byte is a call through one table, its end and a new line too.
#include "art/font.h"
#include "targets/easy68k/build.h"

enum { CODES = 256, CODES_A_LINE = 4 };

typedef struct {
    int next, new_line, gap, end, table;
} labels;

static void write_loop(const bs_raster_routine *first, const labels *at, bs_m68_draft *draft) {
    int width = first->frame->width;
    bool for_c = draft->for_c;
    bs_m68_say(draft, "\n; Prints the text%s, which ends in a zero.", for_c ? "" : " at A1");
    bs_m68_say(draft, "%s_print%s:\n movem.l d5-d7/a2-a3,-(sp)", first->sprite->name,
               easy_printer_ending(first->action));
    bs_m68_say(draft, for_c ? " movem.l 24(sp),d6/d7/a2" : " move.w d3,d6\n move.w d4,d7\n movea.l a1,a2");
    bs_m68_say(draft, " lea [@%d],a3\n sub.w #%d,d6\n move.w d6,d5 ; where a line begins", at->table, width);
    bs_m68_say(draft,
               "@%d add.w #%d,d6\n moveq #0,d0\n move.b (a2)+,d0\n lsl.w #2,d0\n movea.l 0(a3,d0.w),a0",
               at->next, width);
    bs_m68_say(draft, for_c ? " movem.l d6/d7,-(sp)\n jsr (a0)\n addq.l #8,sp"
                            : " move.w d6,d3\n move.w d7,d4\n jsr (a0)");
    bs_m68_say(draft, " bra.s @%d", at->next);
    bs_m68_say(draft, "@%d move.w d5,d6\n add.w #%d,d7\n@%d rts", at->new_line, first->frame->height,
               at->gap);
    bs_m68_say(draft, "@%d add.w #%d,sp ; the end: leave the loop's call", at->end, for_c ? 12 : 4);
    bs_m68_say(draft, " movem.l (sp)+,d5-d7/a2-a3\n rts\n@%d", at->table);
}

void bs_easy_write_printer(const easy_build *build, const bs_raster_routine *first, bs_m68_draft *draft) {
    int glyphs[BS_FONT_CODES];
    bs_map_font(first->sprite, build->raster.request->settings, glyphs,
                &(bs_diagnostics){0}); // checked already
    int label = bs_m68_new_labels(draft, 5);
    labels at = {
        .next = label, .new_line = label + 1, .gap = label + 2, .end = label + 3, .table = label + 4};
    write_loop(first, &at, draft);
    for (int code = 0; code < CODES; code++) {
        bs_buffer_printf(&draft->text, code % CODES_A_LINE ? "," : " dc.l ");
        if (code == 0 || code == '\n')
            bs_buffer_printf(&draft->text, "@%d", code ? at.new_line : at.end);
        else if (code >= BS_FONT_CODES || glyphs[code] == BS_NO_GLYPH)
            bs_buffer_printf(&draft->text, "@%d", at.gap);
        else
            bs_buffer_printf(&draft->text, "%s", first[glyphs[code]].name);
        if (code % CODES_A_LINE == CODES_A_LINE - 1)
            bs_buffer_printf(&draft->text, "\n");
    }
    if (build->raster.options.ink && first->action == BS_DRAW)
        bs_easy_write_ink_printer(first->sprite, glyphs, draft);
}
