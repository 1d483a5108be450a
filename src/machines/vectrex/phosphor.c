#include "machines/vectrex/phosphor.h"

#include "machines/vectrex/hardware.h"

#include <math.h>

#define STEPS_A_PIXEL 74.5f // the tube is about 35,750 steps wide
enum { WIDTH = VECTREX_SCREEN_WIDTH, HEIGHT = VECTREX_SCREEN_HEIGHT };
enum { GLOW = 4, FULL = 1024, SHADES = 2 * FULL, AFTERGLOW_SHIFT = 4, FALLOFF_STEPS = 16 };

struct bs_phosphor {
    uint16_t light[WIDTH * HEIGHT];
    uint32_t shades[SHADES];
    float falloff[GLOW * GLOW * FALLOFF_STEPS]; // by the square of the distance
};

bs_phosphor *bs_phosphor_new(void) {
    bs_phosphor *phosphor = bs_alloc(1, sizeof *phosphor);
    for (int i = 0; i < SHADES; i++) {
        // A faint glow is blue, and a strong one white.
        double level = fmin(1, pow((double)i / FULL, 0.75) * 0.9), tint = 0.6 + 0.4 * level;
        phosphor->shades[i] = BS_OPAQUE | (uint32_t)(255 * level * tint) << 16 |
                              (uint32_t)(255 * level * sqrt(tint)) << 8 | (uint32_t)(255 * level);
    }
    for (size_t i = 0; i < BS_COUNT(phosphor->falloff); i++) {
        double square = (double)i / FALLOFF_STEPS, halo = 1 - sqrt(square) / GLOW;
        phosphor->falloff[i] = (float)(0.88 * exp(-square / 0.6) + 0.12 * halo * halo);
    }
    return phosphor;
}

// Where two trails meet the brighter wins, so a line has no beads where the trail was cut.
void bs_phosphor_excite(bs_phosphor *phosphor, const bs_vectrex_trail *trail) {
    float from[2] = {WIDTH / 2.0f + (float)trail->x / STEPS_A_PIXEL,
                     HEIGHT / 2.0f - (float)trail->y / STEPS_A_PIXEL};
    float along[2] = {(float)(trail->x2 - trail->x) / STEPS_A_PIXEL,
                      (float)(trail->y - trail->y2) / STEPS_A_PIXEL};
    float square = along[0] * along[0] + along[1] * along[1], inverse = 1 / (square + 1e-6f);
    float dwell = (float)trail->cycles * VECTREX_UNIT / (STEPS_A_PIXEL * (sqrtf(square) + 2));
    float power = FULL * (float)trail->brightness / 127 * fminf(sqrtf(sqrtf(dwell)), 1.8f);
    // Walk the longer axis, and light a band across it.
    int major = fabsf(along[1]) > fabsf(along[0]), minor = !major;
    const int sizes[2] = {WIDTH, HEIGHT}, strides[2] = {1, WIDTH};
    float slope = square > 0 ? along[minor] / along[major] : 0;
    int band = GLOW + (fabsf(slope) > 0.4f), first = (int)(from[major] + fminf(along[major], 0)) - GLOW,
        last = (int)(from[major] + fmaxf(along[major], 0)) + GLOW;
    for (int i = BS_MAX(first, 0); i <= last && i < sizes[major]; i++) {
        float u = (float)i + 0.5f - from[major];
        int middle = (int)(from[minor] + u * slope);
        for (int j = BS_MAX(middle - band, 0); j <= middle + band && j < sizes[minor]; j++) {
            float v = (float)j + 0.5f - from[minor], share = (u * along[major] + v * along[minor]) * inverse;
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            float du = u - share * along[major], dv = v - share * along[minor], away = du * du + dv * dv;
            if (away >= GLOW * GLOW)
                continue;
            uint16_t *light = &phosphor->light[i * strides[major] + j * strides[minor]],
                     lit = (uint16_t)(power * phosphor->falloff[(int)(away * FALLOFF_STEPS)]);
            *light = BS_MAX(*light, lit);
        }
    }
}

bool bs_trail_lights(const bs_vectrex_trail *trail, int x, int y) {
    double along_x = trail->x2 - trail->x, along_y = trail->y2 - trail->y;
    double to_x = (x + 0.5 - WIDTH / 2.0) * STEPS_A_PIXEL - trail->x,
           to_y = (HEIGHT / 2.0 - y - 0.5) * STEPS_A_PIXEL - trail->y;
    double share =
        fmax(0, fmin(1, (to_x * along_x + to_y * along_y) / (along_x * along_x + along_y * along_y + 1e-6)));
    return hypot(to_x - share * along_x, to_y - share * along_y) <= GLOW / 2.0 * STEPS_A_PIXEL;
}

void bs_phosphor_peek(const bs_phosphor *phosphor, uint32_t *pixels) {
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = phosphor->shades[phosphor->light[i]];
}

void bs_phosphor_show(bs_phosphor *phosphor, bs_picture *screen) {
    bs_phosphor_peek(phosphor, screen->pixels);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        phosphor->light[i] >>= AFTERGLOW_SHIFT;
}

void bs_transfer_phosphor(bs_phosphor *phosphor, bs_snapshot *snapshot) {
    BS_TRANSFER(snapshot, phosphor->light);
}
