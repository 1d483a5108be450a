// Drafts the whole output.
#include "base/text.h"
#include "targets/easy68k/build.h"

static void write_heading(const easy_build *build, bs_m68_draft *draft) {
    const easy_routine *first = build->routines.at;
    bs_m68_say(draft, "; Compiled by Blitsmith for EASy68K. Change the art, not this file.");
    if (draft->for_c)
        bs_m68_say(draft, "; The header beside it declares the routines for C.");
    else if (build->options.backdrop)
        bs_m68_say(
            draft,
            "; INCLUDE it after your code. JSR to a _draw routine to draw the whole picture. A _restore\n"
            "; routine draws one rectangle of it: x in D3.W, y in D4.W, width in D1.W, height in D2.W.");
    else
        bs_m68_say(draft,
                   "; INCLUDE it after your code, and then:\n;\tmove.w\t#100,d3\t; x\n;\tmove.w\t#50,d4\t; "
                   "y\n;\tjsr\t%s",
                   first->name);
    if (!draft->for_c)
        bs_m68_say(draft, "; A routine changes D0-D4, A0 and A1.");
    bs_m68_say(draft,
               "; The pen must be 1 wide and the drawing mode 4, as they are at first. The pen's and the\n"
               "; fill's colours are lost.\n ds.w 0");
}

static void write_constants(const bs_sprite *sprite, bs_m68_draft *draft) {
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    char *source = bs_printable(bs_path_name(sprite->source));
    bs_m68_say(draft, "\n; ---- %.200s ----", source);
    free(source);
    if (!draft->for_c)
        bs_m68_say(
            draft,
            "%s_width equ %d\n%s_height equ %d\n%s_origin_x equ %d\n%s_origin_y equ %d\n%s_frames equ %zu",
            name, frame->width, name, frame->height, name, frame->origin_x, name, frame->origin_y, name,
            sprite->frames.count);
}

static void write_restore(const easy_routine *routine, easy_clipper *clipper, bs_m68_draft *draft) {
    const char *kept = draft->for_c ? "d2-d7/a2" : "d5-d7/a2";
    int tiles = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "%s:\n movem.l %s,-(sp)", routine->name, kept);
    bs_m68_say(draft, draft->for_c ? " movem.l 32(sp),d6/d7/a1/a2"
                                   : " move.w d3,d6\n move.w d4,d7\n movea.w d1,a1\n movea.w d2,a2");
    bs_m68_say(draft, " adda.w d6,a1\n subq.l #1,a1\n adda.w d7,a2\n subq.l #1,a2");
    bs_m68_say(draft, " bsr.s @%d\n movem.l (sp)+,%s\n rts\n@%d", tiles, kept, tiles);
    bs_easy_write_tiles(clipper, routine->tiles, draft);
}

// A routine that has `restore` draw it all.
static void write_whole_restore(const bs_frame *frame, const char *name, const char *restore,
                                bs_m68_draft *draft) {
    bs_m68_say(draft, "%s:", name);
    if (draft->for_c)
        bs_m68_say(draft,
                   " pea (%d).w\n pea (%d).w\n clr.l -(sp)\n clr.l -(sp)\n jsr [%s]\n adda.w #16,sp\n rts",
                   frame->height, frame->width, restore);
    else
        bs_m68_say(draft, " moveq #0,d3\n moveq #0,d4\n move.w #%d,d1\n move.w #%d,d2\n jmp [%s]",
                   frame->width, frame->height, restore);
}

static void write_routine(const easy_build *build, const easy_routine *routine, easy_clipper *clipper,
                          bs_m68_draft *draft) {
    const easy_drawing *drawing = &routine->drawing;
    int list = bs_m68_new_labels(draft, 1);
    if (routine->tiles) {
        write_restore(routine, clipper, draft);
    } else if (build->options.backdrop && drawing->method == EASY_LISTED) {
        write_whole_restore(routine->frame, routine->name, routine[routine->sprite->frames.count].name,
                            draft);
    } else if (!drawing->shapes.count) {
        bs_m68_say(draft, "%s:\n rts", routine->name);
    } else if (drawing->method <= EASY_TABLED) {
        bs_easy_write_code(&(easy_coding){&build->art, &drawing->shapes, drawing->method, &build->table},
                           routine->name, build->stem, draft);
    } else {
        bs_easy_enter(draft, routine->name, drawing->method == EASY_LISTED);
        bs_m68_say(draft, " lea [@%d],a0", list);
        if (drawing->method == EASY_LISTED) {
            bs_m68_say(draft, " jmp [%s_walk]", build->stem);
        } else {
            bs_easy_write_unrolled(&drawing->shapes, draft);
            bs_easy_leave(draft);
        }
        bs_m68_say(draft, "@%d", list);
        bs_easy_write_list(&build->art, &drawing->shapes, draft);
    }
}

// For the routines of one kind, from that of the first frame on.
static bool write_kind(const easy_build *build, easy_routine *first, easy_clipper *clipper,
                       bs_m68_draft *draft, bs_diagnostics *diagnostics) {
    easy_routine *end = first + first->sprite->frames.count;
    for (easy_routine *routine = first; routine < end; routine++) {
        if (routine->twin) {
            bs_m68_say(draft, "\n%s: equ %s", routine->name, routine->twin->name);
            continue;
        }
        bs_m68_say(draft, "\n@%d", routine->first_label = bs_m68_new_labels(draft, 2));
        write_routine(build, routine, clipper, draft);
        bs_m68_say(draft, "@%d", routine->first_label + 1);
    }
    bs_m68_say(draft, "\n%s_%s_table: ; by frame", first->sprite->name, easy_kind(first->action));
    for (const easy_routine *routine = first; routine < end; routine++)
        bs_m68_say(draft, " dc.l %s", routine->name);
    return !build->options.font || bs_easy_write_printer(build, first, draft, diagnostics);
}

bool bs_easy_write_draft(easy_build *build, bs_diagnostics *diagnostics) {
    bs_m68_draft *draft = &build->draft;
    bs_buffer_free(&draft->text);
    *draft = (bs_m68_draft){.for_c = build->options.syntax == M68_GNU};
    build->table.label = bs_m68_new_labels(draft, 2);
    write_heading(build, draft);
    int widest = 0;
    BS_EACH(const bs_sprite, sprite, build->art.sprites)
        widest = BS_MAX(widest, sprite->frames.at->width);
    easy_clipper clipper = bs_easy_new_clipper(&build->art, false, widest, draft);
    bool walks = false;
    BS_EACH(easy_routine, routine, build->routines) {
        if (routine == build->routines.at || routine->sprite != routine[-1].sprite)
            write_constants(routine->sprite, draft);
        if (easy_frame_number(routine) == 0 && !write_kind(build, routine, &clipper, draft, diagnostics))
            return false;
        walks |= !build->options.backdrop && routine->drawing.method != EASY_ADDED;
    }
    if (build->table.column_count)
        bs_m68_say(draft,
                   "\n; Gets x and y back from their offsets, and goes on below.\n%s_far divu.w #%d,d3\n "
                   "divu.w #%d,d4",
                   build->stem, easy_table_pitch(&build->table), easy_table_pitch(&build->table));
    if (build->options.backdrop)
        bs_easy_write_clipper(&clipper, build->stem, draft);
    if (walks)
        bs_easy_write_walker(build->stem, draft);
    if (build->table.column_count) {
        bs_easy_write_table(&build->table, build->stem, draft);
        bs_m68_say(draft, "@%d", build->table.label + 1);
    }
    return true;
}
