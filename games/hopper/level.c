#include "level.h"

level_plan level;

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || !c;
}

static const char *next_line(const char *text) {
    while (!ends_line(*text))
        text++;
    return *text ? text + 1 : text;
}

static const char *next_level(const char *text) {
    while (*text && *text != '=')
        text = next_line(text);
    return text;
}

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static void copy_line(char *to, int longest, const char *from) {
    for (from = skip_blanks(from); longest > 0 && !ends_line(*from); longest--)
        *to++ = *from++;
    *to = 0;
}

// A theme that is not known is the meadow.
static void read_heading(const char *text) {
    static const char *const names[THEMES] = {"meadow", "dunes", "cave", "peaks", "volcano", "hive"};
    int length = 0;
    while (text[length] > ' ')
        length++;
    level.theme = MEADOW;
    for (level_theme theme = 0; theme < THEMES; theme++) {
        int same = 0;
        while (same < length && (text[same] | ('a' - 'A')) == names[theme][same])
            same++;
        if (same == length && !names[theme][same])
            level.theme = theme;
    }
    copy_line(level.name, LONGEST_NAME, text + length);
}

int count_levels(const char *text) {
    int count = 0;
    for (text = next_level(text); *text; text = next_level(text + 1))
        count++;
    return count;
}

void read_level(const char *text, int number) {
    for (text = next_level(text); number > 0; number--)
        text = next_level(text + 1);
    read_heading(skip_blanks(text + 1));
    level.hint[0] = 0;
    level.trail[0] = 0;
    level.columns = SCREEN_COLUMNS;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < SCREEN_COLUMNS; column++)
            level.map[row][column] = row ? AIR : WALL;
    for (int row = 1; *(text = next_line(text)) && *text != '=';) {
        if (*text == '?')
            copy_line(level.hint, LONGEST_HINT, text + 1);
        if (*text == '>')
            copy_line(level.trail, LONGEST_NAME, text + 1);
        if (*text != '|' || row == ROWS)
            continue;
        for (int column = 0; column < SCREEN_COLUMNS && !ends_line(text[1 + column]); column++)
            level.map[row][column] = text[1 + column];
        row++;
    }
}
