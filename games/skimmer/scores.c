// The best scores: on the disk, under the title, and entering a name among them.
#include "skimmer.h"

#include <string.h>

enum { PLACES = LINES - 1, INITIALS = 3, FORMAT = 1 };

typedef struct {
    unsigned score; // in tens
    char name[INITIALS];
} entry;

// The save block. It stays this shape: a later format gets a later number.
static union {
    struct {
        char signature[7];
        byte format;
        entry entries[PLACES];
        byte sum;
    } table;
    byte bytes[KIT_SAVE_BYTES];
} block;

#define ENTRIES block.table.entries

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.";
static byte newest = PLACES, save_failed;

static byte checksum(void) {
    byte sum = 0, i;
    for (i = 0; i != (byte)(sizeof block.table - 1); ++i)
        sum = (byte)((sum << 1 | sum >> 7) + block.bytes[i]);
    return sum;
}

void load_scores(void) {
    byte place;
    if (kit_load(&block) && !memcmp(block.table.signature, "SKIMMER", sizeof block.table.signature) &&
        block.table.format == FORMAT && block.table.sum == checksum())
        return;
    memset(&block, 0, sizeof block);
    memcpy(block.table.signature, "SKIMMER", sizeof block.table.signature);
    block.table.format = FORMAT;
    for (place = 0; place != PLACES; ++place) {
        ENTRIES[place].score = 400 * (PLACES - place);
        memset(ENTRIES[place].name, '.', INITIALS);
    }
}

unsigned best_score(void) {
    return ENTRIES[0].score;
}

void print_score_line(byte line) {
    static char text[] = "1.  000000  AAA";
    byte place = line - 1;
    if (!line) {
        print_line(0, GOLD_TEXT, save_failed ? "THE DISK COULD NOT BE WRITTEN" : "THE BEST PILOTS");
        return;
    }
    text[0] = (char)('0' + line);
    write_score(ENTRIES[place].score, text + 4);
    memcpy(text + 12, ENTRIES[place].name, INITIALS);
    print_line(line, place == newest ? GOLD_TEXT : WHITE_TEXT, text);
}

static char stepped(char letter, signed char step) {
    const char *next = strchr(letters, letter) + step;
    return next < letters ? '.' : *next ? *next : *letters;
}

// The letter under the cursor blinks. A held direction steps it a few times a second.
static void enter_name(char *name) {
    byte cursor = 0, wait = 0;
    char letter;
    while (cursor != INITIALS) {
        letter = name[cursor];
        if (ticks & 16)
            name[cursor] = '-';
        print_score_line(newest + 1);
        name[cursor] = letter;
        animate_title();
        if (typed && strchr(letters, typed)) {
            name[cursor++] = (char)typed;
        } else if (typed == KIT_KEY_DELETE && cursor) {
            --cursor;
        } else if (pressed & (LEFT | RIGHT) || (held & (LEFT | RIGHT) && !--wait)) {
            name[cursor] = stepped(letter, held & LEFT ? -1 : 1);
            wait = pressed & (LEFT | RIGHT) ? 24 : 6;
        } else if (pressed & FIRE || typed == KIT_KEY_RETURN) {
            ++cursor;
        } else {
            continue;
        }
        ticks = 0;
        kit_play(PRIZE_CHANNEL, sound_tick);
    }
}

byte enter_score(void) {
    byte line;
    for (newest = 0; newest != PLACES && score <= ENTRIES[newest].score;)
        ++newest;
    if (newest == PLACES)
        return 0;
    memmove(&ENTRIES[newest + 1], &ENTRIES[newest], (PLACES - 1 - newest) * sizeof(entry));
    ENTRIES[newest].score = score;
    memset(ENTRIES[newest].name, 'A', INITIALS);
    print_line(0, GOLD_TEXT, "TYPE YOUR INITIALS, OR < > AND FIRE");
    for (line = 1; line != LINES; ++line) {
        animate_title();
        print_score_line(line);
    }
    animate_title();
    enter_name(ENTRIES[newest].name);
    kit_silence();
    kit_blank();
    block.table.sum = checksum();
    save_failed = !kit_save(&block);
    return 1;
}
