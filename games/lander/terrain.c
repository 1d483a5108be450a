// Terrains are BMP files beside the game. The top left pixel's colour is sky, and all else is ground.
#include "lander.h"

#include "easy68k/frame.h"

enum { FILE_STATUS = 59, NO_SUCH_FILE = 2 };

kit_tiles *ground;

const char *terrain_file(int number) {
    static char name[] = "terrain1.bmp";
    name[sizeof "terrain" - 1] = (char)('0' + number);
    return name;
}

int last_terrain(void) {
    int last = OWN_TERRAINS;
    while (last < MOST_TERRAINS &&
           (uint16_t)kit_task(FILE_STATUS, 0, 0, terrain_file(last + 1)).d0 != NO_SUCH_FILE)
        last++;
    return last;
}

// It is enlarged by the largest whole factor that fits, and centred at the bottom of the screen.
static const char *cut_terrain(kit_picture *picture) {
    int16_t width = (int16_t)picture->bmp.width, height = (int16_t)picture->bmp.height;
    int16_t scale = kit_lesser((int16_t)(KIT_WIDTH / width), (int16_t)(KIT_HEIGHT / height));
    if (!scale)
        return "it must be at most 640 x 480 pixels";
    int16_t rows =
        kit_lesser(height, (int16_t)((KIT_HEIGHT - SKY_TOP) / scale)); // the rest is behind the panel
    picture->transparent = kit_picture_colour(picture, 0, 0);
    ground = kit_cut_tiles(picture, kit_box_at(0, height - rows, width, rows), scale,
                           (int16_t)((KIT_WIDTH - width * scale) / 2), (int16_t)(KIT_HEIGHT - rows * scale));
    return ground ? NULL : "it is too detailed for the memory";
}

const char *load_terrain(int number) {
    static kit_picture picture;
    const char *problem = kit_open_picture(&picture, terrain_file(number));
    if (problem)
        return problem;
    problem = cut_terrain(&picture);
    kit_close_picture(&picture);
    return problem;
}

void free_terrain(void) {
    kit_free(&kit_memory, ground);
    ground = NULL;
}
