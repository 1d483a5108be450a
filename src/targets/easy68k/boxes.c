// For --restore. The window cannot be read back, so a sprite is wiped by calling the background's own routine
// for a few rectangles. Each call has a cost of its own, so this starts from one box round all that must be
// restored, and keeps making the cut that saves most.
#include "targets/easy68k/build.h"

// A guess, in instructions, since the background is compiled apart. Its tiles reach beyond a rectangle.
enum { CALL_COST = 70, OVERHANG = 8, PIXELS_AN_INSTRUCTION = 2, MOST_BOXES = 4 };

static const bs_box nothing = {.right = -1, .bottom = -1};

static int64_t cost_of(bs_box box) {
    if (bs_box_is_empty(box))
        return 0;
    return CALL_COST +
           (int64_t)(bs_box_width(box) + OVERHANG) * (bs_box_height(box) + OVERHANG) / PIXELS_AN_INSTRUCTION;
}

int64_t bs_easy_cost_of_boxes(const easy_boxes *boxes) {
    int64_t cost = 1;
    BS_EACH(const bs_box, box, *boxes)
        cost += cost_of(*box);
    return cost;
}

// The smallest box round the pixels of `area` that must be restored.
static bs_box needed_within(const bs_raster_job *job, bs_box area) {
    bs_box needed = nothing;
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            if (bs_job_needs(job, x, y))
                needed = bs_box_union(needed, bs_box_at(x, y, 1, 1));
    return needed;
}

typedef struct {
    size_t index;
    bs_box parts[2];
    int64_t saving;
} cut;

static void try_cuts(const bs_raster_job *job, const easy_boxes *boxes, size_t index, bool upright,
                     cut *best) {
    bs_box box = boxes->at[index];
    int count = upright ? bs_box_width(box) : bs_box_height(box);
    bs_box *lines = bs_alloc((size_t)count, sizeof *lines);
    bs_box *rests = bs_alloc((size_t)count + 1, sizeof *rests); // each round a line and all after it
    rests[count] = nothing;
    for (int i = count - 1; i >= 0; i--) {
        lines[i] = needed_within(job, upright ? bs_box_at(box.left + i, box.top, 1, bs_box_height(box))
                                              : bs_box_at(box.left, box.top + i, bs_box_width(box), 1));
        rests[i] = bs_box_union(lines[i], rests[i + 1]);
    }
    bs_box first = nothing;
    for (int i = 1; i < count; i++) {
        first = bs_box_union(first, lines[i - 1]);
        int64_t saving = cost_of(box) - cost_of(first) - cost_of(rests[i]);
        if (saving > best->saving)
            *best = (cut){.index = index, .parts = {first, rests[i]}, .saving = saving};
    }
    free(lines);
    free(rests);
}

easy_boxes bs_easy_choose_boxes(const bs_raster_job *job) {
    easy_boxes boxes = {0};
    bs_box all = needed_within(job, job->box);
    if (!bs_box_is_empty(all))
        *BS_APPEND(boxes) = all;
    while (boxes.count && boxes.count < MOST_BOXES) {
        cut best = {0};
        for (size_t i = 0; i < boxes.count; i++) {
            try_cuts(job, &boxes, i, true, &best);
            try_cuts(job, &boxes, i, false, &best);
        }
        if (!best.saving)
            break;
        boxes.at[best.index] = best.parts[0];
        *BS_APPEND(boxes) = best.parts[1];
    }
    return boxes;
}

// It writes the quick forms itself, as the two assemblers would choose differently.
static void write_offset(int offset, char size, int number, bs_m68_draft *draft) {
    if (offset)
        bs_m68_say(draft, " %s%c.%c #%d,d%d", offset < 0 ? "sub" : "add", abs(offset) <= 8 ? 'q' : 'i', size,
                   abs(offset), number);
}

static void write_call_for_c(bs_box box, const char *routine, bs_m68_draft *draft) {
    bs_m68_say(draft, " movem.l 4(sp),d0/d1");
    write_offset(box.left, 'l', 0, draft);
    write_offset(box.top, 'l', 1, draft);
    bs_m68_say(draft, " pea (%d).w\n pea (%d).w\n movem.l d0/d1,-(sp)", bs_box_height(box),
               bs_box_width(box));
    bs_m68_say(draft, " jsr [%s]\n adda.w #16,sp", routine);
}

void bs_easy_write_boxes(const easy_boxes *boxes, const char *routine, bs_m68_draft *draft) {
    if (draft->for_c) {
        BS_EACH(const bs_box, box, *boxes)
            write_call_for_c(*box, routine, draft);
        bs_m68_say(draft, " rts");
        return;
    }
    if (boxes->count > 1)
        bs_m68_say(draft, " movem.w d3/d4,-(sp)");
    for (size_t i = 0; i < boxes->count; i++) {
        bs_box box = boxes->at[i];
        bool last = i + 1 == boxes->count;
        if (i > 0)
            bs_m68_say(draft, " movem.w (sp)%s,d3/d4", last ? "+" : "");
        write_offset(box.left, 'w', 3, draft);
        write_offset(box.top, 'w', 4, draft);
        bs_m68_say(draft, " move.w #%d,d1\n move.w #%d,d2\n %s [%s]", bs_box_width(box), bs_box_height(box),
                   last ? "jmp" : "jsr", routine);
    }
}
