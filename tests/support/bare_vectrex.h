// A game made with kit/vectrex, on a console with no screen or speaker. It runs several times as fast as the
// whole machine, and a plain copy of the structure is a saved state, to be copied back to the same place.
#pragma once

#include "machines/input.h"
#include "machines/symbols.h"
#include "machines/vectrex/rules.h"

typedef struct {
    bs_vectrex_console console;
    bs_vectrex_checker checker;
    bs_symbols symbols;
    uint16_t written, lowest_stack;
    long work, most_work; // of the last frame, and of any that was not loading

    // For cheating: a write to this address is zeroed if `refused` has the bit of that number.
    uint16_t guarded;
    uint32_t refused;
} bare_vectrex;

// Its start-up is the first frame, as it is in a replay.
bare_vectrex *start_bare(const char *image);
void stop_bare(bare_vectrex *game);
void bare_frame(bare_vectrex *game, const bs_input *input);

int bare_address(const bare_vectrex *game, const char *symbol);
int bare_byte(const bare_vectrex *game, int address); // signed
int bare_word(const bare_vectrex *game, int address);
int bare_variable(const bare_vectrex *game, const char *symbol); // a signed byte
void bare_set(bare_vectrex *game, int address, int byte);
