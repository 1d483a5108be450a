// Characters that walk about in front of a picture, each at its own speed, for parts/iigs_scenes.c.
#include "iigs/scene.h"

KIT_SCENE_SPRITE(walker);
KIT_SCENE_PICTURE(picture);

// In plain.s.
void keep_background(void);
void show_plainly(void);

// The benchmark finds these on the disk by the word, and changes the two bytes after it.
struct {
    char word[8];
    unsigned char count, way;
} setting = {"Setting", 1, 0};
enum { AS_A_SCENE };

// Positions are bytes, which cc65 indexes quickly. So the walkers keep to the middle 272 pixels across.
#define MOST 40
#define LEFT 24
unsigned char x[MOST], y[MOST], frame[MOST];
static unsigned char dx[MOST], dy[MOST], i, ticks;

static void scatter(void) {
    static const unsigned char speeds[] = {256 - 2, 256 - 1, 1, 2};
    for (i = 0; i < MOST; i++) {
        x[i] = 4 + kit_random() % 248;
        y[i] = 4 + kit_random() % 176;
        dx[i] = speeds[kit_random() & 3];
        dy[i] = speeds[kit_random() & 3];
        frame[i] = i & 3;
    }
}

int main(void) {
    static unsigned char place;
    scatter();
    kit_scene_begin(&picture_scenery, 0, 0);
    kit_scene_show();
    if (setting.way != AS_A_SCENE)
        keep_background();
    for (;;) {
        ticks = (ticks + 1) & 7;
        for (i = ticks; i < setting.count; i += 8) {
            place = (frame[i] + 1) & 3;
            frame[i] = place;
        }
        for (i = 0; i < setting.count; i++) {
            place = x[i] + dx[i];
            x[i] = place;
            if (place < 2 || place >= 254)
                dx[i] = -dx[i];
            place = y[i] + dy[i];
            y[i] = place;
            if (place < 2 || place >= 183)
                dy[i] = -dy[i];
            if (setting.way == AS_A_SCENE)
                kit_scene_place(&walker_sprite, frame[i], x[i] + LEFT, place);
        }
        if (setting.way == AS_A_SCENE)
            kit_scene_show();
        else
            show_plainly();
    }
    return 0;
}
