#include "report/profile_report.h"

#include "report/callers.h"
#include "report/json.h"
#include "report/page.h"

#include <inttypes.h>

enum { MOST_ROWS = 24, WIDEST_NAME = 40 };

static double share(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

static double worst_budget(const bs_profile *profile) {
    return bs_budget(profile->machine, profile->worst.refreshes);
}

static void add_row(const bs_profile *profile, const bs_profile_row *row, int width, bs_buffer *out) {
    double passes = (double)profile->passes.count;
    bs_buffer_printf(out, "%-*s %6.1f%% %8.1f %8.0f %8.0f %7.2f", width, row->name,
                     share(row->passes.total, profile->total_work), row->passes.total / passes,
                     row->passes.most, row->worst_cost, (double)row->calls.count / passes);
    if (row->calls.count)
        bs_buffer_printf(out, " %7.0f %7.0f %7.0f", row->calls.least,
                         row->calls.total / (double)row->calls.count, row->calls.most);
    bs_buffer_printf(out, "\n");
}

static void add_symbols(const bs_profile *profile, bool every_row, bs_buffer *out) {
    size_t rows = every_row ? profile->rows.count : BS_MIN(profile->rows.count, MOST_ROWS);
    int width = (int)strlen("and 1000 more");
    double rest = 0, rest_of_worst = 0, passes = (double)profile->passes.count;
    for (size_t i = 0; i < rows; i++)
        width = BS_MAX(width, BS_MIN((int)strlen(profile->rows.at[i].name), WIDEST_NAME));
    bs_buffer_printf(out, "%*s %-42s %s\n%-*s %7s %8s %8s %8s %7s %7s %7s %7s\n", width, "",
                     "---------------- a frame -----------------", "------- a call --------", width, "symbol",
                     "share", "mean", "most", "in worst", "calls", "least", "mean", "most");
    for (size_t i = 0; i < profile->rows.count; i++) {
        const bs_profile_row *row = &profile->rows.at[i];
        if (i < rows)
            add_row(profile, row, width, out);
        rest += i < rows ? 0 : row->passes.total;
        rest_of_worst += i < rows ? 0 : row->worst_cost;
    }
    char *more = bs_format("and %zu more", profile->rows.count - rows);
    if (rows < profile->rows.count)
        bs_buffer_printf(out, "%-*s %6.1f%% %8.1f %8s %8.0f  (--verbose lists them; --group joins them)\n",
                         width, more, share(rest, profile->total_work), rest / passes, "", rest_of_worst);
    free(more);
}

void bs_report_profile(const bs_profile *profile, bool every_row, bs_buffer *out) {
    double passes = (double)profile->passes.count;
    if (profile->by_caller)
        bs_report_callers(profile, every_row, out);
    else
        add_symbols(profile, every_row, out);
    bs_buffer_printf(out,
                     "%zu frames of play, in %s: mean %.0f; the worst, frame %" PRIu64
                     ", takes %.0f, %.0f%% of %.0f.\n",
                     profile->passes.count, profile->machine->type->unit, profile->total_work / passes,
                     profile->worst.frame, profile->worst.work,
                     share(profile->worst.work, worst_budget(profile)), worst_budget(profile));
}

static json_t *spread_json(double least, double mean, double most) {
    return json_pack("{so so so}", "min", bs_json_figure(least), "mean", bs_json_figure(mean), "max",
                     bs_json_figure(most));
}

static json_t *row_json(const bs_profile *profile, const bs_profile_row *row) {
    const bs_spread *calls = &row->calls, *passes = &row->passes;
    json_t *object = json_pack("{so sI so so s{so sI}}", "name", bs_json_text(row->name), "calls",
                               (json_int_t)calls->count, "total", bs_json_figure(passes->total), "frame",
                               spread_json(passes->count < profile->passes.count ? 0 : passes->least,
                                           passes->total / (double)profile->passes.count, passes->most),
                               "worst_frame", "cost", bs_json_figure(row->worst_cost), "calls",
                               (json_int_t)row->worst_calls);
    if (calls->count)
        json_object_set_new(object, "call",
                            spread_json(calls->least, calls->total / (double)calls->count, calls->most));
    return object;
}

static json_t *profile_json(const bs_profile *profile) {
    const bs_machine *machine = profile->machine;
    json_t *symbols = json_array();
    json_int_t late = 0;
    BS_EACH(const bs_profile_row, row, profile->rows)
        json_array_append_new(symbols, row_json(profile, row));
    BS_EACH(const bs_loop_pass, pass, profile->passes)
        late += pass->late;
    double most_load = 0;
    BS_EACH(const bs_loop_pass, pass, profile->passes)
        most_load = BS_MAX(most_load, pass->work / pass->refreshes);
    return json_pack("{ss sI sI sI ss so s{so so sI so} sI so so}", "machine", machine->type->name, "frames",
                     (json_int_t)machine->statistics.frames, "first_frame",
                     (json_int_t)profile->passes.at->frame, "passes", (json_int_t)profile->passes.count,
                     "unit", machine->type->unit, "budget", bs_json_figure(worst_budget(profile)), "work",
                     "mean", bs_json_figure(profile->total_work / (double)profile->passes.count), "max",
                     bs_json_figure(profile->worst.work), "max_frame", (json_int_t)profile->worst.frame,
                     "max_share", bs_json_figure(share(most_load, bs_budget(machine, 1))), "late_frames",
                     late, "symbols", symbols, "callers", bs_callers_json(profile));
}

void bs_report_profile_json(const bs_profile *profile, bs_buffer *out) {
    bs_json_finish(profile_json(profile), out);
}

void bs_report_profile_page(const bs_profile *profile, const char *title, bs_buffer *out) {
    json_t *data = profile_json(profile), *passes = json_array();
    BS_EACH(const bs_loop_pass, pass, profile->passes)
        json_array_append_new(
            passes, json_pack("[I o i]", (json_int_t)pass->frame, bs_json_figure(pass->work), pass->late));
    json_object_set_new(data, "costs", passes);
    json_object_set_new(data, "flames", bs_flame_json(profile));
    json_object_set_new(data, "picture", bs_page_picture(&profile->worst_picture));
    bs_write_page(BS_RUN_PAGE, title, data, out);
}
