#include "screens.h"

#include "fixed.h"
#include "view.h"

enum { LINE = 12, MIDDLE = KIT_WIDTH / 2 };

void draw_title(void) {
    draw_landscape(level.theme);
    draw_logo(8);
    draw_panel(72, 156, 3 * LINE + 6);
    draw_text(77, "Press Start (Enter)");
    draw_text(77 + LINE, spell("< Level % >", progress.level + 1, 0));
    draw_text(77 + 2 * LINE, level.name);
    draw_footer("Arrows run. Up or Space jumps.");
}

// The height of a hop that takes 32 frames, and of the rest after it.
static int hop(int time, int period, int height) {
    return time % period < 32 ? height * kit_sine((uint8_t)(time % period * 4)) / PIXEL : 0;
}

// Hopper chases a carrot, and is chased.
void place_title(int time) {
    int x = time % 352 - 32, height = hop(time, 88, 16);
    place_carrot(x + 28, GROUND_Y - 6, time);
    place_creature(&(creature){HEDGEHOG, (x - 30) * PIXEL, GROUND_Y * PIXEL, .dx = 1}, time);
    place_creature(&(creature){BEETLE, (x - 48) * PIXEL, GROUND_Y * PIXEL, .dx = 1}, time * 2);
    place_creature(&(creature){BEE, (x - 62) * PIXEL,
                               (GROUND_Y - 10) * PIXEL + 3 * kit_sine((uint8_t)(time * 4)), .dx = 1},
                   time);
    hero_pose pose = RUNNING + (unsigned)time / 4 % (JUMPING - RUNNING);
    place_hopper(height ? time % 88 < 16 ? JUMPING : FALLING : pose, false, x, GROUND_Y - height);
}

void draw_game_over(void) {
    draw_landscape(level.theme);
    draw_panel(40, 180, 4 * LINE + 12);
    draw_text(47, "GAME OVER");
    draw_text(51 + LINE, spell("$ % picked", progress.carrots, 0));
    draw_text(51 + 2 * LINE, "Start (Enter): try again");
    draw_text(51 + 3 * LINE, "Select (Backspace): title");
}

void place_game_over(int time) {
    place_hopper(OUCH, false, MIDDLE, GROUND_Y);
    for (int side = -1; side <= 1; side += 2)
        place_creature(&(creature){BEETLE, (MIDDLE + 26 * side) * PIXEL,
                                   (GROUND_Y - hop(time + 24 + 12 * side, 48, 8)) * PIXEL, .dx = -side},
                       time);
}

void draw_victory(void) {
    int seconds = progress.frames / 60;
    draw_landscape(MEADOW);
    draw_panel(24, 180, 5 * LINE + 12);
    draw_text(31, "HOME AT LAST!");
    draw_text(35 + LINE, spell("$ % carrots for the feast", progress.carrots, 0));
    draw_text(35 + 2 * LINE, spell("% min % s", seconds / 60, seconds % 60));
    draw_text(35 + 3 * LINE, progress.lives_lost ? spell("# % lost on the way", progress.lives_lost, 0)
                                                 : "# Not a scratch!");
    draw_text(35 + 4 * LINE, "Press Start (Enter)");
}

// The family dances, and it rains carrots on either side of the panel.
void place_victory(int time) {
    for (int i = 0; i < 6; i++)
        place_carrot(i & 1 ? 8 + 3 * i : KIT_WIDTH - 11 - 3 * i, 14 + ((time + i * 43) & 127), time);
    for (int i = 0; i < 7; i++) {
        int height = hop(time + 7 * i, 49, 22);
        place_hopper(height ? CHEERING : STANDING, i > 3, 48 + 24 * i, GROUND_Y - height);
    }
    if (time % 6 == 0)
        add_puff(SPARKLE, 36 + time * 37 % 168, 106 + time * 11 % 23);
}
