// The cartridge's side of test_gba_scenes.c: a random game on a map or, if A is held at the start, on a
// picture.
#include "gba/kit.h"
#include "random.h"

// The test makes these.
enum { blot_width = 13, blot_height = 17, blot_origin_x = 0, blot_origin_y = 0, blot_frames = 4 };
extern const kit_drawer blot_draw_table[], blot_clip_table[];
#if __has_include("level.h")
#include "level.h"
#include "poster.h"
#include "setup.h"
#else // for the linter
enum { VIEW_LEFT, VIEW_TOP, RATE, LEVEL_COLUMNS, LEVEL_ROWS, LEVEL_VIEW_WIDTH, LEVEL_VIEW_HEIGHT };
extern const kit_scenery level_scenery, poster_scenery;
#undef KIT_SCENE_MAP
#undef KIT_SCENE_PICTURE
#define KIT_SCENE_MAP(name) struct name
#define KIT_SCENE_PICTURE(name) struct name
#endif

enum { SPRITES = 12, CELL = 16 };

KIT_SCENE_SPRITE(blot);
KIT_SCENE_MAP(level);
KIT_SCENE_PICTURE(poster);

// The picture that is being shown, and the next.
struct {
    int32_t number, camera_x, camera_y;
    int32_t from_place, to_place; // of a cell that was copied
    struct {
        int32_t frame, x, y;
    } sprites[SPRITES];
} on_screen, coming;

static kit_random dice;

static void move_camera(void) {
    static int x, y;
    if (coming.number % 8 == 1) {
        x = kit_scene_camera_x + 12 * kit_random_between(&dice, -1, 1);
        y = kit_scene_camera_y + 8 * kit_random_between(&dice, -1, 1);
    }
    if (coming.number % 23 == 1) // no scroll goes so far
        kit_scene_camera(kit_random_between(&dice, -20, 120), kit_random_between(&dice, -20, 60));
    else
        kit_scene_camera_toward(x, y);
    coming.camera_x = kit_scene_camera_x;
    coming.camera_y = kit_scene_camera_y;
}

static void copy_a_cell(void) {
    int from_column = kit_random_below(&dice, LEVEL_COLUMNS), from_row = kit_random_below(&dice, LEVEL_ROWS);
    int column = (kit_scene_camera_x + kit_random_below(&dice, LEVEL_VIEW_WIDTH)) / CELL;
    int row = (kit_scene_camera_y + kit_random_below(&dice, LEVEL_VIEW_HEIGHT)) / CELL;
    kit_scene_set_cell(column, row, kit_scene_cell(from_column, from_row));
    coming.from_place = from_row * LEVEL_COLUMNS + from_column;
    coming.to_place = row * LEVEL_COLUMNS + column;
}

int main(void) {
    kit_wait_vblank();
    kit_random_seed(&dice, 1);
    kit_scene_rate(RATE);
    kit_scene_begin(kit_input.held & KIT_A ? &poster_scenery : &level_scenery, VIEW_LEFT, VIEW_TOP);
    kit_fill(0, 0, KIT_WIDTH, VIEW_TOP, KIT_RGB(0, 31, 0));
    for (coming.number = 1;; coming.number++) {
        move_camera();
        if (coming.number % 16 == 0)
            copy_a_cell();
        for (int i = 0; i < SPRITES; i++) {
            coming.sprites[i].frame = kit_random_below(&dice, blot_frames);
            coming.sprites[i].x = kit_scene_camera_x + kit_random_between(&dice, -20, LEVEL_VIEW_WIDTH + 4);
            coming.sprites[i].y = kit_scene_camera_y + kit_random_between(&dice, -20, LEVEL_VIEW_HEIGHT + 4);
            kit_scene_place(&blot_sprite, coming.sprites[i].frame, coming.sprites[i].x, coming.sprites[i].y);
        }
        // A pixel of the status bar for each picture. The box reaches into the view, which must not suffer.
        kit_fill(coming.number, 0, 1, 1, KIT_RGB(31, 0, 0));
        kit_backdrop_changed(kit_box_at(coming.number, 0, 1, VIEW_TOP + 3));
        kit_scene_show();
        on_screen = coming;
    }
}
