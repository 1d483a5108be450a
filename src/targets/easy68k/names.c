// EASy68K reads 32 characters of a label, so a long name is shortened to leave room for its endings.
#include "base/text.h"
#include "targets/easy68k/build.h"

#include <ctype.h>

// The longest endings of a sprite differ within 11 characters, or 12 with --clip. A map's reach 15.
enum { LONGEST_NAME = 21, LONGEST_MAP_NAME = 17, SHORTEST_MAP_NAME = 10, NUMBER_ROOM = 7 };

static bool begins_with_name(const char *symbol, const char *name) {
    for (; *name; name++, symbol++)
        if (toupper((unsigned char)*symbol) != toupper((unsigned char)*name))
            return false;
    return *symbol == '_';
}

// Whether no longer name has a better claim to the symbol.
static bool owns(const bs_art *art, const char *name, const char *symbol) {
    BS_EACH(const bs_sprite, sprite, art->sprites)
        if (strlen(sprite->name) > strlen(name) && begins_with_name(symbol, sprite->name))
            return false;
    BS_EACH(const bs_map, map, art->maps)
        if (strlen(map->name) > strlen(name) && begins_with_name(symbol, map->name))
            return false;
    return begins_with_name(symbol, name);
}

static void rename_symbol(const bs_art *art, char **symbol, const char *old, const char *name,
                          bool capitals) {
    if (!owns(art, old, *symbol))
        return;
    char *renamed = bs_format("%s%s", name, *symbol + strlen(old));
    for (char *letter = renamed; *letter && capitals; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    free(*symbol);
    *symbol = renamed;
}

static void shorten(bs_art *art, char **name, const char *source, int longest, ptrdiff_t index,
                    bs_diagnostics *diagnostics) {
    if (strlen(*name) <= (size_t)longest)
        return;
    char *shorter = bs_format("%.*s", longest, *name);
    if (bs_art_has_name(art, shorter)) {
        free(shorter);
        shorter = bs_format("%.*s_no%td", longest - NUMBER_ROOM, *name, index + 1);
    }
    bs_warn(diagnostics, "%s: its name is too long for EASy68K's labels, so they begin with %s.", source,
            shorter);
    BS_EACH(bs_constant, constant, art->tables.constants)
        rename_symbol(art, &constant->name, *name, shorter, true);
    BS_EACH(bs_table, table, art->tables.tables)
        rename_symbol(art, &table->name, *name, shorter, false);
    free(*name);
    *name = shorter;
}

static int room_for_name(const bs_art *art, const char *name, int longest) {
    size_t ending = 0;
    BS_EACH(const bs_constant, constant, art->tables.constants)
        if (owns(art, name, constant->name))
            ending = BS_MAX(ending, strlen(constant->name) - strlen(name));
    BS_EACH(const bs_table, table, art->tables.tables)
        if (owns(art, name, table->name))
            ending = BS_MAX(ending, strlen(table->name) - strlen(name));
    return BS_MAX(SHORTEST_MAP_NAME, BS_MIN(longest, EASY_LONGEST_LABEL - (int)ending));
}

// False if an earlier symbol is the same as far as EASy68K reads.
static bool claim_label(bs_interner *labels, const char *symbol) {
    char label[EASY_LONGEST_LABEL + 1] = {0};
    for (size_t i = 0; i < EASY_LONGEST_LABEL && symbol[i]; i++)
        label[i] = (char)toupper((unsigned char)symbol[i]);
    size_t before = labels->keys.count;
    return (size_t)bs_intern_text(labels, label) == before;
}

// The names of classes, properties and tags are the user's, so they may differ only far along.
static void tell_apart(bs_interner *labels, char **symbol, bs_diagnostics *diagnostics) {
    char *whole = *symbol;
    for (size_t number = labels->keys.count; !claim_label(labels, *symbol); number++) {
        if (*symbol != whole)
            free(*symbol);
        *symbol = bs_format("%.*s_%zu", EASY_LONGEST_LABEL - NUMBER_ROOM, whole, number);
    }
    if (*symbol == whole)
        return;
    bs_warn(diagnostics, "EASy68K could not tell %s from an earlier label, so it is %s. Shorten its name.",
            whole, *symbol);
    free(whole);
}

static void settle_tables(bs_art *art, bs_diagnostics *diagnostics) {
    bs_interner labels = {0};
    BS_EACH(bs_constant, constant, art->tables.constants)
        tell_apart(&labels, &constant->name, diagnostics);
    BS_EACH(bs_table, table, art->tables.tables)
        tell_apart(&labels, &table->name, diagnostics);
    bs_interner_free(&labels);
}

void bs_easy_settle_names(easy_build *build, bs_diagnostics *diagnostics) {
    bs_raster_build *raster = &build->raster;
    bs_art *art = &raster->art;
    if (build->program.syntax == M68_MOTOROLA) {
        int longest = LONGEST_NAME - raster->options.styles[BS_CLIPPED];
        if (art->set_name && !bs_art_has_name(art, art->set_name))
            shorten(art, &art->set_name, art->maps.at->source,
                    room_for_name(art, art->set_name, LONGEST_MAP_NAME), (ptrdiff_t)art->maps.count,
                    diagnostics);
        BS_EACH(bs_sprite, sprite, art->sprites)
            shorten(art, &sprite->name, sprite->source, longest, sprite - art->sprites.at, diagnostics);
        BS_EACH(bs_map, map, art->maps)
            shorten(art, &map->name, map->source, room_for_name(art, map->name, LONGEST_MAP_NAME),
                    map - art->maps.at, diagnostics);
        settle_tables(art, diagnostics);
    }
    const char *name = bs_setting(raster->request->settings, "name");
    if (!name)
        name = art->sprites.count ? art->sprites.at->name : art->maps.at->name;
    char *symbol = bs_symbol_from(name);
    build->program.stem = bs_strings_add(&raster->strings, "%.*s", LONGEST_NAME, symbol);
    free(symbol);
}
