// What the screen must hold as a level's routines are called: a plain compositor, which knows no patches.
#pragma once

#include "targets/raster/map_back_end.h"

typedef struct {
    const bs_level *level;
    const bs_map_screen *screen;
    const uint32_t *colours; // each palette index as the screen holds it
    uint32_t *pixels;        // the whole screen
    uint16_t *grid;
    int64_t ticks; // since the reset
    int camera_x, camera_y;
    bs_box view; // on the screen
} bs_map_oracle;

bs_map_oracle bs_map_oracle_new(const bs_level *level, const bs_map_screen *screen, const uint32_t *colours);
void bs_map_oracle_free(bs_map_oracle *oracle);

// Does what the routine should, and sets the call's `may_touch`. Returns what get_cell should give.
int32_t bs_map_oracle_call(bs_map_oracle *oracle, bs_map_call *call);

// Draws the whole view, as no routine has to.
void bs_map_oracle_draw(bs_map_oracle *oracle);

// How many ticks are left of the step that an animation shows.
int bs_map_oracle_ticks_left(const bs_map_oracle *oracle, const bs_map_animation *animation);
