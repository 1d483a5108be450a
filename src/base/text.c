#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

enum { LONGEST_SYMBOL = 48, LONGEST_WORD = 32 };

int bs_compare_ignoring_case(const char *a, const char *b) {
    return strcasecmp(a, b);
}

bool bs_equal_ignoring_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

bool bs_starts_with(const char *text, const char *beginning) {
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

bool bs_parse_number(const char *text, long *value) {
    int prefix = text[0] == '$' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    char *end;
    errno = 0;
    *value = strtol(text + prefix, &end, prefix ? 16 : 10);
    return end != text + prefix && !*end && !errno;
}

char *bs_next_line(char **rest) {
    char *line = *rest;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\n");
    *rest = *end ? end + 1 : end;
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = 0;
    return line + strspn(line, " \t");
}

char *bs_next_word(char **rest, const char *separators) {
    return strtok_r(*rest, separators, rest);
}

void bs_add_words(bs_strings *words, const char *text) {
    while (*(text += strspn(text, " \t"))) {
        bool quoted = *text == '"';
        size_t length = strcspn(text += quoted, quoted ? "\"" : " \t");
        bs_strings_add(words, "%.*s", (int)length, text);
        text += length + (text[length] != 0);
    }
}

bool bs_has_string(const bs_strings *strings, const char *text) {
    BS_EACH(char *, string, *strings)
        if (strcmp(*string, text) == 0)
            return true;
    return false;
}

char *bs_symbol_from(const char *text) {
    char symbol[LONGEST_SYMBOL + 2];
    size_t length = 0;
    for (bool gap = false; *text && length < LONGEST_SYMBOL; text++) {
        bool kept = isascii((unsigned char)*text) && isalnum((unsigned char)*text);
        if (kept && gap && length)
            symbol[length++] = '_';
        if (kept)
            symbol[length++] = *text;
        gap = !kept;
    }
    symbol[length] = 0;
    return bs_format("%s%s", !length ? "art" : isdigit((unsigned char)symbol[0]) ? "art_" : "", symbol);
}

char *bs_printable(const char *text) {
    char *copy = bs_format("%s", text);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
    return copy;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_WORD + 1], length = strnlen(a, LONGEST_WORD);
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *b; b++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)*b));
            diagonal = row[i];
            row[i] = BS_MIN(changed, BS_MIN(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

const char *bs_nearest_word(const char *word, const char *const *candidates) {
    const char *nearest = NULL;
    for (size_t best = strlen(word) / 3 + 2; *candidates; candidates++) {
        size_t distance = edit_distance(word, *candidates);
        if (distance < best) {
            best = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}
