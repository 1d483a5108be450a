// The table of high scores: on the disk, on the screen, and entering a name in it.
#include "rocks.h"

#include <string.h>

enum { PLACES = 8, INITIALS = 3, FORMAT = 1 };
enum { FIRST_ROW = 62, ROW_STEP = 13, RANK_COLUMN = 56, SCORE_COLUMN = 68, NAME_COLUMN = 94 };
enum { FIRST_REPEAT = 24, NEXT_REPEAT = 6 }; // frames that a direction is held before it steps again

typedef struct {
    char score[SCORE_DIGITS + 1], name[INITIALS + 1];
} entry;

// The save block. It stays this shape: a later format gets a later number.
static union {
    struct {
        char signature[5];
        unsigned char format;
        entry entries[PLACES];
        unsigned char sum;
    } table;
    unsigned char bytes[KIT_SAVE_BYTES];
} block;

#define ENTRIES block.table.entries

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
static unsigned char newest = PLACES, save_failed;

static unsigned char checksum(void) {
    unsigned char sum = 0, i;
    for (i = 0; i < (unsigned char)(sizeof block.table - 1); ++i)
        sum = (unsigned char)((sum << 1 | sum >> 7) + block.bytes[i]);
    return sum;
}

void load_scores(void) {
    unsigned char place;
    if (kit_load(&block) && !memcmp(block.table.signature, "ROCKS", 5) && block.table.format == FORMAT &&
        block.table.sum == checksum())
        return;
    memset(&block, 0, sizeof block);
    memcpy(block.table.signature, "ROCKS", sizeof block.table.signature);
    block.table.format = FORMAT;
    for (place = 0; place != PLACES; ++place) {
        memset(ENTRIES[place].score, '0', SCORE_DIGITS);
        memset(ENTRIES[place].name, '.', INITIALS);
        ENTRIES[place].score[THOUSANDS] = DIGIT(PLACES - place);
    }
}

const char *best_score(void) {
    return ENTRIES[0].score;
}

static void print_table(const char *heading) {
    static char rank[] = "1.";
    unsigned char place, row = FIRST_ROW, printer;
    print_centred(GOLD_TEXT, 34, heading);
    kit_print(RULE, 0, 48, "");
    for (place = 0; place != PLACES; ++place, row += ROW_STEP) {
        printer = place == newest ? GOLD_TEXT : WHITE_TEXT;
        rank[0] = DIGIT(place + 1);
        kit_print(BLUE_TEXT, RANK_COLUMN, row, rank);
        kit_print(printer, SCORE_COLUMN, row, ENTRIES[place].score);
        kit_print(printer, NAME_COLUMN, row, ENTRIES[place].name);
    }
    kit_print(RULE, 0, row + 2, "");
}

unsigned char show_scores(unsigned frames) {
    kit_blank();
    print_table("HIGH SCORES");
    if (save_failed)
        print_centred(GOLD_TEXT, 178, "THE DISK COULD NOT BE WRITTEN");
    kit_show();
    do {
        next_frame();
        if (player_stirs())
            return 1;
    } while (--frames);
    return 0;
}

// -1, 0 or 1. A direction steps once when pressed, and again only after it has been held a while.
static signed char letter_step(void) {
    static unsigned char wait;
    if (!(held & (LEFT | RIGHT)) || (!(pressed & (LEFT | RIGHT)) && --wait))
        return 0;
    wait = pressed & (LEFT | RIGHT) ? FIRST_REPEAT : NEXT_REPEAT;
    return held & LEFT ? -1 : 1;
}

static char stepped(char letter, signed char step) {
    const char *next = strchr(letters, letter) + step;
    return next < letters ? '_' : *next ? *next : *letters;
}

// The letter under the cursor blinks.
static void print_name(const char *name, unsigned char cursor, unsigned char clock) {
    static char shown[INITIALS + 1];
    memcpy(shown, name, INITIALS);
    if (cursor < INITIALS && clock & 16)
        shown[cursor] = '#';
    kit_print(GOLD_TEXT, NAME_COLUMN, FIRST_ROW + newest * ROW_STEP, shown);
}

static void enter_name(char *name) {
    unsigned char cursor = 0, clock = 0;
    signed char step;
    while (cursor < INITIALS) {
        print_name(name, cursor, ++clock);
        next_frame();
        step = letter_step();
        if (typed && strchr(letters, typed)) {
            name[cursor++] = (char)typed;
        } else if (typed == KIT_KEY_DELETE && cursor) {
            --cursor;
        } else if (step) {
            name[cursor] = stepped(name[cursor], step);
        } else if (pressed & (FIRE | START)) {
            ++cursor;
        } else {
            continue;
        }
        clock = 0;
        kit_play(JINGLE_CHANNEL, sound_tick);
    }
}

void enter_score(void) {
    for (newest = 0; newest < PLACES && strcmp(score, ENTRIES[newest].score) <= 0;)
        ++newest;
    if (newest == PLACES)
        return;
    kit_blank();
    memmove(&ENTRIES[newest + 1], &ENTRIES[newest], (PLACES - 1 - newest) * sizeof(entry));
    memcpy(ENTRIES[newest].score, score, SCORE_DIGITS);
    memset(ENTRIES[newest].name, 'A', INITIALS);
    print_table("A HIGH SCORE! YOUR INITIALS, PILOT?");
    print_centred(BLUE_TEXT, 178, "TYPE THEM, OR TURN WITH < > AND FIRE");
    kit_show();
    enter_name(ENTRIES[newest].name);
    kit_silence();
    kit_blank();
    block.table.sum = checksum();
    save_failed = !kit_save(&block);
    show_scores(300);
}
