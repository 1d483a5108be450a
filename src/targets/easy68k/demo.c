// A program that shows every frame, a screenful at a time.
#include "asm/srecord.h"
#include "targets/easy68k/build.h"

enum { GAP = 16, PLAIN_BACKGROUND = 0x483830, HUNDREDTHS_A_PAGE = 200, DOUBLE_BUFFERED = 17, SLEEP = 23 };

static void begin_page(const easy_build *build, bs_m68_draft *draft) {
    const bs_art *art = &build->art;
    bs_m68_say(draft,
               " move.l #$%X,d1\n moveq #%d,d0\n trap #15\n moveq #%d,d0\n trap #15\n"
               " moveq #0,d1\n moveq #0,d2\n move.w #%d,d3\n move.w #%d,d4\n moveq #%d,d0\n trap #15",
               art->background == BS_CLEAR ? PLAIN_BACKGROUND : easy_colour(art, art->background),
               EASY_SET_PEN, EASY_SET_FILL, BS_LONGEST_SIDE, BS_LONGEST_SIDE, EASY_RECTANGLE);
}

static void end_page(bs_m68_draft *draft) {
    bs_m68_say(draft, " moveq #%d,d0\n trap #15\n move.l #%d,d1\n moveq #%d,d0\n trap #15", EASY_SHOW,
               HUNDREDTHS_A_PAGE, SLEEP);
}

static void write_pages(const easy_build *build, int width, int height, bs_m68_draft *draft) {
    int left = GAP, top = GAP, bottom = 0;
    begin_page(build, draft);
    BS_EACH(const easy_routine, routine, build->routines) {
        const bs_frame *frame = routine->frame;
        if (routine->action != EASY_DRAW)
            continue;
        if (bottom && left + frame->width > width) {
            left = GAP;
            top = bottom + GAP;
        }
        if (bottom && (build->options.backdrop || top + frame->height > height)) {
            end_page(draft);
            begin_page(build, draft);
            left = top = GAP;
            bottom = 0;
        }
        int x = BS_MIN(left, width - frame->width) + frame->origin_x,
            y = BS_MIN(top, height - frame->height) + frame->origin_y;
        bs_m68_say(draft,
                   build->draft.for_c ? " pea (%d).w\n pea (%d).w\n jsr %s\n addq.l #8,sp"
                                      : " move.w #%d,d4\n move.w #%d,d3\n jsr %s",
                   y, x, routine->name);
        left += frame->width + GAP;
        bottom = BS_MAX(bottom, top + frame->height);
    }
    end_page(draft);
}

bool bs_easy_make_demo(const easy_build *build, bs_buffer *image, bs_diagnostics *diagnostics) {
    int width = EASY_WIDTH, height = EASY_HEIGHT;
    BS_EACH(const bs_sprite, sprite, build->art.sprites) {
        width = BS_MAX(width, sprite->frames.at->width);
        height = BS_MAX(height, sprite->frames.at->height);
    }
    bs_m68_draft draft = {0};
    bs_m68_say(&draft,
               " move.l #%d,d1\n moveq #33,d0\n trap #15\n moveq #%d,d1\n moveq #%d,d0\n trap #15\nagain",
               width << 16 | height, DOUBLE_BUFFERED, EASY_SET_MODE);
    write_pages(build, width, height, &draft);
    bs_m68_say(&draft, " jmp again");
    bs_buffer_add(&draft.text, build->text.data, build->text.size);
    bs_assembly assembly = {0};
    bool good = bs_easy_assemble(build, bs_buffer_text(&draft.text), &assembly, diagnostics);
    if (good)
        bs_write_srecords(&assembly, image);
    bs_assembly_free(&assembly);
    bs_buffer_free(&draft.text);
    return good;
}
