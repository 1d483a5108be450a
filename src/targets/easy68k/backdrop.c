// While it restores, D6 and D7 hold the rectangle's left and top, and A1 and A2 its right and bottom.
#include "targets/easy68k/backdrop.h"

#include "targets/easy68k/layers.h"

enum { LONGEST_UNCUT = 12, MOST_SHAPES = 256, FEW_SHAPES = 2 };
// In instructions.
enum { BRANCH_PRICE = 4, TILE_PRICE = 12, SHAPE_PRICE = 11, COLOUR_PRICE = 7 };
// The shared loops' labels, from the first.
enum { WHOLE, CUT_ACROSS, CUT_DOWN, CUT_BOTH, CHOOSE, CLIPPER_LABELS };

static int64_t visits(bs_box box) {
    return (int64_t)(box.right - box.left + EASY_TYPICAL_SIDE) * (box.bottom - box.top + EASY_TYPICAL_SIDE);
}

// The line in the middle half that the fewest runs of colour cross.
static int choose_cut(const easy_grid *grid, bs_box cells, bool upright) {
    const int *places = upright ? grid->lefts : grid->tops;
    int first = upright ? cells.left : cells.top, last = upright ? cells.right : cells.bottom, best = 0;
    int across = upright ? 1 : grid->width, along = upright ? grid->width : 1;
    int size = places[last + 1] - places[first];
    int64_t least = INT64_MAX;
    for (int cut = first + 1; cut <= last; cut++) {
        int off_centre = abs(places[first] + places[last + 1] - 2 * places[cut]), crossings = 0;
        const int32_t *cell = &grid->wanted[cut * across + (upright ? cells.top : cells.left) * along];
        int length = upright ? cells.bottom - cells.top : cells.right - cells.left;
        for (int i = 0; i <= length && off_centre <= size / 2; i++, cell += along)
            crossings += *cell == cell[-across] && (i == 0 || *cell != cell[-along]);
        int64_t price = off_centre <= size / 2
                            ? (int64_t)crossings * size + (int64_t)off_centre * (length / 8 + 2)
                            : (int64_t)INT32_MAX + off_centre;
        if (price < least) {
            least = price;
            best = cut;
        }
    }
    return best;
}

static easy_tile *whole_tile(const easy_grid *grid, bs_box cells) {
    easy_tile *tile = bs_alloc(1, sizeof *tile);
    easy_grid part = bs_easy_grid_part(grid, cells);
    tile->box = easy_pixels_of(grid, cells);
    tile->shapes = bs_easy_paint_layers(&part, 4096, 0);
    tile->all_shapes = tile->shapes.count;
    int64_t price = TILE_PRICE;
    BS_EACH(const easy_shape, shape, tile->shapes)
        price += SHAPE_PRICE + (shape == tile->shapes.at || shape->pen != shape[-1].pen ? COLOUR_PRICE : 0);
    tile->price = price * visits(tile->box);
    bs_easy_grid_free(&part);
    return tile;
}

static bool is_plain(const easy_grid *grid, bs_box cells) {
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++)
            if (grid->wanted[y * grid->width + x] != grid->wanted[cells.top * grid->width + cells.left])
                return false;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): each cut takes a quarter or more off a side, or leaves one cell
static easy_tile *cut_tile(const easy_grid *grid, bs_box cells) {
    bs_box box = easy_pixels_of(grid, cells), halves[2] = {cells, cells};
    int width = cells.left < cells.right ? box.right - box.left + 1 : 0,
        height = cells.top < cells.bottom ? box.bottom - box.top + 1 : 0;
    if (BS_MAX(width, height) <= LONGEST_UNCUT || is_plain(grid, cells))
        return whole_tile(grid, cells);
    int cut = choose_cut(grid, cells, width >= height);
    *(width >= height ? &halves[0].right : &halves[0].bottom) = cut - 1;
    *(width >= height ? &halves[1].left : &halves[1].top) = cut;
    easy_tile *tile = bs_alloc(1, sizeof *tile);
    *tile = (easy_tile){box, .price = BRANCH_PRICE * visits(box)};
    for (int i = 0; i < 2; i++) {
        tile->halves[i] = cut_tile(grid, halves[i]);
        tile->all_shapes += tile->halves[i]->all_shapes;
        tile->price += tile->halves[i]->price;
    }
    if (tile->all_shapes > MOST_SHAPES)
        return tile;
    easy_tile *whole = whole_tile(grid, cells);
    bool halve = tile->price < whole->price;
    bs_easy_free_tiles(halve ? whole : tile);
    return halve ? tile : whole;
}

easy_tile *bs_easy_cut_tiles(const easy_grid *grid) {
    return cut_tile(grid, (bs_box){0, 0, grid->width - 1, grid->height - 1});
}

void bs_easy_free_tiles(easy_tile *tile) {
    if (!tile)
        return;
    bs_easy_free_tiles(tile->halves[0]);
    bs_easy_free_tiles(tile->halves[1]);
    free(tile->shapes.at);
    free(tile);
}

// NOLINTEND(misc-no-recursion)

static void write_clamps(int axis, int skip, bs_m68_draft *draft, bs_buffer *body) {
    int label = bs_m68_new_labels(draft, 2), low = axis + 1, high = axis + 3;
    bs_buffer_printf(body, " cmp.w d%d,d%d\n bge.s @%d\n move.w d%d,d%d\n", axis + 6, low, label, axis + 6,
                     low);
    bs_buffer_printf(body, "@%d cmp.w a%d,d%d\n ble.s @%d\n move.w a%d,d%d\n", label, axis + 1, high,
                     label + 1, axis + 1, high);
    bs_buffer_printf(body, "@%d cmp.w d%d,d%d\n blt.s @%d ; nothing is left\n", label + 1, low, high, skip);
}

// A tile's shapes are of one colour each, so its list is simpler than a sprite's: a colour, how many shapes
// less one, and those shapes; and so on, up to a negative colour.
static void write_list(const bs_art *art, const easy_shapes *shapes, bs_m68_draft *draft) {
    for (size_t at = 0, end; at < shapes->count;) {
        for (end = at;
             end < shapes->count && end - at < INT16_MAX && shapes->at[end].pen == shapes->at[at].pen;)
            end++;
        bs_m68_say(draft, " dc.l $%X\n dc.w %zu", easy_colour(art, shapes->at[at].pen), end - at - 1);
        while (at < end)
            bs_easy_write_shape(shapes->at[at++].box, draft);
    }
    bs_m68_say(draft, " dc.l -1");
}

// It is entered at `label`, and runs `body`, which may branch to `skip`, before each shape.
static void write_loop(int label, const char *body, int skip, bs_m68_draft *draft) {
    int colour = bs_m68_new_labels(draft, 2), shape = colour + 1;
    bs_m68_say(draft,
               "@%d moveq #%d,d0\n trap #15\n moveq #%d,d0\n trap #15\n"
               " move.w (a0)+,d5 ; how many shapes\n"
               "@%d movem.w (a0)+,d0-d4 ; the task and two corners\n"
               "%s"
               " trap #15\n"
               "@%d dbra d5,@%d\n"
               "@%d move.l (a0)+,d1 ; the next colour\n"
               " bpl.s @%d\n"
               " rts",
               colour, EASY_SET_PEN, EASY_SET_FILL, shape, body, skip, shape, label, colour);
}

int bs_easy_write_clippers(const char *stem, bs_m68_draft *draft) {
    int first = bs_m68_new_labels(draft, CLIPPER_LABELS + 1), across = first + CLIPPER_LABELS;
    bs_m68_say(
        draft,
        "\n; Draws the tile at A0 between D6 and A1 across, and D7 and A2 down. It has a loop for each way\n"
        "; in which those edges can cut it.\n"
        "%s_tile\n@%d movem.w (a0)+,d1-d4\n"
        " cmp.w d6,d1\n blt.s @%d\n cmp.w a1,d3\n bgt.s @%d\n"
        " cmp.w d7,d2\n blt.w @%d\n cmp.w a2,d4\n bgt.w @%d\n bra.s @%d\n"
        "@%d cmp.w d7,d2\n blt.w @%d\n cmp.w a2,d4\n bgt.w @%d\n bra.w @%d",
        stem, first + CHOOSE, across, across, first + CUT_DOWN, first + CUT_DOWN, first + WHOLE, across,
        first + CUT_BOTH, first + CUT_BOTH, first + CUT_ACROSS);
    for (int cuts = WHOLE; cuts <= CUT_BOTH; cuts++) {
        int skip = bs_m68_new_labels(draft, 2);
        bs_buffer body = {0};
        for (int axis = 0; axis < 2; axis++)
            if (cuts >> axis & 1)
                write_clamps(axis, skip, draft, &body);
        if (cuts == CUT_BOTH)
            bs_buffer_printf(&body,
                             " bne.s @%d\n moveq #%d,d0 ; a rectangle of one pixel would draw nothing\n@%d\n",
                             skip + 1, EASY_LINE, skip + 1);
        write_loop(first + cuts, bs_buffer_text(&body), skip, draft);
        bs_buffer_free(&body);
    }
    return first;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tiles
static void write_tile(const bs_art *art, const easy_tile *tile, int clippers, bs_m68_draft *draft) {
    int label = bs_m68_new_labels(draft, 3);
    bs_box box = tile->box;
    if (tile->halves[0]) {
        bs_box second = tile->halves[1]->box;
        int axis = second.top > box.top, cut = axis ? second.top : second.left;
        bs_m68_say(draft,
                   " cmpa.w #%d,a%d\n bge.s @%d\n jmp [@%d]\n@%d cmpi.w #%d,d%d\n bge.s @%d\n jsr [@%d]\n@%d",
                   cut, axis + 1, label + 1, label, label + 1, cut, axis + 6, label + 2, label, label + 2);
        write_tile(art, tile->halves[1], clippers, draft);
        bs_m68_say(draft, "@%d", label);
        write_tile(art, tile->halves[0], clippers, draft);
        return;
    }
    bool few = tile->shapes.count <= FEW_SHAPES;
    bs_m68_say(draft, " lea [@%d],a0\n jmp [@%d]\n@%d", label, clippers + (few ? CUT_BOTH : CHOOSE), label);
    if (!few)
        bs_m68_say(draft, " dc.w %d,%d,%d,%d", box.left, box.top, box.right, box.bottom);
    write_list(art, &tile->shapes, draft);
}

void bs_easy_write_restore(const bs_art *art, const easy_tile *tiles, const char *name, int clippers,
                           bs_m68_draft *draft) {
    const char *kept = draft->for_c ? "d2-d7/a2" : "d5-d7/a2";
    int root = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "%s:\n movem.l %s,-(sp)\n%s", name, kept,
               draft->for_c ? " movem.l 32(sp),d6/d7/a1/a2"
                            : " move.w d3,d6\n move.w d4,d7\n movea.w d1,a1\n movea.w d2,a2");
    bs_m68_say(draft,
               " adda.w d6,a1\n subq.l #1,a1\n adda.w d7,a2\n subq.l #1,a2\n bsr.s @%d\n movem.l (sp)+,%s\n "
               "rts\n@%d",
               root, kept, root);
    write_tile(art, tiles, clippers, draft);
}

void bs_easy_write_whole_restore(const bs_frame *frame, const char *name, const char *restore,
                                 bs_m68_draft *draft) {
    if (draft->for_c)
        bs_m68_say(
            draft,
            "%s:\n pea (%d).w\n pea (%d).w\n clr.l -(sp)\n clr.l -(sp)\n jsr [%s]\n adda.w #16,sp\n rts",
            name, frame->height, frame->width, restore);
    else
        bs_m68_say(draft, "%s:\n moveq #0,d3\n moveq #0,d4\n move.w #%d,d1\n move.w #%d,d2\n jmp [%s]", name,
                   frame->width, frame->height, restore);
}
