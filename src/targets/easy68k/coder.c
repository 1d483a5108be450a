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

// How far a routine has got with A0 or A1.
typedef struct {
    bool pending; // it holds a constant, and D3 or D4 the offset of the position's row
    int place;    // in the table, for position 0
} row_pointer;

typedef struct {
    const easy_coding *coding;
    bs_m68_draft *draft; // NULL while choices are only being costed
    easy_demands *demands;
    row_pointer pointers[2];
    int first_places[2]; // the constants that those begin with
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

static bool lacks_any(const coder *code, const registers *wanted, int axis) {
    return lacks(code, wanted, axis) || lacks(code, wanted, axis + SECOND);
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

static void add_offset_to_pointer(coder *code, int axis) {
    EMIT(code, " adda.l d%d,a%d ; the table's row for %c", axis + SECOND + 1, axis, 'x' + axis);
    code->pointers[axis].pending = false;
}

// The pattern that would bring what an axis lacks. It always has the first coordinate.
static easy_pattern pattern_for(const coder *code, const registers *wanted, int axis, int task) {
    bool has_second = lacks(code, wanted, axis + SECOND);
    return (easy_pattern){.task = task,
                          .span = has_second ? wanted->d[axis + SECOND] - wanted->d[axis] : EASY_NO_SECOND,
                          .entry = code->pointers[axis].pending};
}

// The table may have no room for a pattern of longs, so the words that would stand in are noted too.
static void note_pattern(easy_demands *demands, easy_pattern pattern) {
    bs_easy_note_pattern(demands, pattern);
    bool sets_colour = pattern.task == EASY_SET_PEN || pattern.task == EASY_SET_FILL;
    if (pattern.entry || sets_colour)
        bs_easy_note_pattern(
            demands, (easy_pattern){.task = sets_colour ? EASY_NO_TASK : pattern.task, .span = pattern.span});
}

static void emit_load(coder *code, int number, easy_pattern pattern, int displacement) {
    static const char *const second_names[] = {"/d3", "/d4"};
    int axis = number % 2;
    bool has_second = pattern.span != EASY_NO_SECOND;
    const char *before = pattern.has_colour ? "d0/d1/" : pattern.task ? "d0/" : "";
    const char *second = has_second ? second_names[axis] : "";
    const char *comment = pattern.task == EASY_SET_PEN    ? " ; the pen"
                          : pattern.task == EASY_SET_FILL ? " ; the fill"
                                                          : "";
    if (pattern.entry)
        EMIT(code, " movem.l 0(a%d,d%d.l),%sd%d%s/a%d%s", axis, axis + SECOND + 1, before, number + 1, second,
             axis, comment);
    else // A displacement of 0 prints as nothing, so that both assemblers leave it out.
        EMIT(code, " %s.%c %.0d(a%d),%sd%d%s%s", pattern.task || has_second ? "movem" : "move",
             pattern.has_colour ? 'l' : 'w', displacement, axis, before, number + 1, second, comment);
}

// Loads the coordinate `number` with `first`, and whatever else the pattern holds. False if the table lacks
// it.
static bool look_up(coder *code, int number, easy_pattern pattern, int first) {
    int axis = number % 2;
    row_pointer *pointer = &code->pointers[axis];
    easy_place place = {0};
    if (code->coding->table && !bs_easy_look_up(code->coding->table, pattern, first, pointer->place, &place))
        return false;
    if (code->demands)
        note_pattern(code->demands, pattern);
    int size = pattern.has_colour ? 7 : pattern.task ? 3 : 1;
    code->cost += size * (is_usual_span(pattern.span) ? USUAL_PATTERN : ODD_PATTERN);
    emit_load(code, number, pattern, place.pattern - pointer->place);
    if (pattern.entry) {
        code->first_places[axis] = place.pattern;
        *pointer = (row_pointer){.place = place.address};
    }
    if (pattern.task)
        code->held.task = pattern.task;
    code->held.d[number] = first;
    if (pattern.span != EASY_NO_SECOND)
        code->held.d[number + SECOND] = first + pattern.span;
    return true;
}

static void add_to(coder *code, int number, int value) {
    int step = value - code->held.d[number];
    EMIT(code, " %s%s.w #%d,d%d", step < 0 ? "sub" : "add", abs(step) <= 8 ? "q" : "i", abs(step),
         number + 1);
    code->held.d[number] = value;
}

static bool look_up_axis(coder *code, const registers *wanted, int axis) {
    int first = wanted->d[axis];
    if (code->held.task != wanted->task &&
        look_up(code, axis, pattern_for(code, wanted, axis, wanted->task), first))
        return true;
    bool lacks_both = lacks(code, wanted, axis) && lacks(code, wanted, axis + SECOND);
    return (lacks_both || code->pointers[axis].pending) &&
           look_up(code, axis, pattern_for(code, wanted, axis, EASY_NO_TASK), first);
}

// Tries the longest pattern first. The table always has a lone coordinate.
static void load_from_table(coder *code, const registers *wanted, int axis) {
    if (!lacks_any(code, wanted, axis) || look_up_axis(code, wanted, axis))
        return;
    if (code->pointers[axis].pending) {
        add_offset_to_pointer(code, axis);
        if (look_up_axis(code, wanted, axis))
            return;
    }
    for (int number = axis; number < COORDINATES; number += SECOND) {
        if (!lacks(code, wanted, number))
            continue;
        if (code->held.d[number] != UNKNOWN)
            add_to(code, number, wanted->d[number]);
        else
            look_up(code, number, (easy_pattern){.span = EASY_NO_SECOND}, wanted->d[number]);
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

// ---- Colours ----

// Which must be set before a shape.
typedef struct {
    bool pen, fill;
} colour_changes;

// A colour passes through D0 and D1.
static void trap_for_colour(coder *code) {
    EMIT(code, " trap #15");
    code->held.task = UNKNOWN;
    code->held.d[X] = UNKNOWN;
}

// A colour leaves D2 and D4 alone, so the next shape's rows can come with it.
static bool look_up_with_rows(coder *code, const registers *next, int task, int32_t colour) {
    if (!next || !is_tabled(code, Y) || !lacks_any(code, next, Y))
        return false;
    easy_pattern pattern = pattern_for(code, next, Y, task);
    pattern.has_colour = colour != EASY_NO_COLOUR;
    pattern.colour = pattern.has_colour ? easy_colour(code->coding->art, colour) : 0;
    return look_up(code, Y, pattern, next->d[Y]);
}

// `next` is the way of the shape that follows, or NULL.
static void set_colour(coder *code, int task, int32_t colour, const registers *next) {
    if (!look_up_with_rows(code, next, task, colour)) {
        char *values =
            code->draft ? bs_format("%d,$%06X", task, easy_colour(code->coding->art, colour)) : NULL;
        load_constants(code, 'l', "d0/d1", values, task == EASY_SET_PEN ? " ; the pen" : " ; the fill");
        free(values);
    }
    trap_for_colour(code);
}

// The first shape's pen is set as the routine begins.
static void set_colours_and_draw(coder *code, const registers *way, size_t index, colour_changes changes) {
    const easy_shape *shape = &code->coding->shapes->at[index];
    if (changes.pen && index > 0)
        set_colour(code, EASY_SET_PEN, shape->pen, changes.fill ? NULL : way);
    if (changes.pen && changes.fill && shape->fill == shape->pen) { // D1 has it still
        if (!look_up_with_rows(code, way, EASY_SET_FILL, EASY_NO_COLOUR))
            EMIT(code, " moveq #%d,d0 ; and the fill", EASY_SET_FILL);
        trap_for_colour(code);
    } else if (changes.fill) {
        set_colour(code, EASY_SET_FILL, shape->fill, way);
    }
    draw(code, way, shape);
}

static colour_changes *list_colour_changes(const easy_shapes *shapes) {
    colour_changes *changes = bs_alloc(shapes->count + 1, sizeof *changes);
    easy_estimate colours = easy_estimate_at_entry(EASY_ADDED);
    for (size_t i = 0; i < shapes->count; i++) {
        const easy_shape *shape = &shapes->at[i];
        changes[i] = (colour_changes){.pen = shape->pen != colours.pen,
                                      .fill = easy_changes_fill(shape, colours.fill)};
        easy_change_colours(&colours, shape);
    }
    return changes;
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

// A coder for the first shape, or for a later one. Only the first can tell where the pointers will be, so the
// search takes later ones to be at the middle.
static coder new_coder(const easy_coding *coding, bool at_first_shape) {
    coder code = {.coding = coding, .held = {.task = UNKNOWN, .d = {UNKNOWN, UNKNOWN}}};
    for (int axis = X; axis <= Y; axis++) {
        code.held.d[axis + SECOND] = is_tabled(&code, axis) ? UNKNOWN : 0;
        code.first_places[axis] = coding->table ? easy_table_middle(coding->table) : 0;
        code.pointers[axis] =
            (row_pointer){.pending = at_first_shape && !coding->rows_given, .place = code.first_places[axis]};
    }
    return code;
}

static state state_after(const easy_coding *coding, const state *from, const registers *way, size_t index,
                         colour_changes changes) {
    coder code = new_coder(coding, index == 0);
    code.held = from->held;
    code.cost = from->cost;
    if (way->task == EASY_LINE) // so that the table seldom needs a line's patterns as well as a rectangle's
        code.cost += USUAL_PATTERN;
    set_colours_and_draw(&code, way, index, changes);
    state next = {.held = code.held, .pen = {UNKNOWN}, .cost = code.cost, .way = *way};
    if (way->task == EASY_LINE || way->task == EASY_LINE_TO)
        memcpy(next.pen, &code.held.d[way->task == EASY_LINE ? SECOND : 0], sizeof next.pen);
    return next;
}

// Fills the beam that follows `parents` with the states after one more shape, and gives how many there are.
static int extend_beam(const easy_coding *coding, size_t index, colour_changes changes, state *parents,
                       int count) {
    int kept = 0;
    for (int parent = 0; parent < count; parent++) {
        way_list ways;
        // Only a line that was just drawn is trusted to have left the pen at its end.
        const int *pen = changes.pen || changes.fill ? (const int[2]){UNKNOWN, UNKNOWN} : parents[parent].pen;
        list_ways(coding->shapes, index, pen, &ways);
        for (int i = 0; i < ways.count; i++) {
            state tried = state_after(coding, &parents[parent], &ways.at[i], index, changes);
            tried.parent = parent;
            offer(parents + BEAM, &kept, &tried);
        }
    }
    return kept;
}

// The registers that each shape is best drawn with.
static registers *choose_ways(const easy_coding *coding, const colour_changes *changes) {
    const easy_shapes *shapes = coding->shapes;
    state *beams = bs_alloc((shapes->count + 1) * BEAM, sizeof(state));
    *beams = (state){.held = new_coder(coding, true).held, .pen = {UNKNOWN}};
    int count = 1;
    for (size_t index = 0; index < shapes->count; index++)
        count = extend_beam(coding, index, changes[index], &beams[index * BEAM], count);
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

// Turns x and y into the offsets of their rows, unless the table does not reach that far. Both are checked at
// once, by taking them from a limit in D2.
static void find_rows(coder *code) {
    const easy_table *table = code->coding->table;
    bool both = code->coding->method == EASY_TABLED;
    for (int axis = X; axis <= Y; axis++) {
        if (!is_tabled(code, axis))
            continue;
        if (!both) {
            EMIT(code, " cmpi.w #%d,d%d", table ? table->last_position : 0, axis + SECOND + 1);
            EMIT(code, " bhi.s @%d", code->far_label);
        }
        EMIT(code, " mulu.w #%d,d%d ; the offset of the table's row for %c",
             table ? easy_table_pitch(table) : 0, axis + SECOND + 1, 'x' + axis);
    }
    if (both) {
        EMIT(code, " sub.l d3,d2");
        EMIT(code, " sub.l d4,d2");
        EMIT(code, " bmi.s @%d", code->far_label);
    }
}

// The first colour's load brings the limit and the pointers too.
static void add_table_constants(const coder *code, const int places[2], bs_buffer *names, bs_buffer *values) {
    const easy_table *table = code->coding->table;
    if (code->coding->method == EASY_TABLED) {
        bs_buffer_printf(names, "/d2");
        bs_buffer_printf(values, ",%d", table->last_position * easy_table_pitch(table));
    }
    for (int axis = X; axis <= Y; axis++)
        if (is_tabled(code, axis)) {
            bs_buffer_printf(names, "/a%d", axis);
            bs_buffer_printf(values, ",@%d+%d", table->label, places[axis]);
        }
}

static void set_first_pen(coder *code, const registers *way, colour_changes changes) {
    const easy_coding *coding = code->coding;
    bs_buffer names = {0};
    bs_buffer values = {0};
    bs_buffer_printf(&names, "d0/d1");
    bs_buffer_printf(&values, "%d,$%06X", EASY_SET_PEN, easy_colour(coding->art, coding->shapes->at->pen));
    if (!coding->rows_given && coding->table) {
        // The pointers' constants depend on the first shape's loads, so those are rehearsed.
        coder rehearsal = new_coder(coding, true);
        set_colours_and_draw(&rehearsal, way, 0, changes);
        add_table_constants(code, rehearsal.first_places, &names, &values);
    }
    load_constants(code, 'l', bs_buffer_text(&names), bs_buffer_text(&values), " ; the pen");
    if (!coding->rows_given)
        find_rows(code);
    trap_for_colour(code);
    bs_buffer_free(&names);
    bs_buffer_free(&values);
}

static void write_shapes(coder *code) {
    const easy_shapes *shapes = code->coding->shapes;
    colour_changes *changes = list_colour_changes(shapes);
    registers *chosen = choose_ways(code->coding, changes);
    if (shapes->count)
        set_first_pen(code, chosen, *changes);
    for (size_t index = 0; index < shapes->count; index++)
        set_colours_and_draw(code, &chosen[index], index, changes[index]);
    free(chosen);
    free(changes);
}

int64_t bs_easy_count_code(const easy_coding *coding) {
    coder code = new_coder(coding, true);
    code.demands = coding->demands;
    write_shapes(&code);
    return code.cost / INSTRUCTION + 1;
}

void bs_easy_write_code(const easy_coding *coding, const char *label, const char *stem, bs_m68_draft *draft) {
    coder code = new_coder(coding, true);
    code.draft = draft;
    code.constants_label = bs_m68_new_labels(draft, 1);
    code.far_label = bs_m68_new_labels(draft, 1);
    int list = bs_m68_new_labels(draft, 1);
    bool may_be_far = coding->method != EASY_ADDED && !coding->rows_given;
    if (may_be_far)
        bs_m68_say(draft, "@%d lea [@%d],a0 ; beyond the table's reach\n jmp [%s_%s]", code.far_label, list,
                   stem, coding->method == EASY_TABLED ? "far" : "walk");
    if (coding->rows_given) {
        write_shapes(&code);
        bs_m68_say(draft, " rts");
    } else {
        bs_easy_enter(draft, label, true);
        write_shapes(&code);
        bs_easy_leave(draft);
    }
    bs_buffer_printf(&draft->text, "@%d\n%s", code.constants_label, bs_buffer_text(&code.constants));
    bs_buffer_free(&code.constants);
    if (!may_be_far)
        return;
    bs_m68_say(draft, "@%d", list);
    bs_easy_write_list(coding->art, coding->shapes, draft);
}
