#include "report/run.h"

#include "report/json.h"

#include <inttypes.h>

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

static void add_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void bs_report_run_json(const bs_machine *machine, bs_buffer *out) {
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
    bs_json_finish(report, out);
}
