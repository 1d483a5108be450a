// The status bar. A level's hint takes its place at first, so that it covers nothing, and rolls away once
// there has been time to read it. The bar is drawn on a picture of its own meanwhile.
#include "text.h"
#include "view.h"

#include "font.h"

enum { LIVES_X = 4, COUNT_WIDTH = 4 * font_width, CARROTS_X = KIT_WIDTH - COUNT_WIDTH - 2 };
enum { GLANCE_FRAMES = 60, FRAMES_A_LETTER = 4 };

static uint16_t bar[BAR_HEIGHT * KIT_WIDTH] KIT_LARGE;
static int rows_shown; // of the bar; the hint has the rest
static int hint_frames_left, lives_shown, carrots_shown;

static void show_part(int x, int width, int top, int bottom) {
    for (int y = top; y < bottom; y++)
        kit_copy_image(x, y, width, 1, &bar[y * KIT_WIDTH + x]);
    kit_backdrop_changed(kit_box_at(x, top, width, bottom - top));
}

// The font has a heart for #, and a carrot for $.
static void draw_count(int x, const char *pattern, int count) {
    bool is_shown = rows_shown == BAR_HEIGHT; // and its own picture is no longer needed
    kit_canvas = is_shown ? kit_backdrop : bar;
    kit_fill(x, 1, COUNT_WIDTH, font_height, INK);
    font_print(x, 1, spell(pattern, count, 0));
    kit_canvas = kit_backdrop;
    if (is_shown)
        kit_backdrop_changed(kit_box_at(x, 1, COUNT_WIDTH, font_height));
    else
        show_part(x, COUNT_WIDTH, 1, rows_shown);
}

void draw_status(void) {
    int carrots = __builtin_popcount(world.unpicked);
    if (progress.lives != lives_shown)
        draw_count(LIVES_X, "# %", progress.lives);
    if (carrots != carrots_shown)
        draw_count(CARROTS_X, "$ %", carrots);
    lives_shown = progress.lives;
    carrots_shown = carrots;
}

void start_status(const char *hint) {
    kit_canvas = bar;
    kit_fill(0, 0, KIT_WIDTH, BAR_HEIGHT, INK);
    draw_text(1, level.name);
    kit_canvas = kit_backdrop;
    rows_shown = *hint ? 0 : BAR_HEIGHT;
    hint_frames_left = GLANCE_FRAMES + FRAMES_A_LETTER * kit_text_length(hint);
    kit_fill(0, 0, KIT_WIDTH, BAR_HEIGHT, INK);
    draw_text(1, hint);
    show_part(0, KIT_WIDTH, 0, rows_shown);
    lives_shown = -1;
    carrots_shown = -1;
    draw_status();
}

void age_hint(void) {
    if (hint_frames_left > 0) {
        hint_frames_left--;
    } else if (rows_shown < BAR_HEIGHT) {
        show_part(0, KIT_WIDTH, rows_shown, rows_shown + 1);
        rows_shown++;
    }
}
