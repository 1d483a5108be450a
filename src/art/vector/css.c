#include "art/vector/css.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>

#define BLANKS " \t\r\n"
#define DEGREE (3.14159265358979323846 / 180)
enum { DEEPEST = 16, MOST_WORK = 32 << 20 };

static size_t name_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '-' || at[length] == '_' || at[length] & 0x80)
        length++;
    return length;
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, BLANKS);
}

// Up to the first of those signs that is outside all brackets.
static size_t value_length(const char *at, const char *enders) {
    size_t length = 0;
    for (int depth = 0; at[length] && (depth > 0 || !strchr(enders, at[length])); length++)
        depth += (at[length] == '(') - (at[length] == ')');
    return length;
}

// ---- Variables ----

void bs_css_define(bs_css *css, const char *text) {
    for (const char *at = strstr(text, "--"); at; at = strstr(at, "--")) {
        const char *name = at;
        size_t length = name_length(name);
        at = skip_blanks(name + length);
        if (*at != ':')
            continue;
        at = skip_blanks(at + 1);
        size_t size = value_length(at, ";}!\"'<");
        *BS_APPEND(css->variables) = (bs_css_variable){.name = bs_format("%.*s", (int)length, name),
                                                       .value = bs_format("%.*s", (int)size, at)};
        at += size;
    }
}

void bs_css_forget(bs_css *css, size_t count) {
    for (; css->variables.count > count; css->variables.count--) {
        free(css->variables.at[css->variables.count - 1].name);
        free(css->variables.at[css->variables.count - 1].value);
    }
}

void bs_css_free(bs_css *css) {
    bs_css_forget(css, 0);
    free(css->variables.at);
    bs_strings_free(&css->notes);
}

static void note(bs_css *css, const char *before, const char *name, size_t length, const char *after) {
    enum { MOST_NOTES = 12 };
    char *text = bs_format("%s%.*s%s", before, (int)BS_MIN(length, 60), name, after);
    if (css->notes.count < MOST_NOTES)
        bs_add_once(&css->notes, text);
    free(text);
}

// The open elements' own come first. Selectors are not matched, so of the file's the last counts.
static const char *look_up(bs_css *css, const char *name, size_t length) {
    const char *found = NULL;
    css->work += css->variables.count;
    for (size_t i = css->variables.count; i > 0; i--) {
        const bs_css_variable *each = &css->variables.at[i - 1];
        if (strncmp(each->name, name, length) != 0 || each->name[length])
            continue;
        if (i > css->in_file)
            return each->value;
        if (found && strcmp(found, each->value) != 0)
            note(css, "the CSS variable ", name, length,
                 " has several values, and the last is used throughout");
        found = found ? found : each->value;
    }
    return found;
}

static bool is_among(const char *words, const char *name, size_t length) {
    char *word = bs_format(" %.*s ", (int)BS_MIN(length, 20), name);
    bool found = strstr(words, word);
    free(word);
    return found;
}

// NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it
static void resolve(bs_css *css, const char *at, const char *end, int depth, bs_buffer *out);

// `inside` is what stands between the brackets of a var().
static void resolve_variable(bs_css *css, const char *inside, const char *end, int depth, bs_buffer *out) {
    const char *name = skip_blanks(inside);
    size_t length = name_length(name);
    const char *comma = skip_blanks(name + length);
    bool tangled = depth == DEEPEST || css->work > MOST_WORK;
    const char *value = tangled ? NULL : look_up(css, name, length);
    if (value) {
        resolve(css, value, value + strlen(value), depth + 1, out);
    } else if (!tangled && comma < end && *comma == ',') {
        resolve(css, comma + 1, end, depth + 1, out);
    } else {
        note(css, "the CSS variable ", name, length,
             " has no value that can be found, so as a colour it is ink");
        bs_buffer_printf(out, "currentColor");
    }
}

static void resolve(bs_css *css, const char *at, const char *end, int depth, bs_buffer *out) {
    css->work += (size_t)(end - at);
    while (at < end) {
        size_t length = BS_MAX(name_length(at), 1);
        bool is_call = at[length] == '(', is_variable = is_call && is_among(" var ", at, length);
        if (is_call && is_among(" path circle ellipse inset polygon ", at, length))
            note(css, "a shape that CSS gives with ", at, length, "() is ignored. Make it an element");
        size_t keyword = *at == '@' ? 1 + name_length(at + 1) : length;
        if (is_among(" transform-origin transform-box @import @media @supports @layer ", at, keyword))
            note(css, "CSS's ", at, keyword, " is ignored");
        if (!is_variable &&
            !(is_call && is_among(" oklch oklab lab lch hwb color color-mix light-dark ", at, length))) {
            bs_buffer_add(out, at, length);
            at += length;
            continue;
        }
        const char *inside = at + length + 1, *close = inside + value_length(inside, ")");
        if (is_variable) {
            resolve_variable(css, inside, BS_MIN(close, end), depth, out);
        } else {
            note(css, "a colour given by ", at, length,
                 "() is drawn as ink. Give it as RGB to set its brightness");
            bs_buffer_printf(out, "currentColor");
        }
        at = close + (*close != 0);
    }
}
// NOLINTEND(misc-no-recursion)

char *bs_css_resolve(bs_css *css, const char *text) {
    bs_buffer out = {0};
    bs_buffer_extend(&out, 0);
    resolve(css, text, text + strlen(text), 0, &out);
    return (char *)out.data;
}

// ---- Transforms ----

char *bs_css_take(char *style, const char *property) {
    for (char *at = style; *at; at += *at == ';') {
        char *name = at + strspn(at, BLANKS);
        const char *colon = skip_blanks(name + name_length(name));
        at = name + value_length(name, ";");
        if (name_length(name) != strlen(property) || !bs_starts_with(name, property) || *colon != ':')
            continue;
        char *value = bs_format("%.*s", (int)(at - colon - 1), colon + 1);
        memset(name, ' ', (size_t)(at - name));
        return value;
    }
    return NULL;
}

// `step` is applied first.
static void multiply(double matrix[6], const double step[6]) {
    double was[6];
    memcpy(was, matrix, sizeof was);
    for (int i = 0; i < 6; i++)
        matrix[i] =
            was[i % 2] * step[i / 2 * 2] + was[2 + i % 2] * step[i / 2 * 2 + 1] + (i >= 4 ? was[i] : 0);
}

static bool apply(double matrix[6], const char *name, size_t length, const double *n, int count) {
    double cosine = cos(n[0] * DEGREE), sine = sin(n[0] * DEGREE), slope = tan(n[0] * DEGREE);
    const struct {
        const char *name;
        unsigned counts; // a bit for each number of arguments that it takes
        double step[6];
    } kinds[] = {
        {" matrix ", 1 << 6, {n[0], n[1], n[2], n[3], n[4], n[5]}},
        {" translate ", 1 << 1 | 1 << 2, {1, 0, 0, 1, n[0], n[1]}},
        {" scale ", 1 << 1 | 1 << 2, {n[0], 0, 0, count == 1 ? n[0] : n[1], 0, 0}},
        {" scaleX ", 1 << 1, {n[0], 0, 0, 1, 0, 0}},
        {" scaleY ", 1 << 1, {1, 0, 0, n[0], 0, 0}},
        {" skewX ", 1 << 1, {1, 0, slope, 1, 0, 0}},
        {" skewY ", 1 << 1, {1, slope, 0, 1, 0, 0}},
        {" rotate ",
         1 << 1 | 1 << 3,
         {cosine, sine, -sine, cosine, n[1] - cosine * n[1] + sine * n[2],
          n[2] - sine * n[1] - cosine * n[2]}},
    };
    for (size_t i = 0; i < BS_COUNT(kinds); i++) {
        if (is_among(kinds[i].name, name, length) && kinds[i].counts >> count & 1) {
            multiply(matrix, kinds[i].step);
            return true;
        }
    }
    return false;
}

bool bs_css_read_transform(const char *text, double matrix[6]) {
    memcpy(matrix, (const double[]){1, 0, 0, 1, 0, 0}, 6 * sizeof *matrix);
    for (const char *at = skip_blanks(text); *at && !bs_starts_with(at, "none");
         at += strspn(at, BLANKS ",")) {
        const char *name = at;
        size_t length = name_length(name);
        double numbers[6] = {0};
        int count = 0;
        at = skip_blanks(name + length);
        if (*at != '(')
            return false;
        for (at = skip_blanks(at + 1); *at != ')'; count++) {
            char *after;
            double number = strtod(at, &after);
            if (after == at || count == 6 || !(fabs(number) < 1e9))
                return false;
            numbers[count] = number;
            at = after + (bs_starts_with(after, "deg") ? 3 : bs_starts_with(after, "px") ? 2 : 0);
            at += strspn(at, BLANKS ",");
        }
        at++;
        if (!apply(matrix, name, length, numbers, count))
            return false;
    }
    return true;
}
