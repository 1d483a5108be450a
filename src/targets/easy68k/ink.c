// For --ink: a printer that is given its colour. It sets the pen and the fill once, and then each glyph is
// only rectangles, each found by stepping the corners of the one before.
#include "art/font.h"
#include "targets/easy68k/build.h"

enum { CODES = 256, LONGEST_QUICK_STEP = 8 };

// The largest rectangle of ink that has its top left corner here. It may cover ink that is drawn already.
static bs_box largest_from(const bs_frame *glyph, int left, int top) {
    bs_box best = bs_box_at(left, top, 1, 1);
    int width = glyph->width;
    for (int y = top; y < glyph->height && width; y++) {
        int run = 0;
        while (run < width && bs_frame_pixel(glyph, left + run, y) != BS_CLEAR)
            run++;
        width = run;
        if (width * (y - top + 1) > bs_box_width(best) * bs_box_height(best))
            best = bs_box_at(left, top, width, y - top + 1);
    }
    return best;
}

static void step(int by, int data_register, bs_m68_draft *draft) {
    if (by)
        bs_m68_say(draft, " %s%s.w #%d,d%d", by < 0 ? "sub" : "add", abs(by) <= LONGEST_QUICK_STEP ? "q" : "",
                   abs(by), data_register);
}

// It starts with both corners at the origin, and with the task unknown.
static void write_glyph(const bs_frame *glyph, bs_m68_draft *draft) {
    bool *drawn = bs_alloc((size_t)glyph->width, (size_t)glyph->height * sizeof *drawn);
    bs_box last = bs_box_at(glyph->origin_x, glyph->origin_y, 1, 1);
    int last_task = 0;
    for (int i = 0; i < glyph->width * glyph->height; i++) {
        if (glyph->pixels[i] == BS_CLEAR || drawn[i])
            continue;
        bs_box box = largest_from(glyph, i % glyph->width, i / glyph->width);
        for (int y = box.top; y <= box.bottom; y++)
            memset(&drawn[y * glyph->width + box.left], true, (size_t)bs_box_width(box));
        int task = easy_is_line(box) ? EASY_LINE : EASY_RECTANGLE;
        if (task != last_task)
            bs_m68_say(draft, " moveq #%d,d0", task);
        step(box.left - last.left, 1, draft);
        step(box.top - last.top, 2, draft);
        step(box.right - last.right, 3, draft);
        step(box.bottom - last.bottom, 4, draft);
        bs_m68_say(draft, " trap #15");
        last = box;
        last_task = task;
    }
    bs_m68_say(draft, " rts");
    free(drawn);
}

// Gives the label of the first of the loop's three entries: the end, a new line, and a gap.
static int write_loop(const bs_sprite *font, int table, bs_m68_draft *draft) {
    const bs_frame *glyph = font->frames.at;
    const char *kept = draft->for_c ? "d2-d7/a2" : "d5-d7/a2";
    int end = bs_m68_new_labels(draft, 4), new_line = end + 1, gap = end + 2, next = end + 3;
    bs_m68_say(draft, "\n; Prints likewise, in the colour $BBGGRR%s.", draft->for_c ? "" : " in D1.L");
    bs_m68_say(draft, "%s_print_in:\n movem.l %s,-(sp)", font->name, kept);
    bs_m68_say(draft, draft->for_c ? " movem.l 32(sp),d6/d7/a2\n move.l 44(sp),d1"
                                   : " move.w d3,d6\n move.w d4,d7\n movea.l a1,a2");
    bs_m68_say(draft, " moveq #%d,d0 ; the pen\n trap #15\n moveq #%d,d0 ; and the fill\n trap #15",
               EASY_SET_PEN, EASY_SET_FILL);
    bs_m68_say(draft, " lea [@%d],a1\n sub.w #%d,d6\n move.w d6,d5 ; where a line begins", table,
               glyph->width);
    bs_m68_say(draft,
               "@%d add.w #%d,d6\n moveq #0,d0\n move.b (a2)+,d0\n lsl.w #2,d0\n movea.l 0(a1,d0.w),a0", next,
               glyph->width);
    bs_m68_say(draft, " move.w d6,d1\n move.w d7,d2\n move.w d6,d3\n move.w d7,d4\n jsr (a0)\n bra.s @%d",
               next);
    bs_m68_say(draft, "@%d move.w d5,d6\n add.w #%d,d7\n@%d rts", new_line, glyph->height, gap);
    bs_m68_say(draft, "@%d addq.l #4,sp ; the end: leave the loop's call\n movem.l (sp)+,%s\n rts", end,
               kept);
    return end;
}

void bs_easy_write_ink_printer(const bs_sprite *font, const int *frames, bs_m68_draft *draft) {
    int table = bs_m68_new_labels(draft, 1), end = write_loop(font, table, draft);
    int labels[BS_FONT_CODES] = {0}; // by frame
    for (int code = 0; code < BS_FONT_CODES; code++)
        if (frames[code] != BS_NO_GLYPH && !labels[frames[code]]) {
            labels[frames[code]] = bs_m68_new_labels(draft, 1);
            bs_m68_say(draft, "@%d ; frame %d", labels[frames[code]], frames[code]);
            write_glyph(&font->frames.at[frames[code]], draft);
        }
    bs_m68_say(draft, "@%d", table);
    for (int code = 0; code < CODES; code++) {
        bool has_glyph = code < BS_FONT_CODES && frames[code] != BS_NO_GLYPH;
        int other = code == 0 ? end : code == '\n' ? end + 1 : end + 2;
        bs_buffer_printf(&draft->text, "%s@%d%s", code % 8 ? "," : " dc.l ",
                         has_glyph ? labels[frames[code]] : other, code % 8 == 7 ? "\n" : "");
    }
}
