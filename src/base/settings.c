#include "base/settings.h"

#include "base/text.h"

#include <ctype.h>

const bs_option *bs_option_named(const bs_option *table, const char *name) {
    for (; table && table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

void bs_settings_set(bs_settings *settings, const char *name, const char *value) {
    bs_strings_add(&settings->names, "%s", name);
    bs_strings_add(&settings->values, "%s", value);
}

bool bs_settings_add(bs_settings *settings, const bs_option *option, const char *value,
                     bs_diagnostics *diagnostics) {
    for (size_t i = 0; i < settings->names.count; i++) {
        char *earlier = settings->values.at[i];
        if (strcmp(settings->names.at[i], option->name) != 0)
            continue;
        if (strcmp(earlier, value) == 0 || !option->argument) // said twice, but nothing is lost
            return true;
        if (option->repeats == BS_ONCE)
            return bs_bad_usage(diagnostics, "--%s is given twice, as \"%s\" and as \"%s\". Keep one.",
                                option->name, earlier, value);
        if (option->repeats == BS_LIST) {
            settings->values.at[i] = bs_format("%s,%s", earlier, value);
            free(earlier);
            return true;
        }
    }
    bs_settings_set(settings, option->name, value);
    return true;
}

void bs_settings_add_defaults(bs_settings *settings, const bs_settings *defaults) {
    size_t given = settings->names.count;
    for (size_t i = 0; i < defaults->names.count; i++) {
        bs_strings given_names = {.at = settings->names.at, .count = given};
        if (!bs_has_string(&given_names, defaults->names.at[i]))
            bs_settings_set(settings, defaults->names.at[i], defaults->values.at[i]);
    }
}

void bs_settings_free(bs_settings *settings) {
    bs_strings_free(&settings->names);
    bs_strings_free(&settings->values);
}

const char *bs_setting(const bs_settings *settings, const char *name) {
    for (size_t i = settings->names.count; i-- > 0;)
        if (strcmp(settings->names.at[i], name) == 0)
            return settings->values.at[i];
    return NULL;
}

bs_strings bs_setting_values(const bs_settings *settings, const char *name) {
    bs_strings values = {0};
    for (size_t i = 0; i < settings->names.count; i++)
        if (strcmp(settings->names.at[i], name) == 0)
            bs_strings_add(&values, "%s", settings->values.at[i]);
    return values;
}

bool bs_setting_number(const bs_settings *settings, const char *name, int least, int most, int *value,
                       bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name);
    int64_t number;
    if (!text)
        return true;
    if (!bs_parse_number(text, &number) || number < least || number > most)
        return text[0] == '$' || strchr(text, 'x')
                   ? bs_bad_usage(diagnostics, "--%s takes a number from 0x%X to 0x%X, not \"%s\".", name,
                                  (unsigned)least, (unsigned)most, text)
                   : bs_bad_usage(diagnostics, "--%s takes a number from %d to %d, not \"%s\".", name, least,
                                  most, text);
    *value = (int)number;
    return true;
}

bool bs_setting_numbers(const bs_settings *settings, const char *name, const char *form, int count,
                        int *values, bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name), *at = text;
    for (int i = 0; text && i < count; i++) {
        char *end;
        at += strspn(at, " ");
        int64_t number = strtoll(at, &end, 10);
        end += strspn(end, " ");
        bool ends_well = i == count - 1 ? !*end : *end && strchr(",xX", *end);
        if (!isdigit((unsigned char)*at) || number > 1000000 || !ends_well)
            return bs_bad_usage(diagnostics, "--%s takes %s, not \"%s\".", name, form, text);
        values[i] = (int)number;
        at = end + 1;
    }
    return true;
}

bool bs_setting_choice(const bs_settings *settings, const char *name, const char *choices, int *value,
                       bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name);
    if (!text)
        return true;
    char *list = bs_format("%s", choices), *rest = list, *choice;
    int index = 0;
    while ((choice = bs_next_word(&rest, "|")) && !bs_equal_ignoring_case(choice, text))
        index++;
    bool found = choice != NULL;
    free(list);
    if (!found)
        return bs_bad_usage(diagnostics, "--%s takes %s, not \"%s\".", name, choices, text);
    *value = index;
    return true;
}
