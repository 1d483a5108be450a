// TRAP #15: the tasks of time, the window and the simulator itself, and the way to all the others.
#include "machines/easy68k/state.h"

enum {
    GET_TIME = 8,
    SLEEP = 23,
    DAY = 8640000,
    VERSION = 0x051001,
    DOUBLE_BUFFER_OFF = 16,
    DOUBLE_BUFFER_ON
};

char *bs_easy_text(const easy_machine *easy, int number, size_t longest) {
    uint32_t address = easy->cpu->r[M68_A0 + number] & M68_ADDRESS_MASK;
    return bs_format("%.*s", (int)BS_MIN(longest, M68_MEMORY - address),
                     (const char *)easy->cpu->memory + address);
}

static void set_timer(easy_machine *easy, uint8_t setting, uint32_t milliseconds) {
    uint64_t period = setting & 0x80 ? (uint64_t)milliseconds * (uint64_t)easy->speed / 1000 : 0;
    for (int level = 1; level < EASY_LEVELS; level++)
        if (!setting || level == (setting & 0x7F)) {
            easy->timers[level].period = period;
            easy->timers[level].due = bs_easy_now(easy) + period;
        }
    easy->cpu->deadline = 0;
}

static void use_hardware(easy_machine *easy, uint32_t *d) {
    static const uint32_t answers[] = {
        [1] = EASY_DIGITS, EASY_LEDS, EASY_SWITCHES, VERSION, [7] = EASY_BUTTONS};
    uint8_t choice = (uint8_t)d[1];
    if (choice == 0)
        easy->panel.asked_for = true;
    else if (choice == 5)
        easy->exceptions = true;
    else if (choice == 6)
        set_timer(easy, (uint8_t)d[2], d[3]);
    else if (choice < BS_COUNT(answers))
        d[1] = answers[choice];
}

static void size_window(easy_machine *easy, uint32_t *size) {
    bs_canvas *canvas = &easy->canvas;
    if (*size <= 2) {
        *size = *size ? *size : (uint32_t)(canvas->bitmap.width << 16 | canvas->bitmap.height);
        return;
    }
    int width = BS_MIN(BS_MAX((int)(*size >> 16), EASY_WIDTH), BS_LONGEST_SIDE),
        height = BS_MIN(BS_MAX((uint16_t)*size, EASY_HEIGHT), BS_LONGEST_SIDE);
    bs_picture_free(&canvas->bitmap);
    bs_picture_free(&easy->machine.screen);
    canvas->bitmap = bs_picture_new(width, height);
    easy->machine.screen = bs_picture_new(width, height);
    canvas->dirty = (bs_box){0};
    canvas->effort += 16 * bs_picture_pixels(&canvas->bitmap);
    bs_canvas_fill(canvas, (bs_box){0, 0, width, height}, BS_OPAQUE);
    bs_canvas_show(canvas, &easy->machine.screen);
}

static void set_mode(easy_machine *easy, uint8_t mode) {
    if (mode < DOUBLE_BUFFER_OFF)
        easy->canvas.mode = mode;
    if (mode == DOUBLE_BUFFER_ON && !easy->double_buffered)
        bs_canvas_show(&easy->canvas, &easy->machine.screen);
    if (mode == DOUBLE_BUFFER_ON || mode == DOUBLE_BUFFER_OFF) {
        easy->double_buffered = mode == DOUBLE_BUFFER_ON;
        easy->cpu->deadline = 0;
    }
}

static bool refuse(easy_machine *easy, int task) {
    const char *device = task == 10                   ? "printer"
                         : task >= 40 && task <= 43   ? "serial port"
                         : task >= 100 && task <= 107 ? "network"
                                                      : NULL;
    if (device)
        bs_warn_once(&easy->machine, "task %d uses the %s, which is not supported", task, device);
    if (device && task != 10)
        bs_easy_result(easy, 0, task < 100 ? 2 : 1, 2);
    return device;
}

static bool own_task(easy_machine *easy, int task) {
    bs_m68000 *cpu = easy->cpu;
    uint32_t *d = cpu->r;
    uint64_t now = bs_easy_now(easy), speed = (uint64_t)easy->speed;
    switch (task) {
    case GET_TIME: d[1] = (uint32_t)(((uint64_t)easy->clock + now * 100 / speed) % DAY); return true;
    case 9: easy->machine.ended = true; break;
    case SLEEP: easy->wakes_at = now + (d[1] * speed + 99) / 100; break;
    case 24: return true;
    case 30: cpu->cycles = 0; return true;
    case 31: d[1] = cpu->cycles > UINT32_MAX ? 0 : (uint32_t)cpu->cycles; return true;
    case 32: use_hardware(easy, d); return true;
    case 33: size_window(easy, &d[1]); return true;
    case EASY_SET_MODE: set_mode(easy, (uint8_t)d[1]); return true;
    case EASY_SHOW: easy->shown = true; break;
    case EASY_GET_PEN:
        bs_easy_result(easy, 1, (uint32_t)easy->window_pen_x, 2);
        bs_easy_result(easy, 2, (uint32_t)easy->window_pen_y, 2);
        return true;
    default: return false;
    }
    cpu->deadline = 0;
    return true;
}

bool bs_easy_task(easy_machine *easy, int task) {
    if (easy->machine.meter.waiting && task != GET_TIME && task != SLEEP)
        bs_easy_fault(easy, "it uses task %d while it says that it only waits", task);
    if (!bs_canvas_draw(&easy->canvas, task, easy->cpu->r))
        return own_task(easy, task) || bs_easy_input_task(easy, task) || bs_easy_console_task(easy, task) ||
               bs_easy_sound_task(easy, task) || bs_easy_file_task(easy, task) || refuse(easy, task);
    if (task == EASY_MOVE_TO || (!easy->double_buffered && (task == EASY_LINE || task == EASY_LINE_TO))) {
        easy->window_pen_x = easy->canvas.pen_x;
        easy->window_pen_y = easy->canvas.pen_y;
    }
    return true;
}
