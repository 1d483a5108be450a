// What the player holds on the host's keyboard, mouse and gamepad. Each machine maps it to its own.
#pragma once

#include "base/buffer.h"

// A key that types a character has that character's code, with letters in lower case.
enum {
    BS_KEY_BACKSPACE = '\b',
    BS_KEY_TAB = '\t',
    BS_KEY_RETURN = '\r',
    BS_KEY_ESCAPE = 0x1B,
    BS_KEY_DELETE = 0x7F,
    BS_KEY_LEFT,
    BS_KEY_RIGHT,
    BS_KEY_UP,
    BS_KEY_DOWN,
    BS_KEY_SHIFT,
    BS_KEY_CONTROL,
    BS_KEY_ALT,
    BS_KEY_COMMAND,
    BS_PAD_LEFT,
    BS_PAD_RIGHT,
    BS_PAD_UP,
    BS_PAD_DOWN,
    BS_PAD_A,
    BS_PAD_B,
    BS_PAD_X,
    BS_PAD_Y,
    BS_PAD_START,
    BS_PAD_SELECT,
    BS_MOUSE_LEFT,
    BS_MOUSE_RIGHT,
    BS_MOUSE_MIDDLE,
    // EASy68K's hardware panel: the first of eight each. There is no interrupt 0.
    BS_PANEL_SWITCH,
    BS_PANEL_BUTTON = BS_PANEL_SWITCH + 8,
    BS_PANEL_INTERRUPT = BS_PANEL_BUTTON + 8,
    BS_KEYS = BS_PANEL_INTERRUPT + 8
};

typedef struct {
    bool held[BS_KEYS];
    int mouse_x, mouse_y; // in the guest's pixels
} bs_input;

// The key that a replay or an option names, in any letter case; -1 if there is none.
int bs_key_named(const char *name);
void bs_add_key_name(bs_buffer *out, int key);

// The character that a key types on a US keyboard.
int bs_key_character(int key, bool shifted);
