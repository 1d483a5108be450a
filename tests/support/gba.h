// What the Game Boy Advance's tests share.
#pragma once

#include "art/picture.h"
#include "support/guest.h"

// Saves a picture from random_sprite, and gives it. It lasts until the next call.
const bs_picture *save_random_sprite(const char *path, uint64_t seed, int width, int height);

// The same, with the first seed that gives short runs of several colours, and holes among them.
const bs_picture *save_busy_sprite(const char *path, int width, int height);

// A screen of one colour.
bs_picture plain_screen(uint32_t rgb);

// Copies the opaque pixels of a frame of a sheet that has one row of them, clipped to the screen.
void paint_frame(bs_picture *screen, const bs_picture *sheet, int width, int frame, int x, int y);

// Allowing for the five bits of each channel. Frees `expected`.
void assert_screen_shows(bs_picture expected, const bs_picture *screen, const char *name);

// Boots a cartridge in MAME with interrupts masked, and saves `count` frames from the `first` on, as
// mame0.png, mame1.png and so on.
void film_in_mame(const char *cartridge, int first, int count);

// Fails unless one of the `count` frames that MAME last saved is this picture.
void assert_mame_showed(const bs_picture *screen, int count);

// A little-endian word, at an index from a symbol.
int32_t guest_long(const guest *running, const char *symbol, int index);
