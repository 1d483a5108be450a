// The Apple IIGS kit, for C compiled by cc65. docs/kit-iigs.md explains how a game is put together.
// SPDX-License-Identifier: 0BSD
#ifndef KIT_IIGS_H
#define KIT_IIGS_H

#include <stdint.h>

// ---- The screen ----

// Moving pictures live on rows 12 to 198 and wrap round at every edge. The rows above are for a status bar.
#define KIT_FIELD_TOP 12
#define KIT_FIELD_HEIGHT 187

// Waits for the beam, reads the input, replaces the last display list with the new one, and plays sound.
void kit_frame(void);

// Between these two the screen is dark and empty, and a game may take as long as it likes.
void kit_blank(void);
void kit_show(void);

// A frame of a set that KIT_PICTURES defined.
#define KIT_PICTURE(set, frame) ((unsigned)(uintptr_t)(set) + ((unsigned)(frame) << 6))

// Adds a picture to the display list, centred on x (0 to 319) and y (from the top of the field).
void kit_place(unsigned picture, unsigned x, unsigned char y);

// Copies the text, to be drawn at the next kit_frame or kit_show and then left there.
// `printer` is a place in the game's kit_printers, and `column` is in bytes of two pixels.
void kit_print(unsigned char printer, unsigned char column, unsigned char row, const char *text);

// ---- Input, as of the last kit_frame ----

#define KIT_KEY_LEFT 0x08
#define KIT_KEY_DOWN 0x0A
#define KIT_KEY_UP 0x0B
#define KIT_KEY_RETURN 0x0D
#define KIT_KEY_RIGHT 0x15
#define KIT_KEY_ESCAPE 0x1B
#define KIT_KEY_DELETE 0x7F

extern unsigned char kit_key;      // struck in this frame, or repeating; 0 if none. Letters are capitals
extern unsigned char kit_key_down; // the latest key, for as long as any is down

// These can be held together, and with one ordinary key.
#define KIT_SHIFT 0x01
#define KIT_CONTROL 0x02
#define KIT_BUTTON_1 0x40 // or Option
#define KIT_BUTTON_0 0x80 // or Apple
extern unsigned char kit_held;

#define KIT_STICK_LEFT 0x01
#define KIT_STICK_RIGHT 0x02
#define KIT_STICK_UP 0x04
#define KIT_STICK_DOWN 0x08
extern unsigned char kit_stick;       // right and down if no joystick is plugged in
extern unsigned char kit_reads_stick; // set it to have kit_stick filled, at up to 2 ms a frame

// ---- Sound ----

#define KIT_CHANNELS 8

// Plays a sound from `blitsmith score`: its first voice on this channel, and the others on the next ones.
void kit_play(unsigned char channel, const char *sound);
void kit_stop(unsigned char channel);
void kit_silence(void);

// ---- The rest ----

extern unsigned kit_seed; // never 0
unsigned char kit_random(void);

// The disk's save block. Each returns 0 on failure. They are slow: call them while the screen is blank.
#define KIT_SAVE_BYTES 512
unsigned char kit_load(void *buffer);
unsigned char kit_save(const void *buffer);

#endif
