// Games for the IIGS are built by cc65. One of the sources includes the art, as docs/kit-iigs.md shows.
#include "targets/toolchain.h"

#include "base/tree.h"
#include "targets/iigs/disk.h"

// As kit/iigs/link.cfg lays them out. A game's own script must write the same files.
static const struct {
    const char *label, *suffix, *address;
    size_t room;
} banks[] = {
    {"bank $00", "", "0x0C00", 0xAF00},      {"bank $02", ".2", "0x020000", 0x10000},
    {"bank $03", ".3", "0x030000", 0x10000}, {"bank $04", ".4", "0x040000", 0x10000},
    {"bank $05", ".5", "0x050000", 0x10000},
};

static bs_formats formats(const bs_game *game) {
    (void)game;
    return (bs_formats){".s", "--syntax=ca65 --segment=BANK2", "sounds.s", "--syntax ca65"};
}

// cl65 would compile C by way of a file beside the source, where another source may have that name.
static const char *compile(const bs_game *game, const char *source, bs_plan *plan) {
    const char *assembly = bs_strings_add(&plan->strings, "%s.s", bs_object_path(game, plan, source));
    bs_command *command = bs_add_command(plan, "cc65", "cc65 -t none --cpu 65c02 -Oirs -g");
    bs_pass_each(command, "-I", &game->includes);
    bs_pass_each(command, "-D", &game->defines);
    bs_pass_each(command, NULL, &game->flags);
    bs_pass_output(command, "-o", assembly);
    bs_pass_depfile(plan, command, "--create-dep");
    bs_pass_input(command, NULL, source);
    return assembly;
}

static void assemble(const bs_game *game, const char *source, const char *object, bs_plan *plan) {
    bs_command *command = bs_add_command(plan, "cc65", "ca65 -t none --cpu 65c02 -g");
    bs_pass_each(command, "-I", &game->includes);
    BS_EACH(char *, define, game->defines)
        bs_pass(command, "-D",
                bs_strings_add(&plan->strings, "%s%s", *define, strchr(*define, '=') ? "" : "=1"));
    bs_pass_output(command, "-o", object);
    bs_pass_depfile(plan, command, "--create-dep");
    bs_pass_input(command, NULL, source);
}

static void link_and_pack(const bs_game *game, const bs_strings *sources, bs_plan *plan) {
    const char *binary = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".bin");
    bs_command *link = bs_add_command(plan, "cc65", "ld65");
    bs_pass_input(link, "-C",
                  game->linker ? game->linker
                               : bs_strings_add(&plan->strings, "%s/iigs/link.cfg", game->kit));
    bs_pass_output(link, "-o", binary);
    bs_pass_output(link, "-Ln", *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".sym"));
    BS_EACH(char *, source, *sources)
        bs_pass_input(link, NULL, bs_object_path(game, plan, *source));
    bs_pass(link, NULL, "none.lib");

    bs_command *pack = bs_add_pack_command(game, "iigs", plan);
    for (size_t i = 0; i < BS_COUNT(banks); i++) {
        const char *path = bs_strings_add(&pack->reads, "%s%s", binary, banks[i].suffix);
        bs_strings_add(&pack->words, "%s@%s", path, banks[i].address);
        *BS_APPEND(plan->parts) = (bs_part){banks[i].label, path, game->linker ? 0 : banks[i].room};
    }
}

static bool plan_game(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    BS_EACH(char *, source, game->sources)
        if (!bs_has_extension(*source, ".c") && !bs_has_extension(*source, ".s"))
            return bs_bad_input(diagnostics, "%s: sources for cc65 end in .c or .s.", *source);
    bs_strings sources = {0}, assembly = {0};
    BS_EACH(char *, source, game->sources)
        bs_strings_add(&sources, "%s", *source);
    if (game->links_kit)
        bs_add_matches(&sources, game->kit, "iigs/*.s");
    if (game->sounds)
        bs_strings_add(&sources, "%s", game->sounds);
    for (size_t i = 0; i < sources.count; i++)
        bs_strings_add(&assembly, "%s",
                       bs_has_extension(sources.at[i], ".c") ? compile(game, sources.at[i], plan)
                                                             : sources.at[i]);
    for (size_t i = 0; i < sources.count; i++)
        assemble(game, assembly.at[i], bs_object_path(game, plan, sources.at[i]), plan);
    link_and_pack(game, &sources, plan);
    bs_strings_free(&sources);
    bs_strings_free(&assembly);
    return true;
}

const bs_toolchain bs_iigs_toolchain = {"iigs", ".po", formats, plan_game, bs_iigs_keep_saves};
