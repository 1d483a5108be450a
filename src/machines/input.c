#include "machines/input.h"

#include "base/text.h"

#include <ctype.h>

static const char *const names[BS_KEYS] = {
    [BS_KEY_BACKSPACE] = "backspace",
    [BS_KEY_TAB] = "tab",
    [BS_KEY_RETURN] = "return",
    [BS_KEY_ESCAPE] = "escape",
    [' '] = "space",
    [','] = "comma",
    ['='] = "equals",
    [BS_KEY_DELETE] = "delete",
    [BS_KEY_LEFT] = "left",
    [BS_KEY_RIGHT] = "right",
    [BS_KEY_UP] = "up",
    [BS_KEY_DOWN] = "down",
    [BS_KEY_SHIFT] = "shift",
    [BS_KEY_CONTROL] = "control",
    [BS_KEY_ALT] = "alt",
    [BS_KEY_COMMAND] = "command",
    [BS_PAD_LEFT] = "pad-left",
    [BS_PAD_RIGHT] = "pad-right",
    [BS_PAD_UP] = "pad-up",
    [BS_PAD_DOWN] = "pad-down",
    [BS_PAD_A] = "pad-a",
    [BS_PAD_B] = "pad-b",
    [BS_PAD_X] = "pad-x",
    [BS_PAD_Y] = "pad-y",
    [BS_PAD_START] = "pad-start",
    [BS_PAD_SELECT] = "pad-select",
    [BS_MOUSE_LEFT] = "mouse-left",
    [BS_MOUSE_RIGHT] = "mouse-right",
    [BS_MOUSE_MIDDLE] = "mouse-middle",
    [BS_PANEL_SWITCH] = "switch-0",
    "switch-1",
    "switch-2",
    "switch-3",
    "switch-4",
    "switch-5",
    "switch-6",
    "switch-7",
    [BS_PANEL_BUTTON] = "button-0",
    "button-1",
    "button-2",
    "button-3",
    "button-4",
    "button-5",
    "button-6",
    "button-7",
    [BS_PANEL_INTERRUPT + 1] = "irq-1",
    "irq-2",
    "irq-3",
    "irq-4",
    "irq-5",
    "irq-6",
    "irq-7",
};

static const char plain_signs[] = "`1234567890-=[]\\;',./", shifted_signs[] = "~!@#$%^&*()_+{}|:\"<>?";

int bs_key_named(const char *name) {
    for (int key = 0; key < BS_KEYS; key++)
        if (names[key] && bs_equal_ignoring_case(name, names[key]))
            return key;
    int character = tolower((unsigned char)name[0]);
    return character && !name[1] && (islower(character) || strchr(plain_signs, character)) ? character : -1;
}

void bs_add_key_name(bs_buffer *out, int key) {
    bs_buffer_printf(out, "%s", names[key] ? names[key] : (char[]){(char)key, 0});
}

int bs_key_character(int key, bool shifted) {
    const char *sign = key ? strchr(plain_signs, key) : NULL;
    return !shifted ? key : sign ? shifted_signs[sign - plain_signs] : toupper(key);
}
