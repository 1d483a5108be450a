// The score, and the bar above the field.
#include "rocks.h"

#include <string.h>

enum { BAR_ROW = 1, SCORE_COLUMN = 2, SHIPS_COLUMN = 140, MOST_SHIPS = 6, MESSAGE_WIDTH = 12 };
enum { GLYPH_BYTES = 3 };

// Kept as the digits that are shown, since dividing by ten is slow.
char score[SCORE_DIGITS + 1];

void reset_score(void) {
    memset(score, '0', SCORE_DIGITS);
}

void print_centred(unsigned char printer, unsigned char row, const char *text) {
    kit_print(printer, (unsigned char)(80 - (strlen(text) * GLYPH_BYTES >> 1)), row, text);
}

// "^" is a ship in the font.
void show_ships(void) {
    static const char row[] = "      ^^^^^^";
    static char shown[MOST_SHIPS + 1];
    memcpy(shown, row + ships, MOST_SHIPS);
    kit_print(BLUE_TEXT, SHIPS_COLUMN, BAR_ROW, shown);
}

// There is an extra ship every 5,000. Only the digits that change are printed.
void award(unsigned char digit, unsigned char place) {
    static char changed[SCORE_DIGITS + 1];
    unsigned char count = 1;
    char thousands = score[THOUSANDS];
    for (score[place] += digit; score[place] > '9' && place; ++count) {
        score[place] -= 10;
        ++score[--place];
    }
    memcpy(changed, score + place, count);
    changed[count] = 0;
    kit_print(WHITE_TEXT, SCORE_COLUMN + place * GLYPH_BYTES, BAR_ROW, changed);
    if (score[THOUSANDS] != thousands && (thousands == '4' || thousands == '9') && ships < MOST_SHIPS) {
        ++ships;
        show_ships();
        play_sound(JINGLE_CHANNEL, sound_extra_ship);
    }
}

void show_message(const char *message) {
    static char padded[MESSAGE_WIDTH + 1];
    char *place = padded + ((MESSAGE_WIDTH - strlen(message)) >> 1);
    memset(padded, ' ', MESSAGE_WIDTH);
    while (*message)
        *place++ = *message++;
    print_centred(GOLD_TEXT, BAR_ROW, padded);
}

void show_wave(void) {
    static char classic[] = "WAVE 1 OF 8", storm[] = "STORM 1 OF 3";
    classic[5] = storm[6] = DIGIT(wave);
    show_message(game_mode == DEMONSTRATION ? "PRESS RETURN" : game_mode == STORM ? storm : classic);
}

void show_status(void) {
    kit_print(RULE, 0, KIT_FIELD_TOP - 2, "");
    kit_print(WHITE_TEXT, SCORE_COLUMN, BAR_ROW, score);
    show_ships();
}
