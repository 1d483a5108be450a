#include "grade/cases.h"

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "player/presets.h"

#include <ctype.h>

enum { VERSION = 1, MOST_CASES = 1000, MOST_LINES = 100000, USUAL_LIMIT = 5000000 };

// `argument` is NULL for a word that may stand alone.
static const bs_option words[] = {
    {"points", "N"},
    {"call", "PLACE"},
    {"push", "VALUE", .repeats = BS_REPEATED},
    {"set", "PLACE = VALUE", .repeats = BS_REPEATED},
    {"load", "FILE", .repeats = BS_REPEATED},
    {"start", "PLACE"},
    {"until", "PLACE"},
    {"frames", "N"},
    {"limit", "N"},
    {"type", NULL, .repeats = BS_REPEATED},
    {"hold", "KEYS", .repeats = BS_REPEATED},
    {"replay", "FILE"},
    {"prints", NULL, .repeats = BS_REPEATED},
    {"contains", "TEXT", .repeats = BS_REPEATED},
    {"expect", "PLACE = VALUE", .repeats = BS_REPEATED},
    {"picture", "FILE"},
    {"preserve", "REGISTERS", .repeats = BS_REPEATED},
    {"cycles", "N"},
    {"instructions", "N"},
    {"writes-files", NULL},
    {0},
};

typedef struct {
    const char *path;
    char *folder;
    int line;
    bs_settings shared, own; // the lines before the first case, and those of the latest
    bs_cases *cases;
    bs_diagnostics *diagnostics;
} parser;

#define refuse(parse, format, ...)                                                                           \
    bs_bad_input((parse)->diagnostics, "%s:%d: " format, (parse)->path, (parse)->line, __VA_ARGS__)

static bool read_heading(const parser *parse, char *line) {
    const char *first = bs_next_word(&line, " \t");
    const char *second = bs_next_word(&line, " \t");
    const char *third = bs_next_word(&line, " \t");
    int64_t version = 0;
    if (!third || !bs_equal_ignoring_case(first, "blitsmith") || !bs_equal_ignoring_case(second, "cases") ||
        !bs_parse_number(third, &version) || version < 1)
        return refuse(parse, "a file of cases begins with the line \"blitsmith cases %d\".", VERSION);
    return version <= VERSION ||
           refuse(parse, "this Blitsmith reads cases up to version %d, not %s. Use a newer one.", VERSION,
                  third);
}

// ---- Checking a line where it stands ----

static bool check_keys(const parser *parse, const char *list) {
    bs_strings names = {0};
    bs_add_words(&names, list);
    bool good = true;
    BS_EACH(char *, name, names)
        good = good && (bs_key_named(*name) >= 0 ||
                        refuse(parse, "there is no key \"%s\". Keys are like a, space and switch-0.", *name));
    bs_strings_free(&names);
    return good;
}

static bool check_value(const parser *parse, const bs_option *word, const char *value) {
    int64_t number = 0;
    if (!word->argument)
        return true;
    if (!*value)
        return refuse(parse, "write it as \"%s %s\".", word->name, word->argument);
    if (strcmp(word->argument, "N") == 0) {
        int least = strcmp(word->name, "points") == 0 ? 0 : 1;
        return (bs_parse_number(value, &number) && number >= least && number <= INT32_MAX) ||
               refuse(parse, "%s takes a number from %d to %d, not \"%s\".", word->name, least, INT32_MAX,
                      value);
    }
    return strcmp(word->argument, "KEYS") != 0 || check_keys(parse, value);
}

static bool refuse_word(const parser *parse, const char *name) {
    const char *known[BS_COUNT(words) + 3] = {"case", "option", "program"};
    for (size_t i = 0; words[i].name; i++)
        known[i + 3] = words[i].name;
    const char *nearest = bs_nearest_word(name, known);
    return refuse(parse, "no line begins with \"%s\". %s %s%s", name, nearest ? "Did you mean" : "See",
                  nearest ? nearest : "blitsmith grade --help", nearest ? "?" : ".");
}

// A file is named from the folder of the cases.
static char *host_path(const parser *parse, const bs_option *word, const char *value) {
    if (!word->argument || strcmp(word->argument, "FILE") != 0 || bs_is_absolute(value))
        return bs_format("%s", value);
    return bs_join_path(parse->folder, value);
}

// A comment may follow anything but text, keys and the names of files. In "#5", the sign is an operand's.
static void cut_comment(const bs_option *word, char *value) {
    if (!word->argument || strcmp(word->argument, "TEXT") == 0 || strcmp(word->argument, "FILE") == 0 ||
        strcmp(word->argument, "KEYS") == 0)
        return;
    char quote = 0;
    char *end = value;
    for (; *end && (quote || (*end != ';' && (*end != '#' || isgraph((unsigned char)end[1])))); end++)
        if (*end == quote)
            quote = 0;
        else if (!quote && strchr("\"'", *end))
            quote = *end;
    while (end > value && isblank((unsigned char)end[-1]))
        end--;
    *end = '\0';
}

static bool add_line(parser *parse, const char *name, char *value) {
    const bs_option *word = bs_option_named(words, name);
    bs_settings *lines = parse->cases->cases.count ? &parse->own : &parse->shared;
    if (!word)
        return refuse_word(parse, name);
    if (word->repeats == BS_ONCE && bs_setting(lines, name))
        return refuse(parse, "\"%s\" is here twice. Begin another case, or drop one.", name);
    cut_comment(word, value);
    if (!check_value(parse, word, value))
        return false;
    char *kept = host_path(parse, word, value);
    bs_settings_set(lines, name, kept);
    free(kept);
    return true;
}

static bool add_machine_option(parser *parse, char *text) {
    const char *name = bs_next_word(&text, " \t=");
    const char *value = name && text ? text + strspn(text, " \t=") : "";
    for (const bs_machine_type *const *type = bs_machine_types; *type && name; type++)
        if (bs_option_named((*type)->options, name)) {
            bs_settings_set(&parse->cases->machine_options, name, value);
            return true;
        }
    return refuse(parse, "no machine has an option \"%s\". See blitsmith run --help.", name ? name : "");
}

// ---- Cases ----

static int64_t number_of(const bs_case *each, const char *name, int64_t usual) {
    const char *text = bs_setting(&each->lines, name);
    if (text)
        bs_parse_number(text, &usual);
    return usual;
}

static void hold_keys(bs_case *each) {
    bs_strings lists = bs_setting_values(&each->lines, "hold");
    bs_strings names = {0};
    BS_EACH(char *, list, lists)
        bs_add_words(&names, *list);
    BS_EACH(char *, name, names)
        each->held.held[bs_key_named(*name)] = true;
    bs_strings_free(&names);
    bs_strings_free(&lists);
}

static bool read_files(const parser *parse, bs_case *each) {
    const char *replay = bs_setting(&each->lines, "replay");
    const char *picture = bs_setting(&each->lines, "picture");
    bs_strings loaded = {0};
    bs_add_loaded_paths(&each->lines, &loaded);
    bool good = true;
    BS_EACH(char *, path, loaded)
        good = good && (bs_is_file(*path) ||
                        bs_bad_input(parse->diagnostics, "%s: the case \"%s\" loads %s, which is not there.",
                                     parse->path, each->name, *path));
    bs_strings_free(&loaded);
    if (picture)
        bs_add_once(&parse->cases->answers, picture);
    return good && (!replay || bs_read_replay(replay, &each->replay, parse->diagnostics)) &&
           (!picture || bs_read_picture(picture, &each->picture, parse->diagnostics));
}

static bool expects_something(const bs_case *each) {
    static const char *const checks[] = {"prints",   "contains", "expect",      "picture",
                                         "preserve", "cycles",   "instructions"};
    for (size_t i = 0; i < BS_COUNT(checks); i++)
        if (bs_setting(&each->lines, checks[i]))
            return true;
    return false;
}

static void add_all(bs_settings *to, const bs_settings *from) {
    for (size_t i = 0; i < from->names.count; i++)
        bs_settings_set(to, from->names.at[i], from->values.at[i]);
}

static bool finish_case(parser *parse) {
    if (!parse->cases->cases.count)
        return true;
    bs_case *each = &parse->cases->cases.at[parse->cases->cases.count - 1];
    add_all(&each->lines, &parse->shared);
    add_all(&each->lines, &parse->own);
    bs_settings_free(&parse->own);
    parse->own = (bs_settings){0};
    each->points = (int)number_of(each, "points", 1);
    each->frames = (int)number_of(each, "frames", 0);
    each->most_cycles = number_of(each, "cycles", 0);
    each->most_instructions = number_of(each, "instructions", 0);
    bool timed = each->frames || bs_setting(&each->lines, "replay");
    each->limit = number_of(each, "limit", timed ? INT64_MAX : USUAL_LIMIT);
    hold_keys(each);
    if (!expects_something(each))
        return bs_bad_input(
            parse->diagnostics,
            "%s: the case \"%s\" expects nothing, so anything would pass. Add prints, expect or picture.",
            parse->path, each->name);
    if (bs_setting(&each->lines, "push") && !bs_setting(&each->lines, "call"))
        return bs_bad_input(parse->diagnostics, "%s: the case \"%s\" pushes arguments, but calls nothing.",
                            parse->path, each->name);
    if (bs_setting(&each->lines, "until") && bs_setting(&each->lines, "call"))
        return bs_bad_input(
            parse->diagnostics,
            "%s: the case \"%s\" has both call and until. To run up to a place first, use start.",
            parse->path, each->name);
    return read_files(parse, each);
}

static bool begin_case(parser *parse, const char *name) {
    bs_cases *cases = parse->cases;
    if (!finish_case(parse))
        return false;
    if (!*name)
        return refuse(parse, "a case needs a name, as in \"case %s\".", "three numbers");
    if (cases->cases.count == MOST_CASES)
        return refuse(parse, "over the limit of %d cases.", MOST_CASES);
    BS_EACH(const bs_case, other, cases->cases)
        if (strcmp(other->name, name) == 0)
            return refuse(parse, "there is already a case \"%s\". Rename one.", name);
    BS_APPEND(cases->cases)->name = bs_strings_add(&cases->strings, "%s", name);
    return true;
}

// Quotation marks keep the blanks at either end of a text.
static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static bool read_line(parser *parse, char *line) {
    size_t length = strcspn(line, " \t");
    char *value = line + length + strspn(line + length, " \t");
    line[length] = '\0';
    for (char *letter = line; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (strcmp(line, "case") == 0)
        return begin_case(parse, value);
    bool is_option = strcmp(line, "option") == 0;
    if (!is_option && strcmp(line, "program") != 0)
        return add_line(parse, line, unquoted(value));
    if (parse->cases->cases.count)
        return refuse(parse, "\"%s\" holds for every case. Move it above the first.", line);
    if (is_option)
        return add_machine_option(parse, value);
    parse->cases->program = bs_strings_add(&parse->cases->strings, "%s", unquoted(value));
    return true;
}

bool bs_read_cases(const char *path, bs_cases *cases, bs_diagnostics *diagnostics) {
    parser parse = {.path = path, .folder = bs_path_folder(path), .cases = cases, .diagnostics = diagnostics};
    bs_buffer text = {0};
    bs_add_once(&cases->answers, path);
    bool good = bs_read_text(path, &text, diagnostics);
    bool begun = false;
    for (char *rest = (char *)text.data, *line; good && (line = bs_next_line(&rest));) {
        if (++parse.line > MOST_LINES)
            good = refuse(&parse, "over the limit of %d lines.", MOST_LINES);
        if (!good || !*line || *line == '#')
            continue;
        good = begun ? read_line(&parse, line) : read_heading(&parse, line);
        begun = true;
    }
    good = good && finish_case(&parse) &&
           (cases->cases.count ||
            bs_bad_input(diagnostics, "%s: has no cases. Each begins with a line \"case NAME\".", path));
    bs_settings_free(&parse.shared);
    bs_settings_free(&parse.own);
    bs_buffer_free(&text);
    free(parse.folder);
    return good;
}

void bs_cases_free(bs_cases *cases) {
    BS_EACH(bs_case, each, cases->cases) {
        bs_settings_free(&each->lines);
        bs_picture_free(&each->picture);
        free(each->replay.steps.at);
    }
    free(cases->cases.at);
    bs_settings_free(&cases->machine_options);
    bs_strings_free(&cases->answers);
    bs_strings_free(&cases->strings);
}
