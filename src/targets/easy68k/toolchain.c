// A game for EASy68K is one .X68 source, or C that gcc builds with the kit.
#include "targets/easy68k/hand_in.h"

// Without the last three, gcc joins byte accesses into words, which fault at odd addresses.
// No libgcc: Debian's has 68020 instructions, so kit/easy68k/runtime.s stands in.
static const bs_gnu_tools gnu = {
    .prefix = "m68k-linux-gnu-",
    .package = "gcc-m68k-linux-gnu",
    .flags = "-m68000 -O2 -Wall -ffreestanding -fno-pic -static "
             "-Wl,--build-id=none,--no-warn-rwx-segments,-z,noexecstack "
             "-fno-store-merging -fno-expensive-optimizations -fno-tree-vectorize",
    .kit_sources = "*.c easy68k/*.c easy68k/*.s",
    .linker = "easy68k/link.ld",
    .libraries = "",
};

static bool is_x68(const bs_game *game) {
    return bs_has_extension(game->sources.at[0], ".X68");
}

static bs_formats formats(const bs_game *game) {
    if (is_x68(game))
        return (bs_formats){.art_extension = ".X68", .sounds_file = "sounds.X68", .syntax = "easy68k"};
    return (bs_formats){.art_extension = ".s", .sounds_file = "sounds.s", .syntax = "gnu"};
}

// Has each compilation of C keep clear of the original's faulty LEA and PEA.
static void avoid_quirks(const bs_game *game, bs_command *command, bs_plan *plan) {
    const char *folder = bs_strings_add(&plan->strings, "%s/easy68k/", game->kit);
    bs_pass(command, "-B", folder);
    bs_pass_input(command, "-specs", bs_strings_add(&plan->strings, "%squirks.specs", folder));
    bs_strings_add(&command->reads, "%squirks.sed", folder);
}

static bool plan_c(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    size_t first = plan->commands.count;
    const char *elf = bs_plan_gnu(game, &gnu, plan, diagnostics);
    if (!elf)
        return false;
    for (bs_command *command = plan->commands.at + first; command < plan->commands.at + plan->commands.count;
         command++)
        if (bs_has_extension(command->reads.at[0], ".c"))
            avoid_quirks(game, command, plan);
    const char *binary = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".bin");
    bs_plan_objcopy(&gnu, "-O srec", elf, game->image, plan);
    bs_plan_objcopy(&gnu, "-O binary", elf, binary, plan);
    *BS_APPEND(plan->parts) = (bs_part){"program", binary};
    return true;
}

static bool plan_game(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    bs_strings_add(&plan->beside, "*.wav");
    return is_x68(game) ? bs_plan_assembly(game, "easy68k", plan, diagnostics)
                        : plan_c(game, plan, diagnostics);
}

static void gather(const bs_game *game, bs_files *files, bs_diagnostics *diagnostics) {
    if (is_x68(game))
        bs_easy_gather(game, files, diagnostics);
}

const bs_toolchain bs_easy68k_toolchain = {
    .target = "easy68k", .extension = ".S68", .formats = formats, .plan = plan_game, .gather = gather};
