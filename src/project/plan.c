// From a manifest to the commands that build its game.
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/build.h"
#include "project/job.h"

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
    game->links_newlib = strcmp(value_of(section, "newlib", "no"), "yes") == 0;
    if (game->links_newlib && !build->toolchain->has_newlib)
        return bs_bad_input(diagnostics, "%s: there is no newlib for %s. Drop this line.",
                            bs_find_entry(section, "newlib")->place, build->toolchain->target);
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

static bs_command *add_own(bs_build *build, const char *words, const char *place) {
    bs_command *command = bs_add_command(&build->plan, NULL, KEEP(build, "blitsmith %s", words));
    command->place = place;
    return command;
}

static void pass_options(const bs_settings *options, bs_command *command) {
    for (size_t i = 0; i < options->names.count; i++) {
        const char *name = options->names.at[i], *value = options->values.at[i];
        bs_strings_add(&command->words, "--%s%s%s", name, *value ? "=" : "", value);
        if (bs_names_an_output(name))
            bs_strings_add(&command->writes, "%s", value);
        else if (strcmp(name, "palette") == 0) // another section may be writing it
            bs_strings_add(&command->reads, "%s", value);
    }
}

static void note_users_files(const bs_settings *listed, bs_command *command) {
    for (size_t i = 0; i < listed->names.count; i++)
        if (bs_names_an_output(listed->names.at[i]))
            bs_strings_add(&command->users_files, "%s", listed->values.at[i]);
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
    if (entry && (!giver || giver > art))
        return bs_bad_input(diagnostics, "%s: no section [art %s] comes before [art %s].", entry->place,
                            entry->value, art->name);
    if (entry && giver != art && file && file->section == entry->section)
        return bs_bad_input(diagnostics, "%s: palette-of and the palette at %s say two things. Keep one.",
                            entry->place, file->place);
    if (giver != art)
        bs_settings_set(options, "palette", palette_file(build, giver));
    if (gives_palette(&build->manifest, art))
        bs_settings_set(options, "write-palette", palette_file(build, art));
    return true;
}

// The build's own choices come first, then the manifest's, then the toolchain's, and then the defaults.
static bool plan_art(bs_build *build, const bs_art_file *art, const bs_formats *formats,
                     bs_diagnostics *diagnostics) {
    const bs_section *section = bs_find_section(&build->manifest, BS_ART, art->name);
    bs_settings options = {0}, defaults = {0};
    if (build->effort)
        bs_settings_set(&options, "effort", build->effort);
    bool good = share_palette(build, section, &options, diagnostics);
    if (formats->syntax)
        bs_settings_set(&defaults, "syntax", formats->syntax);
    if (bs_find_option(build->manifest.target, "cache"))
        bs_settings_set(&defaults, "cache", KEEP(build, "%s/work/cache", build->output));
    bs_settings_add_defaults(&options, &art->options);
    bs_settings_add_defaults(&options, &art->chosen);
    bs_settings_add_defaults(&options, &defaults);

    bs_command *command =
        add_own(build, "compile --quiet", KEEP(build, "%s: [art %s]", art->place, art->name));
    bs_pass(command, "-t", build->toolchain->target);
    bs_pass_output(command, "-o", art->path);
    bs_pass_output(command, "--json", art->figures);
    pass_options(&options, command);
    note_users_files(&art->options, command);
    bs_settings_free(&options);
    bs_settings_free(&defaults);
    bs_strings pictures = {0};
    good = good && bs_add_listed_files(section, "from", &pictures, diagnostics);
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
        build->game.sounds = KEEP(build, "%s/%s", build->sounds, formats->sounds_file);
        bs_command *command = add_own(build, "score", NULL);
        command->empties = build->sounds;
        bs_pass(command, "-t", build->toolchain->target);
        if (formats->syntax)
            bs_pass(command, "--syntax", formats->syntax);
        bs_pass_output(command, "-o", build->game.sounds);
        BS_EACH(char *, score, scores)
            bs_pass_input(command, NULL, *score);
    }
    bs_strings_free(&scores);
    return good;
}

bool bs_plan_commands(bs_build *build, bs_diagnostics *diagnostics) {
    bs_formats formats = build->toolchain->formats(&build->game);
    bs_plan_clear(&build->plan);
    bool good = plan_scores(build, &formats, diagnostics);
    BS_EACH(const bs_art_file, art, build->game.art)
        good = good && plan_art(build, art, &formats, diagnostics);
    build->conversions = build->plan.commands.count;
    build->plan.stage++;
    return good && build->toolchain->plan(&build->game, &build->plan, diagnostics);
}

static void describe_art(bs_build *build) {
    const char *extension = build->toolchain->formats(&build->game).art_extension;
    BS_EACH(const bs_section, section, build->manifest.sections) {
        if (section->kind != BS_ART || !*section->name)
            continue;
        bs_art_file *art = BS_APPEND(build->game.art);
        art->name = section->name;
        art->place = section->place;
        art->path = KEEP(build, "%s/%s%s", build->art, art->name, extension);
        art->figures = KEEP(build, "%s/%s.json", build->art, art->name);
        bs_add_listed_options(section, &art->options);
        if (build->toolchain->choose_options)
            build->toolchain->choose_options(&build->game, art);
    }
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
    describe_art(build);
    return bs_plan_commands(build, diagnostics);
}

void bs_plan_checks(bs_build *build, const bs_strings *staged, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_section, check, build->manifest.sections) {
        if (check->kind != BS_CHECK || build->variant)
            continue;
        if (build->toolchain->can_run && !build->toolchain->can_run()) {
            bs_warn(diagnostics, "%s: [check %s] was not run, since this Blitsmith cannot play games for %s.",
                    check->place, check->name, build->toolchain->target);
            continue;
        }
        bs_command *command =
            add_own(build, "profile --quiet", KEEP(build, "%s: [check %s]", check->place, check->name));
        const char *figures = KEEP(build, "%s/check-%s.json", build->game.work, check->name);
        command->stamp = KEEP(build, "%s.stamp", figures);
        if (!bs_find_entry(check, "json"))
            bs_pass_output(command, "--json", figures);
        bs_settings options = {0};
        bs_add_listed_options(check, &options);
        pass_options(&options, command);
        note_users_files(&options, command);
        BS_EACH(char *, value, options.values) // a replay or a BIOS, however the machine reads it
            if (bs_is_file(*value) && !bs_has_string(&command->writes, *value))
                bs_strings_add(&command->reads, "%s", *value);
        bs_settings_free(&options);
        bs_pass_input(command, NULL, build->game.image);
        BS_EACH(char *, path, *staged)
            bs_strings_add(&command->reads, "%s", *path);
    }
}
