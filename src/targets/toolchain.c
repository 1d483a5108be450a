#include "targets/toolchain.h"

#include "base/random.h"
#include "base/text.h"
#include "base/tree.h"
#include "folders.h"

#define DECLARE(name) extern const bs_toolchain bs_##name##_toolchain;
#define LIST(name) &bs_##name##_toolchain,
BS_TOOLCHAINS(DECLARE)

const bs_toolchain *bs_find_toolchain(const char *target) {
    static const bs_toolchain *const toolchains[] = {BS_TOOLCHAINS(LIST)};
    for (size_t i = 0; i < BS_COUNT(toolchains); i++)
        if (strcmp(toolchains[i]->target, target) == 0)
            return toolchains[i];
    return NULL;
}

bs_command *bs_add_command(bs_plan *plan, const char *package, const char *words) {
    bs_command *command = BS_APPEND(plan->commands);
    command->package = package;
    command->stage = plan->stage;
    bs_add_words(&command->words, words);
    return command;
}

void bs_pass(bs_command *command, const char *option, const char *word) {
    if (option)
        bs_strings_add(&command->words, "%s", option);
    bs_strings_add(&command->words, "%s", word);
}

void bs_pass_input(bs_command *command, const char *option, const char *path) {
    // So that no program takes the name for an option, or for a file of options.
    bs_pass(command, option, bs_strings_add(&command->reads, "%s%s", strchr("-@", *path) ? "./" : "", path));
}

void bs_pass_output(bs_command *command, const char *option, const char *path) {
    bs_pass(command, option, bs_strings_add(&command->writes, "%s", path));
}

void bs_pass_each(bs_command *command, const char *option, const bs_strings *words) {
    BS_EACH(char *, word, *words)
        bs_pass(command, option, *word);
}

void bs_pass_depfile(bs_plan *plan, bs_command *command, const char *option) {
    command->depfile = bs_strings_add(&plan->strings, "%s.d", command->writes.at[0]);
    command->includes = true;
    bs_pass(command, option, command->depfile);
}

bs_command *bs_add_pack_command(const bs_game *game, const char *target, bs_plan *plan) {
    bs_command *command = bs_add_command(plan, NULL, "blitsmith pack");
    bs_pass(command, "-t", target);
    bs_pass_output(command, "-o", game->image);
    for (size_t i = 0; i < game->packing.names.count; i++) {
        bs_strings_add(&command->words, "--%s=%s", game->packing.names.at[i], game->packing.values.at[i]);
    }
    return command;
}

const char *bs_object_path(const bs_game *game, bs_plan *plan, const char *source) {
    const char *name = bs_path_name(source);
    if (name == source)
        return bs_strings_add(&plan->strings, "%s/%s.o", game->work, name);
    return bs_strings_add(&plan->strings, "%s/%s-%08x.o", game->work, name,
                          (unsigned)bs_hash(0, source, (size_t)(name - source)));
}

bool bs_has_extension(const char *path, const char *extension) {
    return bs_equal_ignoring_case(bs_path_extension(path), extension);
}

int64_t bs_bytes_over(const char *printed) {
    const char *by = strstr(printed, " by ");
    return by ? strtoll(by + strlen(" by "), NULL, 10) : 0;
}

void bs_plan_clear(bs_plan *plan) {
    BS_EACH(bs_command, command, plan->commands) {
        bs_strings_free(&command->words);
        bs_strings_free(&command->reads);
        bs_strings_free(&command->writes);
        bs_strings_free(&command->users_files);
    }
    free(plan->commands.at);
    free(plan->parts.at);
    bs_files_free(&plan->files);
    bs_strings_free(&plan->beside);
    *plan = (bs_plan){.strings = plan->strings};
}

void bs_plan_free(bs_plan *plan) {
    bs_plan_clear(plan);
    bs_strings_free(&plan->strings);
}

static bs_command *add_gnu(const bs_gnu_tools *tools, const char *program, const char *words, bs_plan *plan) {
    return bs_add_command(plan, tools->package,
                          bs_strings_add(&plan->strings, "%s%s %s", tools->prefix, program, words));
}

// Its lines would teach nothing, and there are many.
static bool is_generated(const bs_game *game, const char *source) {
    BS_EACH(const bs_art_file, art, game->art)
        if (strcmp(art->path, source) == 0)
            return true;
    return game->sounds && strcmp(game->sounds, source) == 0;
}

void bs_plan_lines(const bs_game *game, const char *decoded, bs_plan *plan) {
    char *table = bs_path_with_extension(game->image, ".lines");
    bs_command *command = bs_add_command(plan, NULL, "blitsmith lines");
    bs_pass_output(command, "-o", table);
    bs_pass_input(command, NULL, decoded);
    free(table);
}

static void plan_gnu_lines(const bs_game *game, const bs_gnu_tools *tools, const char *elf, bs_plan *plan) {
    bs_command *decode = add_gnu(tools, "objdump", "--dwarf=decodedline --wide", plan);
    bs_pass_input(decode, NULL, elf);
    decode->prints_result = true;
    bs_plan_lines(game, bs_strings_add(&decode->writes, "%s.txt", elf), plan);
}

static void compile_gnu(const bs_game *game, const bs_gnu_tools *tools, const char *source, bs_plan *plan) {
    bs_command *command = add_gnu(tools, "gcc", tools->flags, plan);
    bs_add_words(&command->words, "-ffunction-sections -fdata-sections -c");
    if (!is_generated(game, source))
        bs_pass(command, NULL, "-g");
    bs_pass_each(command, "-I", &game->includes);
    bs_pass_each(command, NULL, &game->flags);
    bs_pass_output(command, "-o", bs_object_path(game, plan, source));
    if (strcmp(bs_path_extension(source), ".s") == 0) { // no preprocessor: the assembler has the includes
        BS_EACH(char *, define, game->defines)
            bs_pass(
                command, "-Xassembler",
                bs_strings_add(&plan->strings, "--defsym=%s%s", *define, strchr(*define, '=') ? "" : "=1"));
        bs_add_words(&command->words, "-Xassembler --MD");
        bs_pass_depfile(plan, command, "-Xassembler");
    } else {
        bs_pass_each(command, "-D", &game->defines);
        bs_pass(command, "-x", bs_has_extension(source, ".c") ? "c" : "assembler-with-cpp");
        bs_pass(command, NULL, "-MMD");
        bs_pass_depfile(plan, command, "-MF");
    }
    bs_pass_input(command, NULL, source);
}

const char *bs_plan_gnu(const bs_game *game, const bs_gnu_tools *tools, bs_plan *plan,
                        bs_diagnostics *diagnostics) {
    BS_EACH(char *, source, game->sources)
        if (!bs_has_extension(*source, ".c") && !bs_has_extension(*source, ".s")) {
            bs_report(diagnostics, BS_BAD_INPUT, "%s: sources for gcc end in .c or .s.", *source);
            return NULL;
        }
    bs_strings patterns = {0}, sources = {0};
    bs_add_words(&patterns, game->links_kit ? tools->kit_sources : "");
    bs_add_words(&patterns, tools->library_sources ? tools->library_sources : "");
    BS_EACH(char *, pattern, patterns)
        bs_add_matches(&sources, game->kit, *pattern);
    BS_EACH(char *, source, game->sources)
        bs_strings_add(&sources, "%s", *source);
    BS_EACH(const bs_art_file, art, game->art)
        bs_strings_add(&sources, "%s", art->path);
    if (game->sounds && !bs_has_extension(game->sounds, ".h"))
        bs_strings_add(&sources, "%s", game->sounds);
    BS_EACH(char *, source, sources)
        compile_gnu(game, tools, *source, plan);

    const char *elf = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".elf");
    bs_command *link = add_gnu(tools, "gcc", tools->flags, plan);
    bs_pass_each(link, NULL, &game->flags);
    bs_add_words(&link->words, "-nostdlib -Wl,--gc-sections");
    bs_pass_input(link, "-T",
                  game->linker ? game->linker
                               : bs_strings_add(&plan->strings, "%s/%s", game->kit, tools->linker));
    bs_pass_output(link, "-o", elf);
    bs_add_words(&link->words, "-Xlinker -Map");
    bs_pass_output(link, "-Xlinker", *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".map"));
    link->links = true;
    BS_EACH(char *, source, sources)
        bs_pass_input(link, NULL, bs_object_path(game, plan, *source));
    bs_add_words(&link->words, tools->libraries);
    plan_gnu_lines(game, tools, elf, plan);
    bs_strings_free(&patterns);
    bs_strings_free(&sources);
    return elf;
}

void bs_plan_objcopy(const bs_gnu_tools *tools, const char *options, const char *elf, const char *output,
                     bs_plan *plan) {
    bs_command *command = add_gnu(tools, "objcopy", options, plan);
    bs_pass_input(command, NULL, elf);
    bs_pass_output(command, NULL, output);
}

bool bs_plan_assembly(const bs_game *game, const char *target, bs_plan *plan, bs_diagnostics *diagnostics) {
    if (game->sources.count > 1)
        return bs_bad_input(diagnostics,
                            "%s: a game in assembly has one source, which includes the others. "
                            "Leave only that in `sources`.",
                            game->sources.at[1]);
    if (game->linker)
        return bs_bad_input(diagnostics, "%s: a game in assembly is not linked. Drop `linker`, and use ORG.",
                            game->linker);
    bs_command *command = bs_add_command(plan, NULL, "blitsmith asm");
    bs_pass(command, "--target", target);
    bs_pass_each(command, "--include", &game->includes);
    bs_pass_each(command, "--define", &game->defines);
    bs_pass_each(command, NULL, &game->flags);
    bs_pass_output(command, "--output", game->image);
    command->includes = true;
    bs_pass_input(command, NULL, game->sources.at[0]);
    return true;
}
