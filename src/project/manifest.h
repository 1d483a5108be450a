// blitsmith.ini, read and checked. docs/manifest.md describes it.
#pragma once

#include "targets/target.h"

#define BS_MANIFEST_NAME "blitsmith.ini"

typedef enum { BS_GAME, BS_ART, BS_OPTIONS, BS_RUN, BS_CHECK, BS_VARIANT, BS_SECTION_KINDS } bs_section_kind;

typedef struct {
    const char *key, *value;
    const char *typed;   // the value with its quotation marks, for reading as a list
    const char *place;   // "blitsmith.ini:12"
    const char *section; // the place of the section that it was written in
    bs_repetition repeats;
    bool is_switch; // then the value is "yes" or "no"
} bs_entry;

typedef struct {
    bs_section_kind kind;
    const char *name; // "" if it has none
    const char *place;
    // An [art NAME] has those of [art] and of what it is `like` in front of its own. The last section that
    // has a key overrides the others.
    BS_VECTOR(bs_entry) entries;
} bs_section;

typedef struct {
    const bs_target *target;
    BS_VECTOR(bs_section) sections;
    bs_strings strings;
} bs_manifest;

bool bs_read_manifest(const char *path, bs_manifest *manifest, bs_diagnostics *diagnostics);

// `path` is for messages. The text has been through bs_tidy_text.
bool bs_parse_manifest(const char *path, const char *text, bs_manifest *manifest,
                       bs_diagnostics *diagnostics);
void bs_manifest_free(bs_manifest *manifest);

// Each gives NULL for what is absent, and takes a NULL section. An empty value takes back earlier ones.
const bs_section *bs_find_section(const bs_manifest *manifest, bs_section_kind kind, const char *name);
const bs_entry *bs_find_entry(const bs_section *section, const char *key);

// The words of every entry with that key; or the files that they match, each of which must match some.
void bs_add_listed_words(const bs_section *section, const char *key, bs_strings *words);
bool bs_add_listed_files(const bs_section *section, const char *key, bs_strings *paths,
                         bs_diagnostics *diagnostics);

// Adds the entries that are options of `compile` or `run`, and not the manifest's own.
void bs_add_listed_options(const bs_section *section, bs_settings *settings);

// The key of a budget is this and the name of a figure.
#define BS_BUDGET_PREFIX "budget-"
