#include "base/arguments.h"

#include "base/text.h"

typedef struct {
    bs_option *options; // one of each name, up to one with none
    const bs_strings *words;
    size_t next; // among the words
    bs_settings *settings;
    bs_diagnostics *diagnostics;
} parser;

// Two machines may each have an option of one name. It repeats here if either lets it.
static bs_option *merge_tables(const bs_option_tables *tables) {
    BS_VECTOR(bs_option) merged = {0};
    for (size_t i = 0; i < tables->count; i++)
        for (const bs_option *option = tables->at[i]; option && option->name; option++) {
            size_t place = 0;
            while (place < merged.count && strcmp(merged.at[place].name, option->name) != 0)
                place++;
            if (place == merged.count)
                *BS_APPEND(merged) = *option;
            else if (merged.at[place].repeats == BS_ONCE)
                merged.at[place].repeats = option->repeats;
        }
    (void)BS_APPEND(merged);
    return merged.at;
}

static void refuse_name(const parser *parse, const char *name) {
    BS_VECTOR(const char *) names = {0};
    for (const bs_option *option = parse->options; option->name; option++)
        *BS_APPEND(names) = option->name;
    (void)BS_APPEND(names);
    const char *nearest = bs_nearest_word(name, names.at);
    if (nearest)
        bs_report(parse->diagnostics, BS_BAD_USAGE, "--%s is not an option. Did you mean --%s?", name,
                  nearest);
    else
        bs_report(parse->diagnostics, BS_BAD_USAGE, "--%s is not an option.", name);
    free(names.at);
}

static const bs_option *find_by_name(const parser *parse, const char *name) {
    const bs_option *found = bs_option_named(parse->options, name);
    if (found)
        return found;
    for (const bs_option *option = parse->options; option->name && *name; option++) {
        if (!bs_starts_with(option->name, name))
            continue;
        if (found) {
            bs_report(parse->diagnostics, BS_BAD_USAGE, "--%s could be --%s or --%s. Write it out.", name,
                      found->name, option->name);
            return NULL;
        }
        found = option;
    }
    if (!found)
        refuse_name(parse, name);
    return found;
}

// `attached` is the value within the option's own word, or NULL.
static bool take_option(parser *parse, const bs_option *option, const char *attached) {
    if (!option->argument && attached)
        return bs_bad_usage(parse->diagnostics, "--%s takes no value.", option->name);
    const char *value = option->argument ? attached : "";
    if (!value && parse->next == parse->words->count)
        return bs_bad_usage(parse->diagnostics, "--%s needs a value.", option->name);
    if (!value)
        value = parse->words->at[parse->next++];
    return bs_settings_add(parse->settings, option, value, parse->diagnostics);
}

static bool take_name(parser *parse, const char *word) {
    const char *equals = strchr(word, '=');
    char *name = bs_format("%.*s", (int)strcspn(word, "="), word);
    const bs_option *option = find_by_name(parse, name);
    free(name);
    return option && take_option(parse, option, equals ? equals + 1 : NULL);
}

static bool take_letters(parser *parse, const char *word, const char *letters) {
    for (; *word; word++) {
        const bs_option *option = parse->options;
        while (option->name && option->name[0] != *word)
            option++;
        if (!option->name || !strchr(letters, *word))
            return bs_bad_usage(parse->diagnostics, "-%c is not an option.", *word);
        if (option->argument && !word[1] && parse->next == parse->words->count)
            return bs_bad_usage(parse->diagnostics, "-%c needs a value.", *word);
        if (option->argument)
            return take_option(parse, option, word[1] ? word + 1 : NULL);
        take_option(parse, option, NULL);
    }
    return true;
}

bool bs_parse_arguments(const bs_option_tables *tables, const char *letters, const bs_strings *words,
                        bs_settings *settings, bs_strings *operands, bs_diagnostics *diagnostics) {
    parser parse = {
        .options = merge_tables(tables), .words = words, .settings = settings, .diagnostics = diagnostics};
    bool good = true, options_ended = false;
    while (good && parse.next < words->count) {
        const char *word = words->at[parse.next++];
        if (options_ended || word[0] != '-' || !word[1])
            bs_strings_add(operands, "%s", word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (word[1] == '-')
            good = take_name(&parse, word + 2);
        else
            good = take_letters(&parse, word + 1, letters);
    }
    free(parse.options);
    return good;
}

void bs_spell_arguments(const bs_option_tables *tables, const bs_settings *settings, bs_strings *words) {
    bs_option *options = merge_tables(tables);
    for (size_t i = 0; i < settings->names.count; i++) {
        const char *name = settings->names.at[i];
        const bs_option *option = bs_option_named(options, name);
        if (option && !option->argument)
            bs_strings_add(words, "--%s", name);
        else
            bs_strings_add(words, "--%s=%s", name, settings->values.at[i]);
    }
    free(options);
}
