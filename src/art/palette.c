// Indices are given out by right: those named in options, then those of indexed files, the earliest
// first, and then whatever is free.
#include "art/palette.h"

#include "art/quantize.h"

typedef struct {
    const bs_palette_request *request;
    const bs_census *census;
    bs_art *art;
    bs_diagnostics *diagnostics;
    bs_census wanted; // the distinct colours that need an entry, options' first
    size_t wanted_by_options;
    int32_t *indices;
} chooser;

static uint32_t shown(const chooser *choose, uint32_t rgb) {
    return bs_reduce_colour(rgb & BS_RGB, choose->request->limits->channel_bits);
}

static int32_t find_entry(const bs_art *art, uint32_t rgb) {
    BS_EACH(const bs_palette_entry, entry, art->palette)
        if (entry->used && entry->rgb == rgb)
            return (int32_t)(entry - art->palette.at);
    return BS_NO_INDEX;
}

static bool holds(const bs_art *art, int index, uint32_t rgb) {
    return index >= 0 && (size_t)index < art->palette.count && art->palette.at[index].used &&
           art->palette.at[index].rgb == rgb;
}

// Index 0 is given last: it is the colour of a cleared screen.
static int32_t find_or_add_entry(bs_art *art, uint32_t rgb) {
    int32_t index = find_entry(art, rgb);
    for (size_t i = 1; index == BS_NO_INDEX && i <= art->palette.count; i++) {
        bs_palette_entry *entry = &art->palette.at[i % art->palette.count];
        if (!entry->used) {
            *entry = (bs_palette_entry){rgb, .used = true};
            index = (int32_t)(i % art->palette.count);
        }
    }
    return index;
}

// Whether every wanted colour can still have an entry.
static bool has_room(const chooser *choose) {
    size_t missing = 0, unused = 0;
    BS_EACH(const bs_palette_entry, entry, choose->art->palette)
        unused += !entry->used;
    BS_EACH(const bs_sighting, colour, choose->wanted.sightings)
        missing += find_entry(choose->art, colour->rgb) == BS_NO_INDEX;
    return missing <= unused;
}

static void claim(const chooser *choose, int index, uint32_t rgb) {
    if (index < 0 || (size_t)index >= choose->art->palette.count || choose->art->palette.at[index].used)
        return;
    bs_palette_entry *entry = &choose->art->palette.at[index], before = *entry;
    *entry = (bs_palette_entry){rgb, true, true};
    if (!has_room(choose))
        *entry = before;
}

// An index named in an option has the colour that the art gives it, or else the one suggested.
static uint32_t colour_of_index(const chooser *choose, uint32_t index) {
    BS_EACH(const bs_sighting, sighting, choose->census->sightings)
        if (sighting->index == (int)index)
            return sighting->rgb;
    return choose->art->palette.at[index].rgb;
}

static void list_wanted(chooser *choose) {
    const bs_colour_name *named[] = {&choose->request->background, &choose->request->erase};
    for (size_t i = 0; i < BS_COUNT(named); i++)
        if (named[i]->form == BS_BY_RGB)
            bs_census_add(&choose->wanted,
                          &(bs_sighting){.rgb = shown(choose, named[i]->value), .index = BS_NO_INDEX});
    choose->wanted_by_options = choose->wanted.sightings.count;
    BS_EACH(const bs_sighting, sighting, choose->census->sightings) {
        bs_sighting colour = *sighting;
        colour.index = BS_NO_INDEX;
        bs_census_add(&choose->wanted, &colour);
    }
}

static bool refuse_count(const chooser *choose) {
    const bs_art_limits *limits = choose->request->limits;
    const bs_sighting *extra = &choose->wanted.sightings.at[limits->colours];
    char *place = bs_sighting_place(extra);
    bs_report(choose->diagnostics, BS_BAD_INPUT,
              "%s: %zu colours%s, but %s has %d; the %dth, #%06x, first appears at %s. Remove %zu, or pass "
              "--quantize.",
              extra->source, choose->wanted.sightings.count,
              choose->art->sprites.count > 1 || choose->wanted_by_options ? " in all" : "", limits->machine,
              limits->colours, limits->colours + 1, extra->original, place,
              choose->wanted.sightings.count - (size_t)limits->colours);
    free(place);
    return false;
}

// The entry that the palette file gives this colour besides its own, or BS_NO_INDEX.
static int32_t find_alias(const chooser *choose, uint32_t rgb) {
    BS_EACH(const bs_colour_alias, alias, choose->request->fixed.aliases)
        if (shown(choose, alias->rgb) == rgb && (size_t)alias->index < choose->art->palette.count)
            return alias->index;
    return BS_NO_INDEX;
}

static void assign_nearest(const chooser *choose, const uint32_t *colours, size_t count) {
    for (size_t i = 0; i < choose->census->sightings.count; i++) {
        const bs_sighting *sighting = &choose->census->sightings.at[i];
        uint32_t rgb = colours[bs_nearest_colour(colours, count, sighting->rgb)];
        int32_t alias = rgb == sighting->rgb ? BS_NO_INDEX : find_alias(choose, sighting->rgb);
        if (alias != BS_NO_INDEX)
            choose->indices[i] = alias;
        else if (holds(choose->art, sighting->index, rgb))
            choose->indices[i] = sighting->index;
        else
            choose->indices[i] = find_or_add_entry(choose->art, rgb);
    }
}

static void quantize(chooser *choose) {
    size_t count = choose->wanted.sightings.count, size = choose->art->palette.count, kept = 0;
    bs_colour_use *uses = bs_alloc(count, sizeof *uses);
    uint32_t *colours = bs_alloc(size, sizeof *colours);
    for (size_t i = 0; i < choose->wanted_by_options; i++)
        find_or_add_entry(choose->art, choose->wanted.sightings.at[i].rgb);
    BS_EACH(const bs_palette_entry, entry, choose->art->palette)
        if (entry->used)
            colours[kept++] = entry->rgb;
    for (size_t i = 0; i < count; i++)
        uses[i] = (bs_colour_use){choose->wanted.sightings.at[i].rgb,
                                  BS_MAX(choose->wanted.sightings.at[i].pixels, 1)};
    assign_nearest(choose, colours,
                   bs_quantize(uses, count, choose->request->limits->channel_bits, colours, kept, size));
    free(colours);
    free(uses);
}

static void assign_exactly(const chooser *choose) {
    const bs_census *census = choose->census;
    bool keep = !choose->request->remap;
    BS_EACH(const bs_sighting, sighting, census->sightings)
        claim(choose, keep ? sighting->index : BS_NO_INDEX, sighting->rgb);
    const char *warned = NULL;
    for (size_t i = 0; i < census->sightings.count; i++) {
        const bs_sighting *sighting = &census->sightings.at[i];
        bool kept = holds(choose->art, sighting->index, sighting->rgb);
        choose->indices[i] = kept ? sighting->index : find_or_add_entry(choose->art, sighting->rgb);
        if (keep && !kept && sighting->index != BS_NO_INDEX && warned != sighting->source) {
            warned = sighting->source;
            bs_warn(choose->diagnostics,
                    "%s: its index %d (#%06x) became %d, because that entry %s. "
                    "Pass --palette or --remap to settle the order.",
                    warned, sighting->index, sighting->original, choose->indices[i],
                    sighting->index < choose->request->limits->colours ? "is needed for another colour"
                                                                       : "lies beyond the machine's palette");
        }
    }
}

static bool choose_freely(chooser *choose) {
    const bs_palette_request *request = choose->request;
    BS_EACH(bs_palette_entry, entry, choose->art->palette) {
        size_t index = (size_t)(entry - choose->art->palette.at);
        if (index < BS_COUNT(request->suggested) && request->suggested[index] >= BS_OPAQUE)
            entry->rgb = shown(choose, request->suggested[index]);
    }
    list_wanted(choose);
    bool too_many = choose->wanted.sightings.count > choose->art->palette.count;
    if (too_many && !request->quantize)
        return refuse_count(choose);

    bs_colour_name zero = {request->limits->needs_index_0 ? BS_BY_INDEX : BS_NO_COLOUR, 0};
    const bs_colour_name *named[] = {&request->background, &request->erase, &zero};
    for (size_t i = 0; i < BS_COUNT(named); i++) {
        if (named[i]->form != BS_BY_INDEX)
            continue;
        uint32_t index = named[i]->value, rgb = colour_of_index(choose, index);
        if (too_many)
            choose->art->palette.at[index] = (bs_palette_entry){rgb, true, true};
        else
            claim(choose, (int)index, rgb);
    }
    if (too_many)
        quantize(choose);
    else
        assign_exactly(choose);
    return true;
}

static bool use_fixed(const chooser *choose) {
    const bs_palette_request *request = choose->request;
    size_t count = BS_MIN(request->fixed.colours.count, choose->art->palette.count);
    bs_colours usable = {0};
    for (size_t i = 0; i < choose->art->palette.count; i++) {
        bool used = i < count && request->fixed.colours.at[i] != BS_NO_ENTRY;
        choose->art->palette.at[i] = (bs_palette_entry){
            .rgb = used ? shown(choose, request->fixed.colours.at[i]) : 0, .used = used, .pinned = true};
        if (used)
            *BS_APPEND(usable) = choose->art->palette.at[i].rgb;
    }
    BS_EACH(const bs_sighting, sighting, choose->census->sightings)
        if ((!request->quantize || !usable.count) && find_entry(choose->art, sighting->rgb) == BS_NO_INDEX &&
            find_alias(choose, sighting->rgb) == BS_NO_INDEX) {
            free(usable.at);
            char *place = bs_sighting_place(sighting);
            bs_report(
                choose->diagnostics, BS_BAD_INPUT,
                "%s: #%06x, first at %s, is not among the %s%zu colours of %s. Add it, or pass --quantize.",
                sighting->source, sighting->original, place,
                count < request->fixed.colours.count ? "first " : "", count, request->fixed_path);
            free(place);
            return false;
        }
    if (usable.count)
        assign_nearest(choose, usable.at, usable.count);
    free(usable.at);
    return true;
}

static bool check_index(const chooser *choose, const char *option, bs_colour_name colour) {
    const bs_palette_request *request = choose->request;
    size_t count = choose->art->palette.count;
    return colour.form != BS_BY_INDEX || colour.value < count ||
           bs_bad_usage(choose->diagnostics, "--%s %u: %s has indices from 0 to %zu.", option, colour.value,
                        request->limits->colours ? request->limits->machine : request->fixed_path, count - 1);
}

static bool resolve(const chooser *choose, const char *option, bs_colour_name colour, int *index) {
    const char *fixed = choose->request->fixed_path;
    uint32_t rgb = shown(choose, colour.value);
    *index = BS_CLEAR;
    if (colour.form == BS_BY_INDEX) {
        *index = (int)colour.value;
        choose->art->palette.at[*index].pinned = true;
    } else if (colour.form == BS_BY_RGB) {
        *index = fixed ? find_entry(choose->art, rgb) : find_or_add_entry(choose->art, rgb);
        if (*index == BS_NO_INDEX)
            return bs_bad_input(choose->diagnostics, "%s: has no #%06x for --%s. Add it, or give an index.",
                                fixed, colour.value, option);
    }
    return true;
}

static int32_t list_colour(chooser *choose, uint32_t rgb) {
    int32_t index = bs_census_add(&choose->wanted, &(bs_sighting){.rgb = rgb, .index = BS_NO_INDEX});
    if ((size_t)index == choose->art->palette.count)
        *BS_APPEND(choose->art->palette) = (bs_palette_entry){rgb, .used = true};
    return index;
}

static bool list_named_colour(chooser *choose, const char *option, bs_colour_name colour, int *index) {
    uint32_t rgb = colour.form == BS_BY_INDEX ? choose->request->suggested[colour.value] : colour.value;
    if (colour.form == BS_BY_INDEX && rgb < BS_OPAQUE)
        return bs_bad_usage(
            choose->diagnostics,
            "--%s %u: %s has no palette, and no file gives that index a colour. Give it as rrggbb.", option,
            colour.value, choose->request->limits->machine);
    *index = colour.form == BS_NO_COLOUR ? BS_CLEAR : list_colour(choose, shown(choose, rgb));
    return true;
}

// A machine with direct colour has room for every colour, and no index means anything to it.
static bool list_colours(chooser *choose) {
    for (size_t i = 0; i < choose->census->sightings.count; i++)
        choose->indices[i] = list_colour(choose, choose->census->sightings.at[i].rgb);
    return list_named_colour(choose, "background", choose->request->background, &choose->art->background) &&
           list_named_colour(choose, "erase", choose->request->erase, &choose->art->erase);
}

static bool fill_palette(chooser *choose) {
    const bs_palette_request *request = choose->request;
    bs_art *art = choose->art;
    size_t size = request->limits->colours ? (size_t)request->limits->colours : request->fixed.colours.count;
    while (art->palette.count < size)
        (void)BS_APPEND(art->palette);
    return check_index(choose, "background", request->background) &&
           check_index(choose, "erase", request->erase) &&
           (request->fixed_path ? use_fixed(choose) : choose_freely(choose)) &&
           resolve(choose, "background", request->background, &art->background) &&
           resolve(choose, "erase", request->erase, &art->erase);
}

// A colour that changes is no longer its file's entry, and so gives up its index.
static void limit_colours(const bs_palette_request *request, bs_census *census) {
    bs_census distinct = {0};
    BS_EACH(const bs_sighting, sighting, census->sightings)
        bs_census_add(&distinct, &(bs_sighting){.rgb = sighting->rgb, .pixels = sighting->pixels});
    size_t count = distinct.sightings.count, size = (size_t)request->most_colours;
    bs_colour_use *uses = bs_alloc(count, sizeof *uses);
    uint32_t *colours = bs_alloc(size, sizeof *colours);
    for (size_t i = 0; i < count; i++)
        uses[i] = (bs_colour_use){.rgb = distinct.sightings.at[i].rgb,
                                  .pixels = BS_MAX(distinct.sightings.at[i].pixels, 1)};
    if (count > size) {
        size = bs_quantize(uses, count, request->limits->channel_bits, colours, 0, size);
        BS_EACH(bs_sighting, sighting, census->sightings) {
            uint32_t rgb = colours[bs_nearest_colour(colours, size, sighting->rgb)];
            sighting->index = rgb == sighting->rgb ? sighting->index : BS_NO_INDEX;
            sighting->rgb = rgb;
        }
    }
    free(uses);
    free(colours);
    bs_census_free(&distinct);
}

bool bs_choose_palette(const bs_palette_request *request, bs_census *census, bs_art *art, int32_t *indices,
                       bs_diagnostics *diagnostics) {
    // A full palette is chosen along with the colours that options name.
    if (request->most_colours && request->most_colours != request->limits->colours)
        limit_colours(request, census);
    chooser choose = {request, census, art, diagnostics, .indices = indices};
    bool good =
        request->limits->colours || request->fixed_path ? fill_palette(&choose) : list_colours(&choose);
    bs_census_free(&choose.wanted);
    return good;
}
