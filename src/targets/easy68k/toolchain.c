// A game for EASy68K is one .X68 source, or C that gcc builds with the kit.
#include "targets/toolchain.h"

// Without the last three, gcc joins byte accesses into words, which fault at odd addresses.
// No libgcc: Debian's has 68020 instructions, so kit/easy68k/runtime.s stands in.
static const bs_gnu_tools gnu = {"m68k-linux-gnu-",
                                 "gcc-m68k-linux-gnu",
                                 "-m68000 -O2 -Wall -ffreestanding -fno-pic -static "
                                 "-Wl,--build-id=none,--no-warn-rwx-segments,-z,noexecstack "
                                 "-fno-store-merging -fno-expensive-optimizations -fno-tree-vectorize",
                                 "*.c easy68k/*.c easy68k/*.s",
                                 "easy68k/link.ld",
                                 ""};

static bool is_x68(const bs_game *game) {
    return bs_has_extension(game->sources.at[0], ".X68");
}

static bs_formats formats(const bs_game *game) {
    return is_x68(game) ? (bs_formats){".X68", "--syntax=easy68k", "sounds.X68", "--syntax easy68k"}
                        : (bs_formats){".s", "--syntax=gnu", "sounds.s", "--syntax gnu"};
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

const bs_toolchain bs_easy68k_toolchain = {"easy68k", ".S68", formats, plan_game};
