#include "report/routines.h"

#include "report/json.h"
#include "report/levels.h"
#include "report/page.h"

enum { MOST_ROWS = 40 };

static void add_row(const bs_target *target, const bs_routine *routine, int name_width, bs_buffer *out) {
    char *cycles = bs_format("%s%ld", routine->approximate ? "~" : "", routine->cycles);
    bs_buffer_printf(out, "%-*s %8s", name_width, routine->name, cycles);
    free(cycles);
    for (int i = 0; i < BS_FIGURES; i++)
        if (target->figures[i].heading)
            bs_buffer_printf(out, " %13.*f", target->figures[i].whole ? 0 : 1, routine->figures[i]);
    bs_buffer_printf(out, routine->same_as ? " %6ld*%7ld" : " %6ld %7ld", routine->bytes, routine->floor);
    if (routine->gain > 0)
        bs_buffer_printf(out, " %6.1fx\n", routine->gain);
    else
        bs_buffer_printf(out, " %7s\n", "-");
}

void bs_report_table(const bs_target *target, const bs_result *result, bool every_row, bs_buffer *out) {
    size_t count = result->routines.count, rows = every_row || count <= MOST_ROWS ? count : MOST_ROWS / 2;
    size_t name_width = strlen("routine");
    int64_t bytes = 0;
    bool shared = false, approximate = false;
    for (size_t i = 0; i < count; i++) {
        const bs_routine *routine = &result->routines.at[i];
        name_width = BS_MAX(name_width, i < rows ? strlen(routine->name) : 0);
        bytes += routine->same_as ? 0 : routine->bytes;
        shared |= routine->same_as && i < rows;
        approximate |= routine->approximate && i < rows;
    }
    bs_buffer_printf(out, "%-*s %8s", (int)name_width, "routine", "cycles");
    for (int i = 0; i < BS_FIGURES; i++)
        if (target->figures[i].heading)
            bs_buffer_printf(out, " %13s", target->figures[i].heading);
    bs_buffer_printf(out, " %6s %7s %7s\n", "bytes", "floor", "gain");
    for (size_t i = 0; i < rows; i++)
        add_row(target, &result->routines.at[i], (int)name_width, out);
    if (rows < count)
        bs_buffer_printf(out, "... and %zu more; --verbose lists them all.\n", count - rows);
    if (approximate)
        bs_buffer_printf(out, "~ in ROM, whose prefetch is only roughly modelled\n");
    if (shared)
        bs_buffer_printf(out, "* shares the code of an earlier routine\n");
    bs_buffer_printf(out, "%zu routine%s proved: %" PRId64 " bytes, %zu with all else. Gain is over %s.\n",
                     count, count == 1 ? "" : "s", bytes, result->total_bytes,
                     result->levels.count ? "drawing the whole view" : target->plain_method);
    bs_report_worst_steps(result, out);
}

static json_t *routine_json(const bs_target *target, const bs_routine *routine) {
    json_t *object =
        json_pack("{ss so si ss si sI sI sI sb}", "name", routine->name, "source",
                  bs_json_text(routine->source), "frame", routine->frame, "kind", routine->kind, "phase",
                  routine->phase, "bytes", (json_int_t)routine->bytes, "cycles", (json_int_t)routine->cycles,
                  "floor", (json_int_t)routine->floor, "verified", routine->verified);
    for (int i = 0; i < BS_FIGURES && target->figures[i].key; i++)
        json_object_set_new(object, target->figures[i].key,
                            target->figures[i].whole ? json_integer((json_int_t)routine->figures[i])
                                                     : bs_json_figure(routine->figures[i]));
    if (routine->gain > 0)
        json_object_set_new(object, "gain", bs_json_figure(routine->gain));
    if (routine->memory)
        json_object_update_new(
            object, json_pack("{ss sb}", "memory", routine->memory, "approximate", routine->approximate));
    if (routine->same_as)
        json_object_set_new(object, "same_as", json_string(routine->same_as));
    return object;
}

static json_t *fast_memory_json(const bs_fast_memory *memory) {
    json_t *claims = json_array();
    BS_EACH(const bs_fast_claim, claim, memory->claims)
        json_array_append_new(
            claims, json_pack("{sI sI}", "bytes", (json_int_t)claim->bytes, "gain", (json_int_t)claim->gain));
    return json_pack("{sI sI so}", "limit", (json_int_t)memory->limit, "used", (json_int_t)memory->used,
                     "claims", claims);
}

void bs_report_json(const bs_target *target, const bs_result *result, bs_buffer *out) {
    json_t *routines = json_array(), *palette = json_array();
    BS_EACH(const bs_routine, routine, result->routines)
        json_array_append_new(routines, routine_json(target, routine));
    BS_EACH(const uint32_t, rgb, result->palette)
        json_array_append_new(palette, json_sprintf("#%06x", *rgb));
    json_t *whole = json_pack("{ss sI so so}", "target", target->name, "bytes",
                              (json_int_t)result->total_bytes, "palette", palette, "routines", routines);
    if (result->fast_memory.claims.count)
        json_object_set_new(whole, "fast_memory", fast_memory_json(&result->fast_memory));
    if (result->levels.count)
        json_object_set_new(whole, "maps", bs_levels_json(result));
    bs_json_finish(whole, out);
}

static json_t *short_figure(float value) {
    return value == (float)(int)value ? json_integer((int)value) : bs_json_figure(value);
}

// Instructions recur, so each is spelt once in `texts`; `places` finds it there.
static void add_trace(const bs_trace *trace, json_t *texts, json_t *places, json_t *routine) {
    json_t *steps = json_array(), *costs = json_array(), *marks = json_array();
    BS_EACH(const bs_step, step, trace->steps) {
        if (!json_object_get(places, step->text)) {
            json_object_set_new_nocheck(places, step->text, json_integer((json_int_t)json_array_size(texts)));
            json_array_append_new(texts, bs_json_text(step->text));
        }
        json_array_append(steps, json_object_get(places, step->text));
        json_array_append_new(costs, short_figure(step->cost));
    }
    BS_EACH(const bs_mark, mark, trace->marks)
        json_array_append_new(marks,
                              json_pack("[i I oooo i]", mark->kind, (json_int_t)mark->step,
                                        short_figure(mark->x), short_figure(mark->y), short_figure(mark->x2),
                                        short_figure(mark->y2), (int)(mark->rgb & BS_RGB)));
    json_object_update_new(routine,
                           json_pack("{s[oooo] so so so so}", "box", short_figure(trace->left),
                                     short_figure(trace->top), short_figure(trace->width),
                                     short_figure(trace->height), "plain", bs_json_figure(trace->plain_cost),
                                     "steps", steps, "costs", costs, "marks", marks));
}

void bs_report_page(const bs_target *target, const bs_result *result, const char *title, bs_buffer *out) {
    if (result->levels.count) {
        bs_report_levels_page(target, result, title, out);
        return;
    }
    json_t *routines = json_array(), *texts = json_array(), *places = json_object();
    for (size_t i = 0; i < result->traces.count; i++) {
        json_t *routine = routine_json(target, &result->routines.at[i]);
        add_trace(&result->traces.at[i], texts, places, routine);
        json_array_append_new(routines, routine);
    }
    json_decref(places);
    bs_write_page(BS_ART_PAGE, title,
                  json_pack("{ss ss ss sI so so}", "machine", target->title, "unit",
                            target->unit ? target->unit : "cycles", "plain_method", target->plain_method,
                            "bytes", (json_int_t)result->total_bytes, "texts", texts, "routines", routines),
                  out);
}

void bs_report_palette(const bs_result *result, bs_buffer *out) {
    BS_EACH(const uint32_t, rgb, result->palette)
        bs_buffer_printf(out, "%06x\n", *rgb);
}
