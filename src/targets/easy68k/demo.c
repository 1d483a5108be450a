// A program that shows every frame, a screenful at a time.

#include "targets/easy68k/build.h"

enum { GAP = 16, PLAIN_BACKGROUND = 0x483830, HUNDREDTHS_A_PAGE = 200, SLEEP = 23 };

static void begin_page(const easy_build *build, bs_m68_draft *draft) {
    const bs_art *art = &build->raster.art;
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
    int left = GAP;
    int top = GAP;
    int bottom = 0;
    begin_page(build, draft);
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        const bs_frame *frame = routine->frame;
        if (routine->action != BS_DRAW || routine->style != BS_WHOLE)
            continue;
        if (bottom && left + frame->width > width) {
            left = GAP;
            top = bottom + GAP;
        }
        if (bottom && (easy_is_backdrop(build) || top + frame->height > height)) {
            end_page(draft);
            begin_page(build, draft);
            left = GAP;
            top = GAP;
            bottom = 0;
        }
        int x = BS_MIN(left, width - frame->width) + frame->origin_x;
        int y = BS_MIN(top, height - frame->height) + frame->origin_y;
        bs_m68_say(draft,
                   build->program.draft.for_c ? " pea (%d).w\n pea (%d).w\n jsr %s\n addq.l #8,sp"
                                              : " move.w #%d,d4\n move.w #%d,d3\n jsr %s",
                   y, x, routine->name);
        left += frame->width + GAP;
        bottom = BS_MAX(bottom, top + frame->height);
    }
    end_page(draft);
}

bool bs_easy_make_demo(bs_raster_build *raster, bs_buffer *image, bs_diagnostics *diagnostics) {
    const easy_build *build = (const easy_build *)raster;
    int width = EASY_WIDTH;
    int height = EASY_HEIGHT;
    BS_EACH(const bs_sprite, sprite, raster->art.sprites) {
        width = BS_MAX(width, sprite->frames.at->width);
        height = BS_MAX(height, sprite->frames.at->height);
    }
    bs_m68_draft main = {0};
    bs_m68_say(&main, "again");
    write_pages(build, width, height, &main);
    bs_m68_say(&main, " jmp again");
    bool good = bs_easy_link_demo(&build->program, width, height, &main, image, diagnostics);
    bs_buffer_free(&main.text);
    return good;
}
