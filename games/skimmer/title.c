// The title: a chase across the picture, over pages of text that take turns.
#include "skimmer.h"

#include <string.h>

KIT_SCENE_SPRITE(craft);
KIT_SCENE_SPRITE(drone);

enum {
    LINE_LETTERS = 38,
    FIRST_ROW = 140,
    ROW_STEP = 10,
    PAGE_FRAMES = 420,
    CHASE_Y = TOP_EDGE + 76,
    DRONES = 3
};

static const char *const help[LINES] = {"RETURN: KEYBOARD    BUTTON: JOYSTICK",
                                        "FLY: < > CONTROL SHIFT, OR ARROWS",
                                        "FIRE: APPLE, SPACE  BOMB: OPTION, TAB",
                                        "HIT THE YELLOW TANKS FOR FUEL",
                                        "P: PAUSE   ESCAPE: GIVE UP",
                                        "2 OR 3: START IN THAT ZONE"};

// Centred, and over whatever was there.
void print_line(byte line, byte printer, const char *text) {
    static char padded[LINE_LETTERS + 1];
    byte from, to = (byte)(LINE_LETTERS - strlen(text)) >> 1;
    char letter;
    memset(padded, ' ', LINE_LETTERS);
    for (from = 0; (letter = text[from]) != 0; ++from, ++to)
        padded[to] = letter;
    kit_print(printer, 4, FIRST_ROW + line * ROW_STEP, padded);
}

void animate_title(void) {
    static byte lead;
    byte i, x;
    ++ticks;
    ++lead;
    for (i = 0; i != DRONES; ++i) {
        x = lead + 40 + 12 * i;
        SHOW(&drone_sprite, ticks >> 2 & 3, x, CHASE_Y + (wave[x >> 1 & 63] >> 1));
    }
    i = lead >> 1 & 63;
    SHOW(&craft_sprite,
         (IS_WITHIN(i, 22, 20)   ? 2
          : IS_WITHIN(i, 10, 44) ? 0
                                 : 4) +
             (ticks >> 2 & 1),
         lead, CHASE_Y + (wave[i] >> 1));
    next_pass();
}

static void start_title(void) {
    start_title_scene();
    next_pass();
    kit_play(MUSIC_CHANNEL, sound_title);
}

// A line a pass, to stay within the frame.
byte run_title(void) {
    unsigned time;
    byte shows_scores;
    start_title();
    shows_scores = enter_score();
    if (shows_scores)
        start_title(); // it went dark to save
    kit_reads_stick = 0;
    for (time = 0;; ++time) {
        if (time == PAGE_FRAMES) {
            time = 0;
            shows_scores ^= 1;
        }
        if (time < LINES && shows_scores)
            print_score_line((byte)time);
        else if (time < LINES)
            print_line((byte)time, time ? WHITE_TEXT : GOLD_TEXT, help[time]);
        animate_title();
        if (IS_WITHIN(typed, '1', ZONES))
            return typed - '1';
        if (typed == KIT_KEY_RETURN || pressed & FIRE) {
            kit_reads_stick = !typed;
            return CANYON;
        }
    }
}
