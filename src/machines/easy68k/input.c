// The keyboard and the mouse, as Windows reports them. The gamepad stands for the arrows and a few keys.
#include "machines/easy68k/state.h"

#include <ctype.h>

enum { PRESS, RELEASE, MOVE, DOUBLE_CLICK = 8 };

static uint8_t key_code(int key) {
    static const uint8_t codes[BS_KEYS] = {
        [BS_KEY_DELETE] = 0x2E,
        [BS_KEY_LEFT] = 0x25,
        [BS_KEY_UP] = 0x26,
        [BS_KEY_RIGHT] = 0x27,
        [BS_KEY_DOWN] = 0x28,
        [BS_KEY_SHIFT] = 0x10,
        [BS_KEY_CONTROL] = 0x11,
        [BS_KEY_ALT] = 0x12,
        [BS_KEY_COMMAND] = 0x5B,
        [';'] = 0xBA,
        ['='] = 0xBB,
        [','] = 0xBC,
        ['-'] = 0xBD,
        ['.'] = 0xBE,
        ['/'] = 0xBF,
        ['`'] = 0xC0,
        ['['] = 0xDB,
        ['\\'] = 0xDC,
        [']'] = 0xDD,
        ['\''] = 0xDE,
    };
    return codes[key]                                            ? codes[key]
           : key <= ' ' || (key < BS_KEY_DELETE && isalnum(key)) ? (uint8_t)toupper(key)
                                                                 : 0;
}

static bs_input with_pad_as_keys(const bs_input *given) {
    static const int keys[] = {BS_KEY_LEFT,    BS_KEY_RIGHT, BS_KEY_UP, BS_KEY_DOWN,   ' ',
                               BS_KEY_CONTROL, 'x',          'y',       BS_KEY_RETURN, BS_KEY_ESCAPE};
    bs_input input = *given;
    for (size_t i = 0; i < BS_COUNT(keys); i++)
        input.held[keys[i]] |= given->held[BS_PAD_LEFT + i];
    return input;
}

static void type(easy_input *input, int key, const bs_input *now) {
    bool control = now->held[BS_KEY_CONTROL] && islower(key);
    input->typed[input->typed_count++] =
        (uint8_t)(control ? key & 0x1F : bs_key_character(key, now->held[BS_KEY_SHIFT]));
}

static void set_keys(easy_machine *easy, const bs_input *now) {
    easy_input *input = &easy->input;
    uint64_t time = bs_easy_now(easy);
    // Type-ahead holds one character.
    if (input->typed_count > 1) {
        input->typed[0] = input->typed[input->typed_count - 1];
        input->typed_count = 1;
    }
    size_t left_over = input->typed_count;
    for (int key = 1; key < BS_KEYS; key++) {
        uint8_t code = key_code(key);
        bool held = now->held[key], repeats = held && key == input->repeating && time >= input->repeat_due;
        if (!code || (held == input->held.held[key] && !repeats))
            continue;
        input->down[code] = held;
        *(held ? &input->last_pressed : &input->last_released) = code;
        bs_easy_request_interrupt(easy, input->key_levels[held ? PRESS : RELEASE]);
        if (!held)
            continue;
        input->repeating = key;
        input->repeat_due = time + (uint64_t)easy->speed / (repeats ? 30 : 2);
        if (key < BS_KEY_DELETE) {
            input->typed_count -= left_over;
            left_over = 0;
            type(input, key, now);
        }
    }
}

static void set_mouse(easy_machine *easy, const bs_input *now) {
    static const int keys[] = {BS_MOUSE_LEFT, BS_MOUSE_RIGHT, BS_MOUSE_MIDDLE, 0,
                               BS_KEY_SHIFT,  BS_KEY_ALT,     BS_KEY_CONTROL};
    easy_input *input = &easy->input;
    easy_mouse before = input->mouse[EASY_MOUSE_NOW],
               mouse = {0, (uint32_t)now->mouse_y << 16 | (uint16_t)now->mouse_x};
    for (size_t i = 0; i < BS_COUNT(keys); i++)
        mouse.flags |= (uint32_t)now->held[keys[i]] << i;
    if (mouse.place != before.place)
        bs_easy_request_interrupt(easy, input->mouse_levels[MOVE]);
    if (mouse.flags & ~before.flags & 7) {
        bool again = input->clicked_at && bs_easy_now(easy) - input->clicked_at < (uint64_t)easy->speed / 2 &&
                     mouse.place == input->mouse[EASY_MOUSE_PRESSED].place;
        mouse.flags |= again ? DOUBLE_CLICK : 0;
        input->clicked_at = again ? 0 : bs_easy_now(easy);
        input->mouse[EASY_MOUSE_PRESSED] = mouse;
        bs_easy_request_interrupt(easy, input->mouse_levels[PRESS]);
    }
    if (before.flags & ~mouse.flags & 7) {
        input->mouse[EASY_MOUSE_RELEASED] = mouse;
        bs_easy_request_interrupt(easy, input->mouse_levels[RELEASE]);
    } else {
        mouse.flags |= before.flags & DOUBLE_CLICK;
    }
    input->mouse[EASY_MOUSE_NOW] = mouse;
}

void bs_easy_set_input(easy_machine *easy, const bs_input *input) {
    bs_input now = with_pad_as_keys(input);
    uint8_t levels = bs_easy_work_panel(&easy->panel, &now, easy->canvas.bitmap.height, easy->cpu->memory);
    for (int level = 1; level < EASY_LEVELS; level++)
        if (levels >> level & 1)
            bs_easy_request_interrupt(easy, level);
    set_keys(easy, &now);
    set_mouse(easy, &now);
    easy->input.held = now;
}

static void set_levels(uint8_t *levels, int count, uint32_t setting) {
    for (int i = 0; i < count && (uint8_t)(setting >> 8) < EASY_LEVELS; i++)
        levels[i] = setting >> i & 1 ? (uint8_t)(setting >> 8) : levels[i];
}

static uint32_t key_states(const easy_input *input, uint32_t codes) {
    uint32_t states = 0;
    for (int shift = 0; shift < 32; shift += 8)
        states |= input->down[codes >> shift & 0xFF] ? 0xFFu << shift : 0;
    return codes ? states : (uint32_t)input->last_released << 16 | input->last_pressed;
}

bool bs_easy_input_task(easy_machine *easy, int task) {
    easy_input *input = &easy->input;
    uint32_t *d = easy->cpu->r;
    uint8_t moment = (uint8_t)d[1];
    switch (task) {
    case 19: d[1] = key_states(input, d[1]); break;
    case 60: set_levels(input->mouse_levels, 3, d[1]); break;
    case 61:
        d[0] = moment < 3 ? input->mouse[moment].flags : 0;
        d[1] = moment < 3 ? input->mouse[moment].place : d[1];
        break;
    case 62: set_levels(input->key_levels, 2, d[1]); break;
    default: return false;
    }
    input->polls++;
    return true;
}
