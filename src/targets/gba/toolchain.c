// Games for the GBA are built by gcc, as Thumb code that runs from the cartridge.
#include "targets/toolchain.h"
#include "base/text.h"
#include "machines/gba/emulator.h"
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
    bs_gnu_tools tools = gnu;
    if (game->links_newlib) {
        tools.library_sources = "gba/newlib/*.c";
        tools.libraries = "-Wl,--start-group -lm -lc -lgcc -Wl,--end-group";
    }
    const char *elf = bs_plan_gnu(game, &tools, plan, diagnostics);
    if (!elf)
        return false;
    const char *binary = *BS_APPEND(plan->strings) = bs_path_with_extension(game->image, ".bin");
    bs_plan_objcopy(&gnu, "-O binary", elf, binary, plan);
    bs_pass_input(bs_add_pack_command(game, "gba", plan), NULL, binary);
    *BS_APPEND(plan->parts) = (bs_part){"cartridge", binary, GBA_ROM_BYTES};
    return true;
}

// Whether the text has one of the names, between `before` and `after`.
static bool mentions(const char *text, const char *before, const char *names, const char *after) {
    bs_strings each = {0};
    bs_add_words(&each, names);
    bool found = false;
    BS_EACH(char *, name, each) {
        char *phrase = bs_format("%s%s%s", before, *name, after);
        found = found || strstr(text, phrase);
        free(phrase);
    }
    bs_strings_free(&each);
    return found;
}

static void explain(const bs_game *game, const bs_command *command, const char *printed,
                    bs_diagnostics *diagnostics) {
    static const char headers[] =
        "assert ctype errno inttypes locale malloc math setjmp signal stdio stdlib string "
        "strings sys/types time unistd wchar";
    static const char functions[] =
        "printf' sprintf' snprintf' siprintf' iprintf' vsnprintf' sscanf' puts' malloc' calloc' "
        "free' rand' srand' abs' atoi' qsort' str memcmp' sin cos sqrt pow __assert _ctype_";
    if (command->links)
        bs_gba_explain_link(game, printed, diagnostics);
    bool is_missing =
        mentions(printed, " ", headers, ".h: No such file") || strstr(printed, "cannot find -lc");
    bool is_unlinked = !game->links_newlib && mentions(printed, "undefined reference to `", functions, "");
    if (is_missing || is_unlinked)
        bs_warn(diagnostics, "that is part of the C library.%s%s",
                game->links_newlib ? "" : " Add \"newlib = yes\" to [game].",
                is_missing ? " On Debian or Ubuntu: sudo apt install libnewlib-arm-none-eabi" : "");
}

const bs_toolchain bs_gba_toolchain = {
    .target = "gba",
    .extension = ".gba",
    .can_run = bs_gba_has_emulator,
    .has_newlib = true,
    .formats = formats,
    .plan = plan_game,
    .choose_options = bs_gba_recall_share,
    .choose_again = bs_gba_share_iwram,
    .explain = explain,
};
