// A game for the Vectrex is one assembly source, which includes the kit, the art and the sounds.
#include "targets/toolchain.h"

static bs_formats formats(const bs_game *game) {
    (void)game;
    return (bs_formats){.art_extension = ".asm", .sounds_file = "sounds.asm"};
}

static bool plan_game(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics) {
    if (bs_has_extension(game->sources.at[0], ".c"))
        return bs_bad_input(diagnostics, "%s: there is no C compiler for the Vectrex. Write 6809 assembly.",
                            game->sources.at[0]);
    return bs_plan_assembly(game, "vectrex", plan, diagnostics);
}

const bs_toolchain bs_vectrex_toolchain = {
    .target = "vectrex", .extension = ".vec", .formats = formats, .plan = plan_game};
