#include "base/text.h"

#include <ctype.h>
#include <errno.h>

enum { LONGEST_SYMBOL = 48, LONGEST_WORD = 32 };

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int bs_compare_ignoring_case(const char *a, const char *b) {
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return folded(*a) - folded(*b);
}

bool bs_equal_ignoring_case(const char *a, const char *b) {
    return bs_compare_ignoring_case(a, b) == 0;
}

// Gives the pattern after the class, or NULL if the letter is not in it.
static const char *match_class(const char *members, const char *end, bool negated, char letter) {
    bool found = false;
    for (const char *c = members; c < end; c++) {
        bool is_range = c[1] == '-' && c + 2 < end;
        found = found || (letter >= *c && letter <= c[is_range ? 2 : 0]);
        c += is_range ? 2 : 0;
    }
    return found != negated ? end + 1 : NULL;
}

// Gives the pattern after its first item, or NULL if that does not match the letter.
static const char *match_letter(const char *pattern, char letter, bs_matching how) {
    if (how == BS_AS_A_SHELL && *pattern == '[') {
        bool negated = pattern[1] == '!' || pattern[1] == '^';
        const char *members = pattern + 1 + negated, *end = *members ? strchr(members + 1, ']') : NULL;
        if (end)
            return match_class(members, end, negated, letter);
    }
    if (how == BS_AS_A_SHELL && *pattern == '\\' && pattern[1])
        return pattern[1] == letter ? pattern + 2 : NULL;
    bool same = how == BS_ANY_CASE ? folded(*pattern) == folded(letter) : *pattern == letter;
    return same || *pattern == '?' ? pattern + 1 : NULL;
}

// After a mismatch only the last star need take one more letter: it can make up for any earlier one.
bool bs_matches(const char *pattern, const char *text, bs_matching how) {
    const char *after_star = NULL, *taken_by_star = NULL;
    while (*text) {
        const char *matched = match_letter(pattern, *text, how);
        if (*pattern == '*') {
            pattern++;
            after_star = pattern;
            taken_by_star = text;
        } else if (matched) {
            pattern = matched;
            text++;
        } else if (after_star) {
            taken_by_star++;
            pattern = after_star;
            text = taken_by_star;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool bs_starts_with(const char *text, const char *beginning) {
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

bool bs_parse_number(const char *text, int64_t *value) {
    int prefix = text[0] == '$' ? 1 : text[0] == '0' && folded(text[1]) == 'x' ? 2 : 0;
    char *end;
    errno = 0;
    *value = strtoll(text + prefix, &end, prefix ? 16 : 10);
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
    char *word = *rest + strspn(*rest, separators), *end = word + strcspn(word, separators);
    *rest = *end ? end + 1 : end;
    if (word == end)
        return NULL;
    *end = 0;
    return word;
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

void bs_add_once(bs_strings *strings, const char *text) {
    if (*text && !bs_has_string(strings, text))
        bs_strings_add(strings, "%s", text);
}

char *bs_symbol_from(const char *text) {
    char symbol[LONGEST_SYMBOL + 2];
    size_t length = 0;
    for (bool gap = false; *text && length < LONGEST_SYMBOL; text++) {
        bool kept = (unsigned char)*text < 0x80 && isalnum((unsigned char)*text);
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
    size_t row[LONGEST_WORD + 1], length = BS_MIN(strlen(a), (size_t)LONGEST_WORD);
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
