// Games for the IIGS are built by cc65. One of the sources includes the art, as docs/kit-iigs.md shows.
#include "targets/toolchain.h"

#include "base/tree.h"
#include "targets/iigs/disk.h"
#include "targets/iigs/toolchain_banks.h"

// As kit/iigs/link.cfg lays them out. A game's own script must write the same files, and may write more.
enum { MAIN_ADDRESS = 0x0C00, MAIN_ROOM = 0xAF00, BANK_ROOM = 0x10000, LAST_REQUIRED_BANK = 5 };

static bs_formats formats(const bs_game *game) {
    (void)game;
    return (bs_formats){.art_extension = ".s", .sounds_file = "sounds.s", .syntax = "ca65"};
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

static bs_strings list_sources(const bs_game *game) {
    bs_strings sources = {0};
    BS_EACH(char *, source, game->sources)
        bs_strings_add(&sources, "%s", *source);
    if (game->links_kit)
        bs_add_matches(&sources, game->kit, "iigs/*.s");
    if (game->sounds)
        bs_strings_add(&sources, "%s", game->sounds);
    return sources;
}

static void pass_objects(const bs_game *game, bs_command *command, bs_plan *plan) {
    bs_strings sources = list_sources(game);
    BS_EACH(char *, source, sources)
        bs_pass_input(command, NULL, bs_object_path(game, plan, *source));
    bs_strings_free(&sources);
}

static bool plan_objects(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    BS_EACH(char *, source, game->sources)
        if (!bs_has_extension(*source, ".c") && !bs_has_extension(*source, ".s"))
            return bs_bad_input(diagnostics, "%s: sources for cc65 end in .c or .s.", *source);
    bs_strings sources = list_sources(game), assembly = {0};
    BS_EACH(char *, source, sources)
        bs_strings_add(&assembly, "%s",
                       bs_has_extension(*source, ".c") ? compile(game, *source, plan) : *source);
    for (size_t i = 0; i < assembly.count; i++)
        assemble(game, assembly.at[i], bs_object_path(game, plan, sources.at[i]), plan);
    bs_strings_free(&sources);
    bs_strings_free(&assembly);

    bs_command *measure = bs_add_command(plan, "cc65", "od65 --dump-segsize");
    pass_objects(game, measure, plan);
    *BS_APPEND(measure->writes) = bs_iigs_sizes_path(game);
    measure->prints_result = true;
    return true;
}

// Gives the script's path, or NULL.
static const char *choose_script(const bs_game *game, bs_plan *plan, bool written[IIGS_LINKED_BANKS],
                                 bs_diagnostics *diagnostics) {
    const char *given =
        game->linker ? game->linker : bs_strings_add(&plan->strings, "%s/iigs/link.cfg", game->kit);
    bs_buffer script = {0}, sizes = {0};
    bool good = bs_read_text(given, &script, diagnostics);
    if (game->linker) {
        for (int bank = IIGS_FIRST_ART_BANK; bank < IIGS_LINKED_BANKS; bank++)
            written[bank] =
                bank <= LAST_REQUIRED_BANK ||
                strstr(bs_buffer_text(&script), bs_strings_add(&plan->strings, "\"%%O.%d\"", bank));
        bs_buffer_free(&script);
        return good ? given : NULL;
    }
    good = good && bs_read_text(*BS_APPEND(plan->strings) = bs_iigs_sizes_path(game), &sizes, diagnostics) &&
           bs_iigs_place_art(game, bs_buffer_text(&sizes), &script, written, diagnostics);
    bs_buffer_free(&sizes);
    const char *path = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".cfg");
    *bs_files_add(&plan->files, path) = script;
    return good ? path : NULL;
}

static bool plan_link(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    bool written[IIGS_LINKED_BANKS] = {true}; // bank $00 always is
    const char *script = choose_script(game, plan, written, diagnostics);
    if (!script)
        return false;
    const char *files[IIGS_LINKED_BANKS] = {*BS_APPEND(plan->strings) =
                                                bs_path_with_extension(game->image, ".bin")};
    bs_command *link = bs_add_command(plan, "cc65", "ld65");
    link->links = true;
    bs_pass_input(link, "-C", script);
    bs_pass_output(link, "-o", files[0]);
    bs_pass_output(link, "-Ln", *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".sym"));
    const char *decoded = bs_strings_add(&plan->strings, "%s.dbg", files[0]);
    bs_pass_output(link, "--dbgfile", decoded);
    pass_objects(game, link, plan);
    bs_pass(link, NULL, "none.lib");
    for (int bank = IIGS_FIRST_ART_BANK; bank < IIGS_LINKED_BANKS; bank++)
        if (written[bank])
            files[bank] = bs_strings_add(&link->writes, "%s.%d", files[0], bank);

    bs_plan_lines(game, decoded, plan);
    bs_command *pack = bs_add_pack_command(game, "iigs", plan);
    for (int bank = 0; bank < IIGS_LINKED_BANKS; bank++) {
        if (!written[bank])
            continue;
        const char *path = bs_strings_add(&pack->reads, "%s", files[bank]);
        size_t room = bank ? BANK_ROOM : MAIN_ROOM;
        bs_strings_add(&pack->words, "%s@0x%04X", path, bank ? bank * BANK_ROOM : MAIN_ADDRESS);
        *BS_APPEND(plan->parts) = (bs_part){.label = bs_strings_add(&plan->strings, "bank $%02X", bank),
                                            .path = path,
                                            .room = game->linker ? 0 : room};
    }
    return true;
}

const bs_toolchain bs_iigs_toolchain = {
    .target = "iigs",
    .extension = ".po",
    .formats = formats,
    .plan = plan_objects,
    .choose_options = bs_iigs_choose_segment,
    .plan_link = plan_link,
    .explain = bs_iigs_explain_link,
    .keep_saves = bs_iigs_keep_saves,
};
