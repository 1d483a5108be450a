#include "art/map/options.h"

#include "art/art.h"
#include "base/text.h"

const bs_option bs_map_reading_options[] = {
    {"map", NULL, "take each picture as a map"},
    {"cell", "WxH", "cut maps into cells of this size (their tiles', or 16x16)"},
    {"level", "NAMES", "only these levels of an LDtk project", BS_LIST},
    {"hide", "NAMES", "leave these layers or classes of tile undrawn", BS_LIST},
    {"show", "NAMES", "draw these hidden layers, or these layers or classes of objects", BS_LIST},
    {"collision", "NAMES", "make tables of these tile layers", BS_LIST},
    {"removable", "NAMES", "keep what lies under these layers or classes of tile", BS_LIST},
    {"spare", "NAMES", "make cells of these classes or numbers of tile, or all", BS_LIST},
    {0},
};

bool bs_name_list_has(bs_name_list *list, const char *name) {
    bool found = false;
    for (size_t i = 0; i < list->names.count; i++)
        if (bs_equal_ignoring_case(list->names.at[i], name)) {
            list->met[i] = true;
            found = true;
        }
    return found;
}

static bs_name_list read_names(const bs_settings *settings, const char *option) {
    const char *text = bs_setting(settings, option);
    char *copy = bs_format("%s", text ? text : ""), *rest = copy;
    bs_name_list list = {0};
    for (char *word; (word = bs_next_word(&rest, ","));) {
        const char *trimmed = bs_next_line(&word);
        bs_strings_add(&list.names, "%s", trimmed);
    }
    free(copy);
    list.met = bs_alloc(list.names.count, sizeof *list.met);
    return list;
}

bool bs_read_map_options(const bs_settings *settings, bs_map_options *options, bs_diagnostics *diagnostics) {
    *options = (bs_map_options){.pictures_are_maps = bs_setting(settings, "map"),
                                .levels = read_names(settings, "level"),
                                .hidden = read_names(settings, "hide"),
                                .shown = read_names(settings, "show"),
                                .collision = read_names(settings, "collision"),
                                .removable = read_names(settings, "removable"),
                                .spare = read_names(settings, "spare")};
    const int *cell = options->cell;
    if (!bs_setting_numbers(settings, "cell", "a size such as 16x16", 2, options->cell, diagnostics))
        return false;
    bool fits = BS_MIN(cell[0], cell[1]) >= 1 && BS_MAX(cell[0], cell[1]) <= BS_LONGEST_CELL_SIDE;
    return fits || !bs_setting(settings, "cell") ||
           bs_bad_usage(diagnostics, "--cell takes 1 to %d pixels each way.", BS_LONGEST_CELL_SIDE);
}

static bool check(const bs_name_list *list, const char *option, const char *what,
                  bs_diagnostics *diagnostics) {
    for (size_t i = 0; i < list->names.count; i++)
        if (!list->met[i])
            return bs_bad_usage(diagnostics, "--%s %s: no map has %s of that name. Check its spelling.",
                                option, list->names.at[i], what);
    return true;
}

bool bs_check_map_names(const bs_map_options *options, bs_diagnostics *diagnostics) {
    return check(&options->levels, "level", "a level", diagnostics) &&
           check(&options->hidden, "hide", "a layer or a class", diagnostics) &&
           check(&options->shown, "show", "a layer or a class of tile object", diagnostics) &&
           check(&options->collision, "collision", "a tile layer", diagnostics) &&
           check(&options->removable, "removable", "a layer or a class", diagnostics) &&
           check(&options->spare, "spare", "a class or a number of tile", diagnostics);
}

void bs_map_options_free(bs_map_options *options) {
    bs_name_list *lists[] = {&options->levels,    &options->hidden,    &options->shown,
                             &options->collision, &options->removable, &options->spare};
    for (size_t i = 0; i < BS_COUNT(lists); i++) {
        bs_strings_free(&lists[i]->names);
        free(lists[i]->met);
    }
}
