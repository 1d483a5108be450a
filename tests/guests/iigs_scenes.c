// Plays the script that test_iigs_scenes.c writes, in the C that cc65 knows.
#include "iigs_scenes.h"
#include "iigs/scene.h"

extern const int script[];
extern const kit_scene_sprite *const sprites[];
extern const kit_scenery *const sceneries[];
void place_from_assembly(const int *arguments);

unsigned pictures; // shown so far

// Long enough for the beam to show all of the last picture.
static void pause(void) {
    unsigned turns;
    for (turns = 0; turns < 1500; turns++)
        kit_random();
}

int main(void) {
    register const int *at = script;
    for (;; at += ORDER_WORDS)
        switch (at[0]) {
        case BEGIN:
            pause();
            kit_scene_begin(sceneries[at[1]], at[2], at[3]);
            break;
        case RATE: kit_scene_rate(at[1]); break;
        case CAMERA: kit_scene_camera(at[1], at[2]); break;
        case TOWARD: kit_scene_camera_toward(at[1], at[2]); break;
        case PLACE: kit_scene_place(sprites[at[1]], at[2], at[3], at[4]); break;
        case PLACE_BY_CALL: (kit_scene_place)(sprites[at[1]], at[2], at[3], at[4]); break;
        case PLACE_BY_ASSEMBLY: place_from_assembly(at + 1); break;
        case COPY_CELL: kit_scene_set_cell(at[1], at[2], kit_scene_cell(at[3], at[4])); break;
        case PRINT: kit_print(0, (unsigned char)at[2], (unsigned char)at[3], ""); break;
        case TINT: kit_scene_tint(at[1], at[2], (unsigned)at[3]); break;
        case BLANK:
            pause();
            kit_blank();
            break;
        case PAUSE: pause(); break;
        case SHOW:
            kit_scene_show();
            pictures++;
            break;
        default: pause(); return 0;
        }
}
