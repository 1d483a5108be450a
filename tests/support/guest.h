// Drives a guest program frame by frame, and looks into its memory by symbol.
#pragma once

#include "machines/machine.h"
#include "player/replay.h"

typedef struct {
    bs_machine *machine;
    bs_replay recorded;
} guest;

// `options` as parse_words takes them. The image's file is never written.
guest start_guest(const char *path, const char *options);
void stop_guest(guest *running);

// Runs one frame of play with this input, after any loading that comes first.
void play_frame(guest *running, const bs_input *input);

// The same for several frames, with keys named as in a replay.
void hold(guest *running, int frames, const char *keys);

// One of a game's, as in "rocks/win".
bs_replay read_replay(const char *name);
bool play_next_frame(guest *game, bs_replay *replay); // false once the replay is over

// No frame so far was late, torn or flickering.
void assert_flawless(const guest *game);

uint32_t guest_address(const guest *running, const char *symbol);
int guest_byte(const guest *running, const char *symbol, int index);
int guest_word(const guest *running, const char *symbol, int index); // little-endian
