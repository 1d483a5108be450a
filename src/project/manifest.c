#include "project/manifest.h"

#include "base/folder.h"
#include "base/text.h"
#include "base/tree.h"
#include "player/session.h"
#include "project/job.h"
#include "report/profile.h"

#include <ctype.h>

enum { FORMAT = 1, MOST_ENTRIES = 4096, LONGEST_LINE = 199 };

static const char *const kind_names[] = {"game", "art", "options", "run", "check", "variant", NULL};

// Beyond these, [art] and [options] take the options of `compile`, [run] those of `run`, and [check] those of
// `profile`.
static const bs_option game_keys[] = {
    {"format", "N"},
    {"name", "NAME"},
    {"target", "NAME"},
    {"sources", "FILES", .repeats = BS_REPEATED},
    {"scores", "FILES", .repeats = BS_REPEATED},
    {"files", "FILES", .repeats = BS_REPEATED},
    {"define", "WORDS", .repeats = BS_REPEATED},
    {"flags", "WORDS", .repeats = BS_REPEATED},
    {"kit", "FOLDER"},
    {"link-kit", NULL},
    {"newlib", NULL},
    {"linker", "FILE"},
    {"budget-bytes", "N"},
    {0},
};
static const bs_option art_keys[] = {
    {"from", "FILES", .repeats = BS_REPEATED},
    {"like", "NAMES", .repeats = BS_REPEATED},
    {"palette-of", "NAME"},
    {"budget-bytes", "N"},
    {"budget-cycles", "N"},
    {0},
};
static const bs_option variant_keys[] = {{"sources", "FILES", .repeats = BS_REPEATED},
                                         {"define", "WORDS", .repeats = BS_REPEATED},
                                         {"flags", "WORDS", .repeats = BS_REPEATED},
                                         {0}};

typedef struct {
    const char *path;
    int line;
    size_t entries;
    bs_manifest *manifest;
    bs_diagnostics *diagnostics;
} parser;

static char *lowered(char *text) {
    for (char *c = text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return text;
}

static const char *here(const parser *parse) {
    return bs_strings_add(&parse->manifest->strings, "%s:%d", parse->path, parse->line);
}

static bool is_plain_name(const char *name) {
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("-_", *c))
            return false;
    return *name != '-';
}

static bool refuse_word(const char *place, const char *what, const char *word, const char *const *known,
                        bs_diagnostics *diagnostics) {
    const char *nearest = bs_nearest_word(word, known);
    if (nearest)
        return bs_bad_input(diagnostics, "%s: there is no %s \"%s\". Did you mean %s?", place, what, word,
                            nearest);
    bs_buffer list = {0};
    for (; *known; known++)
        bs_buffer_printf(&list, "%s%s", list.size ? ", " : " Choose from: ", *known);
    bs_report(diagnostics, BS_BAD_INPUT, "%s: there is no %s \"%s\".%s%s", place, what, word,
              bs_buffer_text(&list), list.size ? "." : "");
    bs_buffer_free(&list);
    return false;
}

static bool begin_section(parser *parse, const char *line) {
    bs_manifest *manifest = parse->manifest;
    const char *place = here(parse);
    char *rest = bs_strings_add(&manifest->strings, "%.*s", (int)strcspn(line + 1, "]"), line + 1);
    char *kind_name = bs_next_word(&rest, " \t");
    const char *name = kind_name ? bs_next_line(&rest) : NULL;
    bs_section_kind kind = BS_GAME;
    name = name ? name : "";
    while (kind < BS_SECTION_KINDS && !(kind_name && strcmp(lowered(kind_name), kind_names[kind]) == 0))
        kind++;
    if (kind == BS_SECTION_KINDS)
        return refuse_word(place, "kind of section", kind_name ? kind_name : "", kind_names,
                           parse->diagnostics);
    bool nameless = kind == BS_GAME || kind == BS_RUN;
    if (kind != BS_ART && nameless != !*name)
        return bs_bad_input(parse->diagnostics, "%s: [%s] %s name.", place, kind_name,
                            nameless ? "takes no" : "needs a");
    if (!is_plain_name(name))
        return bs_bad_input(parse->diagnostics, "%s: a section's name has only letters, digits, - and _.",
                            place);
    const bs_section *namesake = bs_find_section(manifest, kind, name);
    if (namesake)
        return bs_bad_input(parse->diagnostics, "%s: this section is also at %s. Join or rename them.", place,
                            namesake->place);
    *BS_APPEND(manifest->sections) = (bs_section){kind, name, place};
    return true;
}

// A ; after a blank begins a comment. Outside quotation marks so does a # that stands alone, and a no-break
// space is a blank.
static void tidy_line(char *line) {
    bool quoted = false;
    for (char *c = line; *c; c++) {
        quoted ^= *c == '"';
        if (!quoted && bs_starts_with(c, "\xC2\xA0"))
            memset(c, ' ', 2);
        if (strchr(" \t", *c) && (c[1] == ';' || (!quoted && c[1] == '#' && strchr(" \t", c[2]))))
            c[1] = '\0';
    }
}

static bool add_entry(parser *parse, const char *key, const char *value) {
    bs_manifest *manifest = parse->manifest;
    if (!manifest->sections.count)
        return bs_bad_input(parse->diagnostics, "%s: a key must follow a section's heading, such as [game].",
                            here(parse));
    int length = (int)strlen(value), quoted = length > 1 && value[0] == '"' && value[length - 1] == '"';
    bs_section *section = &manifest->sections.at[manifest->sections.count - 1];
    bs_entry entry = {.key = lowered(bs_strings_add(&manifest->strings, "%s", key)),
                      .value =
                          bs_strings_add(&manifest->strings, "%.*s", length - 2 * quoted, value + quoted),
                      .typed = bs_strings_add(&manifest->strings, "%s", value),
                      .place = here(parse),
                      .section = section->place};
    *BS_APPEND(section->entries) = entry;
    return *value != '"' || strchr(value + 1, '"') ||
           bs_bad_input(
               parse->diagnostics,
               "%s: the quotation mark is not closed. A ; after a blank starts a comment even there.",
               entry.place);
}

static const char *trimmed(char *text) {
    const char *line = bs_next_line(&text);
    return line ? line : "";
}

static bool read_line(parser *parse, char *line) {
    if (strchr("#;", *line)) // a comment, or nothing
        return true;
    if (strlen(line) > LONGEST_LINE)
        return bs_bad_input(parse->diagnostics,
                            "%s: a line may have %d characters. A list can go on under the same key.",
                            here(parse), LONGEST_LINE);
    if (++parse->entries > MOST_ENTRIES)
        return bs_bad_input(parse->diagnostics, "%s: more than the limit of %d keys and sections.",
                            here(parse), MOST_ENTRIES);
    tidy_line(line);
    line += strspn(line, " \t");
    if (!*line)
        return true;
    if (*line == '[' && strchr(line, ']'))
        return begin_section(parse, line);
    char *sign = strpbrk(line, "=:");
    if (!sign || *line == '[')
        return bs_bad_input(parse->diagnostics,
                            "%s: expected [section] or key = value. A switch is written \"key = yes\".",
                            here(parse));
    *sign = '\0';
    return add_entry(parse, trimmed(line), trimmed(sign + 1));
}

typedef BS_VECTOR(bs_option) key_list;

static void add_keys(key_list *keys, const bs_option *table) {
    for (; table && table->name; table++)
        *BS_APPEND(*keys) = *table;
}

// Up to one with no name.
static bs_option *keys_of(bs_manifest *manifest, bs_section_kind kind) {
    const bs_target *target = manifest->target;
    key_list keys = {0};
    if (kind == BS_ART || kind == BS_OPTIONS) {
        add_keys(&keys, art_keys);
        add_keys(&keys, bs_job_options);
        for (const bs_option *const *table = target->options; *table; table++)
            add_keys(&keys, *table);
        for (int i = 0; i < BS_FIGURES && target->figures[i].key; i++)
            *BS_APPEND(keys) = (bs_option){
                bs_strings_add(&manifest->strings, BS_BUDGET_PREFIX "%s", target->figures[i].key), "N"};
    } else if (kind == BS_RUN || kind == BS_CHECK) {
        add_keys(&keys, kind == BS_CHECK ? bs_profile_options : bs_session_options);
        for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
            if (strcmp((*type)->name, target->name) == 0)
                add_keys(&keys, (*type)->options);
    } else {
        add_keys(&keys, kind == BS_GAME ? game_keys : variant_keys);
        add_keys(&keys, kind == BS_GAME && target ? target->pack_options : NULL);
    }
    (void)BS_APPEND(keys);
    return keys.at;
}

static bool refuse_key(const bs_manifest *manifest, const bs_section *section, const bs_entry *entry,
                       const bs_option *keys, bs_diagnostics *diagnostics) {
    if ((section->kind == BS_ART || section->kind == BS_OPTIONS) && bs_find_option(NULL, entry->key)) {
        char *why = bs_explain_refusal(manifest->target, entry->key);
        bs_report(diagnostics, BS_BAD_INPUT, "%s: %s", entry->place, why);
        free(why);
        return false;
    }
    BS_VECTOR(const char *) names = {0};
    do
        *BS_APPEND(names) = keys->name;
    while (keys++->name);
    char *what = bs_format("[%s] key", kind_names[section->kind]);
    refuse_word(entry->place, what, entry->key, names.at, diagnostics);
    free(what);
    free(names.at);
    return false;
}

static bool check_value(bs_entry *entry, const bs_option *key, bs_diagnostics *diagnostics) {
    static const char *const answers[] = {"yes", "no", "true", "false", "on", "off", "1", "0"};
    int64_t number;
    entry->repeats = key->repeats;
    entry->is_switch = !key->argument;
    if (entry->is_switch) {
        for (size_t i = 0; i < BS_COUNT(answers); i++)
            if (bs_equal_ignoring_case(entry->value, answers[i])) {
                entry->value = answers[i % 2];
                return true;
            }
        return bs_bad_input(diagnostics, "%s: %s takes yes or no, not \"%s\".", entry->place, entry->key,
                            entry->value);
    }
    if (*entry->value && strncmp(entry->key, BS_BUDGET_PREFIX, strlen(BS_BUDGET_PREFIX)) == 0 &&
        (!bs_parse_number(entry->value, &number) || number < 0))
        return bs_bad_input(diagnostics, "%s: %s takes a number, not \"%s\".", entry->place, entry->key,
                            entry->value);
    return true;
}

// An empty value may take an earlier one back, but no value replaces another of its own section unseen.
static bool check_repetition(const bs_section *section, const bs_entry *entry, bs_diagnostics *diagnostics) {
    bs_section before = *section;
    before.entries.count = (size_t)(entry - section->entries.at);
    const bs_entry *earlier = bs_find_entry(&before, entry->key);
    if (!earlier || entry->repeats != BS_ONCE || !*entry->value || strcmp(earlier->value, entry->value) == 0)
        return true;
    return bs_bad_input(diagnostics, "%s: %s is given twice in this section, here and at %s. Keep one.",
                        entry->place, entry->key, earlier->place);
}

static bool check_section(bs_manifest *manifest, bs_section *section, bs_diagnostics *diagnostics) {
    static const bs_option set_by_build[] = {{"target"}, {"output"}, {"json"}, {"depfile"}, {0}};
    bs_option *keys = keys_of(manifest, section->kind);
    bool good = true;
    for (size_t i = 0; i < section->entries.count && good; i++) {
        bs_entry *entry = &section->entries.at[i];
        const bs_option *key = bs_option_named(keys, entry->key);
        if (!key)
            good = refuse_key(manifest, section, entry, keys, diagnostics);
        else if ((section->kind == BS_ART || section->kind == BS_OPTIONS) &&
                 bs_option_named(set_by_build, key->name))
            good = bs_bad_input(diagnostics, "%s: the build chooses the art's %s itself. Drop this line.",
                                entry->place, entry->key);
        else if (strcmp(key->name, "like") == 0 && (section->kind != BS_ART || !*section->name))
            good = bs_bad_input(diagnostics, "%s: only an [art NAME] can be like others.", entry->place);
        else
            good = check_value(entry, key, diagnostics) && check_repetition(section, entry, diagnostics);
    }
    free(keys);
    return good;
}

static bool find_target(bs_manifest *manifest, const bs_entry *entry, bs_diagnostics *diagnostics) {
    BS_VECTOR(const char *) names = {0};
    for (const bs_target *const *each = bs_targets; *each; each++)
        if (bs_equal_ignoring_case(entry->value, *BS_APPEND(names) = (*each)->name))
            manifest->target = *each;
    (void)BS_APPEND(names);
    bool good = manifest->target || refuse_word(entry->place, "target", entry->value, names.at, diagnostics);
    free(names.at);
    return good;
}

static bool check_game(const char *path, bs_manifest *manifest, bs_diagnostics *diagnostics) {
    const bs_section *game = bs_find_section(manifest, BS_GAME, "");
    if (!game)
        return bs_bad_input(diagnostics, "%s: has no [game] section. `blitsmith new` writes an example.",
                            path);
    const bs_entry *format = bs_find_entry(game, "format");
    int64_t number;
    if (format && !bs_parse_number(format->value, &number))
        return bs_bad_input(diagnostics, "%s: format takes a number, not \"%s\".", format->place,
                            format->value);
    if (format && number != FORMAT)
        return bs_bad_input(diagnostics, "%s: this Blitsmith reads format %d, not %s. Install a newer one.",
                            format->place, FORMAT, format->value);
    const bs_entry *target = bs_find_entry(game, "target"), *name = bs_find_entry(game, "name");
    if ((target && !find_target(manifest, target, diagnostics)) ||
        !check_section(manifest, &manifest->sections.at[game - manifest->sections.at], diagnostics))
        return false;
    if (!format || !target || !bs_find_entry(game, "sources"))
        return bs_bad_input(diagnostics, "%s: [game] needs the line \"%s\".", game->place,
                            !format   ? "format = 1"
                            : !target ? "target = MACHINE"
                                      : "sources = FILES");
    if (name && !is_plain_name(name->value))
        return bs_bad_input(diagnostics, "%s: a game's name has only letters, digits, - and _.", name->place);
    return true;
}

static void copy_entries(const bs_section *from, bs_section *to) {
    for (size_t i = 0; from && i < from->entries.count; i++)
        *BS_APPEND(to->entries) = from->entries.at[i];
}

static bool inherit(const bs_manifest *manifest, bs_section *art, bs_diagnostics *diagnostics) {
    bs_section whole = {0};
    bs_strings likes = {0};
    bool good = true;
    copy_entries(bs_find_section(manifest, BS_ART, ""), &whole);
    bs_add_listed_words(art, "like", &likes);
    for (size_t i = 0; i < likes.count && good; i++) {
        const bs_section *options = bs_find_section(manifest, BS_OPTIONS, likes.at[i]);
        good = options || bs_bad_input(diagnostics, "%s: there is no section [options %s].",
                                       bs_find_entry(art, "like")->place, likes.at[i]);
        good = good &&
               (whole.entries.count < MOST_ENTRIES ||
                bs_bad_input(diagnostics, "%s: more than the limit of %d keys.", art->place, MOST_ENTRIES));
        copy_entries(options, &whole);
    }
    copy_entries(art, &whole);
    free(art->entries.at);
    art->entries = whole.entries;
    bs_strings_free(&likes);
    return good && (bs_find_entry(art, "from") ||
                    bs_bad_input(diagnostics, "%s: [art %s] needs the line \"from = FILES\".", art->place,
                                 art->name));
}

bool bs_parse_manifest(const char *path, const char *text, bs_manifest *manifest,
                       bs_diagnostics *diagnostics) {
    parser parse = {.path = path, .manifest = manifest, .diagnostics = diagnostics};
    char *lines = bs_format("%s", text), *rest = lines;
    bool good = true;
    for (char *line; good && (line = bs_next_line(&rest));) {
        parse.line++;
        good = read_line(&parse, line);
    }
    free(lines);
    good = good && check_game(path, manifest, diagnostics);
    BS_EACH(bs_section, section, manifest->sections)
        good = good && (section->kind == BS_GAME || check_section(manifest, section, diagnostics));
    BS_EACH(bs_section, section, manifest->sections)
        good =
            good && (section->kind != BS_ART || !*section->name || inherit(manifest, section, diagnostics));
    return good;
}

bool bs_read_manifest(const char *path, bs_manifest *manifest, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bool good = bs_read_text(path, &text, diagnostics) &&
                bs_parse_manifest(path, bs_buffer_text(&text), manifest, diagnostics);
    bs_buffer_free(&text);
    return good;
}

void bs_manifest_free(bs_manifest *manifest) {
    BS_EACH(bs_section, section, manifest->sections)
        free(section->entries.at);
    free(manifest->sections.at);
    bs_strings_free(&manifest->strings);
    *manifest = (bs_manifest){0};
}

const bs_section *bs_find_section(const bs_manifest *manifest, bs_section_kind kind, const char *name) {
    BS_EACH(const bs_section, section, manifest->sections)
        if (section->kind == kind && bs_equal_ignoring_case(section->name, name))
            return section;
    return NULL;
}

const bs_entry *bs_find_entry(const bs_section *section, const char *key) {
    for (size_t i = section ? section->entries.count : 0; i-- > 0;)
        if (strcmp(section->entries.at[i].key, key) == 0)
            return *section->entries.at[i].value ? &section->entries.at[i] : NULL;
    return NULL;
}

void bs_add_listed_words(const bs_section *section, const char *key, bs_strings *words) {
    for (size_t i = 0; section && i < section->entries.count; i++)
        if (strcmp(section->entries.at[i].key, key) == 0)
            bs_add_words(words, section->entries.at[i].typed);
}

static bool add_matching(const bs_entry *entry, const char *pattern, bs_strings *paths,
                         bs_diagnostics *diagnostics) {
    bs_strings matches = {0};
    char *path = bs_resolve_name("", pattern);
    if (path && bs_is_file(path))
        bs_strings_add(&matches, "%s", path);
    else if (path)
        bs_add_matches(&matches, NULL, path);
    free(path);
    bool found = false;
    BS_EACH(char *, match, matches) {
        found |= bs_is_file(*match);
        if (bs_is_file(*match) && !bs_has_string(paths, *match))
            bs_strings_add(paths, "%s", *match);
    }
    bs_strings_free(&matches);
    return found ||
           bs_bad_input(diagnostics, "%s: no file matches %s.%s", entry->place, pattern,
                        bs_is_file(entry->value) ? " Put a name that has blanks in double quotes." : "");
}

bool bs_add_listed_files(const bs_section *section, const char *key, bs_strings *paths,
                         bs_diagnostics *diagnostics) {
    bool good = true;
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const bs_entry *entry = &section->entries.at[i];
        bs_strings patterns = {0};
        bs_add_words(&patterns, strcmp(entry->key, key) == 0 ? entry->typed : "");
        BS_EACH(char *, pattern, patterns)
            good = good && add_matching(entry, *pattern, paths, diagnostics);
        bs_strings_free(&patterns);
    }
    return good;
}

// Not if a later section overrides it, or an empty value takes it back.
static bool is_in_force(const bs_section *section, const bs_entry *entry) {
    for (const bs_entry *later = entry; later < section->entries.at + section->entries.count; later++)
        if (strcmp(later->key, entry->key) == 0 && (!*later->value || later->section != entry->section))
            return false;
    return true;
}

void bs_add_listed_options(const bs_section *section, bs_settings *settings) {
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const bs_entry *entry = &section->entries.at[i];
        bool own = section->kind == BS_ART &&
                   (bs_option_named(art_keys, entry->key) || bs_starts_with(entry->key, BS_BUDGET_PREFIX));
        if (own || !is_in_force(section, entry) || (entry->is_switch && strcmp(entry->value, "no") == 0))
            continue;
        bs_option option = {
            .name = entry->key, .argument = entry->is_switch ? NULL : "", .repeats = entry->repeats};
        bs_diagnostics none = {0}; // the manifest has been checked
        bs_settings_add(settings, &option, entry->is_switch ? "" : entry->value, &none);
        bs_diagnostics_free(&none);
    }
}
