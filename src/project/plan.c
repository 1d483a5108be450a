// From a manifest to the commands that build its game.
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/build.h"

#define KEEP(build, ...) bs_strings_add(&(build)->plan.strings, __VA_ARGS__)

static const char *value_of(const bs_section *section, const char *key, const char *otherwise) {
    const bs_entry *entry = bs_find_entry(section, key);
    return entry ? entry->value : otherwise;
}

static bool find_kit(bs_build *build, const bs_section *section, bs_diagnostics *diagnostics) {
    const bs_entry *own = bs_find_entry(section, "kit");
    build->game.kit = own ? own->value : (*BS_APPEND(build->plan.strings) = bs_installed_path("kit"));
    if (own)
        return bs_is_folder(own->value) ||
               bs_bad_input(diagnostics, "%s: there is no folder %s.", own->place, own->value);
    return build->game.kit ||
           bs_bad_input(
               diagnostics,
               "the kit is not beside the program, or in its share/blitsmith. Install Blitsmith again.");
}

static bool describe_game(bs_build *build, bs_diagnostics *diagnostics) {
    const bs_section *section = bs_find_section(&build->manifest, BS_GAME, "");
    const bs_section *variant =
        build->variant ? bs_find_section(&build->manifest, BS_VARIANT, build->variant) : NULL;
    if (build->variant && !variant)
        return bs_bad_usage(diagnostics, "%s has no section [variant %s].", build->path, build->variant);
    bs_game *game = &build->game;
    game->name = variant ? variant->name : value_of(section, "name", "game");
    game->work = KEEP(build, "%s/work/game-%s", build->output, game->name);
    game->image = KEEP(build, "%s/%s%s", game->work, game->name, build->toolchain->extension);
    game->linker = value_of(section, "linker", NULL);
    game->links_kit = strcmp(value_of(section, "link-kit", "yes"), "yes") == 0;
    build->image = KEEP(build, "%s/%s", build->output, bs_path_name(game->image));
    build->art = KEEP(build, "%s/work/art", build->output);
    build->sounds = KEEP(build, "%s/work/sounds", build->output);
    for (const bs_option *option = build->manifest.target->pack_options; option && option->name; option++)
        if (bs_find_entry(section, option->name))
            bs_settings_set(&game->packing, option->name, value_of(section, option->name, ""));
    const bs_section *both[] = {section, variant};
    for (size_t i = 0; i < BS_COUNT(both); i++) {
        bs_add_listed_words(both[i], "define", &game->defines);
        bs_add_listed_words(both[i], "flags", &game->flags);
        if (!bs_add_listed_files(both[i], "sources", &game->sources, diagnostics))
            return false;
    }
    if (!find_kit(build, section, diagnostics))
        return false;
    const char *includes[] = {".", build->art, build->sounds, game->kit,
                              KEEP(build, "%s/%s", game->kit, build->toolchain->target)};
    for (size_t i = 0; i < BS_COUNT(includes); i++)
        bs_strings_add(&game->includes, "%s", includes[i]);
    return bs_add_listed_files(section, "files", &build->files, diagnostics);
}

static bs_command *add_own(bs_build *build, const char *name, const char *options, const char *place) {
    bs_command *command = bs_add_command(&build->plan, NULL, KEEP(build, "blitsmith %s %s", name, options));
    command->place = place;
    return command;
}

// What a value names is an input if there is such a file, and the option is not known to write it.
static void pass_options(const bs_settings *options, bs_command *command) {
    static const bs_option written[] = {{"preview"}, {"demo"}, {"report"}, {"json"}, {"write-palette"}, {0}};
    for (size_t i = 0; i < options->names.count; i++) {
        const char *name = options->names.at[i], *value = options->values.at[i];
        bs_strings_add(&command->words, "--%s%s%s", name, *value ? "=" : "", value);
        if (bs_option_named(written, name))
            bs_strings_add(&command->writes, "%s", value);
        else if (bs_is_file(value) || strcmp(name, "palette") == 0) // another section may yet write that
            bs_strings_add(&command->reads, "%s", value);
    }
}

// `text` is "--name=value --name=value".
static void add_default_options(const char *text, bs_settings *options) {
    bs_strings words = {0};
    bs_settings defaults = {0};
    bs_add_words(&words, text);
    BS_EACH(char *, word, words) {
        char *value = *word + strlen("--");
        const char *name = bs_next_word(&value, "=");
        bs_settings_set(&defaults, name, value);
    }
    bs_settings_add_defaults(options, &defaults);
    bs_settings_free(&defaults);
    bs_strings_free(&words);
}

static bool gives_palette(const bs_manifest *manifest, const bs_section *art) {
    BS_EACH(const bs_section, other, manifest->sections)
        if (other > art && bs_equal_ignoring_case(value_of(other, "palette-of", ""), art->name))
            return true;
    return false;
}

static const char *palette_file(bs_build *build, const bs_section *art) {
    return value_of(art, "write-palette", KEEP(build, "%s/%s.hex", build->art, art->name));
}

static bool share_palette(bs_build *build, const bs_section *art, bs_settings *options,
                          bs_diagnostics *diagnostics) {
    const bs_entry *entry = bs_find_entry(art, "palette-of"), *file = bs_find_entry(art, "palette");
    const bs_section *giver = entry ? bs_find_section(&build->manifest, BS_ART, entry->value) : art;
    if (!giver || giver > art)
        return bs_bad_input(diagnostics, "%s: no section [art %s] comes before [art %s].", entry->place,
                            entry->value, art->name);
    if (giver != art && file && file->section == entry->section)
        return bs_bad_input(diagnostics, "%s: palette-of and the palette at %s say two things. Keep one.",
                            entry->place, file->place);
    if (giver != art)
        bs_settings_set(options, "palette", palette_file(build, giver));
    if (gives_palette(&build->manifest, art))
        bs_settings_set(options, "write-palette", palette_file(build, art));
    return true;
}

// The build's own choices come first, then the manifest's, then the toolchain's.
static bool plan_art(bs_build *build, const bs_section *art, const bs_formats *formats,
                     bs_diagnostics *diagnostics) {
    bs_command *command =
        add_own(build, "compile", "--quiet", KEEP(build, "%s: [art %s]", art->place, art->name));
    bs_pass(command, "-t", build->toolchain->target);
    bs_pass_output(
        command, "-o",
        bs_strings_add(&build->game.art, "%s/%s%s", build->art, art->name, formats->art_extension));
    bs_pass_output(command, "--json", KEEP(build, "%s/%s.json", build->art, art->name));
    bs_settings options = {0}, listed = {0};
    if (build->effort)
        bs_settings_set(&options, "effort", build->effort);
    bool good = share_palette(build, art, &options, diagnostics);
    bs_add_listed_options(art, &listed);
    bs_settings_add_defaults(&options, &listed);
    add_default_options(formats->art_options, &options);
    pass_options(&options, command);
    bs_settings_free(&options);
    bs_settings_free(&listed);
    bs_strings pictures = {0};
    good = good && bs_add_listed_files(art, "from", &pictures, diagnostics);
    BS_EACH(char *, picture, pictures)
        bs_pass_input(command, NULL, *picture);
    bs_strings_free(&pictures);
    return good;
}

static bool plan_scores(bs_build *build, const bs_formats *formats, bs_diagnostics *diagnostics) {
    const bs_section *section = bs_find_section(&build->manifest, BS_GAME, "");
    bs_strings scores = {0};
    bool good = bs_add_listed_files(section, "scores", &scores, diagnostics);
    if (good && scores.count) {
        bs_command *command = add_own(build, "score", formats->score_options, NULL);
        command->empties = build->sounds;
        bs_pass(command, "-t", build->toolchain->target);
        bs_pass_output(command, "-o",
                       build->game.sounds = KEEP(build, "%s/%s", build->sounds, formats->sounds_file));
        BS_EACH(char *, score, scores)
            bs_pass_input(command, NULL, *score);
    }
    bs_strings_free(&scores);
    return good;
}

bool bs_plan_build(bs_build *build, bs_diagnostics *diagnostics) {
    bs_strings_add(&build->runner.read, "%s", build->path);
    if (!bs_read_manifest(build->path, &build->manifest, diagnostics))
        return false;
    build->toolchain = bs_find_toolchain(build->manifest.target->name);
    if (!build->toolchain)
        return bs_bad_input(diagnostics, "%s: games for %s cannot be built.", build->path,
                            build->manifest.target->name);
    if (!describe_game(build, diagnostics))
        return false;
    bs_formats formats = build->toolchain->formats(&build->game);
    bool good = plan_scores(build, &formats, diagnostics);
    BS_EACH(const bs_section, section, build->manifest.sections)
        good = good && (section->kind != BS_ART || !*section->name ||
                        plan_art(build, section, &formats, diagnostics));
    build->plan.stage++;
    return good && build->toolchain->plan(&build->game, &build->plan, diagnostics);
}

void bs_plan_checks(bs_build *build, const bs_strings *staged) {
    BS_EACH(const bs_section, check, build->manifest.sections) {
        if (check->kind != BS_CHECK || build->variant)
            continue;
        bs_command *command =
            add_own(build, "profile", "--quiet", KEEP(build, "%s: [check %s]", check->place, check->name));
        if (!bs_find_entry(check, "json"))
            bs_pass_output(command, "--json", KEEP(build, "%s/check-%s.json", build->game.work, check->name));
        bs_settings options = {0};
        bs_add_listed_options(check, &options);
        pass_options(&options, command);
        bs_settings_free(&options);
        bs_pass_input(command, NULL, build->game.image);
        BS_EACH(char *, path, *staged)
            bs_strings_add(&command->reads, "%s", *path);
    }
}
