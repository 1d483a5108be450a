// What camera.c asks of scene.c. A game needs none of it.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "camera.h"

extern kit_box kit_view;
extern const kit_scenery *kit_view_map; // that it shows, or NULL
extern bool kit_view_is_new;            // it has yet to be shown

// Starts a scene, as kit_new_scene does, whose sprites are clipped to `box`. Unless `map` is NULL, the box
// shows that and not the backdrop.
void kit_new_view(kit_box box, const kit_scenery *map);

// The map has begun to scroll or to draw, and the next picture must finish that.
void kit_map_update_begun(void);
