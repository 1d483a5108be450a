#include "targets/easy68k/lists.h"

enum { MOST_IN_GROUP = INT16_MAX };
// In instructions.
enum { WALK_COST = 10, SHAPE_COST = 7, COLOUR_COST = 7, SPAN_COST = 4, PIXEL_COST = 8 };

// Shapes in a row that need no change of colour.
typedef struct {
    size_t first, count;
    int32_t pen, fill;
    bool sets_pen, sets_fill;
} group;

static const group before_first = {.pen = EASY_NO_COLOUR, .fill = EASY_NO_COLOUR};

// Moves on to the next group. False if there is none.
static bool next_group(const easy_shapes *shapes, group *now) {
    size_t first = now->first + now->count;
    if (first == shapes->count)
        return false;
    const easy_shape *shape = &shapes->at[first];
    bool sets_fill = easy_changes_fill(shape, now->fill);
    *now = (group){.first = first,
                   .count = 1,
                   .pen = shape->pen,
                   .fill = sets_fill ? shape->fill : now->fill,
                   .sets_pen = shape->pen != now->pen || !sets_fill,
                   .sets_fill = sets_fill};
    while (first + now->count < shapes->count && now->count < MOST_IN_GROUP &&
           shape[now->count].pen == now->pen && !easy_changes_fill(&shape[now->count], now->fill))
        now->count++;
    return true;
}

void bs_easy_write_shape(bs_box box, bs_m68_draft *draft) {
    bs_m68_say(draft, " dc.w %d,%d,%d,%d,%d", easy_is_line(box) ? EASY_LINE : EASY_RECTANGLE, box.left,
               box.top, box.right, box.bottom);
}

void bs_easy_write_list(const bs_art *art, const easy_shapes *shapes, bs_m68_draft *draft) {
    for (group each = before_first; next_group(shapes, &each);) {
        size_t count = each.count << 16;
        if (each.sets_pen)
            bs_m68_say(draft, " dc.l $%zX,$%X", (each.sets_fill ? 0 : count) | EASY_SET_PEN,
                       easy_colour(art, each.pen));
        if (each.sets_fill)
            bs_m68_say(draft, " dc.l $%zX,$%X", count | EASY_SET_FILL, easy_colour(art, each.fill));
        for (size_t i = 0; i < each.count; i++)
            bs_easy_write_shape(shapes->at[each.first + i].box, draft);
    }
    bs_m68_say(draft, " dc.l 0,0");
}

void bs_easy_write_unrolled(const easy_shapes *shapes, bs_m68_draft *draft) {
    for (group each = before_first; next_group(shapes, &each);) {
        for (int i = 0; i < each.sets_pen + each.sets_fill; i++)
            bs_m68_say(draft, " movem.l (a0)+,d0/d1 ; a colour\n trap #15");
        for (size_t i = 0; i < each.count; i++)
            bs_m68_say(draft, " movem.w (a0)+,d0-d4\n trap #15");
    }
}

int64_t bs_easy_cost_of_list(const easy_shapes *shapes) {
    int64_t cost = WALK_COST + SHAPE_COST * (int64_t)shapes->count;
    for (group each = before_first; next_group(shapes, &each);)
        cost += (int64_t)COLOUR_COST * (each.sets_pen + each.sets_fill);
    return cost;
}

void bs_easy_write_walker(const char *stem, bs_m68_draft *draft) {
    int colour = bs_m68_new_labels(draft, 1);
    int shape = bs_m68_new_labels(draft, 1);
    int count = bs_m68_new_labels(draft, 1);
    int next = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft,
               "\n; Draws the list of shapes at A0, at any position.\n"
               "%s_walk\n"
               " movem.l d5-d6,-(sp)\n"
               " move.w d3,d6\n"
               " movea.w d4,a1\n"
               " bra.s @%d\n"
               "@%d trap #15\n"
               " swap d5\n"
               " bra.s @%d\n"
               "@%d movem.w (a0)+,d0-d4 ; the task and two corners\n"
               " add.w d6,d1\n add.w a1,d2\n add.w d6,d3\n add.w a1,d4\n"
               " trap #15\n"
               "@%d dbra d5,@%d\n"
               "@%d movem.l (a0)+,d0/d1 ; how many shapes, a colour's task, and the colour\n"
               " move.l d0,d5\n"
               " bne.s @%d\n"
               " movem.l (sp)+,d5-d6",
               stem, next, colour, count, shape, count, shape, next, colour);
    bs_easy_leave(draft);
}

// ---- Spans of pixels ----

int64_t bs_easy_cost_of_spans(const easy_grid *grid) {
    int64_t cost = WALK_COST;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            const bool *given = &grid->given[y * grid->width + x];
            bs_box box = easy_pixels_of(grid, bs_box_at(x, y, 1, 1));
            bool begins_span = x == 0 || given[-1];
            if (!*given)
                cost +=
                    (int64_t)bs_box_height(box) * (SPAN_COST * begins_span + PIXEL_COST * bs_box_width(box));
        }
    return cost;
}

void bs_easy_write_spans(const bs_art *art, const easy_grid *grid, bs_m68_draft *draft) {
    bs_box box = easy_grid_box(grid);
    int32_t *pixels = bs_easy_grid_pixels(grid, bs_box_at(0, 0, grid->width, grid->height), true);
    int width = bs_box_width(box);
    int last_x = -box.left;
    int last_y = -box.top;
    for (int y = 0; y < bs_box_height(box); y++) {
        const int32_t *row = &pixels[(ptrdiff_t)y * width];
        for (int x = 0; x < width; x++) {
            int end = x;
            while (end < width && row[end] != BS_CLEAR)
                end++;
            if (end == x)
                continue;
            bs_m68_say(draft, " dc.w %d,%d,%d", x - last_x, y - last_y, end - x - 1);
            bs_m68_data colours = {.draft = draft, .size = 'l'};
            for (; x < end; x++)
                bs_m68_add_datum(&colours, "$%X", easy_colour(art, row[x]));
            bs_m68_end_data(&colours);
            last_x = end;
            last_y = y;
        }
    }
    bs_m68_say(draft, " dc.w 0,0,-1");
    free(pixels);
}

void bs_easy_write_span_walker(const char *stem, bs_m68_draft *draft) {
    int pixel = bs_m68_new_labels(draft, 1);
    int span = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft,
               "\n; Draws the spans of pixels at A0, at any position.\n%s_spans\n move.w d4,d2\n bra.s @%d",
               stem, span);
    bs_m68_say(draft, "@%d move.l (a0)+,d1\n moveq #%d,d0\n trap #15", pixel, EASY_SET_PEN);
    bs_m68_say(draft, " move.w d3,d1\n moveq #%d,d0\n trap #15\n addq.w #1,d3\n dbra d4,@%d", EASY_POINT,
               pixel);
    bs_m68_say(draft, "@%d add.w (a0)+,d3\n add.w (a0)+,d2\n move.w (a0)+,d4 ; how many pixels\n bpl.s @%d",
               span, pixel);
    bs_easy_leave(draft);
}
