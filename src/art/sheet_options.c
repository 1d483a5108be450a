// Reads the options that say how sheets are cut.
#include "art/sheet.h"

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
    else
        options->anchor = BS_AT_POINT;
    return options->anchor != BS_AT_POINT ||
           bs_setting_numbers(settings, "origin", "X,Y, centre or bottom", 2, options->origin, diagnostics);
}

bool bs_read_sheet_options(const bs_settings *settings, bs_sheet_options *options,
                           bs_diagnostics *diagnostics) {
    const char *transparent = bs_setting(settings, "transparent");
    *options = (bs_sheet_options){.scale = 1,
                                  .no_key = transparent && bs_equal_ignoring_case(transparent, "none"),
                                  .quantize = bs_setting(settings, "quantize")};
    unsigned unused_set = 0, unused_flip = 0;
    if (!bs_setting_numbers(settings, "frame", "a size such as 16x16", 2, options->frame, diagnostics) ||
        !bs_setting_numbers(settings, "crop", "X,Y,WIDTH,HEIGHT", 4, options->crop, diagnostics) ||
        !bs_setting_number(settings, "margin", 0, BS_LONGEST_SIDE, &options->margin, diagnostics) ||
        !bs_setting_number(settings, "spacing", 0, BS_LONGEST_SIDE, &options->spacing, diagnostics) ||
        !bs_setting_number(settings, "scale", 1, 64, &options->scale, diagnostics) ||
        !bs_read_flips(settings, "flip", &options->flip, &unused_set, diagnostics) ||
        !bs_read_flips(settings, "also-flip", &unused_flip, &options->also_flip, diagnostics) ||
        !read_origin(settings, options, diagnostics) ||
        !(options->no_key || bs_setting_colour(settings, "transparent", &options->transparent, diagnostics)))
        return false;
    if (bs_setting(settings, "frame") && !(options->frame[0] && options->frame[1]))
        return bs_bad_usage(diagnostics, "--frame needs a width and a height of at least 1.");
    if (bs_setting(settings, "crop") && !(options->crop[2] && options->crop[3]))
        return bs_bad_usage(diagnostics, "--crop needs a width and a height of at least 1.");
    if ((options->margin || options->spacing) && !options->frame[0])
        return bs_bad_usage(diagnostics, "--margin and --spacing describe a sheet. Give its --frame too.");
    return true;
}
