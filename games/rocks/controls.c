// Turns the keyboard and the joystick into the game's six controls.
//
// A IIGS shows only the latest ordinary key, and whether any is down. Turning takes that one; thrust and
// fire are on the modifiers, which can be held with it. Up and Space work too, but only Space can be tapped
// in the middle of a turn without ending it.
#include "rocks.h"

unsigned char held, pressed, typed;

static unsigned char steering, last_key, has_stick;

static unsigned char control_for(unsigned char key) {
    switch (key) {
    case KIT_KEY_LEFT: return LEFT;
    case KIT_KEY_RIGHT: return RIGHT;
    case KIT_KEY_UP: return THRUST;
    case KIT_KEY_DOWN: return JUMP;
    case KIT_KEY_RETURN: return START;
    case ' ': return FIRE;
    default: return 0;
    }
}

// With nothing plugged in the stick reads as right and down, so it counts only once it has been seen to rest.
static unsigned char read_stick(void) {
    if (!kit_stick)
        has_stick = 1;
    return has_stick ? kit_stick : 0; // its four bits are the first four controls
}

void next_frame(void) {
    static unsigned char now, struck;
    kit_frame();
    struck = 0;
    typed = kit_key == last_key ? 0 : kit_key;
    last_key = kit_key_down;
    if (!kit_key_down)
        steering = 0;
    if (kit_key) {
        struck = control_for(kit_key);
        if (struck != FIRE || !steering)
            steering = struck;
        else
            typed = kit_key;
    }
    now = steering | struck;
    if (kit_held & (KIT_SHIFT | KIT_BUTTON_1))
        now |= THRUST;
    if (kit_held & (KIT_CONTROL | KIT_BUTTON_0))
        now |= FIRE;
    if (kit_reads_stick)
        now |= read_stick();
    pressed = now & ~held;
    held = now;
}
