#include "report/run.h"

#include "base/text.h"
#include "machines/describe.h"
#include "machines/expression.h"
#include "report/json.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_VALUES = 1 << 16 };

static double mean_work(const bs_statistics *statistics) {
    return statistics->passes ? statistics->total_work / (double)statistics->passes : 0;
}

// A game may change its rate, so this is the budget of the pass with the most work.
static double worst_budget(const bs_machine *machine) {
    double refreshes = machine->statistics.worst_refreshes;
    return refreshes > 0 ? bs_budget(machine, refreshes) : machine->budget;
}

void bs_report_run(const bs_machine *machine, bs_buffer *out) {
    const bs_statistics *run = &machine->statistics;
    bs_buffer_printf(out,
                     "%" PRIu64 " frames. Work in %s: mean %.0f, most %.0f (frame %" PRIu64
                     "), of %.0f. Late %" PRIu64,
                     run->frames, machine->type->unit, mean_work(run), run->most_work, run->worst_frame,
                     worst_budget(machine), run->late_frames);
    if (machine->type->has_beam)
        bs_buffer_printf(out, ", torn %" PRIu64 ", flickered %" PRIu64, run->torn_frames,
                         run->flickered_frames);
    if (machine->type->has_rules)
        bs_buffer_printf(out, ", rules broken %" PRIu64, run->rule_violations);
    bs_buffer_printf(out, ".\n");
}

// ---- The state at the end ----

typedef struct {
    uint32_t address, count;
    int size;
} shown_memory;

// "PLACE" or "PLACE:COUNT". With no count, a label's whole extent is shown.
static bool read_shown_memory(const bs_machine *machine, const char *text, shown_memory *shown,
                              bs_diagnostics *diagnostics) {
    const char *colon = strchr(text, ':');
    char *where = bs_format("%.*s", (int)strcspn(text, ":"), text);
    bs_value_of place;
    bool good = bs_evaluate_place(machine, where, &place, diagnostics);
    free(where);
    if (!good)
        return false;
    int64_t count = BS_MIN(BS_MAX(place.extent / (uint32_t)place.size, 1), MOST_VALUES);
    if (colon && (!bs_parse_number(colon + 1, &count) || count < 1 || count > MOST_VALUES))
        return bs_bad_usage(diagnostics, "--memory %s: the count after the colon is from 1 to %d.", text,
                            MOST_VALUES);
    *shown = (shown_memory){.address = place.address, .count = (uint32_t)count, .size = place.size};
    return true;
}

bool bs_check_shown_memory(const bs_machine *machine, const bs_settings *settings,
                           bs_diagnostics *diagnostics) {
    bs_strings asked = bs_setting_values(settings, "memory");
    bool good = true;
    BS_EACH(char *, text, asked)
        good = good && read_shown_memory(machine, *text, &(shown_memory){0}, diagnostics);
    bs_strings_free(&asked);
    return good;
}

void bs_report_final_state(const bs_machine *machine, const bs_settings *settings, bs_buffer *out) {
    if (bs_setting(settings, "registers")) {
        bs_add_register_table(machine, out);
        bs_buffer_printf(out, "%" PRIu64 " instructions, %" PRIu64 " cycles\n", machine->instructions,
                         bs_cycles(machine));
    }
    bs_strings asked = bs_setting_values(settings, "memory");
    BS_EACH(char *, text, asked) {
        shown_memory shown;
        bs_diagnostics attempt = {0};
        if (read_shown_memory(machine, *text, &shown, &attempt))
            bs_add_memory(machine, shown.address, shown.size, shown.count, out);
        else
            bs_buffer_printf(out, "%s\n", attempt.error);
        bs_diagnostics_free(&attempt);
    }
    bs_strings_free(&asked);
}

// ---- JSON ----

static void add_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *stop_json(const bs_run_end *end) {
    const bs_machine *machine = end->machine;
    const bs_line_table *source = &machine->symbols.source;
    const bs_line *line = bs_line_at(source, machine->instruction);
    return json_pack("{ss sI so? so? so*}", "reason", end->reason, "address",
                     (json_int_t)machine->instruction, "source",
                     line ? bs_json_text(source->files.at[line->file]) : NULL, "line",
                     line ? json_integer(line->line) : NULL, "message",
                     bs_has_faulted(machine) ? bs_json_text(machine->fault) : NULL);
}

static json_t *registers_json(const bs_machine *machine) {
    json_t *registers = json_object();
    for (int i = 0; machine->type->registers[i].name; i++) {
        char *name = bs_format("%s", machine->type->registers[i].name);
        for (char *letter = name; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        add_count(registers, name, machine->type->get_register(machine, i));
        free(name);
    }
    return registers;
}

static json_t *memory_json(const bs_machine *machine, const bs_settings *settings) {
    json_t *places = json_array();
    bs_strings asked = bs_setting_values(settings, "memory");
    BS_EACH(char *, text, asked) {
        shown_memory shown;
        bs_diagnostics attempt = {0};
        bool known = read_shown_memory(machine, *text, &shown, &attempt);
        bs_diagnostics_free(&attempt);
        if (!known)
            continue;
        json_t *values = json_array();
        for (uint32_t i = 0; i < shown.count; i++)
            json_array_append_new(
                values, json_integer(bs_peek(machine, shown.address + i * (uint32_t)shown.size, shown.size)));
        json_array_append_new(places,
                              json_pack("{so sI si so}", "name", bs_json_text(*text), "address",
                                        (json_int_t)shown.address, "size", shown.size, "values", values));
    }
    bs_strings_free(&asked);
    return places;
}

void bs_report_run_json(const bs_run_end *end, bs_buffer *out) {
    const bs_machine *machine = end->machine;
    const bs_statistics *run = &machine->statistics;
    json_t *report =
        json_pack("{ss sI ss so s{so so sI}}", "machine", machine->type->name, "frames",
                  (json_int_t)run->frames, "unit", machine->type->unit, "budget",
                  bs_json_figure(worst_budget(machine)), "work", "mean", bs_json_figure(mean_work(run)),
                  "max", bs_json_figure(run->most_work), "max_frame", (json_int_t)run->worst_frame);
    json_object_set_new(json_object_get(report, "work"), "max_share",
                        bs_json_figure(100 * run->most_load / bs_budget(machine, 1)));
    add_count(report, "loading_frames", run->loading_frames);
    add_count(report, "late_frames", run->late_frames);
    if (machine->type->has_beam) {
        add_count(report, "torn_frames", run->torn_frames);
        add_count(report, "flickered_frames", run->flickered_frames);
    }
    if (machine->type->has_rules)
        add_count(report, "rule_violations", run->rule_violations);
    add_count(report, "instructions", machine->instructions);
    add_count(report, "cycles", bs_cycles(machine));
    json_object_set_new(report, "stop", stop_json(end));
    json_object_set_new(report, "registers", registers_json(machine));
    json_object_set_new(report, "memory", memory_json(machine, end->settings));
    json_object_set_new(report, "output", bs_json_guest_text(end->output->data, end->output->size));
    bs_json_finish(report, out);
}
