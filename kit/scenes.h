// Scenes: sprites in front of a picture or a scrolling map. These calls are the same on the Apple IIGS,
// the GBA and EASy68K; each of those kits has a header that includes this. docs/scenes.md is the manual.
// It is written in the C that cc65 knows.
// SPDX-License-Identifier: 0BSD
#ifndef KIT_SCENES_H
#define KIT_SCENES_H

// Each kit defines these two types, and three macros that name compiled art, for use outside any function:
//     KIT_SCENE_SPRITE(hero);      gives hero_sprite
//     KIT_SCENE_PICTURE(title);    gives title_scenery
//     KIT_SCENE_MAP(level);        gives level_scenery
typedef struct kit_scene_sprite kit_scene_sprite;
typedef struct kit_scenery kit_scenery;

// Starts a scene, with the camera at 0, 0, no sprites, and every cell as the map's file has it. The view is
// as large as the picture, or as the map's --view, and has its top left corner here on the screen. Sprites
// are clipped to it, and the rest of the screen is the game's, for a status bar.
// The first kit_scene_show draws the whole view, and counts as loading.
void kit_scene_begin(const kit_scenery *scenery, int left, int top);

// Pictures a second, 60 at first. A machine with a beam takes 60 or 30.
void kit_scene_rate(int hertz);

// The point of the map that the next picture has at the view's top left corner. Only read these.
extern int kit_scene_camera_x, kit_scene_camera_y;

// Puts the camera there, or as near as the map's edges and the machine allow. A move that was compiled with
// --scroll is quick; any other draws the whole view again.
void kit_scene_camera(int x, int y);

// Takes the one --scroll step that brings the camera nearest to there, or none if none brings it nearer.
void kit_scene_camera_toward(int x, int y);

// Lists a sprite for the next picture, in front of those listed before, with its origin at this point of
// the map or picture. Move the camera first.
void kit_scene_place(const kit_scene_sprite *sprite, int frame, int x, int y);

// The map's cells, by number. A change shows in the next picture, and lasts until kit_scene_begin.
// Outside the map, reading gives 0 and writing does nothing. Cells that the map animates change by
// themselves.
unsigned kit_scene_cell(int column, int row);
void kit_scene_set_cell(int column, int row, unsigned cell);

// Waits until the next picture is due, shows it, reads the input, and empties the list of sprites.
void kit_scene_show(void);

#endif
