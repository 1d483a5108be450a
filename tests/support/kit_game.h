// Looks into a game that is built on the EASy68K kit, and plays Vinyl and Lander.
#pragma once

#include "games/vinyl/rules.h"
#include "support/guest.h"

#define VINYL BUILD_DIR "/games/vinyl/vinyl.S68"
#define TOUCHDOWN BUILD_DIR "/games/touchdown/touchdown.S68"
#define LANDER BUILD_DIR "/games/lander/lander.S68"

// Signed and big-endian, at an offset in bytes from a symbol.
int32_t game_value(const guest *game, const char *symbol, size_t offset, int size);

// The string that a pointer points to; "" for NULL.
const char *game_text(const guest *game, const char *symbol);

// Holds a key, or none for "", for a frame, and gives the time that loading takes before that frame ends.
double loading_seconds(guest *game, const char *key);

// The name of the innermost state of the machine `screens`.
const char *game_screen(const guest *game);
bool is_on_screen(const guest *game, const char *name);

// A frame that ends for loading may do so in a parent state, on the way in.
bool is_between_screens(const guest *game);

// Holds no key until that screen comes.
void wait_for_screen(guest *game, const char *name);
bool heap_is_whole(const guest *game);
bool is_sounding(const guest *game);

typedef void frame_check(guest *game, void *context);

// Calls `each_frame`, if it is not NULL, after each frame of games/NAME.replay.
void play_replay(guest *game, const char *name, frame_check *each_frame, void *context);

// Checks what holds for every replay of both games: the cost, the pace, the same pictures at any speed, with
// the original's quirks, with noise in memory and across midnight, and with `redraws` when all is drawn
// afresh. Calls `each_frame` too. Gives the screens that it passed through, parted by blanks.
const char *check_replay(const char *image, const char *name, bool redraws, frame_check *each_frame,
                         void *context);

// Fails if the code has an instruction that a 68000 lacks.
void assert_only_68000(const char *image);

// At 8 bits or fewer it has the picture's indices. `odd` leaves a gap, so that the pixels begin at an odd
// place.
void save_bmp(const char *path, const bs_picture *picture, int bits, bool odd);

// Fills in `show` from the guest's memory.
void read_show(const guest *game, show_state *show);

// Walks under the lowest genuine record that it can reach, and otherwise dances. Gives -1, 0 or 1.
int vinyl_bot(const show_state *show);

// Starts at the title, waits `seed` frames there, and plays one game with the bot.
void play_vinyl(guest *game, int seed);

// Flies the craft through these points, each the middle of its feet, and comes down at the last.
typedef struct {
    int x, y;
} waypoint;
void fly_lander(guest *game, const waypoint *points, size_t count);

// Starts at Touchdown's title, waits `seed` frames there, and flies to each pad in turn until the game ends.
// It takes no notice of meteors. True for a win.
bool play_touchdown(guest *game, int seed);
