// The cartridge's side of test_gba_kit.c. The key that is held when it starts chooses a job.
#include "gba/kit.h"
#include "random.h"

// The test makes these.
enum { blot_width = 13, blot_height = 17, blot_origin_x = 0, blot_origin_y = 0, blot_frames = 4 };
extern const kit_drawer blot_draw_table[], blot_clip_table[], blot_restore_table[];
extern const kit_sound sound_tune, sound_beep, sound_bass;

enum { SPRITES = KIT_MOST_SPRITES };

// The sprites of the picture that is being shown, and of the next.
struct {
    int32_t frame, x, y;
} on_screen[SPRITES], coming[SPRITES];

char letters[] = "abcdefgh";

static void crowd(void) {
    static const kit_sprite boxed = {KIT_SPRITE(blot), KIT_CLIPS(blot)},
                            restored = {KIT_SPRITE(blot), KIT_CLIPS(blot), KIT_RESTORES(blot)};
    kit_random dice;
    kit_random_seed(&dice, 1);
    for (int time = 0;; time++) {
        if (time % 10 == 0) {
            kit_new_scene();
            kit_fill(0, 0, KIT_WIDTH, KIT_HEIGHT, KIT_RGB(0, 0, 16));
        }
        for (int i = 0; i < SPRITES; i++) {
            coming[i].frame = kit_random_below(&dice, blot_frames);
            coming[i].x = kit_random_between(&dice, i % 8 ? 0 : -12, i % 8 ? 100 : 239);
            coming[i].y = kit_random_between(&dice, i % 8 ? 0 : -16, i % 8 ? 140 : 159);
            kit_place(i % 3 ? &restored : &boxed, coming[i].frame, coming[i].x, coming[i].y);
        }
        kit_place(&boxed, 0, 200, 80); // one too many
        kit_frame();
        memmove(on_screen, coming, sizeof on_screen);
    }
}

static void rectangles(void) {
    static uint16_t image[6 * 4];
    for (int i = 0; i < 6 * 4; i++)
        image[i] = KIT_RGB(i + 1, 0, 0);
    kit_display.control = KIT_MODE_3;
    kit_fill(-5, -5, 9, 8, KIT_RGB(0, 31, 0));
    kit_fill(237, 157, 9, 8, KIT_RGB(0, 31, 0));
    kit_fill(50, 50, 0, 8, KIT_RGB(0, 31, 0));
    kit_copy_image(20, 10, 6, 4, image);
    kit_copy_image(31, 10, 6, 4, image);
    kit_copy_image(-1, 158, 6, 4, image);
    kit_copy_image(236, -2, 6, 4, image);
    kit_print(100, 100, KIT_RGB(31, 31, 31), "L\n L");
    kit_print(-2, 60, KIT_RGB(31, 31, 31), "L\xE9");
    memmove(letters + 1, letters, 3);
    memmove(letters + 4, letters + 5, 2);
    memset(letters + 7, '!', 1);
    // Video memory would spoil any byte that was stored by itself.
    uint16_t *row = kit_video_memory + 30 * KIT_WIDTH;
    memcpy(row + 1, image, 6 * sizeof *row);
    memmove(row, row + 1, 6 * sizeof *row);
    memmove(row + 2, row, 6 * sizeof *row);
    memset(row, 8, 2 * sizeof *row);
}

// A plays an effect, B pauses the music, and Select stops it.
static void sound(void) {
    kit_music(&sound_tune);
    for (;;) {
        kit_wait_vblank();
        if (kit_input.pressed & KIT_A)
            kit_play(&sound_beep);
        if (kit_input.pressed & KIT_SELECT)
            kit_music(0);
        if (kit_input.pressed & KIT_START)
            kit_music(&sound_bass);
        if ((kit_input.pressed | kit_input.released) & KIT_B)
            kit_pause_music(kit_input.held & KIT_B);
    }
}

// Takes a frame and a half while A is held.
static void flip_pages(void) {
    kit_palette[1] = KIT_RGB(31, 0, 0);
    kit_palette[2] = KIT_RGB(0, 31, 0);
    for (int time = 0;; time++) {
        uint16_t *hidden = kit_flip();
        kit_canvas = hidden;
        kit_fill(0, 0, KIT_WIDTH, KIT_HEIGHT / 2, time % 2 ? 0x101 : 0x202);
        for (int i = 0; i < 13 && kit_input.held & KIT_A; i++)
            kit_fill(0, 0, KIT_WIDTH, KIT_HEIGHT / 2, time % 2 ? 0x101 : 0x202);
    }
}

int main(void) {
    kit_wait_vblank();
    uint16_t key = kit_input.held;
    (key == KIT_LEFT ? crowd : key == KIT_RIGHT ? rectangles : key == KIT_UP ? sound : flip_pages)();
    return 0;
}
