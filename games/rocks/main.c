// The title, its menu, and the round of the attract mode.
#include "rocks.h"

enum { TITLE_FRAMES = 1150, SCORES_FRAMES = 400, MOST_CREDITS = 9 };
enum { LONGEST_TITLE = 4000 }; // the rocks sink a row each lap, and must not reach the menu
enum { SCORES = STORM + 1, CHOICES, NOBODY_CAME = CHOICES };
enum { MENU_ROW = 106, MENU_STEP = 11, PROMPT_ROW = 146, LANE = 74 };

unsigned char credits;

static unsigned char choice;

static void take_coin(void) {
    if (credits < MOST_CREDITS)
        ++credits;
    kit_play(JINGLE_CHANNEL, sound_coin);
}

unsigned char player_stirs(void) {
    if (typed == 'C')
        take_coin();
    return typed || pressed;
}

static void print_menu(void) {
    static const char *const names[CHOICES] = {"EIGHT WAVES", "ROCK STORM", "HIGH SCORES"};
    unsigned char i;
    for (i = 0; i != CHOICES; ++i) {
        kit_print(GOLD_TEXT, 58, MENU_ROW + i * MENU_STEP, i == choice ? ">" : " ");
        kit_print(i == choice ? GOLD_TEXT : WHITE_TEXT, 64, MENU_ROW + i * MENU_STEP, names[i]);
    }
}

static void print_prompt(unsigned char lit) {
    static char count[] = "CREDITS 0";
    count[8] = DIGIT(credits);
    kit_print(BLUE_TEXT, 131, 1, count);
    kit_print(WHITE_TEXT, 47, PROMPT_ROW,
              !lit      ? "                      "
              : credits ? "PRESS RETURN TO START "
                        : "PRESS C TO INSERT COIN");
}

// Rocks drift along a lane that has no text in it, since erasing them would take the text too.
static void fill_lane(void) {
    unsigned char i, slot;
    wave = 0;
    clear_field();
    for (i = 0; i < 7; ++i) {
        slot = FIRST_ROCK + i;
        add_rock(i % 3);
        object_x[slot] = ACROSS(i * 45);
        object_y[slot] = DOWN(i % 3 == LARGE ? LANE : LANE - 6 + (i << 1));
        object_dy[slot] = 0;
        object_dx[slot] = 60 - (i % 3) * 20 + i;
    }
}

static void draw_title(void) {
    kit_blank();
    kit_silence();
    fill_lane();
    kit_print(BLUE_TEXT, 2, 1, "BEST");
    kit_print(WHITE_TEXT, 17, 1, best_score());
    kit_print(LOGO, 20, 16, "");
    print_menu();
    print_prompt(1);
    kit_print(RULE, 0, 164, "");
    print_centred(BLUE_TEXT, 172, "< > TURN    SHIFT THRUST    CONTROL OR SPACE FIRE");
    print_centred(BLUE_TEXT, 184, "DOWN HYPERSPACE    P PAUSE    ESC GIVE UP");
    kit_show();
    kit_play(0, sound_theme);
}

// Return or fire is a coin when there is none, so that a joystick is enough.
static unsigned char run_title(void) {
    unsigned idle, shown = 0;
    unsigned char clock = 0;
    kit_reads_stick = 1;
    draw_title();
    for (idle = 0; idle < TITLE_FRAMES && shown < LONGEST_TITLE; ++idle, ++shown) {
        move_objects();
        next_frame();
        if (player_stirs())
            idle = clock = 0;
        if (pressed & (THRUST | JUMP)) {
            choice = (choice + (pressed & JUMP ? 1 : CHOICES - 1)) % CHOICES;
            kit_play(JINGLE_CHANNEL, sound_tick);
            print_menu();
        } else if (pressed & (FIRE | START)) {
            if (credits || choice == SCORES)
                return choice;
            take_coin();
        }
        if ((clock & 15) == 1) // not in the frame that prints the menu
            print_prompt((clock & 48) != 48);
        ++clock;
    }
    return NOBODY_CAME;
}

int main(void) {
    unsigned char chosen;
    load_scores();
    for (;;) {
        chosen = run_title();
        kit_silence();
        if (chosen == SCORES) {
            show_scores(3 * SCORES_FRAMES);
        } else if (chosen != NOBODY_CAME) {
            --credits;
            // The joystick takes 2 ms a frame to read, so it is read only in a game that its button began.
            kit_reads_stick = kit_held & KIT_BUTTON_0;
            play_game(chosen);
            enter_score();
        } else if (!show_scores(SCORES_FRAMES)) {
            kit_reads_stick = 0;
            play_game(DEMONSTRATION);
        }
    }
    return 0;
}
