#include "report/levels.h"

#include "report/json.h"
#include "report/page.h"

void bs_report_worst_steps(const bs_result *result, bs_buffer *out) {
    BS_EACH(const bs_level_costs, level, result->levels)
        BS_EACH(const bs_scroll_costs, scroll, level->scrolls)
            if (scroll->steps.count)
                bs_buffer_printf(
                    out, "%s: its row is the mean of a pan. The dearest step took %.0f %s, to %d,%d.\n",
                    scroll->name, scroll->worst.time, level->time_unit, scroll->worst.x, scroll->worst.y);
}

static json_t *scroll_json(const bs_scroll_costs *scroll) {
    return json_pack("{ss si si sI so so s[ii]}", "name", scroll->name, "dx", scroll->dx, "dy", scroll->dy,
                     "steps", (json_int_t)scroll->pan_steps, "mean", bs_json_figure(scroll->mean), "worst",
                     bs_json_figure(scroll->worst.time), "worst_at", scroll->worst.x, scroll->worst.y);
}

// For the page.
static void add_details(const bs_level_costs *level, const bs_scroll_costs *scroll, json_t *object) {
    json_t *changed = json_array(), *costs = json_array();
    for (int i = 0; i < level->columns * level->rows; i++)
        json_array_append_new(changed, json_integer(scroll->changed[i]));
    BS_EACH(const bs_step_cost, step, scroll->steps)
        json_array_append_new(costs, json_pack("[iio]", step->x, step->y, bs_json_figure(step->time)));
    json_object_update_new(object, json_pack("{so so}", "changed", changed, "costs", costs));
}

static json_t *levels_json(const bs_result *result, bool for_page) {
    json_t *levels = json_array();
    BS_EACH(const bs_level_costs, level, result->levels) {
        json_t *scrolls = json_array();
        BS_EACH(const bs_scroll_costs, scroll, level->scrolls) {
            json_t *object = scroll_json(scroll);
            if (for_page)
                add_details(level, scroll, object);
            json_array_append_new(scrolls, object);
        }
        json_t *object =
            json_pack("{ss s[ii] s[ii] s[ii] s[ii] sI sI ss so so}", "name", level->name, "size",
                      level->width, level->height, "view", level->view_width, level->view_height, "cell",
                      level->cell_width, level->cell_height, "grid", level->columns, level->rows, "cells",
                      (json_int_t)level->cells, "patches", (json_int_t)level->patches, "unit",
                      level->time_unit, "draw", bs_json_figure(level->draw_time), "scrolls", scrolls);
        if (for_page)
            json_object_set_new(object, "picture", bs_page_picture(&level->picture));
        json_array_append_new(levels, object);
    }
    return levels;
}

json_t *bs_levels_json(const bs_result *result) {
    return levels_json(result, false);
}

void bs_report_levels_page(const bs_target *target, const bs_result *result, const char *title,
                           bs_buffer *out) {
    json_t *data = json_pack("{ss sI so}", "machine", target->title, "bytes", (json_int_t)result->total_bytes,
                             "maps", levels_json(result, true));
    bs_write_page(BS_MAP_PAGE, title, data, out);
}
