// Games for the GBA are built by gcc, as Thumb code that runs from the cartridge.
#include "targets/toolchain.h"
#include "machines/gba/hardware.h"
#include "targets/gba/toolchain_iwram.h"

static const bs_gnu_tools gnu = {
    .prefix = "arm-none-eabi-",
    .package = "gcc-arm-none-eabi",
    .flags = "-mcpu=arm7tdmi -mthumb -O2 -Wall -ffreestanding -Wl,--no-warn-rwx-segments",
    .kit_sources = "*.c gba/*.c gba/*.s",
    .linker = "gba/link.ld",
    .libraries = "-lgcc",
};

static bs_formats formats(const bs_game *game) {
    (void)game;
    return (bs_formats){.art_extension = ".s", .sounds_file = "sounds.s"};
}

static bool plan_game(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    const char *elf = bs_plan_gnu(game, &gnu, plan, diagnostics);
    if (!elf)
        return false;
    const char *binary = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".bin");
    bs_plan_objcopy(&gnu, "-O binary", elf, binary, plan);
    bs_pass_input(bs_add_pack_command(game, "gba", plan), NULL, binary);
    *BS_APPEND(plan->parts) = (bs_part){"cartridge", binary, GBA_ROM_BYTES};
    return true;
}

const bs_toolchain bs_gba_toolchain = {
    .target = "gba",
    .extension = ".gba",
    .formats = formats,
    .plan = plan_game,
    .choose_options = bs_gba_recall_share,
    .choose_again = bs_gba_share_iwram,
    .explain_link = bs_gba_explain_link,
};
