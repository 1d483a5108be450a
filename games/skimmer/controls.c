// Turns the keyboard and the joystick into the game's six controls.
//
// A IIGS shows only the latest ordinary key, and whether any is down. So that the craft can fly on a slant
// and fire at once, all but Left and Right are also on the modifiers, which can be held together.
#include "skimmer.h"

enum { KEY_TAB = 9 };

byte held, pressed, typed;

static byte last_key, has_stick;

void next_pass(void) {
    byte now;
    kit_scene_show();
    typed = kit_key == last_key ? 0 : kit_key;
    last_key = kit_key_down;
    switch (kit_key_down) {
    case KIT_KEY_LEFT: now = LEFT; break;
    case KIT_KEY_RIGHT: now = RIGHT; break;
    case KIT_KEY_UP: now = UP; break;
    case KIT_KEY_DOWN: now = DOWN; break;
    case ' ': now = FIRE; break;
    case KEY_TAB: now = BOMB; break;
    default: now = 0;
    }
    if (kit_held & KIT_CONTROL)
        now |= UP;
    if (kit_held & KIT_SHIFT)
        now |= DOWN;
    if (kit_held & KIT_BUTTON_0)
        now |= FIRE;
    if (kit_held & KIT_BUTTON_1)
        now |= BOMB;
    // With nothing plugged in the stick reads as right and down, so it counts only once it has been seen to
    // rest.
    if (kit_reads_stick && !kit_stick)
        has_stick = 1;
    if (has_stick)
        now |= kit_stick; // its four bits are the first four controls
    pressed = now & ~held;
    held = now;
}
