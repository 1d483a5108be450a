// The IIGS kit with scenes, which take the place of kit_place and kit_frame. scenes.h declares their calls.
// One assembly file of the game must include scene.inc.
// SPDX-License-Identifier: 0BSD
#ifndef KIT_IIGS_SCENE_H
#define KIT_IIGS_SCENE_H

#include "iigs/kit.h"
#include "scenes.h"

// The macros of the same names in scene.inc define these.
#define KIT_SCENE_SPRITE(name) extern const kit_scene_sprite name##_sprite
#define KIT_SCENE_PICTURE(name) extern const kit_scenery name##_scenery
#define KIT_SCENE_MAP(name) extern const kit_scenery name##_scenery

// From this row of the screen down, that entry of the palette has this colour, 0xRGB. Call it between
// kit_scene_begin and the first show, from the top down, for up to 15 rows besides row 0.
void kit_scene_tint(int row, int entry, unsigned colour);

// Each points to the rest, in another bank.
struct kit_scene_sprite {
    unsigned record;
};
struct kit_scenery {
    unsigned record;
};

// cc65 is slow to push arguments, so this call stores them instead.
extern const kit_scene_sprite *kit_scene_which;
extern int kit_scene_frame, kit_scene_x, kit_scene_y;
#ifdef __CC65__
#pragma zpsym("kit_scene_which")
#pragma zpsym("kit_scene_frame")
#pragma zpsym("kit_scene_x")
#pragma zpsym("kit_scene_y")
#endif
void kit_scene_place_stored(void);
#define kit_scene_place(sprite, frame, x, y)                                                                 \
    (kit_scene_which = (sprite), kit_scene_frame = (frame), kit_scene_x = (x), kit_scene_y = (y),            \
     kit_scene_place_stored())

#endif
