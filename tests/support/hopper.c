#include "support/hopper.h"

#include "support/gba.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "games/hopper/creatures.c"
#include "games/hopper/hero.c"
#include "games/hopper/level.c"
#include "games/hopper/world.c"
// NOLINTEND(bugprone-suspicious-include)

kit_keys kit_input;

void announce(world_event event, int x, int y) {
    (void)event, (void)x, (void)y;
}

void step_with(int keys) {
    kit_keys_update(&kit_input, (uint16_t)keys);
    step_world();
}

const char *hopper_state(const guest *game) {
    static char place[BS_PLACE_SIZE];
    int depth = guest_word(game, "game", 2 * KIT_DEEPEST_STATE);
    return bs_name_place(&game->machine->symbols, (uint32_t)guest_long(game, "game", depth - 1), place);
}
