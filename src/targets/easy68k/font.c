// The routine that prints a string. Every byte is a call through one table, its end and a new line too.
#include "targets/easy68k/build.h"

enum { CODES = 256, CODES_A_LINE = 4 };

bool bs_easy_write_printer(const easy_build *build, const easy_routine *first, bs_m68_draft *draft,
                           bs_diagnostics *diagnostics) {
    int glyphs[BS_FONT_CODES];
    if (!bs_map_font(first->sprite, build->request->settings, glyphs, diagnostics))
        return false;
    int next = bs_m68_new_labels(draft, 5), line = next + 1, gap = next + 2, end = next + 3, table = next + 4;
    int width = first->frame->width;
    bool for_c = draft->for_c;
    bs_m68_say(draft,
               "\n; Prints the text%s, which ends in a zero.\n%s_print%s:\n movem.l d5-d7/a2-a3,-(sp)\n%s",
               for_c ? "" : " at A1", first->sprite->name, easy_printer_ending(first->action),
               for_c ? " movem.l 24(sp),d6/d7/a2" : " move.w d3,d6\n move.w d4,d7\n movea.l a1,a2");
    bs_m68_say(draft,
               " lea [@%d],a3\n sub.w #%d,d6\n move.w d6,d5 ; where a line begins\n"
               "@%d add.w #%d,d6\n moveq #0,d0\n move.b (a2)+,d0\n lsl.w #2,d0\n movea.l "
               "0(a3,d0.w),a0\n%s\n bra.s @%d",
               table, width, next, width,
               for_c ? " movem.l d6/d7,-(sp)\n jsr (a0)\n addq.l #8,sp"
                     : " move.w d6,d3\n move.w d7,d4\n jsr (a0)",
               next);
    bs_m68_say(draft,
               "@%d move.w d5,d6\n add.w #%d,d7\n@%d rts\n"
               "@%d add.w #%d,sp ; the end: leave the loop's call\n movem.l (sp)+,d5-d7/a2-a3\n rts\n@%d",
               line, first->frame->height, gap, end, for_c ? 12 : 4, table);
    for (int code = 0; code < CODES; code++) {
        bs_buffer_printf(&draft->text, code % CODES_A_LINE ? "," : " dc.l ");
        if (code && code != '\n' && code < BS_FONT_CODES && glyphs[code] != BS_NO_GLYPH)
            bs_buffer_printf(&draft->text, "%s", first[glyphs[code]].name);
        else
            bs_buffer_printf(&draft->text, "@%d", code == 0 ? end : code == '\n' ? line : gap);
        if (code % CODES_A_LINE == CODES_A_LINE - 1)
            bs_buffer_printf(&draft->text, "\n");
    }
    return true;
}
