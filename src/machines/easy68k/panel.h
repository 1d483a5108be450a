// Sim68K's hardware window: eight digits, and eight each of LEDs, switches and push buttons, with seven
// buttons that interrupt. Ours is a strip below the program's picture, which appears once the program uses
// it.
#pragma once

#include "machines/easy68k/canvas.h"
#include "machines/input.h"

enum {
    // A digit is a byte at an even address, the leftmost first. Bits 0 to 6 are its segments, and 7 its
    // point.
    EASY_DIGITS = 0xE00000,
    EASY_LEDS = 0xE00010,
    EASY_SWITCHES = 0xE00012,
    EASY_BUTTONS = 0xE00014, // a bit is 0 while its button is down
    EASY_PANEL_END = 0xE00016,
    EASY_PANEL_HEIGHT = 112,
};

typedef struct {
    bool asked_for;   // by task 32, an option, or input meant for it
    bool used;        // the program touched one of its addresses
    bool overrun;     // and those just beyond, so it takes them all for ordinary memory
    uint32_t written; // a bit for each byte from EASY_DIGITS on; a lamp is dark until then
    uint8_t clicked_on, switches, buttons_down, interrupts_down;
    bool mouse_was_down;
} easy_panel;

static inline bool bs_easy_shows_panel(const easy_panel *panel) {
    return panel->asked_for || (panel->used && !panel->overrun);
}

void bs_easy_note_panel_access(easy_panel *panel, uint32_t address, int size, bool writing);

// Sets the switches' and buttons' bytes of `memory`, and gives a bit for each level that is newly pressed.
// `top` is the panel's first row. A click on the panel is taken out of the input.
uint8_t bs_easy_work_panel(easy_panel *panel, bs_input *input, int top, uint8_t *memory);

void bs_easy_draw_panel(const easy_panel *panel, const uint8_t *memory, bs_picture *window, int top);
