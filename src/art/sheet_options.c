#include "art/sheet_options.h"

#include "art/art.h"
#include "base/path.h"
#include "base/text.h"

bool bs_read_flips(const bs_settings *settings, const char *name, unsigned *together, unsigned *set,
                   bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name);
    if (!text)
        return true;
    char *list = bs_format("%s", text), *rest = list;
    bool good = true;
    for (const char *word; (word = bs_next_word(&rest, ", "));) {
        unsigned flip = (strpbrk(word, "hH") ? BS_FLIP_ACROSS : 0) | (strpbrk(word, "vV") ? BS_FLIP_DOWN : 0);
        good &= !word[strspn(word, "hvHV")];
        *together |= flip;
        *set |= 1u << flip;
    }
    free(list);
    return (good && *set) || bs_bad_usage(diagnostics, "--%s takes h, v or h,v, not \"%s\".", name, text);
}

static bool read_origin(const bs_settings *settings, bs_sheet_options *options, bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, "origin");
    if (!text || bs_equal_ignoring_case(text, "top-left"))
        options->anchor = BS_TOP_LEFT;
    else if (bs_equal_ignoring_case(text, "centre") || bs_equal_ignoring_case(text, "center"))
        options->anchor = BS_CENTRE;
    else if (bs_equal_ignoring_case(text, "bottom"))
        options->anchor = BS_FEET;
    else if (bs_equal_ignoring_case(text, "pivot"))
        options->anchor = BS_AT_PIVOT;
    else
        options->anchor = BS_AT_POINT;
    return options->anchor != BS_AT_POINT ||
           bs_setting_numbers(settings, "origin", "X,Y, centre, bottom or pivot", 2, options->origin,
                              diagnostics);
}

static bool read_crop(const bs_settings *one, bs_sheet_options *options, bs_diagnostics *diagnostics) {
    int crop[4];
    if (!bs_setting_numbers(one, "crop", "X,Y,WIDTH,HEIGHT", 4, crop, diagnostics))
        return false;
    *BS_APPEND(options->crops) = bs_box_at(crop[0], crop[1], crop[2], crop[3]);
    return (crop[2] && crop[3]) ||
           bs_bad_usage(diagnostics, "--crop needs a width and a height of at least 1.");
}

static bool read_key(const bs_settings *one, bs_sheet_options *options, bs_diagnostics *diagnostics) {
    if (bs_equal_ignoring_case(bs_setting(one, "transparent"), "none"))
        options->no_key = true;
    else if (!bs_setting_colour(one, "transparent", BS_APPEND(options->transparent), diagnostics))
        return false;
    return !options->no_key || !options->transparent.count ||
           bs_bad_usage(diagnostics, "--transparent none cannot go with a colour. Drop one.");
}

// Hands each value of a repeated option to `read`, as if it were the only one.
static bool read_each(const bs_settings *settings, const char *name,
                      bool (*read)(const bs_settings *, bs_sheet_options *, bs_diagnostics *),
                      bs_sheet_options *options, bs_diagnostics *diagnostics) {
    bs_strings values = bs_setting_values(settings, name);
    bool good = true;
    for (size_t i = 0; i < values.count && good; i++) {
        bs_settings one = {0};
        bs_settings_set(&one, name, values.at[i]);
        good = read(&one, options, diagnostics);
        bs_settings_free(&one);
    }
    bs_strings_free(&values);
    return good;
}

static bool check_together(const bs_settings *settings, const bs_sheet_options *options,
                           bs_diagnostics *diagnostics) {
    static const char *const clashes[][2] = {{"frame", "grid"},    {"slices", "frame"},   {"slices", "grid"},
                                             {"slices", "crop"},   {"slices", "islands"}, {"islands", "grid"},
                                             {"islands", "margin"}};
    for (size_t i = 0; i < BS_COUNT(clashes); i++)
        if (bs_setting(settings, clashes[i][0]) && bs_setting(settings, clashes[i][1]))
            return bs_bad_usage(diagnostics, "--%s and --%s cut a picture in different ways. Drop one.",
                                clashes[i][0], clashes[i][1]);
    if (bs_setting(settings, "frame") && !(options->frame[0] && options->frame[1]))
        return bs_bad_usage(diagnostics, "--frame needs a width and a height of at least 1.");
    if (bs_setting(settings, "grid") && !(options->grid[0] && options->grid[1]))
        return bs_bad_usage(diagnostics, "--grid needs at least 1 column and 1 row.");
    if (bs_setting(settings, "resize") && !(options->resize[0] || options->resize[1]))
        return bs_bad_usage(diagnostics, "--resize needs a width, a height, or both. A 0 keeps the shape.");
    if ((options->margin || options->spacing) && !options->frame[0] && !options->grid[0] && !options->islands)
        return bs_bad_usage(diagnostics, "--margin and --spacing describe a sheet. Give its --frame too.");
    return true;
}

static bool read_options(const bs_settings *settings, bs_sheet_options *options,
                         bs_diagnostics *diagnostics) {
    options->slices = bs_setting(settings, "slices");
    options->islands = bs_setting(settings, "islands");
    options->quantize =
        bs_setting(settings, "quantize") || bs_setting(settings, "colours") || bs_setting(settings, "dither");
    options->meant_opaque = bs_setting(settings, "font") || bs_setting(settings, "backdrop") ||
                            bs_setting(settings, "line-palettes");
    unsigned unused_set = 0, unused_flip = 0;
    return bs_setting_numbers(settings, "frame", "a size such as 16x16", 2, options->frame, diagnostics) &&
           bs_setting_numbers(settings, "grid", "columns and rows such as 4x2", 2, options->grid,
                              diagnostics) &&
           bs_setting_numbers(settings, "resize", "a size such as 240x160", 2, options->resize,
                              diagnostics) &&
           read_each(settings, "crop", read_crop, options, diagnostics) &&
           bs_setting_number(settings, "margin", 0, BS_LONGEST_SIDE, &options->margin, diagnostics) &&
           bs_setting_number(settings, "spacing", 0, BS_LONGEST_SIDE, &options->spacing, diagnostics) &&
           bs_setting_number(settings, "scale", 1, 64, &options->scale, diagnostics) &&
           bs_read_flips(settings, "flip", &options->flip, &unused_set, diagnostics) &&
           bs_read_flips(settings, "also-flip", &unused_flip, &options->also_flip, diagnostics) &&
           read_origin(settings, options, diagnostics) &&
           read_each(settings, "transparent", read_key, options, diagnostics) &&
           check_together(settings, options, diagnostics);
}

// A pattern with a folder in it is held to the whole path, and any other to the file's name.
static bool fits_pattern(const char *pattern, const char *path) {
    return bs_matches(pattern, bs_path_name(pattern) == pattern ? bs_path_name(path) : path, true);
}

// `word` is KEY=VALUE, or a switch alone.
static bool add_own_option(char *word, bs_settings *own, bs_diagnostics *diagnostics) {
    static const bs_option name = {"name", "NAME"};
    char *value = strchr(word, '=');
    if (value)
        *value++ = 0;
    word += bs_starts_with(word, "--") ? 2 : 0;
    const bs_option *option = strcmp(word, name.name) == 0 ? &name : bs_option_named(bs_art_options, word);
    // Those from "for" on concern the whole call.
    if (!option || (option != &name && option >= bs_option_named(bs_art_options, "for")))
        return bs_bad_usage(
            diagnostics,
            "--for takes name= and the options that cut a picture, such as frame=16x16; not \"%s\".", word);
    if (!option->argument != !value)
        return bs_bad_usage(diagnostics, "In --for, write %s%s%s.", word, value ? "" : "=",
                            value ? "" : option->argument);
    return bs_settings_add(own, option, value ? value : "", diagnostics);
}

// Adds what `under` has and `over` lacks. One way of cutting replaces any other.
static void add_beneath(bs_settings *over, const bs_settings *under) {
    static const char *const ways[] = {"frame", "grid", "slices", "islands"};
    bs_settings kept = {0};
    bool has_way = false;
    for (size_t way = 0; way < BS_COUNT(ways); way++)
        has_way |= bs_setting(over, ways[way]) != NULL;
    for (size_t i = 0; i < under->names.count; i++) {
        bool replaced = false;
        for (size_t way = 0; way < BS_COUNT(ways); way++)
            replaced |= has_way && strcmp(under->names.at[i], ways[way]) == 0;
        if (!replaced)
            bs_settings_set(&kept, under->names.at[i], under->values.at[i]);
    }
    bs_settings_add_defaults(over, &kept);
    bs_settings_free(&kept);
}

// Where two rules give the same option, the later wins.
static bool gather_own_options(const bs_settings *settings, const char *path, bs_settings *own,
                               bs_diagnostics *diagnostics) {
    bs_strings rules = bs_setting_values(settings, "for");
    bool good = true;
    for (size_t rule = rules.count; rule-- > 0 && good;) {
        bs_strings words = {0};
        bs_settings given = {0};
        bs_add_words(&words, rules.at[rule]);
        for (size_t i = 1; i < words.count && good && fits_pattern(words.at[0], path); i++)
            good = add_own_option(words.at[i], &given, diagnostics);
        add_beneath(own, &given);
        bs_settings_free(&given);
        bs_strings_free(&words);
    }
    bs_strings_free(&rules);
    return good;
}

bool bs_read_sheet_options(const bs_settings *settings, const char *path, bool only_file,
                           bs_sheet_options *options, bs_diagnostics *diagnostics) {
    bs_settings own = {0};
    bool good = gather_own_options(settings, path, &own, diagnostics);
    const char *name = bs_setting(bs_setting(&own, "name") || !only_file ? &own : settings, "name");
    *options = (bs_sheet_options){.name = name ? bs_format("%s", name) : NULL, .scale = 1};
    add_beneath(&own, settings);
    good = good && read_options(&own, options, diagnostics);
    bs_settings_free(&own);
    return good;
}

void bs_sheet_options_free(bs_sheet_options *options) {
    free(options->name);
    free(options->crops.at);
    free(options->transparent.at);
}

bool bs_check_patterns(const bs_settings *settings, const bs_strings *paths, bs_diagnostics *diagnostics) {
    bs_strings rules = bs_setting_values(settings, "for");
    bool good = true;
    for (size_t rule = 0; rule < rules.count && good; rule++) {
        bs_strings words = {0};
        bs_add_words(&words, rules.at[rule]);
        bool fits = false;
        for (size_t i = 0; i < paths->count && words.count; i++)
            fits |= fits_pattern(words.at[0], paths->at[i]);
        if (words.count < 2)
            good = bs_bad_usage(diagnostics,
                                "--for takes a pattern and options in one argument, as in --for 'ship*.png "
                                "frame=16x16'; not \"%s\".",
                                rules.at[rule]);
        else if (!fits)
            good = bs_bad_usage(diagnostics, "--for %s: no file of this call has such a name.", words.at[0]);
        bs_strings_free(&words);
    }
    bs_strings_free(&rules);
    return good;
}
