#include "player/overlay.h"

#include <stdio.h>

enum { MARGIN = 2, BUDGET_HEIGHT = 32, HEIGHT = 42, LABEL_WIDTH = 18 };

#define GREEN 0xFF44CC66u
#define AMBER 0xFFEEBB33u
#define RED 0xFFFF4444u
#define WHITE 0xFFFFFFFFu

void bs_overlay_add(bs_overlay *overlay, double share) {
    memmove(overlay->shares, overlay->shares + 1, sizeof overlay->shares - sizeof share);
    overlay->shares[BS_OVERLAY_FRAMES - 1] = share;
}

// From the chart's bottom left.
static uint32_t *pixel_at(bs_picture *picture, int x, int up) {
    return &picture->pixels[(picture->height - 1 - MARGIN - up) * picture->width + MARGIN + x];
}

static uint32_t colour_for(double share) {
    return share > 1 ? RED : share > 0.85 ? AMBER : GREEN;
}

// Each octal digit of a glyph is a row of three pixels, the top one first.
static void draw_percent(bs_picture *picture, int up, double share) {
    static const uint16_t glyphs[] = {075557, 026227, 071747, 071717, 055711, 074717,
                                      074757, 071222, 075757, 075717, 051245};
    char digits[16];
    int count = snprintf(digits, sizeof digits, "%d%%", (int)BS_MIN(share * 100 + 0.5, 999));
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < 15; bit++)
            if (glyphs[digits[i] == '%' ? 10 : digits[i] - '0'] >> bit & 1)
                *pixel_at(picture, BS_OVERLAY_FRAMES + LABEL_WIDTH - 4 * (count - i) + 2 - bit % 3,
                          up + bit / 3) = colour_for(share);
}

// Beside the chart: its worst frame above, and its latest below.
void bs_overlay_draw(const bs_overlay *overlay, bs_picture *picture) {
    double worst = 0;
    for (int x = 0; x < BS_OVERLAY_FRAMES + LABEL_WIDTH; x++) {
        double share = x < BS_OVERLAY_FRAMES ? overlay->shares[x] : 0;
        worst = BS_MAX(worst, share);
        for (int up = 0; up < HEIGHT; up++) {
            uint32_t *pixel = pixel_at(picture, x, up), dimmed = 0xFF101020 + (*pixel >> 2 & 0x3F3F3F);
            *pixel = up == BUDGET_HEIGHT && x % 2 ? WHITE
                     : up < share * BUDGET_HEIGHT ? colour_for(share)
                                                  : dimmed;
        }
    }
    draw_percent(picture, BUDGET_HEIGHT - 8, worst);
    draw_percent(picture, 1, overlay->shares[BS_OVERLAY_FRAMES - 1]);
}
