#include "machines/easy68k/panel.h"

#include "cpu/m68000.h"
#include "machines/easy68k/lettering.h"

enum { BITS = 8, MARGIN = 16, PITCH = 26, CONTROL = 20, BITS_LEFT = 424, DIGIT_PITCH = 40, DIGIT_TOP = 12 };

#define BOARD (BS_OPAQUE | 0x20303A)
#define EDGE (BS_OPAQUE | 0x5C7482)
#define LIT (BS_OPAQUE | 0xFF3820)
#define UNLIT (BS_OPAQUE | 0x381818)
#define KNOB (BS_OPAQUE | 0xD8E0E4)
#define PRESSED (BS_OPAQUE | 0xFFC040)
#define WELL (BS_OPAQUE | 0x080C10)

typedef enum { LED, SWITCH, BUTTON, INTERRUPT } part;

// From the panel's top left. Bit 7 is on the left, and interrupts go from 1 to 7.
static bs_box place_of(part kind, int bit) {
    static const int tops[] = {[LED] = 20, [SWITCH] = 48, [BUTTON] = 80, [INTERRUPT] = 80};
    int left = kind == INTERRUPT ? MARGIN + 88 + (bit - 1) * PITCH : BITS_LEFT + (BITS - 1 - bit) * PITCH;
    return bs_box_at(left, tops[kind], CONTROL, kind == SWITCH ? CONTROL + 4 : CONTROL);
}

void bs_easy_note_panel_access(easy_panel *panel, uint32_t address, int size, bool writing) {
    if (address < EASY_DIGITS || address >= EASY_DIGITS + M68_DEVICE_BYTES)
        return;
    panel->used = true;
    panel->overrun |= address >= EASY_PANEL_END;
    for (uint32_t byte = address - EASY_DIGITS; writing && size-- && byte < 32; byte++)
        panel->written |= 1u << byte;
}

// ---- Input ----

static uint8_t held_bits(const bs_input *input, int first_key) {
    uint8_t bits = 0;
    for (int bit = 0; bit < BITS; bit++)
        bits |= (uint8_t)(input->held[first_key + bit] << bit);
    return bits;
}

static uint8_t bits_under(part kind, int x, int y) {
    for (int bit = kind == INTERRUPT; bit < BITS; bit++)
        if (bs_box_holds(place_of(kind, bit), x, y))
            return (uint8_t)(1 << bit);
    return 0;
}

uint8_t bs_easy_work_panel(easy_panel *panel, bs_input *input, int top, uint8_t *memory) {
    uint8_t buttons = held_bits(input, BS_PANEL_BUTTON);
    uint8_t interrupts = held_bits(input, BS_PANEL_INTERRUPT) & 0xFE;
    bool mouse_is_down = input->held[BS_MOUSE_LEFT] && bs_easy_shows_panel(panel) && input->mouse_y >= top;
    if (mouse_is_down) {
        buttons |= bits_under(BUTTON, input->mouse_x, input->mouse_y - top);
        interrupts |= bits_under(INTERRUPT, input->mouse_x, input->mouse_y - top);
        if (!panel->mouse_was_down)
            panel->clicked_on ^= bits_under(SWITCH, input->mouse_x, input->mouse_y - top);
        input->held[BS_MOUSE_LEFT] = false;
    }
    panel->mouse_was_down = mouse_is_down;

    uint8_t switches = held_bits(input, BS_PANEL_SWITCH) ^ panel->clicked_on;
    panel->asked_for |= switches || buttons || interrupts;
    if (switches != panel->switches)
        memory[EASY_SWITCHES] = switches;
    if (buttons != panel->buttons_down)
        memory[EASY_BUTTONS] = (uint8_t)~buttons;
    uint8_t newly_pressed = interrupts & (uint8_t)~panel->interrupts_down;
    panel->switches = switches;
    panel->buttons_down = buttons;
    panel->interrupts_down = interrupts;
    return newly_pressed;
}

// ---- Drawing ----

typedef struct {
    bs_canvas canvas;
    int top;
} board;

static void fill(board *panel, bs_box box, uint32_t colour) {
    bs_canvas_fill(&panel->canvas, bs_box_moved(box, 0, panel->top), colour);
}

static bs_box inset(bs_box box, int by) {
    return (bs_box){
        .left = box.left + by, .top = box.top + by, .right = box.right - by, .bottom = box.bottom - by};
}

// A square with its corners cut.
static void fill_round(board *panel, bs_box box, uint32_t colour) {
    for (int cut = 0; cut <= 4; cut += 2) {
        bs_box band = {.left = box.left + cut,
                       .top = box.top + 4 - cut,
                       .right = box.right - cut,
                       .bottom = box.bottom - 4 + cut};
        fill(panel, band, colour);
    }
}

static void label(board *panel, int x, int y, const char *text, uint32_t colour, uint32_t paper) {
    bs_lettering font = bs_choose_lettering(0, 0);
    font.colour = colour;
    panel->canvas.fill = paper;
    for (; *text; text++, x += font.width)
        bs_draw_letter(&panel->canvas, &font, x, panel->top + y, (uint8_t)*text);
}

static void draw_digit(board *panel, int left, uint8_t lit) {
    static const bs_box segments[BITS] = {
        {5, 0, 22, 3},  {23, 4, 26, 21}, {23, 26, 26, 43}, {5, 44, 22, 47},
        {1, 26, 4, 43}, {1, 4, 4, 21},   {5, 22, 22, 25},  {30, 44, 33, 47},
    };
    for (int bit = 0; bit < BITS; bit++)
        fill(panel, bs_box_moved(segments[bit], left, DIGIT_TOP + 4), lit >> bit & 1 ? LIT : UNLIT);
}

static void draw_bit(board *panel, const easy_panel *state, uint8_t leds, int bit) {
    char name[] = {(char)('0' + bit), '\0'};
    label(panel, place_of(LED, bit).left + 6, 3, name, KNOB, BOARD);
    fill_round(panel, inset(place_of(LED, bit), 2), leds >> bit & 1 ? LIT : UNLIT);

    bs_box lever = inset(place_of(SWITCH, bit), 2);
    bool on = state->switches >> bit & 1;
    lever = bs_box_at(lever.left, on ? lever.top : lever.bottom - 9, bs_box_width(lever), 10);
    fill(panel, place_of(SWITCH, bit), WELL);
    fill(panel, lever, on ? PRESSED : KNOB);
    fill_round(panel, place_of(BUTTON, bit), state->buttons_down >> bit & 1 ? PRESSED : KNOB);
    if (!bit)
        return;
    bs_box button = place_of(INTERRUPT, bit);
    uint32_t face = state->interrupts_down >> bit & 1 ? PRESSED : KNOB;
    fill(panel, button, face);
    label(panel, button.left + 6, button.top + 2, name, WELL, face);
}

static uint8_t shown_at(const easy_panel *panel, const uint8_t *memory, uint32_t address) {
    return panel->written >> (address - EASY_DIGITS) & 1 ? memory[address] : 0;
}

void bs_easy_draw_panel(const easy_panel *panel, const uint8_t *memory, bs_picture *window, int top) {
    board drawing = {.canvas.bitmap = *window, .top = top};
    fill(&drawing, bs_box_at(0, 0, window->width, EASY_PANEL_HEIGHT), BOARD);
    fill(&drawing, bs_box_at(0, 0, window->width, 2), EDGE);
    fill(&drawing, bs_box_at(MARGIN, DIGIT_TOP, BITS * DIGIT_PITCH + 4, 56), WELL);
    label(&drawing, MARGIN, place_of(INTERRUPT, 1).top + 2, "Interrupt", KNOB, BOARD);
    label(&drawing, BITS_LEFT - 40, place_of(LED, 0).top + 2, "LEDs", KNOB, BOARD);
    label(&drawing, BITS_LEFT - 72, place_of(SWITCH, 0).top + 4, "Switches", KNOB, BOARD);
    label(&drawing, BITS_LEFT - 64, place_of(BUTTON, 0).top + 2, "Buttons", KNOB, BOARD);
    for (int i = 0; i < BITS; i++) {
        draw_digit(&drawing, MARGIN + 5 + i * DIGIT_PITCH,
                   shown_at(panel, memory, EASY_DIGITS + 2 * (uint32_t)i));
        draw_bit(&drawing, panel, shown_at(panel, memory, EASY_LEDS), i);
    }
}
