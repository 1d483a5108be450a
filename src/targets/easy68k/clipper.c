#include "targets/easy68k/clipper.h"

// The loops' labels, from the first. Those for shapes have a bit for each axis on which they clip.
enum { WHOLE, CUT_ACROSS, CUT_DOWN, CUT_BOTH, CHOOSE, RUNS, PIXELS, LABELS };
enum { FEW_SHAPES = 2, BYTES_A_PIXEL_STEP = 12, ROW_END = INT16_MAX };

easy_clipper bs_easy_new_clipper(const bs_art *art, bool movable, int width, bs_m68_draft *draft) {
    return (easy_clipper){
        .art = art, .movable = movable, .width = width, .first_label = bs_m68_new_labels(draft, LABELS)};
}

// ---- A picture's data ----

static void write_box(bs_box box, bs_m68_draft *draft) {
    bs_m68_say(draft, " dc.w %d,%d,%d,%d", box.left, box.top, box.right, box.bottom);
}

// A colour, how many shapes less one, and those shapes; and so on, up to a negative colour.
static void write_shapes(const bs_art *art, const easy_shapes *shapes, bs_m68_draft *draft) {
    for (size_t at = 0; at < shapes->count;) {
        size_t end = at;
        while (end < shapes->count && end - at < INT16_MAX && shapes->at[end].pen == shapes->at[at].pen)
            end++;
        bs_m68_say(draft, " dc.l $%X\n dc.w %zu", easy_colour(art, shapes->at[at].pen), end - at - 1);
        for (; at < end; at++)
            bs_easy_write_shape(shapes->at[at].box, draft);
    }
    bs_m68_say(draft, " dc.l -1");
}

// The bytes in a row, where the picture's pixel 0,0 would be, and a long for each pixel.
static void write_pixels(const bs_art *art, const easy_tile *tile, bs_m68_draft *draft) {
    int width = bs_box_width(tile->box);
    int label = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, " dc.l %d,@%d%+d\n@%d", 4 * width, label, -4 * (tile->box.top * width + tile->box.left),
               label);
    bs_m68_data colours = {.draft = draft, .size = 'l'};
    for (int i = 0; i < width * bs_box_height(tile->box); i++)
        bs_m68_add_datum(&colours, "$%X", easy_colour(art, tile->pixels[i]));
    bs_m68_end_data(&colours);
}

static bool begins_run(const easy_tile *tile, int i) {
    return i % bs_box_width(tile->box) == 0 || tile->pixels[i] != tile->pixels[i - 1];
}

// Where the offset of the picture's row 0 would be; each row's offset, from its own address; and the runs.
// A run is a colour and its first x. A row's first run needs no x, so it has one that ends the row before.
static void write_runs(const bs_art *art, const easy_tile *tile, bs_m68_draft *draft) {
    int width = bs_box_width(tile->box);
    int height = bs_box_height(tile->box);
    int label = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, " dc.l @%d%+d\n@%d", label, -2 * tile->box.top, label);
    bs_m68_data words = {.draft = draft, .size = 'w'};
    int runs = 0;
    for (int i = 0; i < width * height; i++) {
        if (i % width == 0)
            bs_m68_add_datum(&words, "%d", 2 * (height - i / width) + 6 * runs);
        runs += begins_run(tile, i);
    }
    bs_m68_end_data(&words);
    for (int i = 0; i < width * height; i++) {
        if (!begins_run(tile, i))
            continue;
        uint32_t colour = easy_colour(art, tile->pixels[i]);
        bs_m68_add_datum(&words, "$%X", colour >> 16);
        bs_m68_add_datum(&words, "$%X", colour & 0xFFFF);
        bs_m68_add_datum(&words, "%d", i % width ? tile->box.left + i % width : ROW_END);
    }
    bs_m68_end_data(&words);
    bs_m68_say(draft, " dc.w 0,0,%d", ROW_END);
}

static void write_leaf(easy_clipper *clipper, const easy_tile *tile, bs_m68_draft *draft) {
    if (tile->form == EASY_AS_SHAPES && !tile->shapes.count) {
        bs_m68_say(draft, " rts");
        return;
    }
    int loop = tile->shapes.count <= FEW_SHAPES ? CUT_BOTH : CHOOSE;
    if (tile->form != EASY_AS_SHAPES)
        loop = tile->form == EASY_AS_RUNS ? RUNS : PIXELS;
    clipper->has_runs |= loop == RUNS;
    clipper->has_pixels |= loop == PIXELS;
    int data = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, " lea [@%d],a0\n jmp [@%d]\n@%d", data, clipper->first_label + loop, data);
    if (loop != CUT_BOTH)
        write_box(tile->box, draft);
    if (loop == RUNS)
        write_runs(clipper->art, tile, draft);
    else if (loop == PIXELS)
        write_pixels(clipper->art, tile, draft);
    else
        write_shapes(clipper->art, &tile->shapes, draft);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tiles
void bs_easy_write_tiles(easy_clipper *clipper, const easy_tile *tiles, bs_m68_draft *draft) {
    if (tiles->form != EASY_HALVED) {
        write_leaf(clipper, tiles, draft);
        return;
    }
    int first_half = bs_m68_new_labels(draft, 1);
    int reaches_second = bs_m68_new_labels(draft, 1);
    int second_half = bs_m68_new_labels(draft, 1);
    bs_box second = tiles->halves[1]->box;
    int axis = second.top > tiles->box.top;
    int cut = axis ? second.top : second.left;
    bs_m68_say(draft, " cmpa.w #%d,a%d\n bge.s @%d\n jmp [@%d]", cut, axis + 1, reaches_second, first_half);
    bs_m68_say(draft, "@%d cmpi.w #%d,d%d\n bge.s @%d\n jsr [@%d]\n@%d", reaches_second, cut, axis + 6,
               second_half, first_half, second_half);
    bs_easy_write_tiles(clipper, tiles->halves[1], draft);
    bs_m68_say(draft, "@%d", first_half);
    bs_easy_write_tiles(clipper, tiles->halves[0], draft);
}

void bs_easy_write_unclipped(const easy_clipper *clipper, const easy_shapes *shapes, bs_m68_draft *draft) {
    int data = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, " lea [@%d],a0\n jmp [@%d]\n@%d", data, clipper->first_label + WHOLE, data);
    write_shapes(clipper->art, shapes, draft);
}

// ---- The loops ----

// Cuts the box in D1-D4 to the rectangle on one axis, and goes to `empty` if nothing is left.
static void write_clamps(int axis, int empty, bs_m68_draft *draft) {
    int label = bs_m68_new_labels(draft, 2);
    int low = axis + 1;
    int high = axis + 3;
    bs_m68_say(draft, " cmp.w d%d,d%d\n bge.s @%d\n move.w d%d,d%d", axis + 6, low, label, axis + 6, low);
    bs_m68_say(draft, "@%d cmp.w a%d,d%d\n ble.s @%d\n move.w a%d,d%d", label, axis + 1, high, label + 1,
               axis + 1, high);
    bs_m68_say(draft, "@%d cmp.w d%d,d%d\n blt.s @%d ; nothing is left", label + 1, low, high, empty);
}

// Moves coordinates to the screen. `numbers` are those of their data registers, odd ones being x.
static void write_moves(const easy_clipper *clipper, const char *numbers, bs_m68_draft *draft) {
    for (; *numbers && clipper->movable; numbers++)
        bs_m68_say(draft, " add.w a%d,d%c", (*numbers - '0') % 2 ? 3 : 4, *numbers);
}

static void write_shape_loop(const easy_clipper *clipper, int cuts, bs_m68_draft *draft) {
    int colour = bs_m68_new_labels(draft, 1);
    int shape = bs_m68_new_labels(draft, 1);
    int draw = bs_m68_new_labels(draft, 1);
    int skip = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "@%d moveq #%d,d0\n trap #15\n moveq #%d,d0\n trap #15", colour, EASY_SET_PEN,
               EASY_SET_FILL);
    bs_m68_say(draft, " move.w (a0)+,d5 ; how many shapes");
    bs_m68_say(draft, "@%d movem.w (a0)+,d0-d4 ; the task and two corners", shape);
    for (int axis = 0; axis < 2; axis++)
        if (cuts >> axis & 1)
            write_clamps(axis, skip, draft);
    if (cuts == CUT_BOTH)
        bs_m68_say(draft, " bne.s @%d\n moveq #%d,d0 ; a rectangle of one pixel would draw nothing\n@%d",
                   draw, EASY_LINE, draw);
    write_moves(clipper, "1234", draft);
    bs_m68_say(draft, " trap #15\n@%d dbra d5,@%d", skip, shape);
    bs_m68_say(draft, "@%d move.l (a0)+,d1 ; the next colour\n bpl.s @%d\n rts", clipper->first_label + cuts,
               colour);
}

static void write_shape_loops(const easy_clipper *clipper, const char *stem, bs_m68_draft *draft) {
    int first = clipper->first_label;
    int across = bs_m68_new_labels(draft, 1);
    bs_m68_say(
        draft,
        "\n; Draws the shapes of the tile at A0 between D6 and A1 across, and D7 and A2 down. It has a loop\n"
        "; for each way in which those edges can cut it.");
    bs_m68_say(draft, "%s_tile\n@%d movem.w (a0)+,d1-d4", stem, first + CHOOSE);
    bs_m68_say(draft, " cmp.w d6,d1\n blt.s @%d\n cmp.w a1,d3\n bgt.s @%d", across, across);
    bs_m68_say(draft, " cmp.w d7,d2\n blt.w @%d\n cmp.w a2,d4\n bgt.w @%d\n bra.s @%d", first + CUT_DOWN,
               first + CUT_DOWN, first + WHOLE);
    bs_m68_say(draft, "@%d cmp.w d7,d2\n blt.w @%d\n cmp.w a2,d4\n bgt.w @%d\n bra.w @%d", across,
               first + CUT_BOTH, first + CUT_BOTH, first + CUT_ACROSS);
    for (int cuts = WHOLE; cuts <= CUT_BOTH; cuts++)
        write_shape_loop(clipper, cuts, draft);
}

// Leaves the part of the tile that is to be drawn in D1-D4, and A0 just past its box.
static void begin_packed_loop(const char *stem, const char *name, int label, bs_m68_draft *draft) {
    int empty = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "@%d rts\n%s_%s\n@%d movem.w (a0)+,d1-d4", empty, stem, name, label);
    write_clamps(0, empty, draft);
    write_clamps(1, empty, draft);
    bs_m68_say(draft, " movem.l d6-d7/a1-a2,-(sp)\n move.w d4,d5\n sub.w d2,d5 ; counts the rows");
}

static void end_packed_loop(int row, bs_m68_draft *draft) {
    bs_m68_say(draft, " addq.w #1,d2\n dbra d5,@%d\n movem.l (sp)+,d6-d7/a1-a2\n rts", row);
}

static void write_run_loop(const easy_clipper *clipper, const char *stem, bs_m68_draft *draft) {
    int row = bs_m68_new_labels(draft, 1);
    int skip = bs_m68_new_labels(draft, 1);
    int run = bs_m68_new_labels(draft, 1);
    int line = bs_m68_new_labels(draft, 1);
    bs_m68_say(
        draft,
        "\n; The same for a tile of runs. Each is drawn on to the right edge, and the next covers the rest.");
    begin_packed_loop(stem, "runs", clipper->first_label + RUNS, draft);
    bs_m68_say(draft, " movea.l (a0),a1\n adda.w d2,a1\n adda.w d2,a1 ; the first row's offset\n move.w "
                      "d1,d6\n move.w d3,d7");
    write_moves(clipper, "23", draft);
    bs_m68_say(draft, "@%d move.w d2,d4\n movea.l a1,a0\n adda.w (a1)+,a0", row);
    bs_m68_say(draft, "@%d addq.l #6,a0\n cmp.w 4(a0),d6\n bge.s @%d ; to the first run that begins inside",
               skip, skip);
    bs_m68_say(draft,
               " move.l -6(a0),d1 ; the one before it\n moveq #%d,d0\n trap #15\n move.w d6,d1\n bra.s @%d",
               EASY_SET_PEN, line);
    bs_m68_say(draft, "@%d move.l (a0)+,d1\n moveq #%d,d0\n trap #15\n move.w (a0)+,d1", run, EASY_SET_PEN);
    bs_m68_say(draft, "@%d moveq #%d,d0", line, EASY_LINE);
    write_moves(clipper, "1", draft);
    bs_m68_say(draft, " trap #15\n cmp.w 4(a0),d7\n bge.s @%d", run);
    end_packed_loop(row, draft);
}

static void write_pixel_loop(const easy_clipper *clipper, const char *stem, bs_m68_draft *draft) {
    int row = bs_m68_new_labels(draft, 1);
    int row_end = bs_m68_new_labels(draft, 1);
    int columns = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "\n; The same for a tile of pixels. The loop is unrolled, and entered as far from its "
                      "end as a row needs.");
    bs_m68_say(
        draft,
        "%s_pixel macro\n move.l (a0)+,d1\n moveq #%d,d0\n trap #15\n movem.w (a1)+,d0/d1\n trap #15\n endm",
        stem, EASY_SET_PEN);
    begin_packed_loop(stem, "pixels", clipper->first_label + PIXELS, draft);
    bs_m68_say(
        draft,
        " movem.l (a0),d6/a0\n move.w d2,d0\n muls.w d6,d0\n adda.l d0,a0\n move.w d1,d0\n asl.w #2,d0\n"
        " adda.w d0,a0 ; the first pixel");
    bs_m68_say(draft, " sub.w d1,d3\n addq.w #1,d3\n move.w d3,d0\n asl.w #2,d0\n sub.w d0,d6 ; from a row's "
                      "end to the next");
    bs_m68_say(draft, " muls.w #-%d,d3\n lea [@%d],a2\n adda.l d3,a2", BYTES_A_PIXEL_STEP, row_end);
    write_moves(clipper, "12", draft);
    bs_m68_say(draft, " move.w d1,d7\n mulu.w #4,d7\n addi.l #@%d,d7", columns);
    bs_m68_say(draft, "@%d movea.l d7,a1\n jmp (a2)", row);
    for (int i = 0; i < EASY_WIDEST_PIXELS; i++)
        bs_m68_say(draft, " %s_pixel", stem);
    bs_m68_say(draft, "@%d adda.w d6,a0", row_end);
    end_packed_loop(row, draft);
    bs_m68_say(draft, "@%d ; the task that draws a point, and each x", columns);
    bs_m68_data words = {.draft = draft, .size = 'w'};
    for (int x = 0; x < clipper->width; x++) {
        bs_m68_add_datum(&words, "%d", EASY_POINT);
        bs_m68_add_datum(&words, "%d", x);
    }
    bs_m68_end_data(&words);
}

void bs_easy_write_clipper(const easy_clipper *clipper, const char *stem, bs_m68_draft *draft) {
    write_shape_loops(clipper, stem, draft);
    if (clipper->has_runs)
        write_run_loop(clipper, stem, draft);
    if (clipper->has_pixels)
        write_pixel_loop(clipper, stem, draft);
}
