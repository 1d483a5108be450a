#include "support/girders.h"

int girders_score(const bare_vectrex *game) {
    int tens = bare_word(game, bare_address(game, "score")), score = 0;
    for (int shift = 12; shift >= 0; shift -= 4)
        score = 10 * (score + (tens >> shift & 15));
    return score;
}

int girders_movers(const bare_vectrex *game, const char *symbol, int slots) {
    int count = 0, first = bare_address(game, symbol);
    for (int slot = 0; slot < slots; slot++)
        count += bare_word(game, first + slot * MOVER + MOVER_STEP) != 0;
    return count;
}

bool girders_is_crowded(const bare_vectrex *game) {
    int hammers = bare_address(game, "hammer_places");
    return bare_variable(game, "screen") == PLAY_SCREEN &&
           girders_movers(game, "movers", BARRELS + FLAMES) == BARRELS + FLAMES && bare_word(game, hammers) &&
           bare_word(game, hammers + 2);
}
