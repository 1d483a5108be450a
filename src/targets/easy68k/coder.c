// A shape can be drawn in several ways: by one task or another, from any of its corners, and perhaps with
// a register loaded early for a later shape. A beam search over the shapes, in their given order, chooses
// among these. Its state is what D0 to D4 hold and where the pen is; of equal states it keeps the cheaper.
//
// The functions that write the code also cost it, with nothing printed, so the two cannot disagree.
// On an axis that is not in the table, the second register (D3 or D4) is always known: it is all that is
// left of the routine's position.
#include "targets/easy68k/coder.h"

#include "targets/easy68k/cost.h"

enum { UNKNOWN = EASY_NO_SECOND, BEAM = 8, MOST_WAYS = 16, LOOK_AHEAD = 3 };

// Coordinates are numbered as D1 to D4 are: an axis for the first corner, and SECOND more for the other.
enum { X, Y, SECOND, COORDINATES = 4 };

// Instructions come first. Among equals, the code that asks least of the table is taken.
#define INSTRUCTION ((int64_t)1 << 24)
enum { USUAL_PATTERN = 1, ODD_PATTERN = 4 };

// D0 to D4, with the coordinates counted from the routine's position.
typedef struct {
    int task, d[COORDINATES];
} registers;

typedef struct {
    registers held;
    int pen[2]; // where the last line ended
    int64_t cost;
    int parent;
    registers way; // of the shape that led here
} state;

typedef struct {
    const easy_coding *coding;
    bs_m68_draft *draft; // NULL while choices are only being costed
    easy_patterns *patterns;
    bs_buffer constants;
    int far_label, constants_label, constants_size;
    registers held;
    int64_t cost;
} coder;

// One instruction. It is a macro so that the beam search formats nothing.
#define EMIT(code, ...)                                                                                      \
    do {                                                                                                     \
        (code)->cost += INSTRUCTION;                                                                         \
        if ((code)->draft)                                                                                   \
            bs_m68_say((code)->draft, __VA_ARGS__);                                                          \
    } while (0)

// ---- Loading the registers for one shape ----

static bool is_tabled(const coder *code, int axis) {
    return code->coding->method >> axis & 1;
}

static bool lacks(const coder *code, const registers *wanted, int number) {
    return wanted->d[number] != UNKNOWN && wanted->d[number] != code->held.d[number];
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

// Loads one coordinate from the table. D0 and the second corner's may come with the first corner's.
static bool look_up(coder *code, int number, int task, int first, int second) {
    static const char *const second_names[] = {"/d3", "/d4"};
    bool has_second = second != UNKNOWN;
    int span = has_second ? second - first : EASY_NO_SECOND;
    int displacement = 0;
    if (code->coding->table && !bs_easy_look_up(code->coding->table, task, first, span, &displacement))
        return false;
    if (code->patterns)
        bs_easy_count_pattern(code->patterns, task, span);
    code->cost += (task ? 3 : 1) * (is_usual_span(span) ? USUAL_PATTERN : ODD_PATTERN);
    // A displacement of 0 prints as nothing, so that both assemblers leave it out.
    EMIT(code, " %s.w %.0d(a%d),%sd%d%s", task || has_second ? "movem" : "move", displacement, number % 2,
         task ? "d0/" : "", number + 1, has_second ? second_names[number % 2] : "");
    if (task)
        code->held.task = task;
    code->held.d[number] = first;
    if (has_second)
        code->held.d[number + SECOND] = second;
    return true;
}

static void add_to(coder *code, int number, int value) {
    int step = value - code->held.d[number];
    EMIT(code, " %s%s.w #%d,d%d", step < 0 ? "sub" : "add", abs(step) <= 8 ? "q" : "i", abs(step),
         number + 1);
    code->held.d[number] = value;
}

// Tries the longest pattern first. The table always has a lone coordinate.
static void load_from_table(coder *code, const registers *wanted, int axis) {
    bool lacks_first = lacks(code, wanted, axis);
    bool lacks_second = lacks(code, wanted, axis + SECOND);
    int first = wanted->d[axis];
    int second = lacks_second ? wanted->d[axis + SECOND] : UNKNOWN;
    if (!lacks_first && !lacks_second)
        return;
    if (code->held.task != wanted->task && look_up(code, axis, wanted->task, first, second))
        return;
    if (lacks_first && lacks_second && look_up(code, axis, EASY_NO_TASK, first, second))
        return;
    for (int number = axis; number < COORDINATES; number += SECOND) {
        if (!lacks(code, wanted, number))
            continue;
        if (code->held.d[number] != UNKNOWN)
            add_to(code, number, wanted->d[number]);
        else
            look_up(code, number, EASY_NO_TASK, wanted->d[number], UNKNOWN);
    }
}

static void copy_second_if_right(coder *code, const registers *wanted, int axis) {
    if (code->held.d[axis] != UNKNOWN || wanted->d[axis] != code->held.d[axis + SECOND])
        return;
    EMIT(code, " move.w d%d,d%d", axis + SECOND + 1, axis + 1);
    code->held.d[axis] = wanted->d[axis];
}

// Leaves the first register alone if it is lost and no copy of the second will do.
static void load_by_adding(coder *code, const registers *wanted, int axis) {
    copy_second_if_right(code, wanted, axis);
    if (lacks(code, wanted, axis + SECOND))
        add_to(code, axis + SECOND, wanted->d[axis + SECOND]);
    copy_second_if_right(code, wanted, axis);
    if (code->held.d[axis] != UNKNOWN && lacks(code, wanted, axis))
        add_to(code, axis, wanted->d[axis]);
}

static void load_axis(coder *code, const registers *wanted, int axis) {
    if (is_tabled(code, axis))
        load_from_table(code, wanted, axis);
    else
        load_by_adding(code, wanted, axis);
}

// One instruction loads the task and, for each register that is still lost, its distance from the second.
static void load_task_and_distances(coder *code, const registers *wanted) {
    bs_buffer names = {0};
    bs_buffer values = {0};
    if (code->draft) {
        bs_buffer_printf(&names, "d0");
        bs_buffer_printf(&values, "%d", wanted->task);
        for (int axis = X; axis <= Y; axis++)
            if (code->held.d[axis] == UNKNOWN) {
                bs_buffer_printf(&names, "/d%d", axis + 1);
                bs_buffer_printf(&values, ",%d", wanted->d[axis] - code->held.d[axis + SECOND]);
            }
    }
    load_constants(code, 'w', bs_buffer_text(&names), bs_buffer_text(&values), "");
    bs_buffer_free(&names);
    bs_buffer_free(&values);
}

static void load_the_rest(coder *code, const registers *wanted) {
    registers *held = &code->held;
    if (held->d[X] == UNKNOWN || held->d[Y] == UNKNOWN)
        load_task_and_distances(code, wanted);
    else if (held->task != wanted->task)
        EMIT(code, " moveq #%d,d0", wanted->task);
    held->task = wanted->task;
    for (int axis = X; axis <= Y; axis++)
        if (held->d[axis] == UNKNOWN) {
            EMIT(code, " add.w d%d,d%d", axis + SECOND + 1, axis + 1);
            held->d[axis] = wanted->d[axis];
        }
}

static void draw(coder *code, const registers *wanted, const easy_shape *shape) {
    // The task comes with the first load, and the table holds it most cheaply beside a lone coordinate.
    bool y_first = !lacks(code, wanted, Y + SECOND) && lacks(code, wanted, X + SECOND);
    load_axis(code, wanted, y_first ? Y : X);
    load_axis(code, wanted, y_first ? X : Y);
    load_the_rest(code, wanted);
    bs_box box = shape->box;
    if (easy_is_point(box))
        EMIT(code, " trap #15 ; point %d,%d", box.left, box.top);
    else
        EMIT(code, " trap #15 ; %s %d,%d to %d,%d", easy_is_line(box) ? "line" : "rectangle", box.left,
             box.top, box.right, box.bottom);
}

// ---- The ways to draw a shape ----

typedef struct {
    registers at[MOST_WAYS];
    int count;
} way_list;

// What the second register would best hold for the next shape that has two corners.
static int next_second(const easy_shapes *shapes, size_t index, int axis, int first) {
    for (size_t next = index + 1; next <= index + LOOK_AHEAD && next < shapes->count; next++) {
        bs_box box = shapes->at[next].box;
        if (easy_is_point(box))
            continue;
        int low = axis == X ? box.left : box.top;
        int high = axis == X ? box.right : box.bottom;
        if (low == first)
            return high;
        return high == first ? low : UNKNOWN;
    }
    return UNKNOWN;
}

// For a task that takes D1 and D2 alone, and so leaves D3 and D4 free to be loaded early.
static void add_one_corner_ways(const easy_shapes *shapes, size_t index, int task, int x, int y,
                                way_list *ways) {
    const int early_x[] = {UNKNOWN, next_second(shapes, index, X, x)};
    const int early_y[] = {UNKNOWN, next_second(shapes, index, Y, y)};
    for (int down = 0; down <= (early_y[1] != UNKNOWN); down++)
        for (int across = 0; across <= (early_x[1] != UNKNOWN); across++)
            ways->at[ways->count++] = (registers){.task = task, .d = {x, y, early_x[across], early_y[down]}};
}

static void list_ways(const easy_shapes *shapes, size_t index, const int pen[2], way_list *ways) {
    bs_box box = shapes->at[index].box;
    const int xs[] = {box.left, box.right};
    const int ys[] = {box.top, box.bottom};
    bool point = easy_is_point(box);
    ways->count = 0;
    if (point)
        add_one_corner_ways(shapes, index, EASY_POINT, box.left, box.top, ways);
    for (int down = 0; down <= (box.top != box.bottom); down++)
        for (int across = 0; across <= (box.left != box.right); across++) {
            registers way = {.task = EASY_RECTANGLE, .d = {xs[across], ys[down], xs[!across], ys[!down]}};
            if (!point) // a rectangle of one pixel draws nothing
                ways->at[ways->count++] = way;
            if (!easy_is_line(box))
                continue;
            way.task = EASY_LINE;
            ways->at[ways->count++] = way;
            if (!point && pen[X] == way.d[X] && pen[Y] == way.d[Y])
                add_one_corner_ways(shapes, index, EASY_LINE_TO, xs[!across], ys[!down], ways);
        }
}

// ---- The beam search ----

static bool is_same_state(const state *a, const state *b) {
    return memcmp(&a->held, &b->held, sizeof a->held) == 0 && memcmp(a->pen, b->pen, sizeof a->pen) == 0;
}

// Keeps the cheapest few, in order.
static void offer(state *beam, int *count, const state *tried) {
    int index = 0;
    while (index < *count && !is_same_state(&beam[index], tried))
        index++;
    if (index == *count && *count < BEAM) {
        ++*count;
    } else {
        index = BS_MIN(index, BEAM - 1); // its equal, or else the dearest
        if (beam[index].cost <= tried->cost)
            return;
    }
    for (; index > 0 && beam[index - 1].cost > tried->cost; index--)
        beam[index] = beam[index - 1];
    beam[index] = *tried;
}

static registers held_at_entry(const coder *code) {
    return (registers){
        .task = EASY_NO_TASK,
        .d = {UNKNOWN, UNKNOWN, is_tabled(code, X) ? UNKNOWN : 0, is_tabled(code, Y) ? UNKNOWN : 0}};
}

// A colour passes through D0 and D1.
static void lose_to_colour(registers *held) {
    held->task = UNKNOWN;
    held->d[X] = UNKNOWN;
}

static state state_after(const easy_coding *coding, const state *from, const registers *way,
                         const easy_shape *shape) {
    coder code = {.coding = coding, .held = from->held, .cost = from->cost};
    if (way->task == EASY_LINE) // so that the table seldom needs a line's patterns as well as a rectangle's
        code.cost += USUAL_PATTERN;
    draw(&code, way, shape);
    state next = {.held = code.held, .pen = {UNKNOWN}, .cost = code.cost, .way = *way};
    if (way->task == EASY_LINE || way->task == EASY_LINE_TO)
        memcpy(next.pen, &code.held.d[way->task == EASY_LINE ? SECOND : 0], sizeof next.pen);
    return next;
}

// Fills the beam that follows `parents` with the states after one more shape, and gives how many there are.
static int extend_beam(const easy_coding *coding, size_t index, bool recolours, state *parents, int count) {
    int kept = 0;
    for (int parent = 0; parent < count; parent++) {
        state from = parents[parent];
        if (recolours) {
            lose_to_colour(&from.held);
            from.pen[X] = UNKNOWN;
        }
        way_list ways;
        list_ways(coding->shapes, index, from.pen, &ways);
        for (int i = 0; i < ways.count; i++) {
            state tried = state_after(coding, &from, &ways.at[i], &coding->shapes->at[index]);
            tried.parent = parent;
            offer(parents + BEAM, &kept, &tried);
        }
    }
    return kept;
}

// The registers that each shape is best drawn with.
static registers *choose_ways(const easy_coding *coding) {
    const easy_shapes *shapes = coding->shapes;
    state *beams = bs_alloc((shapes->count + 1) * BEAM, sizeof(state));
    beams->held = held_at_entry(&(coder){.coding = coding});
    easy_estimate colours = easy_estimate_at_entry(coding->method);
    int count = 1;
    for (size_t index = 0; index < shapes->count; index++) {
        bool recolours = easy_change_colours(&colours, &shapes->at[index]) > 0;
        count = extend_beam(coding, index, recolours, &beams[index * BEAM], count);
    }
    registers *chosen = bs_alloc(shapes->count + 1, sizeof *chosen);
    int best = 0;
    for (size_t index = shapes->count; index > 0; index--) {
        const state *reached = &beams[index * BEAM + (size_t)best];
        chosen[index - 1] = reached->way;
        best = reached->parent;
    }
    free(beams);
    return chosen;
}

// ---- The whole routine ----

// Points A0 and A1 at the rows for x and y, unless the table does not reach that far.
static void find_rows(coder *code) {
    const easy_table *table = code->coding->table;
    int pitch = table ? easy_table_pitch(table) : 0;
    int last = table ? table->last_position : 0;
    bool both = code->coding->method == EASY_TABLED;
    for (int axis = X; axis <= Y; axis++) {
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
static void set_colour(coder *code, int task, int32_t colour, bool first) {
    const easy_table *table = code->coding->table;
    bs_buffer names = {0};
    bs_buffer values = {0};
    bs_buffer_printf(&names, "d0/d1");
    bs_buffer_printf(&values, "%d,$%06X", task, easy_colour(code->coding->art, colour));
    for (int axis = X; axis <= Y && first && table; axis++)
        if (is_tabled(code, axis)) {
            bs_buffer_printf(&names, "/a%d", axis);
            bs_buffer_printf(&values, ",@%d+%d", table->label, easy_table_base(table));
        }
    load_constants(code, 'l', bs_buffer_text(&names), bs_buffer_text(&values),
                   task == EASY_SET_PEN ? " ; the pen" : " ; the fill");
    if (first)
        find_rows(code);
    EMIT(code, " trap #15");
    lose_to_colour(&code->held);
    bs_buffer_free(&names);
    bs_buffer_free(&values);
}

static void write_shapes(coder *code) {
    const easy_coding *coding = code->coding;
    registers *chosen = choose_ways(coding);
    code->held = held_at_entry(code);
    easy_estimate colours = easy_estimate_at_entry(coding->method);
    for (size_t index = 0; index < coding->shapes->count; index++) {
        const easy_shape *shape = &coding->shapes->at[index];
        bool new_pen = shape->pen != colours.pen;
        bool new_fill = easy_changes_fill(shape, colours.fill);
        easy_change_colours(&colours, shape);
        if (new_pen)
            set_colour(code, EASY_SET_PEN, shape->pen, index == 0);
        if (new_fill && new_pen && shape->fill == shape->pen) {
            EMIT(code, " moveq #%d,d0 ; and the fill", EASY_SET_FILL);
            EMIT(code, " trap #15");
        } else if (new_fill) {
            set_colour(code, EASY_SET_FILL, shape->fill, false);
        }
        draw(code, &chosen[index], shape);
    }
    free(chosen);
}

int64_t bs_easy_count_code(const easy_coding *coding) {
    coder code = {.coding = coding, .patterns = coding->patterns};
    write_shapes(&code);
    return code.cost / INSTRUCTION + 1;
}

void bs_easy_write_code(const easy_coding *coding, const char *name, const char *stem, bs_m68_draft *draft) {
    coder code = {.coding = coding, .draft = draft};
    code.constants_label = bs_m68_new_labels(draft, 1);
    code.far_label = bs_m68_new_labels(draft, 1);
    int list = bs_m68_new_labels(draft, 1);
    if (coding->method != EASY_ADDED)
        bs_m68_say(draft, "@%d lea [@%d],a0 ; beyond the table's reach\n jmp [%s_%s]", code.far_label, list,
                   stem, coding->method == EASY_TABLED ? "far" : "walk");
    bs_easy_enter(draft, name, true);
    write_shapes(&code);
    bs_easy_leave(draft);
    bs_buffer_printf(&draft->text, "@%d\n%s", code.constants_label, bs_buffer_text(&code.constants));
    bs_buffer_free(&code.constants);
    if (coding->method == EASY_ADDED)
        return;
    bs_m68_say(draft, "@%d", list);
    bs_easy_write_list(coding->art, coding->shapes, draft);
}
