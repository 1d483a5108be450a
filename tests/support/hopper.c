#include "support/hopper.h"

#include "support/gba.h"
#include "support/support.h"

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

// A wide level is made from its Tiled map by the cartridge, once the title has chosen it.
void load_level(int number) {
    read_level(read_text(HOPPER_LEVELS), number);
    if (!level.trail[0])
        return;
    guest game = start_guest(HOPPER, "");
    for (int i = 0; i < number; i++) {
        hold(&game, 1, "");
        hold(&game, 1, "right");
    }
    hold(&game, 1, "");
    assert_int_equal(guest_long(&game, "progress", 0), number);
    level.columns = guest_long(&game, "level", 0);
    for (int i = 0; i < ROWS * MOST_COLUMNS; i++)
        level.map[i / MOST_COLUMNS][i % MOST_COLUMNS] =
            (char)guest_byte(&game, "level", (int)offsetof(level_plan, map) + i);
    stop_guest(&game);
}

const char *hopper_state(const guest *game) {
    static char place[BS_PLACE_SIZE];
    int depth = guest_word(game, "game", 2 * KIT_DEEPEST_STATE);
    return bs_name_place(&game->machine->symbols, (uint32_t)guest_long(game, "game", depth - 1), place);
}
