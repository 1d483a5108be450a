// Drafts the whole output.
#include "base/text.h"
#include "targets/easy68k/build.h"
#include "targets/raster/moves.h"

typedef struct {
    easy_build *build;
    const bs_art *art;
    const char *stem;
    bs_m68_draft *draft;
    easy_clipper clipper;
    bool clips, walks_lists, walks_spans; // which of the shared loops are needed
} writer;

static void write_heading(const writer *write) {
    bs_m68_draft *draft = write->draft;
    if (!draft->for_c && easy_is_backdrop(write->build))
        bs_m68_say(
            draft,
            "; INCLUDE it after your code. JSR to a _draw routine to draw the whole picture. A _restore\n"
            "; routine draws one rectangle of it: x in D3.W, y in D4.W, width in D1.W, height in D2.W.");
    else if (!draft->for_c)
        bs_m68_say(draft,
                   "; INCLUDE it after your code, and then:\n"
                   ";\tmove.w\t#100,d3\t; x\n"
                   ";\tmove.w\t#50,d4\t; y\n"
                   ";\tjsr\t%s",
                   write->build->raster.routines.at->name);
    if (!draft->for_c && write->build->raster.options.styles[BS_CLIPPED])
        bs_m68_say(draft,
                   "; For a _clip routine, A1 points to a box: the words left, top, right and bottom.");
    bs_easy_end_heading(draft);
}

static void write_constants(const bs_sprite *sprite, bs_m68_draft *draft) {
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    char *source = bs_printable(bs_path_name(sprite->source));
    bs_m68_say(draft, "\n; ---- %.200s ----", source);
    free(source);
    if (draft->for_c)
        return;
    bs_m68_say(draft, "%s_width equ %d\n%s_height equ %d", name, frame->width, name, frame->height);
    bs_m68_say(draft, "%s_origin_x equ %d\n%s_origin_y equ %d", name, frame->origin_x, name, frame->origin_y);
    bs_m68_say(draft, "%s_frames equ %zu", name, sprite->frames.count);
}

// ---- One routine ----

// The routine has saved `kept`, and set the registers that clipper.h names.
static void call_tiles(writer *write, const easy_tile *tiles, const char *kept) {
    int label = bs_m68_new_labels(write->draft, 1);
    bs_m68_say(write->draft, " bsr.s @%d\n movem.l (sp)+,%s\n rts\n@%d", label, kept, label);
    bs_easy_write_tiles(&write->clipper, tiles, write->draft);
    write->clips = true;
}

static void write_restore(writer *write, const easy_tile *tiles, const char *label) {
    bs_m68_draft *draft = write->draft;
    const char *kept = draft->for_c ? "d2-d7/a2" : "d5-d7/a2";
    bs_m68_say(draft, "%s\n movem.l %s,-(sp)", label, kept);
    bs_m68_say(draft, draft->for_c ? " movem.l 32(sp),d6/d7/a1/a2"
                                   : " move.w d3,d6\n move.w d4,d7\n movea.w d1,a1\n movea.w d2,a2");
    bs_m68_say(draft, " adda.w d6,a1\n subq.l #1,a1\n adda.w d7,a2\n subq.l #1,a2");
    call_tiles(write, tiles, kept);
}

static void write_clipped(writer *write, const easy_tile *tiles, const char *label) {
    bs_m68_draft *draft = write->draft;
    const char *kept = draft->for_c ? "d2-d7/a2-a4" : "d5-d7/a2-a4";
    bs_m68_say(draft, "%s\n movem.l %s,-(sp)", label, kept);
    if (draft->for_c)
        bs_m68_say(draft, " movem.l 40(sp),d3/d4/a1");
    bs_m68_say(draft, " movea.w d3,a3\n movea.w d4,a4\n movem.w (a1),d6/d7/a1/a2");
    bs_easy_write_box_from_origin(draft);
    call_tiles(write, tiles, kept);
}

// A backdrop of too many shapes for straight code gets a list of its own only if that is twice as quick as
// drawing each pixel from its tiles could be.
static bool is_worth_a_list(const writer *write, const bs_raster_routine *routine) {
    enum { SHAPE_COST = 3, COLOUR_COST = 7, PIXEL_COST = 5 };
    const bs_request *request = write->build->raster.request;
    const easy_shapes *shapes = &easy_code_of(routine)->drawing.shapes;
    int64_t cost = 0;
    for (size_t i = 0; i < shapes->count; i++)
        cost += SHAPE_COST + (i == 0 || shapes->at[i].pen != shapes->at[i - 1].pen ? COLOUR_COST : 0);
    return request->goal != BS_FOR_SIZE && !request->max_bytes &&
           2 * cost <= (int64_t)PIXEL_COST * routine->frame->width * routine->frame->height;
}

static void write_whole_list(const writer *write, const easy_shapes *shapes, const char *label) {
    int list = bs_m68_new_labels(write->draft, 1);
    bs_m68_say(write->draft, "%s\n movem.l d2-d5,-(sp)\n bsr.s @%d\n movem.l (sp)+,d2-d5\n rts\n@%d", label,
               list, list);
    bs_easy_write_unclipped(&write->clipper, shapes, write->draft);
}

// Otherwise its restore routine draws it all.
static void write_whole_restore(const writer *write, const bs_raster_routine *routine, const char *label) {
    const bs_frame *frame = routine->frame;
    const char *restore = routine[routine->sprite->frames.count].name;
    bs_m68_say(write->draft, "%s", label);
    if (write->draft->for_c)
        bs_m68_say(write->draft,
                   " pea (%d).w\n pea (%d).w\n clr.l -(sp)\n clr.l -(sp)\n jsr [%s]\n adda.w #16,sp\n rts",
                   frame->height, frame->width, restore);
    else
        bs_m68_say(write->draft, " moveq #0,d3\n moveq #0,d4\n move.w #%d,d1\n move.w #%d,d2\n jmp [%s]",
                   frame->width, frame->height, restore);
}

static void write_with_data(writer *write, const easy_code *code, const char *label, int data) {
    bs_m68_draft *draft = write->draft;
    const easy_shapes *shapes = &code->drawing.shapes;
    bool listed = code->drawing.method == EASY_LISTED;
    bool by_spans = listed && bs_easy_cost_of_spans(&code->grid) < bs_easy_cost_of_list(shapes);
    bs_easy_enter(draft, label, listed);
    bs_m68_say(draft, " lea [@%d],a0", data);
    if (listed) {
        bs_m68_say(draft, " jmp [%s_%s]", write->stem, by_spans ? "spans" : "walk");
    } else {
        bs_easy_write_unrolled(shapes, draft);
        bs_easy_leave(draft);
    }
    bs_m68_say(draft, "@%d", data);
    if (by_spans)
        bs_easy_write_spans(write->art, &code->grid, draft);
    else
        bs_easy_write_list(write->art, shapes, draft);
    write->walks_spans |= by_spans;
    write->walks_lists |= listed && !by_spans;
}

static void write_body(writer *write, const bs_raster_routine *routine, const char *label) {
    const easy_code *code = routine->code;
    const easy_drawing *drawing = &code->drawing;
    int data = bs_m68_new_labels(write->draft, 1);
    if (routine->action == BS_REPAINT) {
        write_restore(write, code->tiles, label);
    } else if (routine->style == BS_CLIPPED) {
        write_clipped(write, code->tiles, label);
    } else if (code->restored.count) {
        bs_m68_say(write->draft, "%s", label);
        bs_easy_write_boxes(&code->restored, write->build->program.outside_routine, write->draft);
    } else if (easy_is_backdrop(write->build) && drawing->method == EASY_LISTED) {
        if (is_worth_a_list(write, routine))
            write_whole_list(write, &drawing->shapes, label);
        else
            write_whole_restore(write, routine, label);
    } else if (!drawing->shapes.count) {
        bs_m68_say(write->draft, "%s\n rts", label);
    } else if (drawing->method <= EASY_TABLED) {
        easy_coding coding = {.art = write->art,
                              .shapes = &drawing->shapes,
                              .method = drawing->method,
                              .table = &write->build->table};
        bs_easy_write_code(&coding, label, write->stem, write->draft);
        write->walks_lists |= easy_uses_table(drawing->method);
    } else {
        write_with_data(write, code, label, data);
    }
}

static void write_routine(writer *write, const bs_raster_routine *routine, const char *label) {
    easy_code *code = routine->code;
    code->first_label = bs_m68_new_labels(write->draft, 2);
    bs_m68_say(write->draft, "\n@%d", code->first_label);
    write_body(write, routine, label);
    bs_m68_say(write->draft, "@%d", code->first_label + 1);
}

// ---- The whole ----

// For the routines of one kind, from that of the first frame on.
static void write_kind(writer *write, const bs_raster_routine *first) {
    const bs_raster_build *raster = &write->build->raster;
    const bs_raster_routine *end = first + first->sprite->frames.count;
    for (const bs_raster_routine *routine = first; routine < end; routine++) {
        char *label = bs_format("%s:", routine->name);
        if (routine->alias_of)
            bs_m68_say(write->draft, "\n%s equ %s", label, routine->alias_of->name);
        else
            write_routine(write, routine, label);
        free(label);
    }
    bs_m68_say(write->draft, "\n%s_%s_table: ; by frame", first->sprite->name, bs_kind_of(first));
    for (const bs_raster_routine *routine = first; routine < end; routine++)
        bs_m68_say(write->draft, " dc.l %s", routine->name);
    if (easy_has_printer(raster, first))
        bs_easy_write_printer(write->build, first, write->draft);
}

static void write_step(writer *write, const bs_raster_routine *routine) {
    easy_code *code = easy_code_of(routine);
    if (!routine->alias_of) {
        code->entry_label = bs_m68_new_labels(write->draft, 1);
        char *label = bs_format("@%d", code->entry_label);
        write_routine(write, routine, label);
        free(label);
    }
    if (easy_fits_label(&write->build->program, routine->name))
        bs_m68_say(write->draft, "%s: equ @%d", routine->name, code->entry_label);
}

static void write_shared_code(const writer *write) {
    const easy_table *table = &write->build->table;
    bs_m68_draft *draft = write->draft;
    if (write->clips)
        bs_easy_write_clipper(&write->clipper, write->stem, draft);
    if (write->walks_spans)
        bs_easy_write_span_walker(write->stem, draft);
    if (table->column_count)
        bs_m68_say(draft,
                   "\n; Gets x and y back from their offsets, and goes on below.\n%s_far divu.w #%d,d3\n "
                   "divu.w #%d,d4",
                   write->stem, easy_table_pitch(table), easy_table_pitch(table));
    if (write->walks_lists)
        bs_easy_write_walker(write->stem, draft);
    if (table->column_count) {
        bs_easy_write_table(table, write->stem, draft);
        bs_m68_say(draft, "@%d", table->label + 1);
    }
}

void bs_easy_write_draft(easy_build *build) {
    const bs_raster_build *raster = &build->raster;
    writer write = {
        .build = build, .art = &raster->art, .stem = build->program.stem, .draft = &build->program.draft};
    bs_easy_begin_draft(&build->program);
    build->table.label = bs_m68_new_labels(write.draft, 2);
    write_heading(&write);
    int widest = 0;
    BS_EACH(const bs_sprite, sprite, raster->art.sprites)
        widest = BS_MAX(widest, sprite->frames.at->width);
    write.clipper = bs_easy_new_clipper(write.art, !easy_is_backdrop(build), widest, write.draft);

    for (size_t i = 0; i < raster->routines.count; i++) {
        const bs_raster_routine *routine = &raster->routines.at[i];
        if (i >= raster->first_step) {
            write_step(&write, routine);
            continue;
        }
        if (i == 0 || routine->sprite != routine[-1].sprite)
            write_constants(routine->sprite, write.draft);
        if (routine->frame_number == 0)
            write_kind(&write, routine);
    }
    for (size_t i = 0; i < raster->art.sprites.count && bs_has_moves(raster); i++)
        bs_easy_write_mover(build, &raster->art.sprites.at[i], write.draft);
    write_shared_code(&write);
    bs_easy_write_tables(&raster->art.tables, write.draft);
}
