#include "targets/easy68k/coder.h"

enum { UNKNOWN = EASY_NO_SECOND, BEAM = 8, MOST_WAYS = 16 };

// Instructions come first. Among equals, the code that asks least of the table is taken.
#define INSTRUCTION ((int64_t)1 << 24)
enum { WISH = 1, ODD_WISH = 4 };

// D0 to D4, with the coordinates counted from the routine's position.
typedef struct {
    int task, d[4];
} registers;

typedef struct {
    registers held;
    int pen[2]; // where the last line ended
    int64_t cost;
    int parent;
    registers wanted; // by the shape that led here
} state;

typedef struct {
    const easy_coding *coding;
    bs_m68_draft *draft; // NULL while choices are only being priced
    easy_wishes *wishes;
    bs_buffer constants;
    int far_label, constants_label, constants_size;
    registers held;
    int64_t cost;
} coder;

#define EMIT(code, ...)                                                                                      \
    ((code)->cost += INSTRUCTION, (code)->draft ? bs_m68_say((code)->draft, __VA_ARGS__) : (void)0)

static bool is_tabled(const coder *code, int axis) {
    return code->coding->method >> axis & 1;
}

// Loads registers from constants of the routine's own, which are given as DC's operands.
static void load_constants(coder *code, char size, const char *names, const char *values,
                           const char *comment) {
    EMIT(code, " movem.%c [@%d+%d],%s%s", size, code->constants_label, code->constants_size, names, comment);
    if (!code->draft)
        return;
    bs_buffer_printf(&code->constants, " dc.%c %s\n", size, values);
    for (const char *at = values; at; at = strchr(at + 1, ','))
        code->constants_size += size == 'l' ? 4 : 2;
}

// Half of all spans run backwards, so that the table's offsets stay small.
static bool is_usual_span(int span) {
    return span == UNKNOWN || span == 0 || __builtin_parity((unsigned)abs(span)) == (span > 0);
}

// Loads D1 or D2, and perhaps D0 and D3 or D4 with it; or, for an axis of 2 or 3, D3 or D4 alone.
static bool look_up(coder *code, int axis, int task, int first, int second) {
    int span = second == UNKNOWN ? UNKNOWN : second - first, displacement = 0;
    if (code->coding->table && !bs_easy_look_up(code->coding->table, task, first, span, &displacement))
        return false;
    if (code->wishes)
        bs_easy_add_wish(code->wishes, task, span);
    code->cost += (task ? 3 : 1) * (is_usual_span(span) ? WISH : ODD_WISH);
    // A displacement of 0 prints as nothing, so that both assemblers leave it out.
    EMIT(code, " move%s.w %.0d(a%d),%sd%d%s", task || second != UNKNOWN ? "m" : "", displacement, axis & 1,
         task ? "d0/" : "", axis + 1,
         second == UNKNOWN ? ""
         : axis            ? "/d4"
                           : "/d3");
    code->held.task = task ? task : code->held.task;
    code->held.d[axis] = first;
    if (second != UNKNOWN)
        code->held.d[axis + 2] = second;
    return true;
}

static bool lacks(const coder *code, const registers *wanted, int number) {
    return wanted->d[number] != UNKNOWN && wanted->d[number] != code->held.d[number];
}

static void add_to(coder *code, int number, int value) {
    int step = value - code->held.d[number];
    EMIT(code, " %s%s.w #%d,d%d", step < 0 ? "sub" : "add", abs(step) <= 8 ? "q" : "i", abs(step),
         number + 1);
    code->held.d[number] = value;
}

static void copy_second(coder *code, int axis) {
    EMIT(code, " move.w d%d,d%d", axis + 3, axis + 1);
    code->held.d[axis] = code->held.d[axis + 2];
}

static void load_tabled(coder *code, const registers *wanted, int axis) {
    int first = wanted->d[axis], second = lacks(code, wanted, axis + 2) ? wanted->d[axis + 2] : UNKNOWN;
    if (!lacks(code, wanted, axis) && second == UNKNOWN)
        return;
    if (code->held.task != wanted->task && look_up(code, axis, wanted->task, first, second))
        return;
    if (lacks(code, wanted, axis) && second != UNKNOWN && look_up(code, axis, EASY_NO_TASK, first, second))
        return;
    for (int number = axis; number < 4; number += 2)
        if (lacks(code, wanted, number) && code->held.d[number] != UNKNOWN)
            add_to(code, number, wanted->d[number]);
        else if (lacks(code, wanted, number))
            look_up(code, number, EASY_NO_TASK, wanted->d[number], UNKNOWN);
}

// Leaves the first register alone if it is lost and no copy of the second will do.
static void load_by_adding(coder *code, const registers *wanted, int axis) {
    const int *held = code->held.d;
    if (held[axis] == UNKNOWN && wanted->d[axis] == held[axis + 2])
        copy_second(code, axis);
    if (lacks(code, wanted, axis + 2))
        add_to(code, axis + 2, wanted->d[axis + 2]);
    if (held[axis] == UNKNOWN && wanted->d[axis] == held[axis + 2])
        copy_second(code, axis);
    if (held[axis] != UNKNOWN && lacks(code, wanted, axis))
        add_to(code, axis, wanted->d[axis]);
}

// One instruction loads the task and, for each register that is still lost, its distance from the second.
static void load_the_rest(coder *code, const registers *wanted) {
    registers *held = &code->held;
    bs_buffer names = {0}, values = {0};
    bool lost = held->d[0] == UNKNOWN || held->d[1] == UNKNOWN;
    if (!lost && held->task != wanted->task)
        EMIT(code, " moveq #%d,d0", wanted->task);
    held->task = wanted->task;
    if (!lost)
        return;
    for (int axis = 0; axis < 2 && code->draft; axis++) {
        if (!axis) {
            bs_buffer_printf(&names, "d0");
            bs_buffer_printf(&values, "%d", wanted->task);
        }
        if (held->d[axis] == UNKNOWN) {
            bs_buffer_printf(&names, "/d%d", axis + 1);
            bs_buffer_printf(&values, ",%d", wanted->d[axis] - held->d[axis + 2]);
        }
    }
    load_constants(code, 'w', bs_buffer_text(&names), bs_buffer_text(&values), "");
    for (int axis = 0; axis < 2; axis++)
        if (held->d[axis] == UNKNOWN) {
            EMIT(code, " add.w d%d,d%d", axis + 3, axis + 1);
            held->d[axis] = wanted->d[axis];
        }
    bs_buffer_free(&names);
    bs_buffer_free(&values);
}

static void draw(coder *code, const registers *wanted, const easy_shape *shape) {
    // A point's task is the cheaper for the table to hold, so that axis goes first.
    int first_axis = !lacks(code, wanted, 3) && lacks(code, wanted, 2);
    for (int i = 0; i < 2; i++)
        (is_tabled(code, i ^ first_axis) ? load_tabled : load_by_adding)(code, wanted, i ^ first_axis);
    load_the_rest(code, wanted);
    bs_box box = shape->box;
    if (easy_is_point(box))
        EMIT(code, " trap #15 ; point %d,%d", box.left, box.top);
    else
        EMIT(code, " trap #15 ; %s %d,%d to %d,%d", easy_is_line(box) ? "line" : "rectangle", box.left,
             box.top, box.right, box.bottom);
}

// What the second register would best hold for the next shape that has two corners.
static int next_second(const easy_shapes *shapes, size_t index, int axis, int first) {
    for (size_t end = BS_MIN(index + 4, shapes->count); ++index < end;) {
        bs_box box = shapes->at[index].box;
        int low = axis ? box.top : box.left, high = axis ? box.bottom : box.right;
        if (!easy_is_point(box))
            return low == first ? high : high == first ? low : UNKNOWN;
    }
    return UNKNOWN;
}

// For a task that takes D1 and D2 alone.
static int add_short_ways(const easy_shapes *shapes, size_t index, int task, int x, int y, registers *ways) {
    int x2 = next_second(shapes, index, 0, x), y2 = next_second(shapes, index, 1, y), count = 0;
    for (int early = 0; early < 4; early++)
        if (!(early & 1 && x2 == UNKNOWN) && !(early & 2 && y2 == UNKNOWN))
            ways[count++] = (registers){task, {x, y, early & 1 ? x2 : UNKNOWN, early & 2 ? y2 : UNKNOWN}};
    return count;
}

static int list_ways(const easy_shapes *shapes, size_t index, const int pen[2], registers *ways) {
    bs_box box = shapes->at[index].box;
    int count = easy_is_point(box) ? add_short_ways(shapes, index, EASY_POINT, box.left, box.top, ways) : 0;
    for (int turn = 0; turn < 4; turn++) {
        if ((turn & 1 && box.left == box.right) || (turn & 2 && box.top == box.bottom))
            continue;
        registers way = {EASY_RECTANGLE,
                         {turn & 1 ? box.right : box.left, turn & 2 ? box.bottom : box.top,
                          turn & 1 ? box.left : box.right, turn & 2 ? box.top : box.bottom}};
        if (!easy_is_point(box))
            ways[count++] = way;
        way.task = EASY_LINE;
        if (easy_is_line(box))
            ways[count++] = way;
        if (easy_is_line(box) && !easy_is_point(box) && pen[0] == way.d[0] && pen[1] == way.d[1])
            count += add_short_ways(shapes, index, EASY_LINE_TO, way.d[2], way.d[3], ways + count);
    }
    return count;
}

// Keeps the cheapest few, in order.
static void offer(state *beam, int *count, const state *tried) {
    int place = 0;
    while (place < *count && (memcmp(&beam[place].held, &tried->held, sizeof tried->held) != 0 ||
                              memcmp(beam[place].pen, tried->pen, sizeof tried->pen) != 0))
        place++;
    if (place == *count && *count < BEAM)
        ++*count;
    else if (beam[place = BS_MIN(place, BEAM - 1)].cost <= tried->cost)
        return;
    for (; place && beam[place - 1].cost > tried->cost; place--)
        beam[place] = beam[place - 1];
    beam[place] = *tried;
}

static registers held_at_entry(const coder *code) {
    return (registers){
        0, {UNKNOWN, UNKNOWN, is_tabled(code, 0) ? UNKNOWN : 0, is_tabled(code, 1) ? UNKNOWN : 0}};
}

// The registers that each shape is best drawn with.
static registers *choose_ways(const easy_coding *coding) {
    const easy_shapes *shapes = coding->shapes;
    state *states = bs_alloc((shapes->count + 1) * BEAM, sizeof(state));
    coder code = {coding};
    states->held = held_at_entry(&code);
    int32_t pen = -1, fill = -1;
    for (size_t index = 0, count = 1; index < shapes->count; index++) {
        const easy_shape *shape = &shapes->at[index];
        bool recolours = shape->pen != pen || (shape->fill >= 0 && shape->fill != fill);
        pen = shape->pen;
        fill = shape->fill >= 0 ? shape->fill : fill;
        int kept = 0;
        for (size_t parent = 0; parent < count; parent++) {
            state from = states[index * BEAM + parent];
            if (recolours)
                from.held.task = from.held.d[0] = from.pen[0] = UNKNOWN;
            registers ways[MOST_WAYS];
            for (int way = 0, all = list_ways(shapes, index, from.pen, ways); way < all; way++) {
                int task = ways[way].task, end = task == EASY_LINE ? 2 : 0;
                code.held = from.held;
                code.cost = from.cost + (task == EASY_LINE ? WISH : 0);
                draw(&code, &ways[way], shape);
                state tried = {code.held, {UNKNOWN}, code.cost, (int)parent, ways[way]};
                if (task == EASY_LINE || task == EASY_LINE_TO)
                    memcpy(tried.pen, &code.held.d[end], sizeof tried.pen);
                offer(&states[(index + 1) * BEAM], &kept, &tried);
            }
        }
        count = (size_t)kept;
    }
    registers *chosen = bs_alloc(shapes->count + 1, sizeof *chosen);
    for (size_t index = shapes->count, place = 0; index > 0; index--) {
        chosen[index - 1] = states[index * BEAM + place].wanted;
        place = (size_t)states[index * BEAM + place].parent;
    }
    free(states);
    return chosen;
}

// Points A0 and A1 at the rows for x and y, unless the table does not reach that far.
static void find_rows(coder *code) {
    const easy_table *table = code->coding->table;
    int pitch = table ? easy_table_pitch(table) : 0, last = table ? table->last_position : 0;
    bool both = code->coding->method == EASY_TABLED;
    for (int axis = 0; axis < 2; axis++) {
        if (!is_tabled(code, axis))
            continue;
        if (!both) {
            EMIT(code, " cmpi.w #%d,d%d", last, axis + 3);
            EMIT(code, " bhi.s @%d", code->far_label);
        }
        EMIT(code, " mulu.w #%d,d%d", pitch, axis + 3);
        EMIT(code, " adda.l d%d,a%d ; the table's row for %c", axis + 3, axis, 'x' + axis);
    }
    if (both) {
        EMIT(code, " or.l d3,d4 ; no less than either");
        EMIT(code, " cmpi.l #%d,d4", (last + 1) * pitch - 1);
        EMIT(code, " bhi.s @%d", code->far_label);
    }
}

// The first colour's load brings the table's addresses too.
static void set_colour(coder *code, int task, int32_t index, bool first) {
    const easy_table *table = code->coding->table;
    bs_buffer names = {0}, values = {0};
    bs_buffer_printf(&names, "d0/d1");
    bs_buffer_printf(&values, "%d,$%06X", task, easy_colour(code->coding->art, index));
    for (int axis = 0; axis < 2 && first && table; axis++)
        if (is_tabled(code, axis)) {
            bs_buffer_printf(&names, "/a%d", axis);
            bs_buffer_printf(&values, ",@%d+%d", table->label, easy_table_base(table));
        }
    load_constants(code, 'l', bs_buffer_text(&names), bs_buffer_text(&values),
                   task == EASY_SET_PEN ? " ; the pen" : " ; the fill");
    if (first)
        find_rows(code);
    EMIT(code, " trap #15");
    code->held.task = code->held.d[0] = UNKNOWN;
    bs_buffer_free(&names);
    bs_buffer_free(&values);
}

static void write_shapes(coder *code) {
    const easy_coding *coding = code->coding;
    registers *chosen = choose_ways(coding);
    code->held = held_at_entry(code);
    int32_t pen = -1, fill = -1;
    for (size_t index = 0; index < coding->shapes->count; index++) {
        const easy_shape *shape = &coding->shapes->at[index];
        bool new_pen = shape->pen != pen;
        if (new_pen)
            set_colour(code, EASY_SET_PEN, pen = shape->pen, index == 0);
        if (shape->fill >= 0 && shape->fill != fill && new_pen && shape->fill == pen) {
            EMIT(code, " moveq #%d,d0 ; and the fill", EASY_SET_FILL);
            EMIT(code, " trap #15");
        } else if (shape->fill >= 0 && shape->fill != fill) {
            set_colour(code, EASY_SET_FILL, shape->fill, false);
        }
        fill = shape->fill >= 0 ? shape->fill : fill;
        draw(code, &chosen[index], shape);
    }
    free(chosen);
}

long bs_easy_count_code(const easy_coding *coding) {
    coder code = {coding, .wishes = coding->wishes};
    write_shapes(&code);
    return (long)(code.cost / INSTRUCTION) + 1;
}

void bs_easy_write_code(const easy_coding *coding, const char *name, const char *stem, bs_m68_draft *draft) {
    int labels = bs_m68_new_labels(draft, 3), list = labels + 2;
    coder code = {coding, draft, .far_label = labels + 1, .constants_label = labels};
    if (coding->method != EASY_ADDED)
        bs_m68_say(draft, "@%d lea [@%d],a0 ; beyond the table's reach\n jmp [%s_%s]", code.far_label, list,
                   stem, coding->method == EASY_TABLED ? "far" : "walk");
    bs_easy_enter(draft, name, true);
    write_shapes(&code);
    bs_easy_leave(draft);
    bs_buffer_printf(&draft->text, "@%d\n%s", labels, bs_buffer_text(&code.constants));
    bs_buffer_free(&code.constants);
    if (coding->method == EASY_ADDED)
        return;
    bs_m68_say(draft, "@%d", list);
    bs_easy_write_list(coding->art, coding->shapes, draft);
}
