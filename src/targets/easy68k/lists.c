#include "targets/easy68k/lists.h"

enum { MOST_IN_GROUP = INT16_MAX };

typedef struct {
    int32_t pen, fill;
} colours;

static bool changes_fill(const colours *set, const easy_shape *shape) {
    return shape->fill >= 0 && shape->fill != set->fill;
}

// Sets the colours of the shapes from `first` on, and gives how many shapes they serve.
static size_t begin_group(const easy_shapes *shapes, size_t first, colours *set, bool *new_pen,
                          bool *new_fill) {
    const easy_shape *shape = &shapes->at[first];
    *new_fill = changes_fill(set, shape);
    *new_pen = shape->pen != set->pen || !*new_fill;
    *set = (colours){shape->pen, *new_fill ? shape->fill : set->fill};
    size_t count = 1;
    while (first + count < shapes->count && count < MOST_IN_GROUP && shape[count].pen == set->pen &&
           !changes_fill(set, &shape[count]))
        count++;
    return count;
}

void bs_easy_write_shape(bs_box box, bs_m68_draft *draft) {
    bs_m68_say(draft, " dc.w %d,%d,%d,%d,%d", easy_is_line(box) ? EASY_LINE : EASY_RECTANGLE, box.left,
               box.top, box.right, box.bottom);
}

void bs_easy_write_list(const bs_art *art, const easy_shapes *shapes, bs_m68_draft *draft) {
    colours set = {-1, -1};
    for (size_t at = 0; at < shapes->count;) {
        bool pen, fill;
        size_t count = begin_group(shapes, at, &set, &pen, &fill);
        if (pen)
            bs_m68_say(draft, " dc.l $%zX,$%X", (fill ? 0 : count << 16) | EASY_SET_PEN,
                       easy_colour(art, set.pen));
        if (fill)
            bs_m68_say(draft, " dc.l $%zX,$%X", count << 16 | EASY_SET_FILL, easy_colour(art, set.fill));
        for (; count; count--)
            bs_easy_write_shape(shapes->at[at++].box, draft);
    }
    bs_m68_say(draft, " dc.l 0,0");
}

void bs_easy_write_unrolled(const easy_shapes *shapes, bs_m68_draft *draft) {
    colours set = {-1, -1};
    for (size_t at = 0; at < shapes->count;) {
        bool pen, fill;
        size_t count = begin_group(shapes, at, &set, &pen, &fill);
        for (int i = 0; i < pen + fill; i++)
            bs_m68_say(draft, " movem.l (a0)+,d0/d1 ; a colour\n trap #15");
        for (; count; count--, at++)
            bs_m68_say(draft, " movem.w (a0)+,d0-d4\n trap #15");
    }
}

void bs_easy_write_walker(const char *stem, bs_m68_draft *draft) {
    int colour = bs_m68_new_labels(draft, 4), shape = colour + 1, count = colour + 2, next = colour + 3;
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
