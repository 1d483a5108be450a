// The panel under the view. A letter costs 0.1 ms to draw, so each pass changes only a few: the score rolls
// up, the gauges creep, and a message is typed.
#include "skimmer.h"

#include <string.h>

// In letters of 8 pixels, and rows.
enum { SCORE_AT = 1, MESSAGE_AT = 9, GAUGE_AT = 14, BEST_AT = 33, PANEL_TOP = 176, UPPER = 180, LOWER = 190 };
enum { MESSAGE_LENGTH = 22, MESSAGE_FRAMES = 200, LOW_GAUGE = 8, MOST_SHIPS = 6 };
enum { EXTRA_SHIP_SCORE = 1500, MOST_SCORE = 60000U }; // in tens

#define PRINT(printer, letter, row, text) kit_print(printer, (byte)((letter) << 2), row, text)

unsigned score;

static unsigned shown_score, next_extra_ship;
static char digits[SCORE_DIGITS + 1], letter[2];
static byte shown_fuel, shown_ships, shown_boss, has_boss_gauge, turn;

static const char *message;
static byte message_start, typed_to, message_time;

// By subtracting, since cc65 is slow to divide.
void write_score(unsigned tens, char *text) {
    static const unsigned worths[SCORE_DIGITS - 1] = {10000, 1000, 100, 10, 1};
    unsigned worth;
    byte place, digit;
    for (place = 0; place != SCORE_DIGITS - 1; ++place) {
        worth = worths[place];
        for (digit = '0'; tens >= worth; tens -= worth)
            ++digit;
        text[place] = (char)digit;
    }
    text[place] = '0';
}

void add_score(unsigned tens) {
    if (score < MOST_SCORE)
        score += tens;
    if (score < next_extra_ship)
        return;
    next_extra_ship += EXTRA_SHIP_SCORE;
    if (ships && ships < MOST_SHIPS) {
        ++ships;
        kit_play(PRIZE_CHANNEL, sound_extra);
    }
}

void say(const char *text) {
    message = text;
    message_start = (byte)(MESSAGE_LENGTH - strlen(text)) >> 1;
    typed_to = has_boss_gauge = 0;
    message_time = *text ? MESSAGE_FRAMES : 0;
}

void show_boss_gauge(void) {
    say("BOSS ________________");
    message_time = shown_boss = 0;
    has_boss_gauge = 1;
}

void draw_panel(void) {
    static char label[] = "ZONE 1";
    kit_print(PANEL, 0, PANEL_TOP, "");
    write_score(best_score(), digits);
    PRINT(WHITE_TEXT, BEST_AT, UPPER, digits);
    write_score(shown_score = score, digits);
    PRINT(GOLD_TEXT, SCORE_AT, UPPER, digits);
    label[5] = (char)('1' + zone);
    PRINT(GOLD_TEXT, BEST_AT, LOWER, zone == HOMEWARD ? " HOME" : label);
    PRINT(GOLD_TEXT, MESSAGE_AT, LOWER, "FUEL ((((");
    PRINT(WHITE_TEXT, GAUGE_AT + LOW_GAUGE / 2, LOWER, "((((((((((((");
    shown_fuel = FULL_TANK;
    shown_ships = 0;
    if (!score)
        next_extra_ship = EXTRA_SHIP_SCORE;
}

static void roll_score(void) {
    unsigned owed = score - shown_score;
    byte place = owed >= 100 ? SCORE_DIGITS - 4 : owed >= 10 ? SCORE_DIGITS - 3 : SCORE_DIGITS - 2;
    shown_score += owed >= 100 ? 100 : owed >= 10 ? 10 : 1;
    for (; ++digits[place] > '9'; --place)
        digits[place] = '0';
    PRINT(GOLD_TEXT, SCORE_AT + place, UPPER, digits + place);
}

// Moves a gauge half a letter toward the value, and gives what it then shows.
static byte step_gauge(byte shown, byte value, byte row) {
    byte at;
    if (shown < value) {
        at = shown++;
        letter[0] = at & 1 ? '(' : ')';
    } else {
        at = --shown;
        letter[0] = at & 1 ? ')' : '_';
    }
    PRINT(row == UPPER || at < LOW_GAUGE ? GOLD_TEXT : WHITE_TEXT, GAUGE_AT + (at >> 1), row, letter);
    return shown;
}

static void step_ships(void) {
    if (shown_ships < ships)
        PRINT(WHITE_TEXT, SCORE_AT + shown_ships++, LOWER, "*");
    else
        PRINT(WHITE_TEXT, SCORE_AT + --shown_ships, LOWER, " ");
}

static void type_letter(void) {
    letter[0] = typed_to >= message_start && *message ? *message++ : ' ';
    PRINT(WHITE_TEXT, MESSAGE_AT + typed_to, UPPER, letter);
    ++typed_to;
}

void update_panel(void) {
    if (message_time && !is_paused) {
        message_time -= pace;
        if (!message_time)
            say("");
    }
    turn ^= 1;
    if (turn && shown_score != score) {
        roll_score();
    } else if (typed_to != MESSAGE_LENGTH) {
        type_letter();
    } else if (shown_fuel != fuel) {
        shown_fuel = step_gauge(shown_fuel, fuel, LOWER);
    } else if (shown_ships != ships) {
        step_ships();
    } else if (has_boss_gauge) {
        if (shown_boss != boss_gauge)
            shown_boss = step_gauge(shown_boss, boss_gauge, UPPER);
    }
    if (pace == 2 && typed_to != MESSAGE_LENGTH)
        type_letter();
}
