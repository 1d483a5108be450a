// EASy68K's side of ../scenes.h: sprites in front of a map or a picture.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "easy68k/frame.h"
#include "scenes.h"

enum { KIT_MOST_SPRITES = 64 }; // in view at once; any more are left out

struct kit_scene_sprite {
    void (*const *draw)(int x, int y);
    void (*const *clip)(int x, int y, const short box[4]);
    int16_t width, height, origin_x, origin_y;
    void (*uncover)(int x, int y, int frame, int dx, int dy, int to_frame); // or NULL
};

// A compiled map's NAME_map.
typedef struct {
    int16_t view_width, view_height, last_camera_x, last_camera_y, scroll_count;
    struct kit_scroll {
        int16_t dx, dy;
        const void *table;
    } scrolls[];
} kit_map_facts;

struct kit_scenery {
    const kit_map_facts *facts;
    void (*reset)(void);
    void (*place)(int x, int y);
    void (*draw)(int x, int y);
    void (*restore)(int x, int y, int width, int height);
    void (*scroll)(int number);
    void (*animate)(int ticks);
    void (*set_cell)(int column, int row, int cell); // these two are NULL for a picture
    int (*get_cell)(int column, int row);
};

#define KIT_SPRITE_FIELDS(name)                                                                              \
    .draw = name##_draw_table, .clip = name##_clip_table, .width = name##_width, .height = name##_height,    \
    .origin_x = name##_origin_x, .origin_y = name##_origin_y

#define KIT_SCENERY_FIELDS(name)                                                                             \
    .facts = (const kit_map_facts *)name##_map, .reset = name##_reset, .place = name##_place,                \
    .draw = name##_draw, .restore = name##_restore, .scroll = name##_scroll, .animate = name##_animate

// For art with `clip = yes`.
#define KIT_SCENE_SPRITE(name) static const kit_scene_sprite name##_sprite = {KIT_SPRITE_FIELDS(name)}

// For art that also has `restore = kit_scene_restore` and `move = DX,DY`. While the camera is still, only
// what the sprite uncovers is restored.
#define KIT_SCENE_MOVING_SPRITE(name)                                                                        \
    static const kit_scene_sprite name##_sprite = {KIT_SPRITE_FIELDS(name), .uncover = name##_uncover}

// For art with `map = yes`.
#define KIT_SCENE_PICTURE(name) static const kit_scenery name##_scenery = {KIT_SCENERY_FIELDS(name)}

#define KIT_SCENE_MAP(name)                                                                                  \
    static const kit_scenery name##_scenery = {KIT_SCENERY_FIELDS(name), .set_cell = name##_set_cell,        \
                                               .get_cell = name##_get_cell}

// Draws the scenery in that rectangle of the screen.
void kit_scene_restore(int x, int y, int width, int height);
