// The GBA's side of ../scenes.h: a camera on a map, or a picture, in mode 3.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "scene.h"
#include "scenes.h"

// How a compiled map's NAME_map begins.
typedef struct {
    int camera_x, camera_y, view_x, view_y, view_width, view_height;
    int last_camera_x, last_camera_y, alignment, scroll_count;
    const struct kit_scroll {
        int dx, dy;
        const void *patches;
    } * scrolls;
} kit_map_state;

struct kit_scenery {
    // A picture has these,
    kit_drawer draw;
    int width, height, origin_x, origin_y;
    // and a map has the rest.
    const kit_map_state *state;
    void (*reset)(void);
    void (*place)(int x, int y);
    void (*draw_begin)(int x, int y);
    void (*scroll_begin)(int number);
    int (*scroll_rows)(int row);
    void (*restore)(int x, int y, int width, int height);
    void (*set_cell)(int column, int row, int cell);
    int (*get_cell)(int column, int row);
    int (*animate)(int ticks);
};

// For art with `clip = yes`.
#define KIT_SCENE_SPRITE(name)                                                                               \
    static const kit_scene_sprite name##_sprite = {KIT_SPRITE(name), KIT_CLIPS(name)}

// For art of one frame, with `screen = kit_canvas`.
#define KIT_SCENE_PICTURE(name)                                                                              \
    static const kit_scenery name##_scenery = {.draw = name##_needs_screen_kit_canvas ? name##_draw : 0,     \
                                               .width = name##_width,                                        \
                                               .height = name##_height,                                      \
                                               .origin_x = name##_origin_x,                                  \
                                               .origin_y = name##_origin_y}

#define KIT_SCENE_MAP(name)                                                                                  \
    static const kit_scenery name##_scenery = {.state = (const kit_map_state *)&name##_map,                  \
                                               .reset = name##_reset,                                        \
                                               .place = name##_place,                                        \
                                               .draw_begin = name##_draw_begin,                              \
                                               .scroll_begin = name##_scroll_begin,                          \
                                               .scroll_rows = name##_scroll_rows,                            \
                                               .restore = name##_restore,                                    \
                                               .set_cell = name##_set_cell,                                  \
                                               .get_cell = name##_get_cell,                                  \
                                               .animate = name##_animate}
