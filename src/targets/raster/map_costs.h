// Where a level is dear: what the machine counted in the proof, kept for the reports.
#pragma once

#include "art/picture.h"

typedef struct {
    int x, y; // the camera after the step
    double time;
} bs_step_cost;

typedef struct {
    const char *name;
    int dx, dy;
    // First the steps of a pan from end to end, or of parts of it, and then some from all over the map.
    BS_VECTOR(bs_step_cost) steps;
    size_t pan_steps;
    double mean;        // of the pan
    bs_step_cost worst; // of them all
    int32_t *changed;   // for a page: the pixels to write at each place
} bs_scroll_costs;

typedef struct {
    const char *name, *time_unit;
    int width, height, view_width, view_height, cell_width, cell_height, columns, rows;
    size_t cells, patches;
    double draw_time;
    BS_VECTOR(bs_scroll_costs) scrolls;
    bs_picture picture; // for a page: the map, made smaller if it is very large
} bs_level_costs;

void bs_level_costs_free(bs_level_costs *costs);
